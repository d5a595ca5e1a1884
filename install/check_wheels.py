"""Checks that every dependency has a wheel for a 64-bit Pi: `python install/check_wheels.py`."""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

# Each release's Python, newest glibc and apt's numpy.
RELEASES = {"Bookworm": ("3.11", 36, "1.24.2"), "Trixie": ("3.13", 41, "2.2.4")}
# apt supplies these, with their dependencies, some of which have no wheel.
FROM_APT = ("picamera2", "lgpio")


def resolve(requirements: list[str], python: str, glibc: int) -> list[str] | None:
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report", "-"]
        command += ["--ignore-installed", "--target", scratch, "--only-binary", ":all:"]
        command += ["--python-version", python, *(f"--platform={p}_aarch64" for p in platforms)]
        done = subprocess.run(command + requirements, capture_output=True, text=True, check=False)
    if done.returncode:
        print(done.stderr, file=sys.stderr)
        return None
    found = (package["metadata"] for package in json.loads(done.stdout)["install"])
    return sorted(f"{package['name']} {package['version']}" for package in found)


def on_a_pi(requirements: list[str], python: str) -> list[str]:
    """Without their markers, which pip would judge by this machine."""
    pi = {"platform_machine": "aarch64", "sys_platform": "linux", "python_version": python}
    found = map(Requirement, requirements)
    return [f"{r.name}{r.specifier}" for r in found if not r.marker or r.marker.evaluate(pi)]


def main() -> int:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["pi"], "piper-tts"]
    wanted = [requirement for requirement in wanted if not requirement.startswith(FROM_APT)]
    status = 0
    for release, (python, glibc, numpy) in RELEASES.items():
        packages = resolve([*on_a_pi(wanted, python), f"numpy=={numpy}"], python, glibc)
        print(f"{release}, Python {python}:", ", ".join(packages) if packages else "FAILED")
        status |= packages is None
    return status


if __name__ == "__main__":
    raise SystemExit(main())
