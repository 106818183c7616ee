import random
from functools import cache
from itertools import combinations

import pytest

from chessodds.odds.forecast.matching import UNPAIRED, complete


def most_pairs(size, edges):
    @cache
    def best(left):
        if len(left) < 2:
            return 0
        one, rest = min(left), left - {min(left)}
        paired = (1 + best(rest - {other}) for other in rest if (one, other) in edges)
        return max([best(rest), *paired])

    return best(frozenset(range(size)))


@pytest.mark.parametrize("density", [0.15, 0.25, 0.4])
def test_as_many_are_paired_as_by_trying_every_way(density):
    rng = random.Random(density)
    for _ in range(400):
        size = rng.randint(2, 12)
        edges = {pair for pair in combinations(range(size), 2) if rng.random() < density}
        partner = [UNPAIRED] * size
        for one, other in rng.sample(sorted(edges), len(edges)):  # a poor start
            if partner[one] == partner[other] == UNPAIRED:
                partner[one], partner[other] = other, one
        everybody = complete(partner, lambda *pair, edges=edges: tuple(sorted(pair)) in edges)
        pairs = {(one, other) for one, other in enumerate(partner) if one < other}
        assert pairs <= edges
        assert all(partner[other] == one for one, other in pairs)
        assert len(pairs) == most_pairs(size, edges)
        assert everybody == (2 * len(pairs) == size)
