"""The table's eyes: they wait for a still view, follow the board and read it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from calibration.framing import ViewAdviser, is_too_dark
from calibration.setup import Home
from companion.perception.contract import Advice, Corners, Frame, Sight, Stirred
from companion.perception.known_board import KnownBoard
from companion.perception.numbering import by_lights_points, checkers_of, evidence_of, outline_of
from referee.rules.position import START, Position
from vision.board.geometry import Placement
from vision.board.view import View
from vision.camera.stillness import Stillness
from vision.checkers.memory import Impression
from vision.checkers.reader import BoardReader
from vision.layers import Array

# Seconds, at first and at most, between two readings of a still view that may get better or worse.
_LOOK_AGAIN = (0.8, 6.0)


class BoardEyes:
    """The real `Eyes`. The profile is kept at `profile_path`, if there is one."""

    def __init__(self, profile_path: Path | None, *, afresh: bool = False) -> None:
        """With `afresh`, a stored profile is not opened, and calibrating replaces it."""
        self._board = KnownBoard(profile_path, afresh=afresh)
        self._stillness, self._adviser = Stillness(), ViewAdviser()
        self._aimed: Placement | None = None  # what the stillness watches
        self._latest: tuple[Frame, float] | None = None
        self._between_games = False
        self._sight: Sight | None = None  # while it holds
        self._is_settled = False  # the board was at rest when it was last read
        self._wait = _LOOK_AGAIN[0]
        self._last: tuple[Impression, BoardReader, Home] | None = None
        self._unlearned: Position | None = None  # accepted in a blur, and still on the board

    @property
    def home(self) -> Home | None:
        return self._board.known[1] if self._board.known else None

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | Stirred | None:
        self._board.fit_to(frame)
        if self._latest and self._latest[0].shape != frame.shape:
            self._aimed = None
        self._latest, self._between_games = (frame, t), between_games
        if self._stillness.has_moved(frame, t):
            held, self._sight, self._is_settled, self._unlearned = self._sight, None, False, None
            self._wait = _LOOK_AGAIN[0]
            return Stirred() if held else None
        if self._sight and self._is_outdated(self._sight, t):
            self._is_settled, self._wait = False, min(2 * self._wait, _LOOK_AGAIN[1])
        return self._read() if not self._is_settled and self._stillness.is_still(t) else None

    def look(self) -> Sight | Stirred | None:
        return None if self._sight else self._read()

    def look_again(self) -> Sight | Stirred | None:
        return self._read(flips=2)

    def accept(self, position: Position) -> None:
        if (position == START and self._board.confirm_setup()) or self._last is None:
            return
        if self._sight and _is_blurred(self._sight):
            self._unlearned = position
            return
        impression, reader, home = self._last
        reader.accept(impression, home.lay_out(by_lights_points(position)))
        self._board.follower.keep(impression.reading.view)

    def forget(self) -> None:
        self._unlearned = None
        if self._board.known:
            self._board.known[0].forget()

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        self._board.calibrate(frame, position, corners)
        self._sight, self._is_settled, self._aimed = None, False, None

    def use_corners(self, corners: Corners | None) -> None:
        has_picture = corners is not None and self._latest is not None
        self._board.set_corners(corners, self._stillness.picture() if has_picture else None)
        self.forget()
        self._is_settled, self._aimed, self._adviser = False, None, ViewAdviser()

    def _is_outdated(self, sight: Sight, t: float) -> bool:
        if _is_blurred(sight):
            return self._stillness.has_sharp_picture
        # A fingertip can leave the edge of the board, or a lamp be dimmed, without stirring it.
        may_change = (
            self._between_games or sight.advice or (sight.evidence and sight.evidence.hidden)
        )
        return bool(may_change) and t - sight.t > self._wait

    def _read(self, flips: int = 1) -> Sight | None:
        if self._latest is None:
            return None
        (frame, t), stillness, follower = self._latest, self._stillness, self._board.follower
        is_still, is_blurred = stillness.is_still(t), not stillness.has_sharp_picture
        motion = None if is_still else stillness.motion()
        picture, may_search = stillness.picture(), is_still and not is_blurred
        near = stillness.steadied(self._aimed) if self._aimed else None
        view = follower.view(picture, search=may_search, near=near, flips=flips)
        if view is None and not may_search:
            return None
        if may_search:
            self._aimed = view.placement if view else None
            stillness.aim(frame, view.placement.corners if view else None)
        self._last, self._is_settled = None, is_still
        sight = self._sight_of(picture, t, view, motion) if view else self._no_board(picture, t)
        self._sight = replace(
            sight,
            corners_by_hand=self._board.has_corners_by_hand,
            corners_moved=bool(view and may_search and self._board.have_corners_moved(view)),
        )
        if self._unlearned and not is_blurred:
            position, self._unlearned = self._unlearned, None
            self.accept(position)
        return self._sight

    def _no_board(self, picture: Frame, t: float) -> Sight:
        if is_too_dark(picture):
            return Sight(t, picture, None, (Advice.TOO_DARK,))
        is_pinned = self._board.has_corners_by_hand
        return Sight(t, picture, None, (Advice.CHECK_CORNERS if is_pinned else Advice.NO_BOARD,))

    def _sight_of(self, picture: Frame, t: float, view: View, motion: Array | None) -> Sight:
        is_blurred, outline = not self._stillness.has_sharp_picture, outline_of(view.placement)
        is_steady = motion is None and not is_blurred
        known = self._board.reader_for(view, between_games=self._between_games, may_learn=is_steady)
        advise = partial(
            self._adviser.advice, view, t=t, is_steady=is_steady, between_games=self._between_games
        )
        if known is None:
            advice = advise(None)
            return Sight(t, picture, None, (*advice, Advice.UNKNOWN_BOARD), outline)
        reader, home = known
        impression = reader.read(view, motion)
        self._last = impression, reader, home
        return Sight(
            t,
            picture,
            evidence_of(impression, home, is_blurred=is_blurred),
            advise(impression),
            outline,
            checkers_of(impression.reading, home),
        )


def _is_blurred(sight: Sight) -> bool:
    return sight.evidence is not None and sight.evidence.is_blurred
