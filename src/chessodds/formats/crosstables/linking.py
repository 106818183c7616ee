"""Turns a table's lines, which name opponents by number, into an event's players."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from chessodds.core.event import Pairing, Player, Status
from chessodds.core.text import listed
from chessodds.formats.log import ReadLog
from chessodds.formats.values import names_a_bye


def linked(by_number: Mapping[int, Player], file: str, log: ReadLog) -> tuple[Player, ...]:
    """Numbers become indexes. A line that stands for the bye is no player."""
    byes = {
        number
        for number, player in by_number.items()
        if names_a_bye(player.name) and not player.rating and not player.points
    }
    index = {number: at for at, number in enumerate(n for n in by_number if n not in byes)}
    meetings = defaultdict(list)
    for number in index:
        for pairing in by_number[number].pairings:
            meetings[number, pairing.opponent, pairing.round].append(pairing.score or 0)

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
        own = meetings[number, other, pairing.round]
        reply = meetings[other, number, pairing.round]
        if len(reply) != len(own) or sum(own) + sum(reply) > len(own):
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
