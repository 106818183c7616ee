"""What the pages that show win, draw and loss chances share."""

from collections.abc import Sequence

from chessodds.core.odds import Odds
from chessodds.web import charts

OUTCOMES = ("win", "draw", "loss")
_DASHES = {"win": "solid", "draw": "dot", "loss": "dash"}


def chances_chart(
    title: str,
    x: Sequence[float],
    odds: Sequence[Odds],
    *,
    own: float | None,
    labels: Sequence[str],
    highlight: str,
    axis: charts.Json,
) -> charts.Chart:
    """A line for each outcome, shaded under the highlighted one, with a mark at `own`."""
    traces = []
    marks = [index for index, value in enumerate(x) if value == own]
    for outcome, name in zip(OUTCOMES, labels, strict=True):
        shares = [round(getattr(each, outcome), 4) for each in odds]
        line = charts.line(name, x, shares, outcome, dash=_DASHES[outcome])
        if outcome == highlight:
            line |= {"fill": "tozeroy", "fillcolor": charts.token(outcome, 0.12)}
        dots = charts.points(name, [x[i] for i in marks], [shares[i] for i in marks], outcome)
        traces += [line, dots | {"showlegend": False, "hoverinfo": "skip"}]
    return charts.chart(
        title,
        traces,
        description=f"{title}. The table below gives the figures near yours.",
        x=axis | {"range": [x[0], x[-1]]},
        y=charts.axis(tickformat=".0%", hoverformat=".1%", range=[0, 1.01], dtick=0.25),
        shapes=[charts.rule(own)] if marks else [],
        hovermode="x unified",
    )
