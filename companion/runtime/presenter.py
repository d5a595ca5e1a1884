"""Turns the game's outputs into lights, speech and the terminal's board."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from companion.game import (
    Act,
    Advised,
    Call,
    CameraChanged,
    Console,
    Cue,
    Done,
    Heard,
    Output,
    Recorded,
    Say,
    Signals,
    Tone,
    Verdict,
)
from companion.game.cues import ROUTINE
from companion.game.record_only import lights_for_players, words_for_players
from companion.runtime.board_text import board_lines
from companion.runtime.clock_text import break_line, clock_line
from companion.runtime.outlets import Outlet
from companion.speech import names_in, spoken_languages, word
from hardware.lights import Display, Lamp
from referee.match import DiceKind, Terms
from referee.match.events import Rolled
from referee.match.seating import Seat
from referee.rules.position import Side


class Presenter:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet = outlet
        self._lights: Signals | None = None

    def show(self, lights: Signals, outputs: Sequence[Output], terms: Terms) -> bool:
        """Answers whether the lights changed, or would have if they were shown."""
        has_changed, self._lights = lights != self._lights, lights
        if terms.record_only:
            lights = lights_for_players(lights, terms)
        if has_changed or outputs:
            turn = None if lights.turn is None else list(Side).index(lights.turn)
            lamp = Lamp(lights.verdict)
            if lights.number and any(_says(output, Cue.MENU_ITEM) for output in outputs):
                self._outlet.show(
                    Display(lamp, turn, lights.dice)
                )  # so the same number blinks anew
            tumble = any(map(_is_box_roll, outputs))
            self._outlet.show(Display(lamp, turn, lights.dice, lights.number), tumble=tumble)
        return has_changed

    def speak(self, console: Console, outputs: Sequence[Output]) -> None:
        """Whatever the players have just done makes earlier sentences stale."""
        is_advice = any(isinstance(o, Heard) and isinstance(o.input, Advised) for o in outputs)
        is_reply = any(map(_answers_players, outputs)) and not is_advice
        has_tone = Tone() in outputs
        if has_tone:
            self._outlet.beep()
        elif has_tone := _accepts_pressed_play(console, outputs):
            self._outlet.chime()
        interrupt = is_reply and not has_tone
        for language, sentences in groupby(self._sentences(console, outputs), itemgetter(0)):
            if text := " ".join(sentence for _, sentence in sentences):
                self._outlet.say(text, interrupt=interrupt, language=language)
                interrupt = False

    def words(self, console: Console, outputs: Sequence[Output]) -> str:
        """What is said aloud."""
        return " ".join(sentence for _, sentence in self._sentences(console, outputs))

    def _sentences(self, console: Console, outputs: Sequence[Output]) -> list[tuple[str, str]]:
        """Each with its language."""
        outlet, names = self._outlet, console.names
        said = heard_by_players(console, outputs)
        if outlet.tones_only and not any(map(_asks_to_be_told, outputs)):
            said = tuple(say for say in said if say.cue not in ROUTINE)
        return [
            (language, word(say, language, names, outlet.landmarks))
            for say in said
            for language in spoken_languages(say, outlet.language)
        ]

    def draw(self, console: Console) -> None:
        if not self._outlet.draws_board:
            return
        game, seating = console.game, console.seating
        objection = None if console.is_record_only else console.objection
        record = game.standing.position if game else console.next_start
        lines = board_lines(
            console.board or record,
            Side.LIGHT if seating.light is Seat.NEAR else Side.DARK,
            home_on_right=seating.homes_on_right,
            marked=objection.ruling.checkers if objection and objection.ruling else (),
            pips=not console.next_terms.is_rated,
        )
        if game and (face := console.timekeeper.face):
            lines = [*lines, clock_line(face, names_in(game.setup))]
        if (left := console.breaks.seconds_left) is not None:
            lines = [*lines, break_line(left)]
        self._outlet.draw_board("\n".join(lines))


def heard_by_players(console: Console, outputs: Sequence[Output]) -> tuple[Say, ...]:
    said = tuple(output for output in outputs if isinstance(output, Say))
    if not (said and console.is_record_only):
        return said
    return words_for_players(
        said,
        console.next_terms,
        is_between_games=console.game is None or console.game.is_over,
        was_asked=any(isinstance(output, Done) for output in outputs),
    )


def _is_box_roll(output: Output) -> bool:
    event = output.entry.event if isinstance(output, Recorded) else None
    return isinstance(event, Rolled) and event.source.is_electronic


def _accepts_pressed_play(console: Console, outputs: Sequence[Output]) -> bool:
    """With thrown dice, the box is silent until something is wrong."""
    is_thrown = console.game is not None and console.game.setup.terms.dice is DiceKind.THROWN
    is_legal = any(isinstance(o, Verdict) and o.call is Call.LEGAL for o in outputs)
    return is_legal and not (is_thrown or console.is_record_only)


def _asks_to_be_told(output: Output) -> bool:
    return isinstance(output, Done) and output.action.act in (Act.SCORE, Act.MATCH_LENGTH)


def _answers_players(output: Output) -> bool:
    if isinstance(output, Heard):
        return not isinstance(output.input, CameraChanged)
    return isinstance(output, Done | Recorded | Verdict) or _says(output, Cue.MENU_ITEM)


def _says(output: Output, cue: Cue) -> bool:
    return isinstance(output, Say) and output.cue is cue
