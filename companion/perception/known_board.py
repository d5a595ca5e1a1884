"""What has been learned of the board: its colours, direction of play, corners, dice and cube."""

import logging
from dataclasses import replace
from pathlib import Path

from calibration.follower import Follower
from calibration.profile import Profile, ProfileError
from calibration.setup import Home, Setup, match_setup
from companion.perception.contract import Corners, Frame
from companion.perception.locating import locate, view_by_hand
from companion.perception.numbering import by_lights_points, in_a_whole_set, nearest_start
from companion.system.errors import BadInput
from companion.system.files import write_atomically
from referee.rules.position import CHECKERS, START, Dice, Position
from referee.rules.variants import TOLD_BY_SET_UP
from referee.tracking.evidence import LEAST_PILE
from vision.board.geometry import Placement
from vision.board.view import View
from vision.checkers.reader import BoardReader
from vision.checkers.reading import Reading
from vision.dice import KnownCube, KnownDice, Pieces

_log = logging.getLogger(__name__)
_NEARLY_SET_UP = 12  # checkers too many and too few
_WORTH_SAVING = 0.3  # points by which the board has moved
_WORTH_SAYING = 0.6
_SAVED_EVERY = 10  # rolls


class KnownBoard:
    """Kept in the profile at `path`, if there is one."""

    def __init__(self, path: Path | None, *, afresh: bool = False) -> None:
        self._path = path
        self._profile = _load(path) if path and not afresh and path.exists() else None
        self._is_from_this_run = False
        self._shape: tuple[int, ...] | None = None
        self._unconfirmed: Setup | None = None  # nearly right, and learned if the referee agrees
        self._rolls = 0  # learnt in this run
        self.follower, self.dice, self.cube = Follower(), KnownDice(), KnownCube()
        self.known: tuple[BoardReader, Home] | None = None
        if self._profile:
            self.adopt(self._profile)

    def adopt(self, profile: Profile) -> None:
        """Before the first frame."""
        self._profile, self.follower.stays_near = profile, profile.by_hand
        self.dice, self.cube = profile.dice, profile.cube
        if profile.home:
            self.known = BoardReader(profile.colours()), profile.home

    @property
    def has_corners_by_hand(self) -> bool:
        return self.follower.stays_near

    def fit_to(self, frame: Frame) -> None:
        """Takes every frame, since a camera can change the size of its frames."""
        before, self._shape, placement = self._shape, frame.shape, self.follower.placement
        if before is None and self._profile:
            self.follower.hold(self._profile.placement_in(frame), self._profile.canvas)
        elif before and before != frame.shape and placement:
            self.follower.placement = placement.resized(before[1::-1], frame.shape[1::-1])

    def reader_for(
        self, view: View, *, between_games: bool, may_learn: bool
    ) -> tuple[BoardReader, Home] | None:
        """Between games, the set-up may show new colours or another direction of play."""
        self._unconfirmed = None
        setup = None
        if between_games:
            setup = match_setup(view, nearest_start(Reading.of(view).counts.sum(1))[0])
        if setup is None or in_a_whole_set(setup.differences, setup.held) > _NEARLY_SET_UP:
            return self.known
        if not (setup.is_exact and may_learn):
            self._unconfirmed = setup
            return BoardReader(setup.colours), setup.home
        self._learn_or_warn(setup)
        return self.known

    def confirm_setup(self, position: Position) -> bool:
        """The referee took the last view for `position`. True if that was a set-up to learn."""
        setup, self._unconfirmed = self._unconfirmed, None
        if setup is None:
            return False
        held = setup.home.lay_out(by_lights_points(position))
        is_pile = (held > setup.held) & (setup.held >= LEAST_PILE) & (held == CHECKERS)
        if ((held != setup.held) & ~is_pile).any():
            return False
        self._learn_or_warn(setup)
        return True

    def with_pieces(self, profile: Profile) -> Profile:
        return replace(profile, dice=self.dice, cube=self.cube)

    def learn_roll(self, dice: Pieces, roll: Dice) -> None:
        self.dice.learn_roll(dice, roll)
        self._rolls += 1
        if self._profile and self._rolls % _SAVED_EVERY == 0:
            self._save_or_warn(self._profile)

    def calibrate(self, frame: Frame, position: Position | None, corners: Corners | None) -> None:
        found = view_by_hand(frame, corners) if corners else locate(frame, None)
        view = View.of(frame, found.placement, flips=4)
        totals = Reading.of(view).counts.sum(1)
        games = [each for each in TOLD_BY_SET_UP if each.piles and each.start == position]
        if position and not games:
            counts = by_lights_points(position)
        else:
            counts = nearest_start(totals, games or TOLD_BY_SET_UP)[0]
        setup = match_setup(view, counts)
        wanted = "the start position" if position in (None, START) else "that position"
        if setup is None:
            raise BadInput(f"the picture does not show {wanted}, with checkers of two colours")
        # Whoever names the position vouches for it, so a difference is the reader's mistake.
        if not setup.is_exact and not (position and setup.could_be_misread):
            raise BadInput(_wrong_setup(setup, wanted))
        self._shape, self.follower.stays_near = frame.shape, corners is not None
        self._is_from_this_run = False
        self._learn(setup)

    def set_corners(self, corners: Corners | None, picture: Frame | None) -> None:
        """Takes the players' corners in this picture, or with None leaves them to the search."""
        if corners is None:
            self.search_again()
        elif picture is None:
            raise BadInput("the camera has not sent a picture yet")
        else:
            self.use_corners(picture, corners)

    def use_corners(self, frame: Frame, corners: Corners) -> None:
        placement = view_by_hand(frame, corners).placement
        view = View.of(frame, placement.facing_like(self.follower.placement or placement))
        self._save(replace(self._profile_at(view), by_hand=True))
        self.follower.stays_near = True
        self.follower.move(view.placement, view.canvas, view.fit)

    def search_again(self) -> None:
        """Gives up the corners that were set by hand."""
        if self._profile:
            self._save(replace(self._profile, by_hand=False))
        self.follower.search_afresh()

    def have_corners_moved(self, view: View) -> bool:
        """Whether corners that were set by hand have followed the board, and are stored anew."""
        if not (self.has_corners_by_hand and self._profile):
            return False
        stored = self._profile.placement.resized(self._profile.size, view.shape[1::-1])
        if stored.distance_to(view.placement) < _WORTH_SAYING:
            return False
        self._profile = self._profile_at(view)
        self._save_or_warn(self._profile)
        return True

    def _profile_at(self, view: View) -> Profile:
        if self._profile is None or self._profile.home is None:
            return Profile.of_place(view, by_hand=self.has_corners_by_hand)
        return replace(self._profile, size=(view.shape[1], view.shape[0]), placement=view.placement)

    def _learn(self, setup: Setup) -> None:
        view, reader = setup.reading.view, BoardReader(setup.colours)
        reader.accept(reader.read(view), setup.held)
        self.known = reader, setup.home
        self.follower.hold(view.placement, view.canvas, view.fit)
        if self._is_news(setup.home, view.placement):
            self._save(Profile.of(setup.reading, setup.home, by_hand=self.has_corners_by_hand))
            self._is_from_this_run = True

    def _is_news(self, home: Home, placement: Placement) -> bool:
        saved = self._profile if self._is_from_this_run else None
        return not (
            saved and saved.home == home and saved.placement.distance_to(placement) <= _WORTH_SAVING
        )

    def _learn_or_warn(self, setup: Setup) -> None:
        try:
            self._learn(setup)
        except BadInput as error:
            _log.warning("%s", error)

    def _save_or_warn(self, profile: Profile) -> None:
        try:
            self._save(profile)
        except BadInput as error:
            _log.warning("%s", error)

    def _save(self, profile: Profile) -> None:
        profile = self.with_pieces(profile)
        try:
            if self._path:
                write_atomically(self._path, profile.to_bytes())
        except OSError as error:
            raise BadInput(f"cannot save {self._path}: {error.strerror}") from error
        self._profile = profile


def _load(path: Path) -> Profile:
    try:
        return Profile.load(path)
    except ProfileError as error:
        raise BadInput(
            f"the board's profile {path} {error}; 'bgref calibrate' makes a new one"
        ) from error


def _wrong_setup(setup: Setup, wanted: str) -> str:
    seen, held = setup.reading.counts[setup.home.places], setup.held[setup.home.places]
    index = int(abs(seen - held).sum(1).argmax())
    where = "the bar" if index == len(held) - 1 else f"light's {index + 1}-point"
    return (
        f"the picture does not show {wanted}: {where} has {seen[index, 0]} light and "
        f"{seen[index, 1]} dark, not {held[index, 0]} and {held[index, 1]}"
    )
