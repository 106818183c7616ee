"""Completes a pairing whenever that is possible at all, by Edmonds's blossom algorithm."""

from collections import deque
from collections.abc import Callable, Iterator

UNPAIRED = -1

Allowed = Callable[[int, int], bool]


def complete(partner: list[int], allowed: Allowed) -> bool:
    """Pair as many of the unpaired as can be, in place, and say whether that was everybody.

    Players are numbered by rank. The search is breadth first and tries the nearest in rank first,
    so it breaks up few of the pairs that it is given, and those close by.
    """
    for player in range(len(partner)):
        if partner[player] == UNPAIRED:
            _Search(partner, allowed, player).run()
    return UNPAIRED not in partner


class _Search:
    """Looks for a chain of exchanges from one unpaired player to another."""

    def __init__(self, partner: list[int], allowed: Allowed, root: int) -> None:
        self.partner, self.allowed = partner, allowed
        waiting = (one for one, other in enumerate(partner) if other == UNPAIRED and one != root)
        self.waiting = sorted(waiting, key=lambda one: abs(one - root))
        self.came_from = [UNPAIRED] * len(partner)
        self.base = list(range(len(partner)))  # an odd cycle counts as its base alone
        self.seeking: set[int] = set()  # those whom some chain would leave without an opponent
        self.queue: deque[int] = deque()
        self.last_pair: tuple[int, int] | None = None
        self._seek(root)

    def run(self) -> None:
        while self.queue and not self.last_pair:
            self._widen(self.queue.popleft())
        if self.last_pair:
            player, end = self.last_pair
            self.came_from[end] = player
            self._exchange(end)

    def _widen(self, player: int) -> None:
        for other in _nearest_first(player, len(self.partner)):
            if self.last_pair:
                return
            apart = self.base[player] != self.base[other] and self.partner[player] != other
            if not apart or not self.allowed(player, other):
                continue
            if other in self.seeking:
                self._contract(player, other)
            elif self.came_from[other] == UNPAIRED:
                self.came_from[other] = player
                self._seek(self.partner[other])

    def _seek(self, player: int) -> None:
        if player not in self.seeking:
            self.seeking.add(player)
            self.queue.append(player)
            ends = ((player, end) for end in self.waiting if self.allowed(player, end))
            self.last_pair = self.last_pair or next(ends, None)

    def _exchange(self, end: int) -> None:
        while end != UNPAIRED:
            player = self.came_from[end]
            freed = self.partner[player]
            self.partner[end], self.partner[player] = player, end
            end = freed

    def _way_to_root(self, player: int) -> list[int]:
        way = [self.base[player]]
        while self.partner[way[-1]] != UNPAIRED:
            way.append(self.base[self.came_from[self.partner[way[-1]]]])
        return way

    def _contract(self, one: int, other: int) -> None:
        ancestors = set(self._way_to_root(one))
        base = next(player for player in self._way_to_root(other) if player in ancestors)
        cycle = set()
        for player, across in ((one, other), (other, one)):
            on, back = player, across
            while self.base[on] != base:
                cycle |= {self.base[on], self.base[self.partner[on]]}
                self.came_from[on] = back
                back = self.partner[on]
                on = self.came_from[back]
        for player, old_base in enumerate(self.base):
            if old_base in cycle:
                self.base[player] = base
                self._seek(player)


def _nearest_first(player: int, players: int) -> Iterator[int]:
    for distance in range(1, players):
        for other in (player + distance, player - distance):
            if 0 <= other < players:
                yield other
