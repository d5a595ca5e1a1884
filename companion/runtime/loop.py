"""The one loop of `play`, `replay` and `demo`. They differ only in where its events come from.

Other threads only `post`. Each event is then taken through the same steps, in this order: the
console answers it, what it recorded is stored, and only then do lights, speech and page hear of it.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.game import (
    Act,
    Advised,
    Amended,
    Asked,
    Call,
    CameraChanged,
    Console,
    Consult,
    Done,
    Forget,
    Hold,
    Input,
    Learn,
    LearnRoll,
    Light,
    Output,
    Press,
    Recorded,
    Refused,
    Tick,
    Timing,
    Verdict,
)
from companion.game.dice import Roll
from companion.perception.contract import Perceiver
from companion.runtime.adviser import Adviser
from companion.runtime.box_actions import run_box_action
from companion.runtime.faults import Faults
from companion.runtime.handle import Request, RequestResult, TableHandle
from companion.runtime.inbox import Complaint, Event, Inbox, Perceived, Stop
from companion.runtime.outlets import Outlet
from companion.runtime.presenter import Presenter
from companion.runtime.publisher import Publisher
from companion.runtime.recorder import Recorder
from companion.runtime.table_start import TableStart
from companion.runtime.viewer import Viewer
from companion.speech import languages
from companion.storage import Store
from companion.system.errors import BadInput
from hardware import events as parts
from hardware.cameras.frames import Shot
from referee.match import Entry
from referee.match.clock import Clock
from referee.match.events import Warned
from referee.rules.position import Dice

STORAGE_RETRY_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class Controls:
    """The camera and the buttons of a table."""

    take_frame: Callable[[], Shot | None] | None = None  # None if frames come as events
    has_two_buttons: bool = False
    with_dice: Callable[[Press], Press] = lambda press: press  # a film gives its own rolls


class TableLoop:
    """Used from one thread, but for `inbox` and `handle`."""

    def __init__(
        self,
        start: TableStart,
        perception: Perceiver,
        outlet: Outlet,
        *,
        roll: Roll,
        timing: Timing,
        clock: Callable[[], float],
        store: Store | None = None,
        recorder: Recorder | None = None,
        inbox: Inbox | None = None,
        controls: Controls | None = None,
        consults_engine: bool = True,
    ) -> None:
        """A replay `consults_engine` only where its recording does not have the answers."""
        self.inbox = inbox or Inbox(clock)
        self._controls = controls or Controls()
        self.handle = TableHandle(self.inbox.post)
        post = self.inbox.post
        self.adviser = Adviser(lambda it: post(Advised(clock(), it))) if consults_engine else None
        self._start, self._roll = start, roll
        self._rolls: list[Dice] = []  # made since the recorder last heard of them
        self.console = self._new_console(start, timing, store.clock if store else None)
        self.faults = Faults(outlet)
        on_news = (lambda: post(Perceived())) if self._controls.take_frame else None
        self.viewer = Viewer(perception, self.faults, outlet, on_news)
        self.presenter = Presenter(outlet)
        self.is_stopped = self.switches_off = False
        self._outlet, self._clock = outlet, clock
        self._store, self._recorder = store, recorder
        self._next_retry = 0.0
        self._camera_works = self._sees = True
        self._publisher = Publisher(self.handle, outlet)

    def serve(self, seconds: float) -> bool:
        """Handles one posted event, if any comes in time."""
        if (posted := self.inbox.take(seconds)) is not None:
            self.step(posted[1], posted[0])
        return posted is not None

    def step(self, event: Event, t: float | None = None) -> list[Output]:
        """Handles one event, and answers what the game made of it. It never raises."""
        outputs: list[Output] = []
        with self._surviving("the table"):
            self._dispatch(event, self._clock() if t is None else t, outputs)
            if self.faults.current is not self.handle.snapshot.faults:
                self._publish()
        return outputs

    def join(self, start: TableStart) -> None:
        """Takes up the table as a recording found it."""
        self._start, self.console = start, self._new_console(start, self.console.timing, None)
        if start.game and not start.game.is_over:
            self._save(start.game.entries, self._clock())

    def close(self) -> None:
        self.handle.close()
        self.viewer.close()
        if self.adviser:
            self.adviser.close()
        if self._recorder:
            self._record(lambda recorder: recorder.close(self._clock()))
        if self._store:
            self._store.close()

    def _new_console(self, start: TableStart, timing: Timing, clock: Clock | None) -> Console:
        return Console(
            self._roll_dice,
            terms=start.terms,
            game=start.game,
            earlier=start.earlier,
            chosen=start.chosen,
            start=start.start,
            clock=clock,
            timing=timing,
            languages=languages(),
            wall_clock=time.time,
        )

    def _roll_dice(self) -> Dice | None:
        if dice := self._roll():
            self._rolls.append(dice)
        return dice

    def _dispatch(self, event: Event, t: float, outputs: list[Output]) -> None:
        match event:
            case Shot():
                outputs += self._watch(event)
            case parts.FrameReady():
                if self._controls.take_frame and (shot := self._controls.take_frame()):
                    outputs += self._watch(shot)
            case Perceived():
                outputs += self._tell_news(t) or []
            case parts.Pressed():
                outputs += self._press(Press(t, self._button(event.button)))
            case parts.Held():
                outputs += self._tell(Hold(t, self._button(event.button)))
            case parts.PartDown():
                # A laptop has no pins, and a speaker that is not there can say nothing.
                is_spoken = (
                    event.part is parts.Part.CAMERA or event.cause is not parts.Cause.MISSING
                )
                self.faults.down(event.part, event.cause, event.detail, spoken=is_spoken)
                self._camera_works &= event.part is not parts.Part.CAMERA
                outputs += self._follow_camera(t)
            case parts.PartUp():
                self.faults.up(event.part)
                self._camera_works |= event.part is parts.Part.CAMERA
                outputs += self._follow_camera(t)
            case CameraChanged():
                self._camera_works = event.working
                outputs += self._follow_camera(event.t)
            case Request():
                outputs += self._answer(event, t)
            case Advised():
                self.faults.follow_engine(event.advice)
                outputs += self._tell(event)
            case Stop():
                self.is_stopped = True
            case Complaint():
                self._outlet.complain(event.line)
            case Press() | Asked():
                outputs += self._act(event)
            case parts.Spoken():
                self._outlet.note_spoken(event.ticket)
            case _:
                outputs += self._tell(event)

    def _button(self, button: int) -> int | None:
        return button if self._controls.has_two_buttons else None

    def _watch(self, shot: Shot) -> list[Output]:
        if not self._camera_works:
            return self._tell(Tick(shot.t))
        self.handle.frame = shot.frame
        if self._recorder:
            self._record(lambda recorder: recorder.add_frame(shot))
        game = self.console.game
        if self.console.has_thrown_dice != self.viewer.sees_dice:
            self.viewer.watch_dice(self.console.has_thrown_dice, game)
        self.viewer.watch(
            shot, between_games=game is None or game.is_over, in_doubt=self.console.is_in_doubt
        )
        outputs = self._tell_news(shot.t)
        return self._tell(Tick(shot.t)) if outputs is None else outputs

    def _tell_news(self, t: float) -> list[Output] | None:
        """Tells the console what perception has found by now. None if that is nothing."""
        outputs = None
        while True:
            news = self.viewer.collect(t)
            if changed := self._follow_camera(t):
                outputs = (outputs or []) + changed
            if news is None:
                return outputs
            outputs = (outputs or []) + self._tell(news)

    def _follow_camera(self, t: float) -> list[Output]:
        sees = self._camera_works and "eyes" not in self.faults.current
        if sees == self._sees:
            return []
        self._sees = sees
        return self._tell(CameraChanged(t, sees))

    @property
    def _may_accuse(self) -> bool:
        """A faint checker can move unnoticed, so only a fresh reading may lead to an objection."""
        game, is_green = self.console.game, self.console.lights.verdict is Light.GREEN
        is_green &= not self.console.is_record_only  # there, quicker dice would be a verdict
        return bool(game and game.standing.is_playing) and not is_green

    def _press(self, press: Press) -> list[Output]:
        """A press that is sure to be accepted is taken at once, and any other after a look."""
        press = self._controls.with_dice(press)
        if not (self._camera_works and (self.viewer.sees_dice or self._may_accuse)):
            return self._act(press)
        self.viewer.look(afresh=self._may_accuse, then=press)
        return self._tell_news(press.t) or []

    def _act(self, event: Press | Asked) -> list[Output]:
        """If the board is in motion, the console waits for the look that is asked for here."""
        if self._camera_works:
            self.viewer.look(afresh=isinstance(event, Press) and self._may_accuse)
        return (self._tell_news(event.t) or []) + self._tell(event)

    def _answer(self, request: Request, t: float) -> list[Output]:
        if request.answer.done() or not request.answer.set_running_or_notify_cancel():
            return []
        answer, outputs, console = RequestResult("failed"), [], self.console
        try:
            if request.sets_corners:
                self.viewer.use_corners(request.corners)
                answer = RequestResult()
            elif request.revision not in (None, self._publisher.revision):
                answer = RequestResult("stale")
            else:
                action, press = request.action, Press(t, is_remote=True)
                outputs = self._act(Asked(t, action) if action else self._controls.with_dice(press))
                if self.console is console:  # otherwise it raised, and was replaced
                    refusal = next((o for o in outputs if isinstance(o, Refused)), None)
                    answer = (
                        RequestResult(refusal.reason, refusal.detail)
                        if refusal
                        else RequestResult()
                    )
        except BadInput as error:
            answer = RequestResult("bad-value", str(error))
        finally:
            request.answer.set_result(answer)
        return outputs

    def _tell(self, event: Input) -> list[Output]:
        console, game = self.console, self.console.game
        console.menu.is_audible = self._outlet.is_audible
        console.menu.is_speaking = self._outlet.is_speaking
        try:
            outputs = console.handle(event)
            lights = console.lights
        except Exception as error:
            # Its state is in doubt, so a new one takes over from what was last stored.
            self.faults.mishap("the game", error)
            start = TableStart(self._start.terms, game=game) if game else self._start
            self.console = self._new_console(start, console.timing, console.timekeeper.checkpoint)
            self._rolls.clear()
            self.console.handle(CameraChanged(event.t, self._sees))
            self.viewer.read_afresh()
            return []
        for output in outputs:
            if isinstance(output, Amended) and self._store:
                self._store.amend(output.games_back, output.entries)
        self._save([output.entry for output in outputs if isinstance(output, Recorded)], event.t)
        has_changed = True
        with self._surviving("the lights"):
            has_changed = self.presenter.show(lights, outputs, console.next_terms)
        if outputs:
            self._follow_up(outputs)
        self._journal(outputs, event.t)
        has_changed |= console.timekeeper.face != self.handle.snapshot.clock
        has_changed |= console.breaks.seconds_left != self.handle.snapshot.break_left
        if has_changed or not isinstance(event, Tick) or outputs:
            self._publish(outputs)
            with self._surviving("the terminal"):
                self.presenter.draw(console)
        return outputs

    def _save(self, entries: Sequence[Entry], t: float) -> None:
        store = self._store
        if store is None:
            return
        clock = self.console.timekeeper.checkpoint
        if entries or clock != store.clock or (store.failure and t >= self._next_retry):
            self._next_retry = t + STORAGE_RETRY_SECONDS
            store.save(entries, clock)
        if salvage := store.take_salvage():
            self.faults.mended("storage", f"the stored games were damaged: {salvage}")
        if failure := store.failure:
            self.faults.down("storage", failure.trouble, str(failure))
        else:
            self.faults.up("storage")

    def _follow_up(self, outputs: Sequence[Output]) -> None:
        with self._surviving("speech"):
            self.presenter.speak(self.console, outputs)
        # In a game that is only recorded, an objection has lapsed by now.
        raised = (o for o in outputs if isinstance(o, Verdict) and o.call is not Call.LEGAL)
        objection = self.console.objection or next(raised, None)
        self._publisher.follow(outputs, objection, self.viewer)
        for output in outputs:
            with self._surviving("the box"):
                self._carry_out(output, objection)

    def _journal(self, outputs: Sequence[Output], t: float) -> None:
        rolls, self._rolls = self._rolls, []
        sight, is_deciding = self.viewer.sight, self.console.is_deciding
        if self._controls.take_frame:
            with self._surviving("the recent play"):
                self.handle.recent.note(t, self.console, outputs, rolls, sight)
        if outputs:
            self._record(lambda it: it.add(outputs, rolls, sight, is_deciding=is_deciding))

    def _carry_out(self, output: Output, objection: Verdict | None) -> None:
        match output:
            case Learn():
                self.viewer.learn(output)
            case LearnRoll():
                self.viewer.learn_roll(output.roll)
            case Consult() if self.adviser:
                self.adviser.ask(output.question)
            case Forget():
                self.viewer.forget()
            case Recorded(Entry(Warned())):
                self._save_picture(objection)
            case Done(action):
                run_box_action(action, self._outlet, self.handle.pairing)
                if action.act is Act.SWITCH_OFF:
                    self.is_stopped = self.switches_off = True

    def _save_picture(self, objection: Verdict | None) -> None:
        if self._store and objection and (jpeg := self._publisher.picture_of(objection)):
            self._store.save_picture(jpeg)

    def _publish(self, outputs: Sequence[Output] = ()) -> None:
        store, console = self._store, self.console
        game_id = store.game_id if store and console.game and not store.failure else None
        self._publisher.publish(console, self.viewer, outputs, self.faults.current, game_id)

    def _record(self, step: Callable[[Recorder], None]) -> None:
        recorder = self._recorder
        try:
            if recorder:
                step(recorder)
        except (OSError, parts.PartFailed) as error:
            self._recorder = None
            self.faults.down("recording", "broken", str(error))
            with contextlib.suppress(OSError, parts.PartFailed):
                if recorder:
                    recorder.close(self._clock())

    @contextlib.contextmanager
    def _surviving(self, where: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.faults.mishap(where, error)
