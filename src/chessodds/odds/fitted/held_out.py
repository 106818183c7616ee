"""How the shipped models do on games left out of the fit. `scripts/fit-models` writes the figures.

The games are split into `folds` parts by event, or by game where there is none. Each part is
predicted by a model fitted to the others, so every game is scored once, unseen.

`held_out()` gives lists of `odds.scores.Scores`, each with a name, the `gain` over the yardstick,
every model's `scores`, and the points of a calibration plot (`predicted` against `observed`) in
`calibration`. The data's credits are in `parameters.shipped().about["credit"]`.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from chessodds.odds.scores import Scores

HELD_OUT = Path(__file__).with_name("held_out.json")


@dataclass(frozen=True, slots=True)
class HeldOut:
    folds: int
    before: tuple[Scores, ...]  # the game, by pool and speed
    later: tuple[Scores, ...]  # the same for the latest games, from a fit to earlier ones
    during: tuple[Scores, ...]  # the game, by source, with every input that the data has
    missing_inputs: tuple[Scores, ...]  # one set of positions, with inputs hidden as each name says


@cache
def held_out() -> HeldOut:
    document = json.loads(HELD_OUT.read_bytes())
    folds = document.pop("folds")
    return HeldOut(
        folds, **{key: tuple(map(Scores.from_json, sets)) for key, sets in document.items()}
    )
