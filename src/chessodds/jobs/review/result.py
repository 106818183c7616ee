"""The answer of `review_games`."""

from dataclasses import dataclass

from chessodds.core.blocks import Block, Table
from chessodds.core.result import Result
from chessodds.formats.log import Skipped
from chessodds.formats.pgn.annotate import Annotation, annotated
from chessodds.jobs.review import views
from chessodds.jobs.review.figures import ReviewedGame, ReviewedMove, Summary


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    games: tuple[ReviewedGame, ...]
    summary: Summary | None
    model: str
    searched: int  # positions that the engine searched
    stored: int  # positions that it had searched before
    skipped: tuple[Skipped, ...]

    def to_pgn(self) -> str:
        """The games with evaluations, labels and better moves added to what they had."""
        return "".join(
            annotated(game._game, [_annotation(move) for move in game.moves], game.engine) + "\n\n"
            for game in self.games
        )

    def blocks(self) -> list[Block]:
        return list(views.review_blocks(self.games, self.summary, self.model))

    def table(self) -> Table:
        return views.every_move(self.games)


def _annotation(move: ReviewedMove) -> Annotation:
    better = move.better.line if move.better else ()
    return Annotation(move.evaluation, move.label, move.points_lost, better)
