"""What the players agree on before they begin, and how one game of a series leads to the next."""

from dataclasses import dataclass, replace
from enum import StrEnum

from referee.match.assistance import BOX_NAME, Coaching, Level
from referee.match.record import Result
from referee.match.seating import Seat
from referee.rules.position import Dice, Position, Side
from referee.rules.variants import ACEY_DEUCEY, AceyDeucey, Variant

LONGEST_MATCH = 999
LONGEST_NAME = 40
MOST_AUTOMATIC_DOUBLES = 6
LONGEST_DELAY, LARGEST_RESERVE = 600, 3600  # seconds


class Opening(StrEnum):
    """What becomes of the two dice that decide who starts."""

    AUTO = "auto"  # played in a match, and when the cube is in use
    PLAY = "play"
    REROLL = "reroll"


class DiceKind(StrEnum):
    ELECTRONIC = "electronic"
    ENTERED = "entered"  # the players throw their own, and type each roll
    THROWN = "thrown"  # the players throw their own, and the camera reads them


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """The terms of a series of games. By default: single games with no cube, added up."""

    variant: Variant | None = None  # None leaves it to the set-up on the board
    house_rules: AceyDeucey = ACEY_DEUCEY  # for the game that an empty board starts
    length: int = 0  # a match's points, or an Acey-Deucey series' target; 0 has no end
    money: bool = False
    crawford: bool = True
    jacoby: bool = False
    cubeless: bool = False  # a match with no doubling
    beavers: bool = False  # in money play
    raccoons: bool = False  # after a beaver
    automatic_doubles: int = 0  # in money play: how many ties in the opening throw double the cube
    opening: Opening = Opening.AUTO
    dice: DiceKind = DiceKind.ELECTRONIC
    dice_on_checkers: bool = False  # a thrown die that lies flat on a checker is valid
    names: tuple[str, str] = ("", "")  # of the first game's light and dark; empty is the colour
    opponent: Level | None = None  # the box is one of the players
    box_plays: Side = Side.DARK  # in the first game
    coaching: Coaching = Coaching.OFF
    both_agree: bool = False  # to the coaching, at the start of this match
    practice: bool = False  # a match in which the players may have aids
    record_only: bool = False  # the players get no verdicts, and every play stands
    clock: bool = False
    clock_delay: int = 12  # each turn's free seconds
    clock_reserve: int = 120  # seconds for each point that a player needs

    def __post_init__(self) -> None:
        if not 0 <= self.length <= LONGEST_MATCH:
            raise ValueError(f"a match is from 1 to {LONGEST_MATCH} points, not {self.length}")
        if self.length and self.money:
            raise ValueError("money play has no match length")
        if not 0 <= self.automatic_doubles <= MOST_AUTOMATIC_DOUBLES:
            raise ValueError(f"there can be from 0 to {MOST_AUTOMATIC_DOUBLES} automatic doubles")
        if not 0 <= self.clock_delay <= LONGEST_DELAY:
            raise ValueError(f"the clock's delay is from 0 to {LONGEST_DELAY} seconds")
        if not 1 <= self.clock_reserve <= LARGEST_RESERVE:
            raise ValueError(f"the clock's reserve is from 1 to {LARGEST_RESERVE} seconds a point")
        if self.opponent and self.variant and not self.variant.can_be_advised:
            raise ValueError(f"no engine knows {self.variant.name}, so the box cannot play it")
        if self.record_only and (self.opponent or self.coaching is not Coaching.OFF):
            raise ValueError("a game that is only recorded has no coach, and the box does not play")
        for name in self.names:
            if len(name) > LONGEST_NAME or not name.isprintable():
                raise ValueError(f"a name is at most {LONGEST_NAME} printable characters")

    @property
    def box_opens(self) -> bool:
        """With thrown dice the box must know who starts before any checker moves, so it draws."""
        return self.opponent is not None and self.dice is DiceKind.THROWN

    @property
    def needs_agreement(self) -> bool:
        """Whether it is a match between two people, in which the coach needs leave from both."""
        return self.length > 0 and self.opponent is None and not self.practice

    @property
    def is_rated(self) -> bool:
        """Whether the players get no aids. A coach that both agree to makes a match practice."""
        return self.needs_agreement and not (self.both_agree and self.coaching is not Coaching.OFF)


@dataclass(frozen=True, slots=True)
class StartingPoint:
    """Where a game begins, if not at the beginning."""

    position: Position
    player: Side | None = None  # None leaves it to an opening roll
    dice: Dice | None = None
    cube: int = 1
    cube_owner: Side | None = None
    score: tuple[int, int] | None = None  # light's and dark's; None keeps that of the series
    is_crawford: bool = False
    is_doubled: bool = False  # `player` has offered a double


@dataclass(frozen=True, slots=True)
class VideoPart:
    path: str
    start: float = 0.0  # in the whole recording, in seconds


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    """When and where a match was played, as its file or its video says. Empty is unknown."""

    date: str = ""  # YYYY-MM-DD
    event: str = ""
    round: str = ""
    place: str = ""
    tags: tuple[tuple[str, str], ...] = ()  # the rest of a file's header, such as ratings


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSetup:
    """One game's place in its series. "First" is the person who began the series as light."""

    variant: Variant
    terms: Terms = Terms()
    number: int = 1  # 1 begins a series
    score: tuple[int, int] = (0, 0)  # before this game: the first person's, and the second's
    first_plays: Side = Side.LIGHT
    light_seat: Seat = Seat.NEAR
    is_crawford: bool = False
    video: tuple[VideoPart, ...] = ()  # of a transcribed game, whose events have the video's time
    occasion: Occasion = Occasion()
    ruled_score: tuple[int, int] | None = None  # after this game, whatever its result
    crawford_follows: bool | None = None  # by a ruling; None leaves it to the score

    @property
    def uses_cube(self) -> bool:
        """Whether the cube is in use. With thrown dice it lies there, so it always is."""
        terms = self.terms
        is_at_stake = terms.money or terms.length > 0 or terms.dice is DiceKind.THROWN
        return self.variant.has_cube and is_at_stake and not terms.cubeless

    @property
    def is_for_money(self) -> bool:
        """Whether the rules that are only for money play, such as beavers, can apply."""
        return self.uses_cube and not self.terms.length

    @property
    def is_match(self) -> bool:
        """Whether it is a backgammon match, in which the referee suggests no plays."""
        return self.variant.has_gammons and self.terms.length > 0

    @property
    def plays_opening_dice(self) -> bool:
        """Whether the two dice that decide who starts are also the first play."""
        if self.variant.starter_rolls_again or self.terms.box_opens:
            return False
        opening = self.terms.opening
        is_usual = self.uses_cube or self.is_match
        return is_usual if opening is Opening.AUTO else opening is Opening.PLAY

    @property
    def box_side(self) -> Side | None:
        """The box's colour in this game, if it plays."""
        if self.terms.opponent is None:
            return None
        return self.first_plays if self.terms.box_plays is Side.LIGHT else self.first_plays.opponent

    @property
    def coaching(self) -> Coaching:
        terms = self.terms
        is_agreed = terms.both_agree or not terms.needs_agreement
        return terms.coaching if is_agreed and self.variant.can_be_advised else Coaching.OFF

    def person(self, side: Side) -> int:
        """The index, in names and scores, of the person who has this colour."""
        return 0 if side is self.first_plays else 1

    def name(self, side: Side) -> str:
        """The name of the player who has this colour; empty if none was given."""
        return BOX_NAME if side is self.box_side else self.terms.names[self.person(side)]

    def moment_in_video(self, t: float) -> tuple[str, float] | None:
        """The file that shows an event of this time, and how far into it."""
        begun = [part for part in self.video if part.start <= t]
        return (begun[-1].path, t - begun[-1].start) if begun else None

    def has_stakes_of(self, terms: Terms) -> bool:
        """Whether a game on these terms can add to this one's score. Names and dice may differ."""
        is_same_game = terms.variant is None or terms.variant.name == self.variant.name
        is_same_game &= terms.opponent is self.terms.opponent
        is_same_game &= terms.opponent is None or terms.box_plays is self.terms.box_plays
        return is_same_game and (terms.length, terms.money) == (self.terms.length, self.terms.money)

    def score_after(self, result: Result | None) -> tuple[int, int]:
        if self.ruled_score:
            return self.ruled_score
        score = list(self.score)
        if result:
            score[self.person(result.winner)] += result.points
        return score[0], score[1]

    def is_decided_by(self, result: Result | None) -> bool:
        return 0 < self.terms.length <= max(self.score_after(result))

    def leads_to_crawford(self, score: tuple[int, int]) -> bool:
        """Whether the next game is the Crawford game, if this one ends at `score`."""
        reaches_match_point = max(self.score) < max(score) == self.terms.length - 1
        return self.uses_cube and self.terms.crawford and reaches_match_point

    def following(self, result: Result | None, light_seat: Seat) -> "GameSetup":
        """The next game. The players keep their seats, so light in the other seat is a swap."""
        score = self.score_after(result)
        swapped = light_seat is not self.light_seat
        is_due = self.leads_to_crawford(score) if result else self.is_crawford
        return replace(
            self,
            number=self.number + 1,
            score=score,
            first_plays=self.first_plays.opponent if swapped else self.first_plays,
            light_seat=light_seat,
            is_crawford=is_due if self.crawford_follows is None else self.crawford_follows,
            ruled_score=None,
            crawford_follows=None,
        )
