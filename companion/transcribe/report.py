"""What the terminal says about a transcript."""

from itertools import groupby

from companion.transcribe.transcript import Transcript
from companion.transcribe.wording import counted, doubt_words, line_words
from referee.match.game_record import irregularity_text, match_record
from referee.tracking.lines import Line, LineKind


def listing(transcript: Transcript) -> str:
    """Every line with its moment in the video, and a question mark if it is in doubt."""
    rows = []
    for game, lines in groupby(transcript.lines, lambda line: line.game):
        rows.append(f"Game {game}")
        rows += [
            f"{transcript.recording.moment(line.t):>7} {' ' if line.sure else '?'} "
            + line_words(line, transcript.setup_of(line))
            for line in lines
        ]
    return "\n".join(rows)


def findings(transcript: Transcript) -> str:
    """The score, the illegal plays that stood, and the open doubts."""

    def where(line: Line) -> str:
        return f"  Game {line.game}, {transcript.recording.moment(line.t)}: "

    lines, rows = transcript.lines, []
    plays = sum(line.kind is LineKind.PLAY for line in lines)
    rows.append(f"{counted(len(transcript.games), 'game')}, {counted(plays, 'play')}.")
    for match in transcript.matches:
        record = match_record(match.games)
        score = ", ".join(f"{record.name(n)} {points}" for n, points in enumerate(record.score))
        rows.append(f"{score}." + " The last game is not finished." * (not match.game.is_over))
    illegal = [line for line in lines if not line.is_legal]
    rows.append(
        f"{counted(len(illegal), 'illegal play')} stood:" if illegal else "No illegal play stood."
    )
    rows += [where(line) + line_words(line, transcript.setup_of(line)) for line in illegal]
    rows += ["Irregularities:"] * bool(transcript.irregularities)
    for game, event in transcript.irregularities:
        setup = transcript.games[min(game, len(transcript.games)) - 1].setup
        moment = transcript.recording.moment(event.t)
        rows.append(f"  Game {game}, {moment}: {irregularity_text(setup, event)}")
    if doubts := [line for line in lines if not line.sure]:
        rows.append(f"{counted(len(doubts), 'open doubt')}, which --review shows with the video:")
        rows += [where(line) + doubt_words(line, transcript.setup_of(line)) for line in doubts]
    return "\n".join(rows)
