"""A review for the terminal."""

from collections.abc import Iterator, Mapping

from companion.analysis.review.report import Json
from companion.runtime.board_text import board_lines, side_by_side
from referee.formats.json_values import position_from_json
from referee.rules.position import Side, Spot

CUBE_ADVICE = {
    "no-double": "No double",
    "double-take": "Double, take",
    "double-pass": "Double, pass",
    "too-good": "Too good to double",
    "take": "Take",
    "drop": "Drop",
    "beaver": "Beaver",
    "double-beaver": "Double, beaver",
}
_FIGURES = {
    "": "{name}",
    "PR": "{pr}",
    "Error rate": "{error_rate:.1f}",
    "Decisions": "{decisions}",
    "Errors": "{errors}",
    "Blunders": "{blunders}",
    "Lost on plays": "{checker_loss:.3f}",
    "Lost on the cube": "{cube_loss:.3f}",
    "Luck": "{luck:+.3f}",
}


def chances_text(chances: Mapping[str, float]) -> str:
    return (
        f"wins {chances['win']:.1%} (gammon {chances['win_gammon']:.1%}), "
        f"loses {1 - chances['win']:.1%} (gammon {chances['lose_gammon']:.1%})"
    )


def review_lines(review: Json, worst: int) -> Iterator[str]:
    """`review` is its JSON form, with every mistake."""
    if any(player["decisions"] for player in review["players"]):
        yield from side_by_side(list(_FIGURES), *map(_figures, review["players"]))
        yield "\nPR is 500 times the equity lost for each decision: lower is better."
        yield "An error loses 0.020 or more, and a blunder 0.080 or more."
        yield "Luck is what the dice gave, in points, compared with average rolls."
        yield f"Analysed by {review['engine']}, at {review['plies']}-ply."
    else:
        yield "No decision could be rated."
    if review.get("helped"):
        yield "The coach gave help in this match."
    if unrated := _unrated(review["unrated"]):
        yield f"Not rated, since the position was not seen or the action was not legal: {unrated}."
    if review["rated_plays"] and not review["worst"]:
        yield f"\nNo error in the {_counted(review['rated_plays'], 'play')} that could be rated."
    for rank, mistake in enumerate(review["worst"][:worst], 1):
        roll = f"{max(mistake['dice'])}-{min(mistake['dice'])}"
        yield f"\n{rank}. {_heading(mistake, f'with {roll}')}"
        yield from side_by_side(_drawn(mistake, "played"), _drawn(mistake, "better"))
    for mistake in review["cube_mistakes"]:
        kind = mistake["kind"].replace("-", " ")
        yield f"\nCube: {_heading(mistake, f'with a {kind}')}"
        board = board_lines(position_from_json(mistake["before"]), Side(mistake["player"]))
        yield from side_by_side(list(board), list(_cube_details(mistake)))


def _figures(player: Json) -> list[str]:
    pr = "-" if player["pr"] is None else f"{player['pr']:.1f}"
    cells = [figure.format_map(player | {"pr": pr}) for figure in _FIGURES.values()]
    return [cell.rjust(max(map(len, cells))) for cell in cells]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _unrated(counts: Json) -> str:
    nouns = {"plays": "play", "cube_actions": "cube action"}
    return " and ".join(_counted(counts[key], noun) for key, noun in nouns.items() if counts[key])


def _heading(mistake: Json, how: str) -> str:
    """A stored game goes by its number in `bgref games`."""
    where = f"Game {mistake['game_id'] or mistake['game']}, play {mistake['play']}"
    who = f"{mistake['name']} ({mistake['player']})"
    return f"{where}: {who} {how} lost {mistake['loss']:.3f} ({mistake['grade']})"


def _drawn(mistake: Json, which: str) -> list[str]:
    player = Side(mistake["player"])
    moved = {Spot(player, move["target"]) for move in mistake[f"{which}_moves"]}
    board = board_lines(position_from_json(mistake[which]), player, marked=moved)
    return [f"{which.title()}: {mistake[f'{which}_steps']}", *board]


def _cube_details(mistake: Json) -> Iterator[str]:
    yield f"Right: {CUBE_ADVICE[mistake['right']]}"
    yield from f"{mistake['name']} {chances_text(mistake['chances'])}".rsplit(", ", 1)
    yield ""
    yield "The doubler's equity:"
    width = max(len(CUBE_ADVICE[action]) for action in mistake["equities"])
    for action, equity in mistake["equities"].items():
        yield f"  {CUBE_ADVICE[action]:<{width}}  {equity:+.3f}"
    yield ""
    score = "light {}, dark {}".format(*mistake["score"])
    stakes = f"{score} in a match to {mistake['length']}" if mistake["length"] else "money play"
    yield f"Cube at {mistake['cube']}; {stakes}"
