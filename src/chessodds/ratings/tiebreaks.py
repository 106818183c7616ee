"""FIDE's tie-breaks by rating (handbook C.07, article 10). Only played games count."""

from collections.abc import Sequence
from dataclasses import dataclass

from chessodds.ratings.performance import average_rating, fide, ptp


@dataclass(frozen=True, slots=True)
class TieBreaks:
    aro: int  # the opponents' average rating
    aro_cut1: int | None  # the same without the lowest; FIDE prints 0 where none is left
    tpr: int
    ptp: int
    apro: int  # the opponents' average TPR
    appo: int  # the opponents' average PTP


def tiebreaks(
    ratings: Sequence[int], games: Sequence[Sequence[tuple[int, float]]]
) -> list[TieBreaks | None]:
    """For each player, from each one's games as (opponent's index, score). None without games."""
    met = [[ratings[opponent] for opponent, _ in played] for played in games]
    scores = [sum(score for _, score in played) for played in games]
    tprs = {index: fide(met[index], scores[index]) for index in range(len(games)) if met[index]}
    ptps = {index: ptp(met[index], scores[index]) for index in tprs}

    def of(index: int) -> TieBreaks | None:
        opponents = [opponent for opponent, _ in games[index] if opponent in tprs]
        if not opponents:
            return None
        return TieBreaks(
            aro=average_rating(met[index]),
            aro_cut1=average_rating(sorted(met[index])[1:]) if len(met[index]) > 1 else None,
            tpr=tprs[index],
            ptp=ptps[index],
            apro=average_rating([tprs[opponent] for opponent in opponents]),
            appo=average_rating([ptps[opponent] for opponent in opponents]),
        )

    return [of(index) for index in range(len(games))]
