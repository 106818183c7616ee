"""Invented events around one norm seeker, who is player 0."""

from dataclasses import replace

from chessodds.core.event import Event, Kind, Pairing, Player, Status

FOREIGN = ("FRA", "GER", "ESP", "ITA", "NED")


def seeker_event(ratings, scores, *, titles=None, feds=None, own="ENG", extra=(), **facts):
    """The seeker meets an opponent a round. A score of None is a game still to be played.

    Unless told otherwise every opponent is a foreign GM. `extra` holds further pairings.
    """
    titles = ["GM"] * len(ratings) if titles is None else titles
    feds = [FOREIGN[n % 5] for n in range(len(ratings))] if feds is None else feds
    pairings = [
        Pairing(n, n, None, score, Status.PENDING if score is None else Status.PLAYED)
        for n, score in enumerate(scores, 1)
    ]
    opponents = [
        Player(name=f"Opponent {n}", rating=rating, title=title, federation=fed)
        for n, (rating, title, fed) in enumerate(zip(ratings, titles, feds, strict=True), 1)
    ]
    for pairing in pairings:
        score = None if pairing.score is None else 1 - pairing.score
        reply = replace(pairing, opponent=0, score=score)
        opponents[pairing.opponent - 1] = replace(
            opponents[pairing.opponent - 1], pairings=(reply,)
        )
    seeker = Player(name="Seeker", rating=2400, federation=own, pairings=(*pairings, *extra))
    return Event(name="Invented", players=(seeker, *opponents), **{"kind": Kind.SWISS, **facts})


def scoring(points, games=9):
    """So many points with as many draws as can be, and the decisive games last."""
    decisive = round(2 * points) - games
    return [0.5] * (games - abs(decisive)) + [1 if decisive > 0 else 0] * abs(decisive)
