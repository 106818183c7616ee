"""`/eval`: what an evaluation means between two players."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from chessodds.jobs.calculators.position import PositionOdds, position_odds
from chessodds.odds.formulas import Gaussian, Sigmoid
from chessodds.odds.stockfish import VERSIONS
from chessodds.web.chances import SIDE_LABELS, evaluation_chart
from chessodds.web.command import Command, Param
from chessodds.web.form import Form
from chessodds.web.page import Page, Section
from chessodds.web.render import render

EVAL = Command(
    "eval",
    "What an evaluation means between two players.",
    position_odds,
    [
        Param("evaluation", "From White's side: +1.5, 150cp or #-3.", required=True),
        Param("white", "White's rating."),
        Param("black", "Black's rating."),
        Param("pool", "fide, uscf, lichess or chesscom."),
        Param("speed", "bullet, blitz, rapid, classical, daily, or such as 3+2."),
        Param("ply", "Half-moves played."),
        Param("material", "Both sides' material: 78 at the start."),
        Param("fen", "The position, which gives material, ply and phase."),
        Param("white_clock", "White's time left: seconds, or such as 1:30."),
        Param("black_clock", "Black's time left."),
        Param("increment", "Seconds added a move."),
        Param("engine", "Whose scale the evaluation is on, such as stockfish-19. Nothing is run."),
        Param("model", "fitted (the default), lichess, gaussian, sigmoid, or stockfish-N."),
        Param("compare", "Add every model's answer.", flag=True),
        Param("max_draw", "gaussian: the draw chance at 0.00."),
        Param("draw_width", "gaussian: the width of the draw curve, in centipawns."),
        Param("accuracy", "sigmoid: trust in the analysis, from 0 to 100."),
        Param("phase", "sigmoid: opening, middlegame or endgame."),
        Param("phase_weight", "sigmoid: 0.1 to 1, in place of the phase's."),
    ],
    instant=True,
)
_SIDES = {"white": "win", "black": "loss"}

router = APIRouter()


@router.get("/eval")
def show(request: Request) -> Response:
    form = Form(
        request,
        example={
            "evaluation": "+1.2",
            "white": "1850",
            "black": "1720",
            "pool": "fide",
            "speed": "classical",
        },
        defaults={"model": "fitted", "highlight": "white"},
    )
    result = form.answer(EVAL, compare=True)
    return render(
        form,
        "eval.html",
        result and _with_one_stockfish(result),
        labels=SIDE_LABELS,
        highlight=_SIDES.get(form["highlight"]),
        chart=result and evaluation_chart(result),
        nearby=result and replace(result, comparison=None).table(),
        gaussian=Gaussian(),
        sigmoid=Sigmoid(),
        stockfishes=[(v.name, v.name.replace("-", " ").title()) for v in reversed(VERSIONS)],
    )


def _with_one_stockfish(result: PositionOdds) -> PositionOdds:
    """A row for each of its dozen versions would bury the other models."""
    hidden = {version.name for version in VERSIONS[:-1]} - {result.model, result.engine}
    rows = tuple(row for row in result.comparison or () if row.model not in hidden)
    return replace(result, comparison=rows)


page = Page(
    path="/eval",
    title="Evaluation",
    question="What is this evaluation worth?",
    summary="An engine’s number as real chances, for these two players and their clocks.",
    section=Section.POSITION,
    icon="eval",
    router=router,
    commands=[EVAL],
    order=10,
)
