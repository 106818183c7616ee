"""The steady tier: a step that moves with the player, and not with each game.

The extension repeats this rule in steady.js. It takes its constants from here, and a test holds
the two equal.
"""

from collections.abc import Sequence

# A lasting change of two steps shows within this many games, and so does any lasting rise.
SETTLING_GAMES = 24
# A slip of one step must last longer. That makes a round trip over one boundary rare.
SLIPPING_GAMES = 60


def steady_steps(plain: Sequence[int]) -> list[int]:
    """The steady step after each game, from the plain step after each game."""
    steady = list(plain[:1])
    for game in range(1, len(plain)):
        settled = plain[max(game + 1 - SETTLING_GAMES, 0) : game + 1]
        slipped = plain[max(game + 1 - SLIPPING_GAMES, 0) : game + 1]
        step = min(max(steady[-1], min(settled)), max(slipped))
        if max(settled) <= steady[max(game - SETTLING_GAMES, 0)] - 2:
            step = min(step, max(settled))
        steady.append(min(max(step, plain[game] - 1), plain[game] + 1))
    return steady
