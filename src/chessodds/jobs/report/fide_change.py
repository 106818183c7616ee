"""One person's FIDE rating change. Events of one month share a limit on K and one rounding."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from chessodds.core.blocks import Step
from chessodds.core.text import count
from chessodds.jobs.report.card import Card, CountedGame, Outcome
from chessodds.ratings import fide


@dataclass
class _Period:
    games: int = 0
    cards: list[Card] = field(default_factory=list)
    hundredths: int = 0  # of a rating point, before rounding


def rating_changes(cards: Sequence[Card], k: int | None, explain: bool) -> list[Outcome]:
    """`cards` are one rated person's, each with at least one game that counts."""
    periods: defaultdict[Hashable, _Period] = defaultdict(_Period)
    placed = [[periods[_period_of(card, game)] for game in card.games] for card in cards]
    for card, homes in zip(cards, placed, strict=True):
        for period in homes:
            period.games += 1
            if not period.cards or period.cards[-1] is not card:
                period.cards.append(card)
    factors = [_k_factor(card, k) for card in cards]
    limited = [
        [fide.limited_k(factor.value, period.games, card.conditions.date) for period in homes]
        for card, factor, homes in zip(cards, factors, placed, strict=True)
    ]
    for card, ks, homes in zip(cards, limited, placed, strict=True):
        for game, game_k, period in zip(card.games, ks, homes, strict=True):
            period.hundredths += game_k * round(game.surplus)
    return [
        _outcome(card, factor, ks, list({id(period): period for period in homes}.values()), explain)
        for card, factor, ks, homes in zip(cards, factors, limited, placed, strict=True)
    ]


def _period_of(card: Card, game: CountedGame) -> Hashable:
    conditions = card.conditions
    if conditions.ratings_move and game.date:
        return conditions.speed, (game.date.year, game.date.month)
    # Events without a date cannot be shown to share a month.
    return conditions.speed, conditions.month or id(card)


def _k_factor(card: Card, k: int | None) -> fide.KFactor:
    player = card.player
    if given := k or player.k:
        return fide.KFactor(given, False, "as given")
    return fide.k_factor(player.rating or 0, card.conditions.date, player.birth_year)


def _outcome(
    card: Card, factor: fide.KFactor, ks: Sequence[int], periods: Sequence[_Period], explain: bool
) -> Outcome:
    changes = {game.at: k * round(game.surplus) for game, k in zip(card.games, ks, strict=True)}
    total = sum(changes.values())
    # The list that a period's total is added to is the one that its latest event was played on.
    base = (periods[0].cards[-1] if len(periods) == 1 else card).player.rating or 0
    moves = [fide.list_change(period.hundredths) for period in periods]
    new_rating = base + sum(moves)
    floor = fide.rating_floor(card.conditions.date)
    notes = []
    if base < floor:
        notes.append(f"FIDE lists no rating under {floor}; this only applies its arithmetic.")
    elif new_rating < floor:
        notes.append(f"The rating falls to {new_rating}. Under {floor} FIDE removes it: unrated.")
    if shared := max(len(period.cards) for period in periods) - 1:
        notes.append(f"The new rating includes {count(shared, 'other event')} of the same month.")
    steps: list[Step] = []
    if explain:
        steps += _k_steps(card, factor, ks, periods)
        steps.append(_change_step(card, ks, total))
        steps += _list_steps(periods, moves, base, total)
    return Outcome(
        k=min(ks),
        k_assumed=factor.assumed,
        change=total / 100,
        new_rating=None if new_rating < floor <= base else new_rating,
        game_changes={index: change / 100 for index, change in changes.items()},
        notes=tuple(notes),
        steps=tuple(steps),
    )


def _k_steps(
    card: Card, factor: fide.KFactor, ks: Sequence[int], periods: Sequence[_Period]
) -> list[Step]:
    text = f"{factor.value}{', assumed:' if factor.assumed else ':'} {factor.reason}"
    steps = [Step("K", text)]
    if min(ks) < factor.value:
        games = max(period.games for period in periods)
        text = f"K × games may not pass 700 in a month, so 700 / {games} gives K = {min(ks)}"
        steps.append(Step("Limit on K", text))
    return steps


def _change_step(card: Card, ks: Sequence[int], total: int) -> Step:
    if len(set(ks)) > 1:
        return Step("Change", f"each game's K × (score - expected), added up = {total / 100:+.2f}")
    expected = card.score - (card.surplus or 0) / 100
    return Step("Change", f"{ks[0]} × ({card.score:g} - {expected:.2f}) = {total / 100:+.2f}")


def _list_steps(
    periods: Sequence[_Period], moves: Sequence[int], base: int, own_total: int
) -> list[Step]:
    totals = ", ".join(f"{period.hundredths / 100:+.2f}" for period in periods)
    rounded = ", ".join(f"{move:+d}" for move in moves)
    if len(periods) > 1:
        rounding = f"each month's total is rounded by itself: {totals} become {rounded}"
    elif periods[0].hundredths != own_total:
        rounding = f"the month's events add up to {totals}, which is rounded once to {rounded}"
    else:
        rounding = f"once a month, halves away from zero: {totals} becomes {rounded}"
    change = sum(moves)
    addition = f"{base} {'-' if change < 0 else '+'} {abs(change)} = {base + change}"
    return [Step("Rounding", rounding), Step("New rating", addition)]
