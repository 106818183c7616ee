"""The rating systems. Each turns one person's cards into an outcome for each."""

from collections.abc import Callable, Sequence

from chessodds.jobs.report.card import Card, Outcome
from chessodds.jobs.report.fide_change import rating_changes
from chessodds.jobs.report.fide_debut import first_ratings

# (cards in order of date, the user's K, whether to show the working)
System = Callable[[Sequence[Card], int | None, bool], list[Outcome]]


def _fide(cards: Sequence[Card], k: int | None, explain: bool) -> list[Outcome]:
    rated = [card for card in cards if card.games and card.player.rating]
    unrated = [card for card in cards if card.games and not card.player.rating]
    outcomes = [*rating_changes(rated, k, explain), *first_ratings(unrated, explain)]
    by_card = dict(zip(map(id, rated + unrated), outcomes, strict=True))
    return [by_card.get(id(card)) or _idle(card) for card in cards]


def _idle(card: Card) -> Outcome:
    rating = card.player.rating
    return Outcome(change=0.0 if rating else None, new_rating=rating)


SYSTEMS: dict[str, System] = {"fide": _fide}


def outcomes_of(cards: Sequence[Card], k: int | None, explain: bool) -> list[Outcome]:
    found: dict[int, Outcome] = {}
    for name, system in SYSTEMS.items():
        own = [card for card in cards if card.conditions.system == name]
        found.update(zip(map(id, own), system(own, k, explain), strict=True))
    return [found.get(id(card)) or Outcome() for card in cards]
