"""Turns the game's outputs into lights, speech and the terminal's board."""

from collections.abc import Sequence

from companion.board_text import board_lines
from companion.phrases import names_in, word
from companion.table.outlets import Outlet
from hardware.lights import Display, Lamp
from referee.game import Cue, Did, Kind, Lights, Noted, Output, Referee, Say, Tone
from referee.match.seating import Seat
from referee.rules.position import Side


class Presenter:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet = outlet
        self._lights: Lights | None = None

    def show(self, lights: Lights, outputs: Sequence[Output]) -> bool:
        """Answers whether the lights changed."""
        has_changed, self._lights = lights != self._lights, lights
        if has_changed or outputs:
            turn = None if lights.turn is None else list(Side).index(lights.turn)
            lamp = Lamp(lights.verdict)
            if lights.number and any(_says(output, Cue.MENU_ITEM) for output in outputs):
                self._outlet.show(
                    Display(lamp, turn, lights.dice)
                )  # so the same number blinks anew
            tumble = any(isinstance(o, Noted) and o.entry.kind is Kind.ROLLED for o in outputs)
            self._outlet.show(Display(lamp, turn, lights.dice, lights.number), tumble=tumble)
        return has_changed

    def speak(self, referee: Referee, outputs: Sequence[Output]) -> None:
        """Whatever the players have just done makes earlier sentences stale."""
        is_reply = any(isinstance(o, Did | Noted) or _says(o, Cue.MENU_ITEM) for o in outputs)
        if Tone() in outputs:
            self._outlet.beep()
        if text := self.words(referee, outputs):
            self._outlet.say(text, interrupt=is_reply and Tone() not in outputs)

    def words(self, referee: Referee, outputs: Sequence[Output]) -> str:
        names = names_in(referee.game.setup if referee.game else None)
        language = self._outlet.language
        return " ".join(word(o, language, names) for o in outputs if isinstance(o, Say))

    def draw(self, referee: Referee) -> None:
        if not self._outlet.draws_board:
            return
        game, objection, seating = referee.game, referee.objection, referee.seating
        record = game.standing.position if game else referee.next_start
        lines = board_lines(
            referee.board or record,
            Side.LIGHT if seating.light is Seat.NEAR else Side.DARK,
            home_on_right=seating.homes_on_right,
            marked=objection.ruling.checkers if objection and objection.ruling else (),
        )
        self._outlet.draw_board("\n".join(lines))


def _says(output: Output, cue: Cue) -> bool:
    return isinstance(output, Say) and output.cue is cue
