"""Keeps hold of the board from one view to the next, with as little searching as will do."""

from calibration.finder import LEAST_FIT, find_boards, find_near
from calibration.rivals import Rivals
from vision.board.geometry import Placement
from vision.board.tracking import Landmarks
from vision.board.view import View
from vision.camera.tone import ColourTone
from vision.checkers.doubts import WELL_PLACED
from vision.layers import Array, Picture, brightening
from vision.networks import run_reader

# Points repeat, so landmarks that seem to have gone further than this may be their neighbours.
_SAFE_NUDGE = 0.45  # points
_AS_GOOD = 0.88  # of the usual fit
_MOSTLY_COVERED = 0.3
_CLEAR = 0.02  # of the playing area, covered
_PLAIN_FIT = 0.85
_BETTER, _FAR_BETTER = 0.03, 0.15


def _covered(view: View) -> float:
    return float(view.cover[view.cells.in_field].mean())


def _fit_in_sight(view: View) -> float:
    """A table of a skin's colour passes for an arm, and hides that the board was placed on it."""
    return view.fit * (1 - _covered(view))


class Follower:
    """Its views all have the exposure and white balance of the one that it was told to hold."""

    def __init__(self) -> None:
        self.placement: Placement | None = None
        self.stays_near = False  # never search the whole picture, which may show another board
        self._landmarks: Landmarks | None = None
        self._tone: ColourTone | None = None
        self._usual_fit = 1.0
        self._is_lost = False
        self._is_provisional = False  # the board was first found under a hand, or fits poorly
        self._provisional_views = 0
        self._rivals = Rivals()
        self.board_number = 0
        """It grows when the follower turns to another board in the picture."""

    @property
    def other_boards(self) -> tuple[Array, ...]:
        """The corners of the boards at which nobody plays."""
        return self._rivals.ignored

    def ignore(self, boards: tuple[Array, ...]) -> None:
        self._rivals = Rivals(boards)

    def turn_to_the_players(self, frame: Picture, t: float) -> bool:
        """Takes every frame. True if hands play at another board than this one."""
        other = None if self.stays_near else self._rivals.with_hands(frame, t, self.placement)
        if other:
            self.hold(other.placement, other.canvas, other.fit)
            self._is_provisional, self._provisional_views = True, 0
            self.board_number += 1
        return other is not None

    def _find(self, frame: Picture) -> View | None:
        return self._rivals.choose(find_boards(frame))

    def hold(self, placement: Placement, canvas: Picture, fit: float = 0.9) -> None:
        """Later canvases are lined up with this one, and given its tone."""
        self._tone, self._is_provisional = ColourTone(canvas, brightening(canvas)), False
        self.move(placement, canvas, fit)

    def move(self, placement: Placement, canvas: Picture, fit: float) -> None:
        """Later canvases are lined up with this one."""
        self.placement, self._landmarks, self._usual_fit = placement, Landmarks(canvas), fit
        self._is_lost = False

    def keep(self, view: View) -> None:
        """The same for a later view of this board, whose fit a shadow may have spoilt."""
        self.move(view.placement, view.canvas, max(view.fit, 0.98 * self._usual_fit))

    def search_afresh(self) -> None:
        """The next view is of the best board in the whole picture, wherever the last one was."""
        self.stays_near, self._is_lost, self._rivals = False, True, Rivals()

    def _lined_up(self, frame: Picture, placement: Placement, flips: int) -> tuple[View, bool]:
        """The view near `placement`, and whether the landmarks were found close by."""
        canvas = placement.canvas(frame)
        toned = self._toned(canvas)
        moved = self._landmarks.follow(toned, placement) if self._landmarks else None
        is_close = moved is not None and moved.distance_to(placement) < _SAFE_NUDGE
        if moved and moved is not placement and is_close:
            placement, canvas = moved, moved.canvas(frame)
            toned = self._toned(canvas)
        return View(placement, frame.shape, toned, run_reader(toned, flips), canvas), is_close

    def _toned(self, canvas: Picture) -> Picture:
        return self._tone.applied_to(canvas) if self._tone else canvas

    def _search(self, frame: Picture, here: View | None, flips: int) -> View | None:
        found = find_near(frame, here.placement) if here else None
        if not self.stays_near and (found is None or found.fit < _AS_GOOD * self._usual_fit):
            found = max(filter(None, (found, self._find(frame))), key=lambda v: v.fit, default=None)
        if found is None or self.placement is None:
            return found
        lined_up, _ = self._lined_up(frame, found.placement.facing_like(self.placement), flips)
        return lined_up

    def _beats(self, found: View, here: View, is_close: bool) -> bool:
        """Faint points fit worse as checkers leave them, and then a wrong shape can fit as well."""
        has_stayed = is_close and not self._is_provisional
        return found.fit >= here.fit + (_FAR_BETTER if has_stayed else _BETTER)

    def _placed_better(self, frame: Picture, here: View) -> View:
        """Searches in the first clear view, and sooner too: a wrong place may never look clear."""
        self._provisional_views += 1
        is_clear, is_retry = _covered(here) < _CLEAR, self._provisional_views.bit_count() == 1
        if not (is_clear or (is_retry and _fit_in_sight(here) < _PLAIN_FIT)):
            return here
        self._is_provisional = not is_clear
        # With no hand in the way a search is trusted, since half a board can fit as well as all.
        lead = -_FAR_BETTER if is_clear else _BETTER
        found = self._find(frame)
        if found is None or _fit_in_sight(found) < _fit_in_sight(here) + lead:
            return here
        view = View.of(frame, found.placement.facing_like(here.placement))
        self.hold(view.placement, view.canvas, view.fit)
        self._is_provisional = _covered(view) > _CLEAR
        return view

    def view(
        self, frame: Picture, *, search: bool = True, near: Placement | None = None, flips: int = 1
    ) -> View | None:
        """None when no board is in view. Without `search`, also when it is not where it was.

        `near` is where the board is thought to be, if the camera has moved since the last view.
        """
        view = self._view(frame, search, near, flips)
        if view:
            self._rivals.note(view)
        return view

    def _view(
        self, frame: Picture, search: bool, near: Placement | None, flips: int
    ) -> View | None:
        near = None if self._is_lost else near or self.placement
        here, is_close = self._lined_up(frame, near, flips) if near else (None, False)
        if here:
            least = _AS_GOOD * self._usual_fit if is_close else 0.97 * self._usual_fit
            if here.fit >= least or (is_close and (not search or _covered(here) > _MOSTLY_COVERED)):
                self.placement = here.placement
                is_due = search and self._is_provisional and not self.stays_near
                return self._placed_better(frame, here) if is_due else here
        if not search:
            return None
        found = self._search(frame, here, flips)
        # A hand, a shadow or bare faint points can spoil the fit of a board that has not moved.
        least = LEAST_FIT / 2 if is_close else LEAST_FIT
        if here and (not self._beats(found, here, is_close) if found else here.fit >= least):
            found = here
            if is_close:  # so the next view in this light needs no search
                self._usual_fit = min(self._usual_fit, max(here.fit / 0.95, WELL_PLACED))
        if found and self._landmarks is None:
            self.hold(found.placement, found.canvas, found.fit)
            self._is_provisional = found.fit < _PLAIN_FIT or _covered(found) > 0
        elif found and self._is_lost:
            self.move(found.placement, found.canvas, found.fit)
        elif found:
            self.placement = found.placement
        return found
