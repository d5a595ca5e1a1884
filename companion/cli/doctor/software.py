"""The checks that need no hardware: settings, the chosen voice, and storage."""

import os
import shutil
import tempfile

from companion.analysis.engine import EngineError, find_engine
from companion.cli.doctor.findings import Finding, State
from companion.settings import Settings, settings_path
from companion.speech.voice import INSTALL_PIPER, piper_models, uses_piper
from companion.storage import check_database, damaged_games, database_path
from companion.storage.salvage import damaged_files
from companion.system.errors import BadInput
from companion.system.home import home_folder
from hardware.events import PartFailed
from hardware.host import host
from hardware.voices import load_piper

FEWEST_FREE_MB = 50
REPAIR = "Run bgref repair. It keeps the damaged file, and salvages all that can be read."


def settings_file(problems: list[str]) -> list[Finding]:
    advice = "Mend the file, and start bgref again."
    path = settings_path()
    sound = f"{path} is valid" if os.path.lexists(path) else f"the defaults, as there is no {path}"
    failures = [Finding("settings", State.FAILED, problem, advice) for problem in problems]
    return failures or [Finding("settings", State.OK, sound)]


def voice(settings: Settings) -> list[Finding]:
    """Checks Piper, whose failure is otherwise easy to miss, since another voice takes over."""
    if not uses_piper(settings):
        advice = f"Piper is clearer ({INSTALL_PIPER}, and then bgref voice)."
        offers = settings.speech.voice == "auto"
        name = host.voice_name if offers else "espeak-ng"
        return [Finding("voice", State.OK, f"{name} speaks", advice if offers else None)]
    language = settings.speech.language
    model = piper_models(settings).get(language)
    if model is None or not model.is_file():
        detail = f"there is no {model}" if model else f"Piper has no model for {language}"
        advice = "Run bgref voice, or name a voice's .onnx file in speech.piper_models."
        return [Finding("voice", State.FAILED, detail, advice)]
    try:
        load_piper(model)
    except Exception as error:
        advice = "Install Piper (install.sh --piper), and keep the .onnx.json beside the model."
        return [Finding("voice", State.FAILED, f"Piper: {PartFailed.of(error)}", advice)]
    return [Finding("voice", State.OK, f"Piper loads {model}")]


def engine() -> Finding:
    """Looks for the engine. Refereeing does not need it, so its absence is no failure."""
    try:
        return Finding("engine", State.OK, f"{find_engine()} gives reviews and hints")
    except EngineError as error:
        detail = "reviews, hints and the box as opponent need one"
        return Finding("engine", State.UNCHECKED, detail, str(error))


def storage() -> Finding:
    home = home_folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home, buffering=0) as probe:
            probe.write(bytes(4096))
            os.fsync(probe.fileno())
        free_mb = shutil.disk_usage(home).free // 1_000_000
    except OSError as error:
        advice = "Make room on the disk, and run bgref as the user who owns that folder."
        return Finding("storage", State.FAILED, f"cannot write in {home}: {error.strerror}", advice)
    try:
        games, damaged = check_database(), damaged_games()
    except BadInput as error:
        advice = REPAIR if "damaged" in str(error) else "The file is untouched."
        return Finding("storage", State.FAILED, str(error), advice)
    if damaged:
        detail = f"damaged games in {database_path()}: {', '.join(map(str, damaged))}"
        return Finding("storage", State.FAILED, detail, REPAIR)
    if free_mb < FEWEST_FREE_MB:
        advice = "Make room on the disk."
        return Finding("storage", State.FAILED, f"only {free_mb} MB are free in {home}", advice)
    count = "1 game" if games == 1 else f"{games} games"
    detail = f"{count} in {home}, with {free_mb:,} MB free"
    if earlier := [path.name for path in damaged_files(database_path())]:
        advice = "The card may be wearing out. Run bgref backup to a stick, and replace the card."
        return Finding("storage", State.OK, f"{detail}; salvaged from {', '.join(earlier)}", advice)
    return Finding("storage", State.OK, detail)
