"""The checks that need no hardware: settings, the chosen voice, and storage."""

import os
import shutil
import tempfile

from companion.analysis.engine import Engine, EngineError, EngineTrouble
from companion.cli.doctor.findings import Finding, State
from companion.settings import Settings, settings_path
from companion.speech.voice import INSTALL_PIPER, piper_models, uses_piper
from companion.storage import check_database, damaged_games, database_path
from companion.storage.salvage import damaged_files
from companion.system.errors import BadInput
from companion.system.home import home_folder
from companion.upload.folder import room
from hardware.events import PartFailed
from hardware.host import host
from hardware.voices import load_piper
from referee.formats.position_ids import Situation
from referee.rules.position import START, Side

FEWEST_FREE_MB = 50
_VIDEO_MB = 120  # for each minute of a phone's 1080p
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
    """Asks the engine for a play. Refereeing does not need it, so its absence is no failure."""
    try:
        with Engine(timeout=60) as found:
            found.plays(Situation(START, Side.LIGHT, (3, 1)), plies=0)
            return Finding("engine", State.OK, f"{found.name} gives reviews and hints")
    except EngineError as error:
        if error.trouble is EngineTrouble.ABSENT:
            detail = "reviews, hints and the box as opponent need one"
            return Finding("engine", State.UNCHECKED, detail, str(error))
        advice = "Install it again, or choose the other with BGREF_ENGINE=gnubg or bgsage."
        return Finding("engine", State.FAILED, str(error), advice)


def videos() -> Finding:
    """The room for a video from the page. Refereeing needs none, so too little is no failure."""
    try:
        free_mb = room() // 10**6
    except OSError:
        return Finding("videos", State.UNCHECKED, "it needs the storage")
    detail = f"the page can take {free_mb:,} MB, about {free_mb // _VIDEO_MB:,} minutes of 1080p"
    advice = "For a longer video, make room, or give its file to bgref transcribe."
    return Finding("videos", State.OK, detail, advice if free_mb < 60 * _VIDEO_MB else None)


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
