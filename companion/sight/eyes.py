"""The table's eyes: waits for a still view, follows the board, reads it and learns."""

import logging
from pathlib import Path

from calibration.follower import Follower
from calibration.framing import advice_on, is_too_dark
from calibration.profile import Profile, ProfileError
from calibration.setup import Home, Setup, match_setup
from companion.errors import BadInput
from companion.sight.contract import Advice, Corners, Frame, Sight, Stirred
from companion.sight.locating import locate
from companion.sight.numbering import by_lights_points, checkers_of, evidence_of, outline_of
from referee.rules.position import START, Position
from vision.layers import Array
from vision.memory import Impression
from vision.reader import BoardReader
from vision.stillness import Stillness
from vision.view import View

_log = logging.getLogger(__name__)
_NEARLY_SET_UP = 12  # checkers too many and too few
_LOOK_AGAIN = (0.8, 6.0)  # seconds, at first and at most, while the board or a part is out of view


class BoardEyes:
    """The real `Eyes`. The profile is kept at `profile_path`, if there is one."""

    def __init__(self, profile_path: Path | None, *, afresh: bool = False) -> None:
        """With `afresh`, a stored profile is not opened, and calibrating replaces it."""
        self._path = profile_path
        self._stillness, self._follower = Stillness(), Follower()
        self._stored = (
            _load(profile_path) if profile_path and not afresh and profile_path.exists() else None
        )
        self._known = (
            (BoardReader(self._stored.colours()), self._stored.home) if self._stored else None
        )
        self._saved: Profile | None = None
        self._latest: tuple[Frame, float] | None = None
        self._between_games = False
        self._sight: Sight | None = None  # while it holds
        self._is_settled = False  # the board was at rest when it was last read
        self._wait = _LOOK_AGAIN[0]
        self._unconfirmed: Setup | None = None  # nearly right, and learned if the referee agrees
        self._last: tuple[Impression, BoardReader, Home] | None = None

    @property
    def home(self) -> Home | None:
        return self._known[1] if self._known else None

    def watch(self, frame: Frame, t: float, *, between_games: bool) -> Sight | Stirred | None:
        if self._stored:
            self._follower.hold(self._stored.placement_in(frame), self._stored.canvas)
            self._stored = None
        self._latest, self._between_games = (frame, t), between_games
        if self._stillness.has_moved(frame, t):
            held, self._sight, self._is_settled = self._sight, None, False
            self._wait = _LOOK_AGAIN[0]
            return Stirred() if held else None
        if (sight := self._sight) and t - sight.t > self._wait and _is_obstructed(sight):
            self._is_settled, self._wait = False, min(2 * self._wait, _LOOK_AGAIN[1])
        return self._read() if not self._is_settled and self._stillness.is_still(t) else None

    def look(self) -> Sight | Stirred | None:
        return None if self._sight else self._read()

    def look_again(self) -> Sight | Stirred | None:
        return self._read(flips=2)

    def accept(self, position: Position) -> None:
        if self._unconfirmed and position == START:
            self._adopt(self._unconfirmed)
        elif self._last:
            impression, reader, home = self._last
            reader.accept(impression, home.lay_out(by_lights_points(position)))
            self._follower.keep(impression.reading.view)

    def forget(self) -> None:
        if self._known:
            self._known[0].forget()

    def calibrate(
        self, frame: Frame, position: Position | None = None, corners: Corners | None = None
    ) -> None:
        view = View.of(frame, locate(frame, corners).placement, flips=4)
        setup = match_setup(view, by_lights_points(position or START))
        wanted = "the start position" if position in (None, START) else "that position"
        if setup is None:
            raise BadInput(f"the picture does not show {wanted}, with checkers of two colours")
        # Whoever names the position vouches for it, so a difference is the reader's mistake.
        if not setup.is_exact and not (position and setup.could_be_misread):
            raise BadInput(_wrong_setup(setup, wanted))
        try:
            self._learn(setup)
        except OSError as error:
            raise BadInput(f"cannot save {self._path}: {error.strerror}") from error
        self._stored, self._sight, self._is_settled = None, None, False

    def use_corners(self, corners: Corners) -> None:
        if self._latest is None:
            raise BadInput("the camera has not sent a picture yet")
        view = locate(self._latest[0], corners)
        known = self._follower.placement
        view = View.of(self._latest[0], view.placement.facing_like(known or view.placement))
        self._follower.hold(view.placement, view.canvas, view.fit)
        self.forget()
        self._is_settled = False

    def _learn(self, setup: Setup) -> None:
        view, reader = setup.reading.view, BoardReader(setup.colours)
        reader.accept(reader.read(view), setup.held)
        self._known = reader, setup.home
        self._follower.hold(view.placement, view.canvas, view.fit)
        saved = self._saved
        is_news = (
            not saved
            or saved.home != setup.home
            or saved.placement.distance_to(view.placement) > 0.3
        )
        if self._path and is_news:
            profile = Profile.of(setup)
            profile.save(self._path)
            self._saved = profile

    def _reader_for(self, view: View, is_still: bool) -> tuple[BoardReader, Home] | None:
        """Between games, the set-up may show new colours or another direction of play."""
        setup = match_setup(view, by_lights_points(START)) if self._between_games else None
        if setup is None or setup.differences > _NEARLY_SET_UP:
            return self._known
        if not (setup.is_exact and is_still):
            self._unconfirmed = setup
            return BoardReader(setup.colours), setup.home
        self._adopt(setup)
        return self._known

    def _adopt(self, setup: Setup) -> None:
        try:
            self._learn(setup)
        except OSError as error:
            _log.warning("Cannot save the board's profile: %s", error.strerror)

    def _read(self, flips: int = 1) -> Sight | None:
        if self._latest is None:
            return None
        frame, t = self._latest
        is_still = self._stillness.is_still(t)
        motion = None if is_still else self._stillness.motion()
        view = self._follower.view(frame, search=is_still)
        if view is None and not is_still:
            return None
        if view and flips > 1:
            view = View.of(frame, view.placement, flips)
        if is_still:
            self._stillness.aim(frame, view.placement.corners if view else None)
        self._last, self._unconfirmed, self._is_settled = None, None, is_still
        self._sight = self._sight_of(frame, t, view, motion)
        return self._sight

    def _sight_of(self, frame: Frame, t: float, view: View | None, motion: Array | None) -> Sight:
        if view is None:
            return Sight(
                t, frame, None, (Advice.TOO_DARK if is_too_dark(frame) else Advice.NO_BOARD,)
            )
        advice, outline = tuple(advice_on(view)), outline_of(view.placement)
        known = self._reader_for(view, motion is None)
        if known is None:
            return Sight(t, frame, None, (*advice, Advice.UNKNOWN_BOARD), outline)
        reader, home = known
        impression = reader.read(view, motion)
        self._last = impression, reader, home
        return Sight(
            t,
            frame,
            evidence_of(impression, home),
            advice,
            outline,
            checkers_of(impression.reading, home),
        )


def _is_obstructed(sight: Sight) -> bool:
    """A fingertip can leave the edge of the board without stirring the view."""
    return bool(sight.evidence.hidden) if sight.evidence else not sight.outline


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
