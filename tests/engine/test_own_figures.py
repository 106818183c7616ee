"""Against the win, draw and loss figures that Debian's Stockfish 15.1 printed."""

import json

import chess

from chessodds.core.evaluation import Evaluation
from chessodds.odds.model import Position
from chessodds.odds.registry import position_model


def test_stockfish_15_1s_figures_reproduce(shared):
    cases = json.loads((shared / "official/stockfish15_1_wdl.json").read_text(encoding="utf-8"))
    model, gaps = position_model("Stockfish 15.1"), []
    for case in cases:
        odds = model.odds(Position(Evaluation(case["cp"]), ply=chess.Board(case["fen"]).ply()))
        ours = [round(1000 * share) for share in (odds.win, odds.draw, odds.loss)]
        gaps.append(max(abs(a - b) for a, b in zip(ours, case["wdl"], strict=True)))
    # The engine prints a truncated score, which is why not all are exact.
    assert (len(gaps), gaps.count(0), max(gaps)) == (236, 123, 11)
