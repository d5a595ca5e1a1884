#!/usr/bin/env bash
# Installs and runs bgref in an arm64 Debian under qemu, as a Pi's owner would.
set -euo pipefail

usage() {
    cat <<'END'
usage: sudo install/try_on_arm64.sh FOLDER [trixie|bookworm] [--root-only]

Builds an arm64 Debian in FOLDER, unless one is there, runs the installer in it twice, and then
the demo, a stored game, the codecs, doctor, a review, a backup and the service's command.
It needs Linux 6.7 or newer, and: apt install qemu-user-static mmdebstrap arch-test

  --root-only   stop when the root is built
END
}

fail() {
    echo "try_on_arm64.sh: $1" >&2
    exit "${2:-1}"
}

step() { printf '\n== %s\n' "$1"; }

# In namespaces of its own, so that the emulator and the mounts never touch the host.
rerun_in_namespaces() {
    local pipes child
    pipes=$(mktemp -d)
    mkfifo "$pipes/unshared" "$pipes/mapped"
    # shellcheck disable=SC2016
    BGREF_UNSHARED=1 unshare --user sh -c \
        'echo >"$0/unshared"; read -r _ <"$0/mapped"; exec unshare --mount "$@"' "$pipes" "$0" "$@" &
    child=$!
    read -rt 20 _ <>"$pipes/unshared" || fail "this system allows no user namespace"
    echo '0 0 65536' | tee "/proc/$child/uid_map" >"/proc/$child/gid_map"
    echo >"$pipes/mapped"
    rm -r "$pipes"
    wait "$child"
}

start_emulator() {
    mount -t binfmt_misc none /proc/sys/fs/binfmt_misc || fail "binfmt_misc cannot be mounted"
    grep -v '^#' /usr/lib/binfmt.d/qemu-aarch64*.conf >/proc/sys/fs/binfmt_misc/register
    export QEMU_CPU=cortex-a72 # the Pi 4's
}

# Debian lacks the two packages that only Raspberry Pi OS has, so empty ones stand in.
add_stand_in() {
    local package=$root/tmp/$1
    mkdir -p "$package/DEBIAN"
    printf '%s\n' "Package: $1" 'Version: 1' 'Architecture: all' 'Maintainer: bgref' \
        'Description: an empty stand-in' >"$package/DEBIAN/control"
    dpkg-deb --build "$package" >/dev/null
    as_root dpkg --install "/tmp/$1.deb"
}

build_root() {
    mmdebstrap --mode=root --arch=arm64 --variant=apt --include=python3,systemd,passwd \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --aptopt='Acquire::Languages "none"' "$release" "$root" http://deb.debian.org/debian
}

furnish_root() {
    add_stand_in python3-picamera2
    add_stand_in python3-lgpio
    as_root groupadd gpio
    as_root useradd --create-home pi
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # apt starts no daemon
    chmod +x "$root/usr/sbin/policy-rc.d"
}

enter_root() {
    for folder in dev proc; do mount --rbind "/$folder" "$root/$folder"; done
    # The root reaches the package registries as the host does.
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    rm -rf "$root/srv/bgref"
    mkdir -p "$root/srv/bgref"
    git -C "$project" ls-files -z | tar -C "$project" --null -T - -c | tar -C "$root/srv/bgref" -x
}

as_root() {
    chroot "$root" env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
        QEMU_CPU="$QEMU_CPU" SYSTEMD_OFFLINE=1 PIP_CERT=/etc/host-certificates.crt "$@"
}

as_pi() { as_root runuser -u pi -- env -C /home/pi "$@"; }

# expect PATTERN COMMAND...: shows the command's last lines, and fails unless one line matches.
expect() {
    local output
    output=$("${@:2}" 2>&1) || true
    tail -n 20 <<<"$output" | cut -c -200
    grep -qE "$1" <<<"$output" || fail "expected '$1' from: ${*:3}"
}

# The unit's own command and environment, until the page has answered.
run_service() {
    local unit=$root/etc/systemd/system/bgref.service port=$((20000 + RANDOM % 9999)) service
    # shellcheck disable=SC2046,SC2016
    as_pi env -C /var/lib/bgref $(sed -n 's/^Environment=//p' "$unit") BGREF_KEY=only-for-this-test \
        sh -c 'echo $$ >/tmp/service.pid; exec "$@"' sh $(sed -n 's/^ExecStart=//p' "$unit") \
        --host 127.0.0.1 --port "$port" </dev/null >"$root/tmp/service.log" 2>&1 &
    service=$!
    curl --silent --fail --retry 150 --retry-delay 2 --retry-connrefused \
        --header 'Authorization: Bearer only-for-this-test' "http://127.0.0.1:$port/api/state" ||
        cat "$root/tmp/service.log"
    kill "$(cat "$root/tmp/service.pid")"
    wait "$service" && printf '\nthe service stopped cleanly\n'
}

try_bgref() {
    rm -rf "$root/var/lib/bgref" "$root/root/games.zip"
    for run in first second; do
        step "The installer's $run run"
        expect '^bgref is running' as_root /srv/bgref/install/install.sh --user pi
    done
    step "The demo"
    expect 'legal, 1 illegal' as_pi bgref demo --fast
    step "A stored game"
    expect '"verdict": "illegal"' as_pi bgref replay /srv/bgref/companion/replay/demo_film --json --save
    expect '"plays": [1-9]' as_pi bgref games --json
    step "A webcam's frame and a phone's photo are decoded, and a recording plays"
    expect '^all alike' as_pi /opt/bgref/current/bin/python /srv/bgref/install/try_codecs.py
    step "Doctor, with no camera, pins or sound card"
    expect '^ok +storage +1 game' as_pi bgref doctor --no-questions
    step "A review by GNU Backgammon"
    expect '"players"' as_pi bgref review --json
    step "A backup as root, to a folder that only root may write"
    expect '1 game' as_root bgref backup /root/games.zip
    rm -rf "$root/var/lib/bgref/"*
    expect '1 game' as_root bgref restore /root/games.zip
    expect '"plays": [1-9]' as_pi bgref games --json
    step "The service's command"
    run_service >"$root/tmp/state" || true
    expect '"position"' cat "$root/tmp/state"
    grep -q 'stopped cleanly' "$root/tmp/state" || fail "the service did not stop cleanly"
    step "Everything worked on arm64 Debian $release"
}

folder='' release=trixie root_only=''
for argument in "$@"; do
    case $argument in
    trixie | bookworm) release=$argument ;;
    --root-only) root_only=yes ;;
    -h | --help) usage && exit ;;
    -*) fail "unknown option $argument (see --help)" 2 ;;
    *) folder=$argument ;;
    esac
done
[ -n "$folder" ] || fail "name a folder for the root (see --help)" 2
[ "$(id -u)" = 0 ] || fail "run it with sudo" 2
for program in mmdebstrap qemu-aarch64-static curl; do
    command -v "$program" >/dev/null || fail "$program is not installed (see --help)" 2
done
if [ -z "${BGREF_UNSHARED:-}" ]; then
    rerun_in_namespaces "$@"
    exit
fi

project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$folder"
root=$(realpath "$folder")/$release
start_emulator
[ -e "$root/etc/os-release" ] || build_root
enter_root
[ -e "$root/usr/sbin/policy-rc.d" ] || furnish_root
[ -n "$root_only" ] || try_bgref
