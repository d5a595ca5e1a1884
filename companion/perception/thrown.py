"""The eyes for thrown dice: frames in, observations out, with no calibration."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from calibration.framing import ViewAdviser, is_too_dark
from calibration.setup import Home
from companion.perception.contract import Advice, Corners, Frame, Sight
from companion.perception.known_board import KnownBoard
from companion.perception.lasting_cover import LastingCover
from companion.perception.lying import LyingPieces
from companion.perception.numbering import by_lights_points, checkers_of, evidence_of, outline_of
from companion.perception.orientation import Bearings
from companion.perception.searching import PieceSearch
from companion.perception.table_picture import TablePicture
from referee.rules.position import BAR, START, Position
from referee.tracking.evidence import Evidence
from referee.tracking.observation import Observation
from vision.board.geometry import Placement
from vision.board.view import View
from vision.camera.stillness import Stillness
from vision.checkers.doubts import covered_places
from vision.checkers.memory import Impression
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading
from vision.dice import Pieces
from vision.layers import Array

# In seconds.
_GLANCE = 0.35  # between two looks at the known dice
_REST_EXPECTED = 1.3  # a throw is over sooner, and the rest after it gives the better view
_REST_AFTER_LIFT = 0.75
_LONGEST_UNREAD = 5.0
_LOOK_AGAIN = (0.8, 6.0)  # at first and at most, while a rest leaves something in doubt
_SEARCH_FOR_BOARD = 3.0  # between two searches of a picture that showed none
_REMEMBERED_VIEWS = 4
_NEARLY_CLEAR = 2  # hidden places
_A_CUP = 0.05  # of the playing area
_BLACK = 12  # levels
_JUMP = 1.0  # points


@dataclass(frozen=True, slots=True)
class _Remembered:
    id: int
    impression: Impression
    reader: BoardReader
    home: Home


class ThrownDiceEyes:
    """Reads the board at each rest, and past a moving hand when dice have landed or gone."""

    def __init__(self, earlier: Sequence[Observation] = (), profile: Path | None = None) -> None:
        """Goes on from the `earlier` observations of this table, with their colours and seats.

        The board is remembered in the file `profile`, if there is one.
        """
        self.sight: Sight | None = None  # the latest reading, for a person to look at
        self._stillness, self._board, self._adviser = (
            Stillness(pools_past_motion=True),
            KnownBoard(profile),
            ViewAdviser(),
        )
        last_die = max((die.id for seen in earlier for die in seen.dice), default=0)
        self._bearings, self._pieces = Bearings(self._board.known), LyingPieces(last_die + 1)
        self._search, self._cover = PieceSearch(self._pieces), LastingCover()
        self._views: deque[_Remembered] = deque(maxlen=_REMEMBERED_VIEWS)
        self._next_id = earlier[-1].id + 1 if earlier else 1
        self._latest: tuple[Frame, float] | None = None
        self._aimed: Placement | None = None  # what the stillness watches; None with no board
        self._clear_at: Placement | None = None  # where it lay in the latest clear view
        self._is_settled = False  # the present rest has been read
        self._is_pooled = False  # the picture of the latest reading was made of several frames
        self._wait = _LOOK_AGAIN[0]
        self._read_at = self._glanced_at = self._lying_at = self._searched_at = -np.inf
        self._resumed = next((o.evidence for o in reversed(earlier) if not o.evidence.hidden), None)

    @property
    def is_idle(self) -> bool:
        """Whether new eyes could take over here and miss nothing, since no dice are in play."""
        return self._aimed is None or (self._is_settled and not self._pieces.dice_count)

    @property
    def wants_more_frames(self) -> bool:
        """In a dim room each one makes the dice clearer."""
        return self._stillness.is_noisy and self._pieces.is_roll_unclear

    def watch(self, frame: Frame, t: float) -> Observation | None:
        """Takes every frame, and answers None when there is no news."""
        self._board.fit_to(frame)
        if self._latest and self._latest[0].shape != frame.shape:
            self._aimed = None
        self._latest, stillness = (frame, t), self._stillness
        if stillness.has_moved(frame, t) and self._is_settled:
            self._is_settled, self._read_at = False, t
        since = t - self._read_at
        if not stillness.has_sharp_picture:
            return None
        if self._aimed is None:
            return self._read() if since >= _LOOK_AGAIN[0] else None
        if stillness.is_still(t):
            is_due = not self._is_settled or (
                since >= self._wait and self._is_in_doubt(frame, self._aimed)
            )
            return self._read() if is_due else None
        return self._read() if since > _LONGEST_UNREAD else self._glimpse(t, self._aimed)

    def look(self) -> Observation | None:
        """Reads the latest frame, whether or not anything has changed."""
        return self._read() if self._latest else None

    def accept(self, observation_id: int, position: Position) -> None:
        """That view is known to have shown `position`: remember it, and learn from it.

        Checkers that it does not show, as in a pile, are not remembered. They may be a wrong guess
        from a misread die, and every later view would then seem to bear it out.
        """
        for view in (view for view in self._views if view.id == observation_id):
            held = view.home.lay_out(by_lights_points(position))
            if (held.sum(1) > view.impression.costs.argmin(-1).sum(1)).any():
                view.reader.forget()
            else:
                view.reader.accept(view.impression, held)
            self._bearings.confirm()

    def forget(self) -> None:
        """The players overruled the referee, so what it remembers of each point may be wrong."""
        if self._bearings.reader:
            self._bearings.reader.forget()

    def use_corners(self, corners: Corners | None) -> None:
        """The players say where the board is, or with None leave it to the search again."""
        has_picture = corners is not None and self._latest is not None
        self._board.set_corners(corners, self._stillness.picture() if has_picture else None)
        self.forget()
        self._aimed, self._adviser = None, ViewAdviser()
        self._read_at = self._searched_at = -np.inf

    def interrupt(self) -> Observation | None:
        """The next frame may come any time later, and from another place."""
        self._read_at = self._searched_at = -np.inf
        return self._lose_board(*self._latest) if self._latest else None

    def _is_in_doubt(self, frame: Frame, aimed: Placement) -> bool:
        """Whether another look at this rest may show more."""
        evidence = self.sight.evidence if self.sight else None
        is_obstructed = evidence is None or evidence.hidden or evidence.is_blurred
        # More frames help only where they are pooled, against noise.
        may_clear_up = self._is_pooled and self._wait == _LOOK_AGAIN[0]
        is_unclear = may_clear_up and self._pieces.is_roll_unclear
        if is_obstructed or self._pieces.is_any_hidden or is_unclear:
            return True
        # A slow computer skips frames, and can miss the hand that took the dice.
        return self._pieces.have_dice_changed(frame, self._stillness.steadied(aimed))

    def _glimpse(self, t: float, aimed: Placement) -> Observation | None:
        """Looks only at the dice, which is cheap, and reads the board if they have changed."""
        if self._bearings.reader is None or t - self._glanced_at < _GLANCE:
            return None
        self._glanced_at, stillness, pieces = t, self._stillness, self._pieces
        picture = TablePicture(stillness.picture(), stillness.steadied(aimed), stillness.motion())
        pieces.glance(picture)
        if not pieces.seem_lifted:
            self._lying_at = t
        elif t - max(self._lying_at + _GLANCE, self._read_at) >= _REST_AFTER_LIFT:
            return self._read()
        if pieces.seem_lifted or t - self._read_at < _REST_EXPECTED:
            return None
        found = self._search.past_a_hand(picture, t)
        return self._read(found) if found else None

    def _read(self, found: Pieces | None = None) -> Observation | None:
        assert self._latest
        (frame, t), stillness = self._latest, self._stillness
        is_still, is_sharp = stillness.is_still(t), stillness.has_sharp_picture
        if self._aimed:
            may_search = is_sharp and (is_still or t - self._read_at > _LONGEST_UNREAD)
        else:
            may_search = is_sharp and t - self._searched_at >= _SEARCH_FOR_BOARD
        self._wait = min(2 * self._wait, _LOOK_AGAIN[1]) if self._is_settled else _LOOK_AGAIN[0]
        self._read_at, self._glanced_at, self._is_settled = t, t, is_still
        picture, near = stillness.picture(), self._aimed and stillness.steadied(self._aimed)
        view = (
            None
            if _is_black(picture)
            else self._board.follower.view(picture, search=may_search, near=near)
        )
        if view is None:
            self._searched_at = t if may_search else self._searched_at
            return self._lose_board(picture, t) if may_search else None
        motion = np.zeros_like(view.cover) if is_still else stillness.motion()
        if may_search or self._aimed is None:
            self._aimed = view.placement
            stillness.aim(frame, view.placement.corners)
        is_steady, self._is_pooled = is_still and is_sharp, picture is not frame
        impression = self._impression(view, motion, is_steady)
        advice = self._adviser.advice(view, impression, t, is_steady=is_steady)
        is_pinned, outline = self._board.has_corners_by_hand, outline_of(view.placement)
        self.sight = Sight(
            t, picture, None, (*advice, Advice.UNKNOWN_BOARD), outline, corners_by_hand=is_pinned
        )
        reader, home = self._bearings.reader, self._bearings.home
        if not (impression and reader and home):
            return None
        if is_sharp:
            for_dice = replace(impression, covered=self._cover.obscured(impression, motion))
            self._search.at_a_reading(picture, for_dice, t, found)
            self._views.append(_Remembered(self._next_id, impression, reader, home))
        if self._pieces.are_dice_often_unread:
            advice = (*advice, Advice.DICE_UNREADABLE)
        evidence = evidence_of(impression, home, is_blurred=not is_sharp)
        evidence = replace(evidence, seating=self._bearings.seating)
        checkers = checkers_of(impression.reading, home)
        self.sight = replace(self.sight, evidence=evidence, advice=advice, checkers=checkers)
        return self._observation(t, evidence, is_still)

    def _impression(self, view: View, motion: Array, is_steady: bool) -> Impression | None:
        """Reads the checkers. A clear view also teaches the colours and the direction of play."""
        bearings = self._bearings
        if self._resumed and (is_steady or not view.cover.any()):
            counts = by_lights_points(_likeliest(self._resumed))
            bearings.resume(Reading.of(view), self._resumed.seating, counts)
            self._resumed = None
        if self._resumed:
            return None
        impression = bearings.reader.read(view, motion) if bearings.reader else None
        if impression and (impression.hidden.sum() > _NEARLY_CLEAR or not is_steady):
            return impression
        reading = impression.reading if impression else Reading.of(view)
        if impression is None and _is_under_a_hand(reading):
            return None
        before, self._clear_at = self._clear_at, view.placement
        has_jumped = before is not None and before.distance_to(view.placement) > _JUMP
        if bearings.learn(reading, has_jumped=has_jumped) and bearings.reader:
            self._board.reader_for(view, between_games=True, may_learn=True)  # for the profile
            return bearings.reader.read(view, motion)
        self._board.follower.keep(view)
        return impression

    def _lose_board(self, frame: Frame, t: float) -> Observation | None:
        was_in_view, self._aimed = self._aimed is not None, None
        is_pinned = self._board.has_corners_by_hand
        advice = Advice.CHECK_CORNERS if is_pinned else Advice.NO_BOARD
        advice = Advice.TOO_DARK if is_too_dark(frame) else advice
        self.sight = Sight(t, frame, None, (advice,), corners_by_hand=is_pinned)
        if not (was_in_view and self._bearings.home):
            return None
        nothing = Evidence.exactly(START, hidden=range(1, BAR + 1))
        seen = self._observation(t, replace(nothing, seating=self._bearings.seating), False)
        return replace(seen, dice=(), cube=None)

    def _observation(self, t: float, evidence: Evidence, is_still: bool) -> Observation:
        number, self._next_id = self._next_id, self._next_id + 1
        on_table = self._bearings.on_table
        dice, cube = self._pieces.dice(on_table), self._pieces.cube(on_table)
        return Observation(number, t, evidence, dice, cube, is_still)


def _is_under_a_hand(reading: Reading) -> bool:
    """A cup or a medallion stays where it is, and must not stop the learning."""
    view = reading.view
    is_large = view.cover[view.cells.in_field].mean() > _A_CUP
    return bool(is_large and covered_places(reading).sum() > _NEARLY_CLEAR)


def _is_black(picture: Frame) -> bool:
    """As with a cap on the lens, which is not worth a search."""
    return bool(picture[::16, ::16].max() < _BLACK)


def _likeliest(evidence: Evidence) -> Position:
    light, dark = (np.argmin(costs, 1).tolist() for costs in (evidence.light, evidence.dark))
    return Position(tuple(light), tuple(dark))
