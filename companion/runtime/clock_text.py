"""The clock for the terminal and the page."""

from companion.game.timekeeping import ClockFace
from referee.rules.position import Side


def clock_line(face: ClockFace, names: tuple[str, str]) -> str:
    """Such as "Ann 9:48 +7   Bo 10:00"."""
    cells = []
    for side, name in zip(Side, names, strict=True):
        minutes, seconds = divmod(face.reserves[side], 60)
        state = f" +{face.delay}" if face.is_running else " (stopped)"
        cells.append(f"{name or side.title()} {minutes}:{seconds:02}{state * (side is face.turn)}")
    return "   ".join(cells)


def break_line(seconds_left: int) -> str:
    minutes, seconds = divmod(abs(seconds_left), 60)
    return f"Break: {minutes}:{seconds:02} {'over' if seconds_left < 0 else 'left'}"


def clock_json(face: ClockFace) -> dict[str, object]:
    running = face.turn if face.is_running else None
    return {"reserves": face.reserves, "delay": face.delay, "turn": face.turn, "running": running}
