"""The one loop of `play`, `replay` and `demo`. They differ only in where its events come from.

Other threads only `post`. Each event is then taken through the same steps, in this order: the game
answers it, what the game noted is stored, and only then do lights, speech and page hear of it.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from companion.errors import BadInput
from companion.sight.contract import Eyes, Frame, Sight
from companion.storage import Store
from companion.table.box_actions import work_the_box
from companion.table.faults import Faults
from companion.table.handle import Answer, Request, Snapshot, TableHandle
from companion.table.inbox import Complaint, Event, Inbox, Stop
from companion.table.outlets import Outlet
from companion.table.presenter import Presenter
from companion.table.recorder import Recorder
from companion.table.viewer import Viewer, as_jpeg
from hardware import events as parts
from hardware.frames import Shot
from referee.game import (
    Act,
    Asked,
    Camera,
    Did,
    Forget,
    Game,
    Hold,
    Input,
    Kind,
    Learn,
    Noted,
    Output,
    Press,
    Referee,
    Refused,
    Say,
    Tick,
    Verdict,
)

STORAGE_RETRY_SECONDS = 5.0


class TableLoop:
    """`new_referee` makes a referee that goes on with a game, or with None a fresh one."""

    def __init__(
        self,
        new_referee: Callable[[Game | None], Referee],
        eyes: Eyes,
        outlet: Outlet,
        *,
        clock: Callable[[], float],
        store: Store | None = None,
        game: Game | None = None,
        recorder: Recorder | None = None,
        inbox: Inbox | None = None,
    ) -> None:
        self.inbox = inbox or Inbox(clock)
        self.handle = TableHandle(self.inbox.post)
        self.referee = new_referee(game)
        self.faults = Faults(outlet)
        self.viewer = Viewer(eyes, self.faults)
        self.presenter = Presenter(outlet)
        self.take_frame: Callable[[], Shot | None] = lambda: None
        self.press_for: Callable[[float, int | None], Press] = Press
        self.has_two_buttons = False
        self.is_stopped = self.switches_off = False
        self._new_referee, self._outlet, self._clock = new_referee, outlet, clock
        self._store, self._recorder = store, recorder
        self._next_retry = 0.0
        self._camera_works = self._sees = True
        self._said: tuple[Say, ...] = ()
        self._judged: Frame | None = None
        self._judged_sight: Sight | None = None
        self._revision = time.time_ns() // 1_000_000  # so a page from before a restart is stale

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

    def close(self) -> None:
        self.handle.close()
        if self._recorder:
            self._record(lambda recorder: recorder.close(self._clock()))
        if self._store:
            self._store.close()

    def _dispatch(self, event: Event, t: float, outputs: list[Output]) -> None:
        match event:
            case Shot():
                outputs += self._watch(event)
            case parts.FrameReady():
                if shot := self.take_frame():
                    outputs += self._watch(shot)
            case parts.Pressed():
                outputs += self._act(self.press_for(t, self._button(event.button)))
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
            case Camera():
                self._camera_works = event.working
                outputs += self._follow_camera(event.t)
            case Request():
                outputs += self._answer(event, t)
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
        return button if self.has_two_buttons else None

    def _watch(self, shot: Shot) -> list[Output]:
        if not self._camera_works:
            return self._tell(Tick(shot.t))
        self.handle.frame = shot.frame
        if self._recorder:
            self._record(lambda recorder: recorder.add_frame(shot))
        game = self.referee.game
        news = self.viewer.watch(
            shot, between_games=game is None or game.is_over, in_doubt=self.referee.is_in_doubt
        )
        return self._follow_camera(shot.t) + self._tell(news or Tick(shot.t))

    def _follow_camera(self, t: float) -> list[Output]:
        sees = self._camera_works and "eyes" not in self.faults.current
        if sees == self._sees:
            return []
        self._sees = sees
        if self._recorder:
            self._record(lambda recorder: recorder.add_camera(t, sees))
        return self._tell(Camera(t, sees))

    def _act(self, event: Press | Asked) -> list[Output]:
        """What the players do is judged on the very latest frame."""
        news = self.viewer.look(event.t) if self._camera_works else None
        outputs = self._follow_camera(event.t)
        return outputs + (self._tell(news) if news else []) + self._tell(event)

    def _answer(self, request: Request, t: float) -> list[Output]:
        if request.answer.done() or not request.answer.set_running_or_notify_cancel():
            return []
        answer, outputs = Answer("busy"), []
        try:
            if request.corners:
                self.viewer.eyes.use_corners(request.corners)
                self.viewer.read_afresh()
                answer = Answer()
            elif request.revision not in (None, self._revision):
                answer = Answer("stale")
            else:
                action = request.action
                outputs = self._act(Asked(t, action) if action else self.press_for(t, None))
                answer = Answer(next((o.reason for o in outputs if isinstance(o, Refused)), None))
        except BadInput as error:
            answer = Answer("bad-value", str(error))
        finally:
            request.answer.set_result(answer)
        return outputs

    def _tell(self, event: Input) -> list[Output]:
        game = self.referee.game
        self.referee.set_audible(self._outlet.is_audible)
        self.referee.set_speaking(self._outlet.is_speaking)
        try:
            outputs = self.referee.handle(event)
            lights = self.referee.lights
        except Exception as error:
            # Its state is in doubt, so a new one takes over from what was last stored.
            self.faults.mishap("the game", error)
            self.referee = self._new_referee(game)
            self.referee.handle(Camera(event.t, self._sees))
            self.viewer.read_afresh()
            return []
        notes = [output for output in outputs if isinstance(output, Noted)]
        self._save(notes, event.t)
        has_changed = True
        with self._surviving("the lights"):
            has_changed = self.presenter.show(lights, outputs)
        if outputs:
            self._follow_up(outputs, notes)
        if has_changed or not isinstance(event, Tick) or outputs:
            self._publish()
            with self._surviving("the terminal"):
                self.presenter.draw(self.referee)
        return outputs

    def _save(self, notes: Sequence[Noted], t: float) -> None:
        store = self._store
        if store is None:
            return
        if notes or (store.failure and t >= self._next_retry):
            self._next_retry = t + STORAGE_RETRY_SECONDS
            store.save(notes)
        if failure := store.failure:
            self.faults.down("storage", failure.trouble, str(failure))
        else:
            self.faults.up("storage")

    def _follow_up(self, outputs: Sequence[Output], notes: Sequence[Noted]) -> None:
        with self._surviving("speech"):
            self.presenter.speak(self.referee, outputs)
        self._said = tuple(o for o in outputs if isinstance(o, Say)) or self._said
        if any(isinstance(o, Noted | Verdict | Did) for o in outputs):
            self._revision += 1
        for output in outputs:
            with self._surviving("the eyes" if isinstance(output, Learn | Forget) else "the box"):
                if isinstance(output, Learn):
                    self.viewer.learn(output)
                elif isinstance(output, Forget):
                    self.viewer.forget()
                elif isinstance(output, Verdict) and output is self.referee.objection:
                    self._judged = self.viewer.frame_of(output.evidence)
                    self._judged_sight = self.viewer.sight_of(output.evidence)
                elif isinstance(output, Did) and output.action:
                    work_the_box(output.action, self._outlet, self.handle.pairing)
                    if output.action.act is Act.SWITCH_OFF:
                        self.is_stopped = self.switches_off = True
        is_warning = any(note.entry.kind is Kind.WARNED for note in notes)
        if is_warning and self._store and self._judged is not None:
            self._store.save_picture(as_jpeg(self._judged))
        if self._recorder:
            self._record(lambda recorder: recorder.add(outputs, self._clock(), self.viewer.sight))

    def _publish(self) -> None:
        referee, store = self.referee, self._store
        snapshot = Snapshot(
            number=self.handle.snapshot.number + 1,
            revision=self._revision,
            game=referee.game,
            game_id=store.game_id if store and referee.game and not store.failure else None,
            next_terms=referee.next_terms,
            next_start=referee.next_start,
            situation=referee.situation,
            acts=referee.acts,
            lights=referee.lights,
            is_deciding=referee.is_deciding,
            menu_item=referee.menu_item,
            said=self._said,
            language=self._outlet.language,
            objection=referee.objection,
            judged=self._judged if referee.objection else None,
            judged_sight=self._judged_sight if referee.objection else None,
            board=referee.board,
            seating=referee.seating,
            sight=self.viewer.sight,
            is_stirred=self.viewer.is_stirred,
            faults=self.faults.current,
        )
        self.handle.publish(snapshot)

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
