"""A game as the record that `.mat` files and transcripts are written from."""

from dataclasses import replace

from referee.game.history import Entry, Game, Kind, Phase, Standing
from referee.match import record
from referee.match.record import Acceptance, CubeAction, GameRecord

_CUBE = {Kind.DOUBLED: CubeAction.DOUBLE, Kind.TOOK: CubeAction.TAKE, Kind.DROPPED: CubeAction.DROP}


def game_record(game: Game, game_id: int | None = None) -> GameRecord:
    entries: list[record.Entry] = []
    first = earlier = game.line[0].standing
    for entry in game.line:
        standing = entry.standing
        if entry.kind is Kind.PLAYED:
            entries += _play(entry)
        elif entry.kind is Kind.SETTLED:
            _settle(entries, entry)
        elif entry.kind is Kind.CORRECTED:
            _correct(entries, earlier, standing)
        elif entry.kind in _CUBE and entry.side:
            entries.append(record.CubeEntry(entry.side, _CUBE[entry.kind]))
        elif entry.kind in (Kind.RESIGNED, Kind.ABANDONED):
            if earlier.phase is Phase.TO_PLAY and earlier.dice:
                entries.append(record.UnplayedRoll(earlier.player, earlier.dice))
            if entry.kind is Kind.RESIGNED and earlier.resignation:
                entries.append(earlier.resignation)
        earlier = standing
    if earlier.phase is Phase.TO_PLAY and earlier.dice:
        entries.append(record.UnplayedRoll(earlier.player, earlier.dice))
    setup = game.setup
    return GameRecord(
        first.position,
        tuple(entries),
        game.standing.result,
        setup.score,
        setup.first_plays,
        setup.is_crawford,
        first.cube,
        first.cube_owner,
        game_id,
    )


def _play(entry: Entry) -> list[record.Entry]:
    after = None if entry.standing.lost else entry.standing.position
    if entry.side is None or entry.dice is None:  # a double that was neither named nor seen
        return [record.Correction(after)] if after else []
    acceptance = entry.acceptance or Acceptance.LEGAL
    return [record.Play(entry.side, entry.dice, after, acceptance, entry.bonus)]


def _correct(entries: list[record.Entry], earlier: Standing, standing: Standing) -> None:
    """A correction takes back the ending of a game that it reopens, and an unanswered double."""
    if earlier.phase in (Phase.OVER, Phase.DOUBLED):
        while entries and _is_taken_back(entries[-1]):
            entries.pop()
    entries.append(record.Correction(standing.position))
    if standing.phase is Phase.DOUBLED:
        entries.append(record.CubeEntry(standing.player, CubeAction.DOUBLE))


def _is_taken_back(entry: record.Entry) -> bool:
    if isinstance(entry, record.CubeEntry):
        return entry.action is not CubeAction.TAKE
    return isinstance(entry, record.Resignation | record.UnplayedRoll)


def _settle(entries: list[record.Entry], entry: Entry) -> None:
    for index in reversed(range(len(entries))):
        if isinstance(play := entries[index], record.Play):
            entries[index] = replace(play, after=entry.standing.position)
            return
