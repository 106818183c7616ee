"""Plays the runs, and hands each batch to whatever is counting."""

from collections.abc import Sequence
from typing import Protocol

from chessodds.core.result import OnProgress
from chessodds.odds.forecast.plan import Plan
from chessodds.odds.forecast.simulation import Batch, Simulation

MOST_RUNS = 10_000_000
# The usual number of runs is the most of these that takes a few seconds, or else the last.
_USUAL_RUNS = (100_000, 20_000, 5_000, 1_000)
_USUAL_WORK = 300_000_000  # in games between known opponents
_SWISS_COST = 15  # of pairing one player for one round, in such games


class Counting(Protocol):
    def add(self, batch: Batch) -> None: ...


def usual_runs(plan: Plan) -> int:
    work = len(plan.paired) + 5 * plan.players
    if plan.swiss:
        work += _SWISS_COST * max(plan.players, 100) * len(plan.swiss.rounds)
    return next((runs for runs in _USUAL_RUNS if runs * work <= _USUAL_WORK), _USUAL_RUNS[-1])


def play(
    parts: Sequence[tuple[Simulation, Sequence[Counting]]],
    runs: int,
    seed: int,
    on_progress: OnProgress | None,
) -> None:
    """An event with nothing left to play has one outcome, and so takes one run."""
    planned = [1 if simulation.plan.settled else runs for simulation, _ in parts]
    done = 0
    for (simulation, counters), own_runs in zip(parts, planned, strict=True):
        for batch in simulation.batches(own_runs, seed):
            for counter in counters:
                counter.add(batch)
            done += batch.runs
            if on_progress:
                on_progress(done, sum(planned))
