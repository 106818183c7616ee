"""The US Chess rating change that each player can expect.

It is not linear in the results, and each rating depends on the whole section, so a sample of
the runs is rated in full.
"""

from dataclasses import replace

import numpy as np

from chessodds.jobs.report.uscf_section import Section
from chessodds.odds.forecast.plan import Plan
from chessodds.odds.forecast.simulation import Batch
from chessodds.ratings.uscf import rate_section

_MOST_RATINGS = 40_000  # players × runs: about a second
_LEAST_RUNS, _MOST_RUNS = 20, 2_000


class UscfChanges:
    def __init__(self, section: Section, plan: Plan) -> None:
        self._section, self._paired = section, plan.paired
        self._wanted = min(max(_MOST_RATINGS // plan.players, _LEAST_RUNS), _MOST_RUNS)
        self._changes: list[list[float]] = []

    def add(self, batch: Batch) -> None:
        entrants = self._section.entrants
        for run in range(min(batch.runs, self._wanted - len(self._changes))):
            after = [
                replace(entrant, games=[*entrant.games, *games])
                for entrant, games in zip(entrants, self._games(batch, run), strict=True)
            ]
            rated = rate_section(after, self._section.rules)
            self._changes.append(
                [
                    new.rating - old.before if new else 0.0
                    for old, new in zip(after, rated, strict=True)
                ]
            )

    def of_all(self) -> list[tuple[int | None, float | None]]:
        """US Chess's K is no setting, and moves with the number of games, so none is given."""
        means = np.mean(self._changes, axis=0).tolist()
        return [
            (None, None if entrant.rating is None else mean)
            for entrant, mean in zip(self._section.entrants, means, strict=True)
        ]

    def assumptions(self) -> list[str]:
        lines, runs = self._section.assumptions(), len(self._changes)
        if runs > 1:
            error = np.median(np.std(self._changes, axis=0)) / runs**0.5
            lines.append(
                f"The rating changes come from {runs:,} of the runs, and have a sampling error of "
                f"about ±{error:.1f}."
            )
        return lines

    def _games(self, batch: Batch, run: int) -> list[list[tuple[int, float]]]:
        swiss = zip(
            batch.swiss_opponents[:, run].T.tolist(),
            batch.swiss_results[:, run].T.tolist(),
            strict=True,
        )
        games = [
            [(other, halves / 2) for other, halves in zip(*own, strict=True) if other != index]
            for index, own in enumerate(swiss)
        ]
        for white, black, halves in zip(
            self._paired.white.tolist(),
            self._paired.black.tolist(),
            batch.paired_results[:, run].tolist(),
            strict=True,
        ):
            games[white].append((black, halves / 2))
            games[black].append((white, 1 - halves / 2))
        return games
