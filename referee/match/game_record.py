"""The public records of a game and a match, as views of their logs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.match import events as ev
from referee.match import record
from referee.match.assistance import BOX_NAME, Coaching
from referee.match.game import Game
from referee.match.irregularity import REMARKS
from referee.match.record import CubeAction, GameRecord, MatchRecord
from referee.match.standing import Phase, Standing
from referee.match.terms import GameSetup
from referee.rules.position import Side

CUBE_ACTIONS = {
    ev.Doubled: CubeAction.DOUBLE,
    ev.Took: CubeAction.TAKE,
    ev.Dropped: CubeAction.DROP,
    ev.Beavered: CubeAction.BEAVER,
    ev.Raccooned: CubeAction.RACCOON,
}
_ANY_ROLL = (6, 5)  # a match file needs dice for a turn against a closed board, thrown or not


def match_record(
    games: Sequence[Game], ids: Sequence[int] | None = None, date: str = ""
) -> MatchRecord:
    """The games of one series, with the names and terms of the last.

    `date` is the day on which they were played, for a match whose occasion does not give one.
    """
    setup, first = games[-1].setup, games[0].setup.first_plays
    terms, occasion = setup.terms, games[0].setup.occasion
    played = MatchRecord(
        games=tuple(game_record(game, ids[n] if ids else None) for n, game in enumerate(games)),
        variant=setup.variant,
        names=(_name(setup, 0, first), _name(setup, 1, first.opponent)),
        length=terms.length,
        crawford=terms.crawford,
        jacoby=terms.jacoby and terms.money,
        date=occasion.date or date,
        uses_cube=setup.uses_cube,
        event=occasion.event,
        round=occasion.round,
        place=occasion.place,
        beavers=terms.beavers and setup.is_for_money,
        automatic_doubles=terms.automatic_doubles if setup.is_for_money else 0,
        tags=occasion.tags,
    )
    score = setup.score_after(games[-1].standing.result)
    return played if score == played.score else replace(played, ruled_score=score)


def _name(setup: GameSetup, person: int, first_colour: Side) -> str:
    if setup.box_side and setup.person(setup.box_side) == person:
        return f"{BOX_NAME} {setup.terms.opponent}"
    return setup.terms.names[person] or first_colour.title()


def game_record(game: Game, game_id: int | None = None) -> GameRecord:
    setup = game.setup
    first = before = game.line[0].standing
    entries: list[record.Entry] = _double_on_offer(first)
    comments: list[record.Comment] = []
    irregular = [entry.event for entry in game.entries if isinstance(entry.event, ev.Irregular)]
    for entry in game.line[1:]:
        event, known = entry.event, len(entries)
        while irregular and irregular[0].t < event.t:
            comments.append(record.Comment(known, irregularity_text(setup, irregular.pop(0))))
        _add(entries, event, before, entry.standing)
        if isinstance(event, ev.OpeningThrown) and not entries:
            first = entry.standing  # with any automatic double
        elif isinstance(event, ev.Noted):
            comments.append(record.Comment(-1 if event.is_heading else known, event.text))
        elif isinstance(event, ev.Ruled):
            comments.append(record.Comment(known, _ruling_text(setup, event)))
        elif isinstance(event, ev.Helped):
            help_given = "was warned of a blunder" if event.is_warning else "had a hint"
            name = setup.name(event.side) or event.side.title()
            comments.append(record.Comment(known, f"{name} {help_given}"))
        elif isinstance(event, ev.TimeRanOut):
            name = setup.name(event.side) or event.side.title()
            comments.append(record.Comment(len(entries), f"{name} ran out of time"))
        elif len(entries) > known and (moment := setup.moment_in_video(event.t)):
            comments.append(record.Comment(len(entries) - 1, _video_time(setup, *moment)))
        before = entry.standing
    comments += (record.Comment(len(entries), irregularity_text(setup, it)) for it in irregular)
    entries += _unplayed_roll(before)
    comments += (record.Comment(len(entries), text) for text in _coach_summary(game))
    return GameRecord(
        first.position,
        tuple(entries),
        game.standing.result,
        _score_before(game),
        setup.first_plays,
        setup.is_crawford,
        first.cube,
        first.cube_owner,
        game_id,
        tuple(comments),
    )


def _score_before(game: Game) -> tuple[int, int]:
    """A game with a turned cube cannot be shown at the score that calls for the Crawford game."""
    setup = game.setup
    is_put_off = setup.crawford_follows and not setup.is_crawford
    return game.opening_setup.score if is_put_off else setup.score


def irregularity_text(setup: GameSetup, event: ev.Irregular) -> str:
    name = event.side and (setup.name(event.side) or event.side.title())
    dice = "-".join(map(str, event.dice or ()))
    return REMARKS[event.what].format(name=name, dice=dice, cube=event.cube)


def _ruling_text(setup: GameSetup, ruling: ev.Ruled) -> str:
    """Such as "Ruling: score Ann 3, Bo 2. Reason - late". A `.mat` comment has only one colon."""
    sides = setup.first_plays, setup.first_plays.opponent
    names = [setup.name(side) or side.title() for side in sides]
    facts = []
    if score := ruling.score:
        facts.append(f"score {names[0]} {score[0]}, {names[1]} {score[1]}")
    if ruling.length:
        facts.append(f"match to {ruling.length}")
    if ruling.is_crawford or ruling.crawford_follows:
        facts.append(f"the {'next' if ruling.crawford_follows else 'present'} game is Crawford")
    if ruling.cube:
        owner = ruling.cube_owner and f"owned by {names[setup.person(ruling.cube_owner)]}"
        facts.append(f"cube at {ruling.cube}, {owner or 'in the middle'}")
    reserves = zip(names, ruling.reserves, strict=True)
    facts += (f"{name} has {seconds} s on the clock" for name, seconds in reserves if seconds)
    return f"{record.RULING_MARK} {'; '.join(facts) or 'no change'}. Reason - {ruling.reason}"


def _video_time(setup: GameSetup, path: str, seconds: float) -> str:
    """A turn's time in the video. The file is named only where the recording has several."""
    minutes, tenths = divmod(round(10 * seconds), 600)
    name = " in " + re.split(r"[/\\]", path)[-1] if setup.video[1:] else ""
    return f"Video {minutes}:{tenths / 10:04.1f}{name}"


def _coach_summary(game: Game) -> Iterator[str]:
    """The comment that counts the coach's help, with what was undone too."""
    if game.setup.coaching is not Coaching.OFF:
        count = sum(isinstance(entry.event, ev.Helped) for entry in game.entries)
        yield f"The coach was on, and helped {count} time{'s' * (count != 1)}"


def _add(entries: list[record.Entry], event: ev.Event, before: Standing, after: Standing) -> None:
    match event:
        case ev.Played():
            entries += _play(event, before)
        case ev.PlaySettled():
            _settle(entries, event)
        case ev.Corrected():
            _correct(entries, before, after)
        case ev.Ruled():
            _rule(entries, before, after)
        case ev.Doubled() | ev.Took() | ev.Dropped() | ev.Beavered() | ev.Raccooned():
            entries.append(record.CubeEntry(event.side, CUBE_ACTIONS[type(event)]))
        case ev.ResultChanged():
            if before.result:
                entries.pop()
            entries.append(record.Resignation(event.side, event.level))
        case ev.Resigned() if before.resignation:
            entries += [*_unplayed_roll(before), before.resignation]
        case ev.Conceded() | ev.TimeRanOut():
            if before.phase is Phase.DOUBLED:
                entries.pop()  # a double that got no answer did not count
            level = event.level if isinstance(event, ev.Conceded) else 1
            entries += [*_unplayed_roll(before), record.Resignation(event.side, level)]
        case ev.Abandoned():
            entries += _unplayed_roll(before)


def _double_on_offer(standing: Standing) -> list[record.Entry]:
    is_doubled = standing.phase is Phase.DOUBLED
    return [record.CubeEntry(standing.player, CubeAction.DOUBLE)] if is_doubled else []


def _unplayed_roll(standing: Standing) -> list[record.Entry]:
    return [record.UnplayedRoll(standing.player, standing.dice)] if standing.dice else []


def _play(event: ev.Played, before: Standing) -> list[record.Entry]:
    if before.is_bonus and event.dice is None:
        return [record.Correction(event.position)] if event.position else []
    dice = event.dice or _ANY_ROLL
    return [record.Play(event.side, dice, event.position, event.acceptance, before.is_bonus)]


def _correct(entries: list[record.Entry], before: Standing, after: Standing) -> None:
    """A correction takes back the ending of a game that it reopens, and an unanswered double."""
    if before.phase in (Phase.OVER, Phase.DOUBLED):
        while entries and _is_taken_back(entries[-1]):
            entries.pop()
    is_same_board = (after.position, after.position_unknown) == (
        before.position,
        before.position_unknown,
    )
    if cube_set := _cube_set(before, after):
        entries += cube_set
    elif not after.position_unknown and not (is_same_board and after.player is before.player):
        entries.append(record.Correction(after.position))
    entries += _double_on_offer(after)


def _rule(entries: list[record.Entry], before: Standing, after: Standing) -> None:
    if before.phase is Phase.DOUBLED and after.phase is not Phase.DOUBLED:
        entries.pop()  # the double is withdrawn
    entries += _cube_set(before, after)
    if after.phase is Phase.OVER:
        entries += _unplayed_roll(before)


def _cube_set(before: Standing, after: Standing) -> list[record.Entry]:
    is_same = (before.cube, before.cube_owner) == (after.cube, after.cube_owner)
    return [] if is_same else [record.Correction(after.position, after.cube, after.cube_owner)]


def _is_taken_back(entry: record.Entry) -> bool:
    if isinstance(entry, record.CubeEntry):
        return entry.action in (CubeAction.DOUBLE, CubeAction.DROP)
    return isinstance(entry, record.Resignation | record.UnplayedRoll)


def _settle(entries: list[record.Entry], event: ev.PlaySettled) -> None:
    for index in reversed(range(len(entries))):
        if isinstance(play := entries[index], record.Play):
            entries[index] = replace(play, after=event.position)
            return
