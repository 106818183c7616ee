"""The answer of `best_moves`."""

from dataclasses import dataclass, field

from chessodds.core.blocks import Bar, Block, Column, Fact, Facts, Heading, Step, Table, Working
from chessodds.core.color import Color
from chessodds.core.evaluation import Evaluation
from chessodds.core.odds import Odds
from chessodds.core.result import Result
from chessodds.engine.positions import numbered

OUTCOMES = ("White wins", "Draw", "Black wins")


@dataclass(frozen=True, slots=True)
class Candidate:
    """`evaluation` and `odds` are from White's side; what the move gives away is the mover's."""

    san: str
    uci: str
    evaluation: Evaluation
    line: tuple[str, ...]  # in SAN, beginning with the move itself
    odds: Odds
    cp_lost: int | None  # against the best move; None where either is a mate
    points_lost: float


@dataclass(frozen=True, kw_only=True)
class BestMoves(Result):
    fen: str
    chess960: bool
    color: Color  # to move
    phase: str
    moves: tuple[Candidate, ...]
    verdict: str  # how large the edge is after the best move
    engine: str
    nodes: int
    model: str
    working: tuple[Step, ...]  # for the best move
    assumptions: tuple[str, ...]
    _plies: int = field(repr=False)

    def written(self, move: Candidate, most: int | None = None) -> str:
        """A move's line with move numbers. For the fronts: not part of the public surface."""
        return numbered(move.line[:most], self._plies)

    def blocks(self) -> list[Block]:
        best = self.moves[0]
        setting = f"{self.engine}, {self.nodes:,} nodes, {self.model} model"
        columns = [
            Column("move", "Move"),
            Column("evaluation", "Eval", "s"),
            *(Column(label, label, ".1%") for label in ("White", "Draw", "Black")),
            Column("points_lost", "Points lost", ".2f"),
            Column("line", "Line"),
        ]
        rows = [
            [
                move.san,
                str(move.evaluation),
                *_chances(move),
                move.points_lost,
                self.written(move, 5),
            ]
            for move in self.moves
        ]
        note = "Eval is from White's side. Points lost: expected points, against the best move."
        assumed = [Step("Assumed", text) for text in self.assumptions]
        return [
            Heading(f"{self.color.title()} to move, in the {self.phase}", setting),
            Facts(
                [
                    Fact("Best move", self.written(best, 1), str(best.evaluation)),
                    Fact("Verdict", self.verdict),
                ]
            ),
            Bar(best.odds, OUTCOMES),
            Table("", columns, rows, note),
            Working([*self.working, *assumed], f"Working for {best.san}"),
        ]

    def table(self) -> Table:
        keys = ("san", "uci", "cp", "mate", "win", "draw", "loss", "cp_lost", "points_lost", "line")
        rows = [
            [
                *(move.san, move.uci, move.evaluation.cp, move.evaluation.mate, *_chances(move)),
                *(move.cp_lost, move.points_lost, " ".join(move.line)),
            ]
            for move in self.moves
        ]
        return Table("", [Column(key, key) for key in keys], rows)


def _chances(move: Candidate) -> tuple[float, float, float]:
    return move.odds.win, move.odds.draw, move.odds.loss
