"""A review for the terminal."""

from collections.abc import Iterator

from companion.board_text import board_lines, side_by_side
from companion.review.analysis import Mistake, PlayerReview, Review
from referee.rules.position import Position, Side, Spot
from referee.rules.steps import Step, notation


def review_lines(review: Review, worst: int) -> Iterator[str]:
    labels = ["", "Error rate", "Decisions", "Lost on plays", "Lost on the cube", "Luck"]
    yield from side_by_side(labels, *map(_figures, review.players))
    yield ""
    yield "The error rate is thousandths of a point lost for each decision: lower is better."
    yield "Luck is what the dice gave, in points, compared with average rolls."
    for player in review.players:
        if errors := [
            f"{count} {kind.replace('-', ' ')}{'s' * (count > 1)}"
            for kind, count in player.cube_errors.items()
            if count
        ]:
            yield f"{player.name} had {', '.join(errors)}."
    if not review.mistakes:
        yield "\nGNU Backgammon found no better play."
    for rank, mistake in enumerate(review.mistakes[:worst], 1):
        yield ""
        yield from _mistake_lines(rank, mistake)


def _figures(player: PlayerReview) -> list[str]:
    cells = (
        player.name,
        f"{player.error_rate:.1f}",
        str(player.decisions),
        f"{player.checker_loss:.3f}",
        f"{player.cube_loss:.3f}",
        f"{player.luck:+.3f}",
    )
    return [cell.rjust(max(map(len, cells))) for cell in cells]


def _mistake_lines(rank: int, mistake: Mistake) -> Iterator[str]:
    roll = f"{max(mistake.dice)}-{min(mistake.dice)}"
    yield (
        f"{rank}. Game {mistake.game}, play {mistake.play}: {mistake.name} ({mistake.player}) "
        f"with {roll} lost {mistake.loss:.3f}"
    )
    yield from side_by_side(
        _drawn("Played", mistake.played, mistake.player, mistake.played_steps),
        _drawn("Better", mistake.better, mistake.player, mistake.better_steps),
    )


def _drawn(title: str, position: Position, player: Side, steps: tuple[Step, ...]) -> list[str]:
    moved = {Spot(player, step.target) for step in steps}
    return [f"{title}: {notation(steps)}", *board_lines(position, player, marked=moved)]
