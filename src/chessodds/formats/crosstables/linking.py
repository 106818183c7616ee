"""Turns a table's lines, which name opponents by number, into an event's players."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from chessodds.core.event import Pairing, Player, Status
from chessodds.core.text import listed
from chessodds.formats.log import ReadLog
from chessodds.formats.values import names_a_bye

_Meeting = tuple[int, int | None, int | None]  # a player, the opponent and the round


def linked(by_number: Mapping[int, Player], file: str, log: ReadLog) -> tuple[Player, ...]:
    """Numbers become indexes. A line that stands for the bye is no player."""
    byes = {
        number
        for number, player in by_number.items()
        if names_a_bye(player.name) and not player.rating and not player.points
    }
    index = {number: at for at, number in enumerate(n for n in by_number if n not in byes)}
    games: Counter[_Meeting] = Counter()
    points: defaultdict[_Meeting, float] = defaultdict(float)
    for number in index:
        for pairing in by_number[number].pairings:
            games[number, pairing.opponent, pairing.round] += 1
            points[number, pairing.opponent, pairing.round] += pairing.score or 0

    def link(number: int, pairing: Pairing) -> Pairing:
        other = pairing.opponent
        if other is None:
            return pairing
        if other in byes:
            return Pairing(pairing.round, None, None, pairing.score or 0.0, Status.PAIRING_BYE)
        when = f"in round {pairing.round}, " if pairing.round else ""
        where = f"{file}: {when}player {number} meets {other}"
        if other not in index or other == number:
            log.remark("no opponent", f"{where}, who has no line of their own; it is not rated.")
            return replace(pairing, opponent=None, status=Status.NOT_RATED)
        own, reply = (number, other, pairing.round), (other, number, pairing.round)
        if games[reply] != games[own] or points[own] + points[reply] > games[own]:
            log.remark("one-sided", f"{where}, whose line disagrees; each line was taken as it is.")
        return replace(pairing, opponent=index[other])

    return tuple(
        replace(by_number[n], pairings=tuple(link(n, pairing) for pairing in by_number[n].pairings))
        for n in index
    )


def points_notes(players: Iterable[Player]) -> list[str]:
    odd = [p.name for p in players if p.printed_points is not None and p.printed_points != p.points]
    if not odd:
        return []
    return [
        f"The file prints other points for {listed(odd, most=3)} than the rounds add up to. "
        "The report counts 1 for a win and ½ for a draw."
    ]
