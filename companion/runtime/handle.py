"""The running table as other threads see it: snapshots out, requests in.

A page needs nothing else from the loop. It reads `snapshot`, follows changes with `wait` on a
thread of its own, and acts with `submit`. No call here can hold up the loop.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from companion.game import Act, Action, Guidance, Say, Signals, TableState, Verdict
from companion.game.thrown.questions import Question
from companion.game.timekeeping import ClockFace
from companion.perception.contract import Corners, Frame, Sight
from companion.runtime.recent_play import RecentPlay
from companion.speech import word
from referee.match import Game, StartingPoint, Terms
from referee.match.events import Irregular
from referee.match.seating import Seating
from referee.rules.position import START, Position

MOST_WAITING = 32  # requests that the loop has yet to answer; further ones are refused as busy


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    """The table at one moment. Nothing in it ever changes; do not draw on its frames."""

    number: int = 0
    """Grows with every change at all."""
    revision: int = 0
    """Grows when the game moves on, which makes an earlier choice stale. Pass it to `submit`."""
    game: Game | None = None
    """The present or last game. `game.standing` has the position, player, dice, cube and result;
    `game.score(side)` the score; `game.setup` the variant, terms and names."""
    game_id: int | None = None
    """Its id in storage; None if it is not being saved."""
    next_terms: Terms = field(default_factory=Terms)
    next_start: Position = START
    """What a press would start, and the set-up that it needs."""
    starting_point: StartingPoint | None = None
    """The turn, dice, cube and score that come with that set-up, if the players gave them."""
    given_up: Sequence[Game] = ()
    """The games of this match whose result can still be changed, oldest first."""
    names: tuple[str, str] = ("", "")
    """Light's and dark's names, as they are spoken."""
    situation: TableState = TableState.NO_GAME
    acts: frozenset[Act] = frozenset()
    """What `submit` would accept now, beside a press."""
    lights: Signals = field(default_factory=Signals)
    is_deciding: bool = False
    """A press is waiting for a clear view."""
    menu_item: Action | None = None
    said: tuple[Say, ...] = ()
    """The last announcement. `sentence` puts it into any language."""
    language: str = "en"
    """The one that the box speaks."""
    volume: int = 100
    """The speaker's, in percent."""
    objection: Verdict | None = None
    """Why the last press was not accepted, while that holds; with its `ruling` or its `doubts`."""
    judged: Frame | None = None
    """The picture behind `objection`."""
    judged_sight: Sight | None = None
    """What was read in it, unless there was no view to read."""
    guidance: Guidance = field(default_factory=Guidance)
    """The box's own play, or a hint."""
    question: Question | None = None
    """With thrown dice: a recent play that is in doubt."""
    irregularity: Irregular | None = None
    """With thrown dice: the one that is open."""
    board: Position | None = None
    """What is on the board now, while the view is clear."""
    seating: Seating = field(default_factory=Seating)
    sight: Sight | None = None
    """The latest view at rest, with the outline, the checkers as read, and advice."""
    is_stirred: bool = True
    """Something has moved since `sight`."""
    clock: ClockFace | None = None
    faults: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For each part that is down: the key of its phrase (see `Book.text`), and a line of detail."""
    break_left: int | None = None
    """The seconds that are left of a break; negative once it has run over."""
    with_verdicts: "Snapshot | None" = None
    """In a game that is only recorded: this snapshot before its verdicts were taken out."""

    @property
    def for_director(self) -> "Snapshot":
        return self.with_verdicts or self

    def sentence(self, language: str) -> str:
        return " ".join(word(say, language, self.names) for say in self.said)


@dataclass(frozen=True, slots=True)
class RequestResult:
    """`reason` is a `referee.match.Reason`, "stale", "busy" or "failed"; see `Book.text`."""

    reason: str | None = None
    detail: str = ""  # a line of English, where the reason alone does not name the cause

    @property
    def accepted(self) -> bool:
        return self.reason is None


@dataclass(frozen=True, slots=True)
class Request:
    """On its way to the loop: corners, an action, or with neither a press."""

    answer: "Future[RequestResult]"
    action: Action | None = None
    revision: int | None = None
    corners: Corners | None = None
    sets_corners: bool = False  # with no `corners`, perception searches for the board again


class TableHandle:
    """Safe to use from any thread."""

    def __init__(self, post: Callable[[Request], None]) -> None:
        self.pairing: Callable[[], Sequence[str]] | None = None
        """For the menu's "pair a phone": opens pairing, and answers the addresses to say.

        The loop calls it, so it must return at once."""
        self.offer_frame: Callable[[bytes, str, float | None], None] | None = None
        """`Box.offer_frame`, at a live table."""
        self.frame: Frame | None = None
        """The camera's latest frame, for aiming it. A new one is not a change of snapshot."""
        self.recent = RecentPlay()
        """Only a table with a camera of its own adds to it."""
        self._post = post
        self._changed = threading.Condition()
        self._snapshot = Snapshot()
        self._waiting: set[Future[RequestResult]] = set()
        self._closed = False

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @property
    def is_closed(self) -> bool:
        return self._closed

    def wait(self, after: int, timeout: float | None = None) -> Snapshot:
        """The snapshot, once its number is past `after`, time is up or the table has closed.

        A slow caller simply skips those in between.
        """
        with self._changed:
            self._changed.wait_for(lambda: self._snapshot.number > after or self._closed, timeout)
            return self._snapshot

    def submit(
        self, action: Action | None, expected_revision: int | None = None
    ) -> "Future[RequestResult]":
        """Asks for an action, or with None presses the button. `asyncio.wrap_future` can await it.

        It is refused as stale if the game has moved on from `expected_revision`. A press within a
        second of the last, from any phone or button, is refused as too soon. By the time of the
        answer, `snapshot` shows the effect. A press that is accepted may still be deciding.
        """
        return self._send(Request(Future(), action, expected_revision))

    def use_corners(self, corners: Corners | None) -> "Future[RequestResult]":
        """Tells perception where the board is, in the pixels of `frame`. None lets it search."""
        return self._send(Request(Future(), corners=corners, sets_corners=True))

    def publish(self, snapshot: Snapshot) -> None:
        """For the loop alone."""
        with self._changed:
            self._snapshot = snapshot
            self._changed.notify_all()

    def close(self) -> None:
        """For the loop alone: nothing more will be answered."""
        with self._changed:
            self._closed, unanswered = True, list(self._waiting)
            self._changed.notify_all()
        for answer in unanswered:
            if not answer.done() and answer.set_running_or_notify_cancel():
                answer.set_result(RequestResult("busy"))

    def _send(self, request: Request) -> "Future[RequestResult]":
        with self._changed:
            self._waiting = {answer for answer in self._waiting if not answer.done()}
            if self._closed or len(self._waiting) >= MOST_WAITING:
                request.answer.set_result(RequestResult("busy"))
            else:
                self._waiting.add(request.answer)
                self._post(request)
        return request.answer
