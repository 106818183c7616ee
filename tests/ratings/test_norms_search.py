"""Ignoring games, and the score still needed."""

from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st
from support.norm_events import scoring, seeker_event

from chessodds.core.event import Kind, Pairing, Status
from chessodds.ratings.fide_tables import dp
from chessodds.ratings.norms import NormCheck


def gm_norm(*arguments, **facts):
    return NormCheck(seeker_event(*arguments, **facts)).norms(0)["GM"]


def routes(norm):
    return [(need.points, need.games, need.opponent) for need in norm.needs]


def test_a_win_against_a_weak_opponent_may_be_ignored():
    # With it: 5.5/10 against 2560 is 2596.
    norm = gm_norm([1900] + [2600] * 9, [1] + [0.5] * 9)
    assert (norm.status, [game.round for game in norm.ignored]) == ("met", [1])
    assert gm_norm([1900] + [2600] * 9, [0.5] * 9 + [1]).status == "missed"


def test_late_losses_may_be_ignored_unless_the_pairings_were_fixed():
    games = ([2600] * 11, [0.5] * 9 + [0, 0])
    assert [game.round for game in gm_norm(*games).ignored] == [10, 11]
    assert gm_norm(*games, kind=Kind.ROUND_ROBIN).status == "missed"
    assert gm_norm([2600] * 11, [0, 0] + [0.5] * 9).status == "missed"


def test_the_win_to_ignore_need_not_be_the_lowest_rated():
    # Ten games need four GMs. Nine need three, so the lowest-rated GM has to stay.
    titles = ["GM", "GM", "GM"] + ["IM"] * 7
    norm = gm_norm([2500] + [2600] * 9, [1, 0.5, 0.5, 1] + [0.5] * 6, titles=titles)
    assert (norm.status, [game.round for game in norm.ignored]) == ("met", [4])


def test_in_a_round_robin_the_whole_field_must_allow_the_norm():
    games = ([2600] * 10, [0.5] * 9 + [1])
    assert gm_norm(*games, titles=["GM"] * 3 + ["IM"] * 7, kind=Kind.ROUND_ROBIN).status == "missed"
    assert gm_norm([2600] * 9 + [1900], games[1], kind=Kind.ROUND_ROBIN).status == "met"


def is_gm_norm(games):
    """The regulations read plainly, for a player from ENG."""
    size = len(games)
    ratings, scores, titles, feds = zip(*games, strict=True)
    average = int((sum(ratings) - min(ratings) + max(min(ratings), 2200)) / size + 0.5)
    percent = int(100 * sum(scores) / size + 0.5)
    return (
        average >= 2380
        and percent >= 35
        and average + dp(percent) >= 2600
        and 3 * titles.count("GM") >= size
        and 2 * (size - titles.count("CM")) >= size
        and len(set(feds) - {"ENG"}) >= 2
        and 5 * feds.count("ENG") <= 3 * size
        and 3 * max(map(feds.count, feds)) <= 2 * size
    )


def some_choice_is_a_norm(games):
    return any(
        is_gm_norm([games[n] for n in kept])
        for end in range(9, len(games) + 1)
        for size in range(9, end + 1)
        for kept in combinations(range(end), size)
        if all(games[n][1] == 1 for n in range(end) if n not in kept)
    )


GAMES = st.lists(
    st.tuples(
        st.sampled_from([1900, 2350, 2450, 2500, 2550, 2650]),
        st.sampled_from([1, 1, 0.5, 0]),
        st.sampled_from(["GM", "IM", "CM"]),
        st.sampled_from(["FRA", "ENG", "ENG", "GER"]),
    ),
    min_size=9,
    max_size=12,
)


@settings(max_examples=300)
@given(GAMES)
def test_the_search_agrees_with_trying_every_choice(games):
    ratings, scores, titles, feds = zip(*games, strict=True)
    check = NormCheck(seeker_event(ratings, scores, titles=titles, feds=feds))
    expected = "met" if some_choice_is_a_norm(games) else "missed"
    assert check.norms(0)["GM"].status == expected
    assert check.norms(0, brief=True)["GM"].status == expected
    assert check.status_after(0, "GM", range(1, len(games) + 1), scores) == expected


@settings(max_examples=150)
@given(GAMES)
def test_a_norm_is_possible_if_some_finish_makes_it_and_a_need_always_does(games):
    ratings, scores, titles, feds = zip(*games, strict=True)
    norm = gm_norm(ratings, [*scores[:-2], None, None], titles=titles, feds=feds)
    finishes = {
        finish: some_choice_is_a_norm(
            list(zip(ratings, [*scores[:-2], *finish], titles, feds, strict=True))
        )
        for finish in product([0, 0.5, 1], repeat=2)
    }
    assert (norm.status != "missed") == any(finishes.values())
    assert (norm.status == "possible") == bool(norm.needs)
    assert norm.status != "met" or all(finishes.values())
    for need in norm.needs:
        assert all(made for end, made in finishes.items() if sum(end[: need.games]) >= need.points)


def test_the_score_needed_against_known_opponents():
    # Against 2475 a norm is 6/9.
    def after(points):
        return gm_norm([2475] * 9, [*scoring(points, 7), None, None], kind=Kind.ROUND_ROBIN)

    assert routes(after(4.5)) == [(1.5, 2, None)]
    assert routes(after(4)) == [(2, 2, None)]
    assert after(3.5).status == "missed"
    assert (after(6).status, routes(after(6))) == ("possible", [(0, 2, None)])


def test_before_a_swiss_starts_the_needs_are_fides_table():
    norm = gm_norm([2700] * 9 + [1500], [], rounds=9)
    averages = [2680, 2643, 2600, 2557, 2520, 2475, 2434, 2380]
    assert routes(norm) == [(3.5 + n / 2, 9, average) for n, average in enumerate(averages)]


def test_an_unknown_opponent_must_be_strong_enough_and_in_the_field():
    def last_round(strongest):
        return gm_norm([2475] * 8 + [strongest, 1500], scoring(5.5, 8), rounds=9)

    # 6/9 needs a total of 9 x 2474.5, and 6.5/9 one of 9 x 2433.5, which the floor of 2200 gives.
    assert routes(last_round(2471)) == [(0.5, 1, 2471), (1, 1, None)]
    assert routes(last_round(2470)) == [(1, 1, None)]


def test_a_norm_needs_title_holders_who_are_still_to_be_met():
    def status(unmet):
        titles = ["GM"] * 2 + ["IM"] * 6 + [unmet]
        return gm_norm([2600] * 9, scoring(6, 8), titles=titles, rounds=9).status

    assert (status("GM"), status("IM")) == ("possible", "missed")


def test_a_longer_swiss_offers_a_norm_after_each_round_from_the_ninth():
    norm = gm_norm([2600] * 11, [0.5] * 8 + [None] * 3)
    assert routes(norm) == [(0.5, 1, None), (1, 2, None), (1.5, 3, None)]
    assert gm_norm([2600] * 11, [0.5] * 9, rounds=11).status == "met"


def test_a_bye_booked_for_a_later_round_costs_the_ninth_game():
    bye = Pairing(9, None, None, 0.5, Status.BYE)
    assert gm_norm([2600] * 9, [1] * 7, rounds=9).status == "possible"
    assert gm_norm([2600] * 9, [1] * 7, rounds=9, extra=[bye]).status == "missed"


def test_during_an_event_the_figures_are_those_so_far():
    norm = gm_norm([2500] * 9, scoring(5, 7), titles=["GM"] * 2 + ["IM"] * 6 + ["GM"], rounds=9)
    shown = {part.name: (part.status, part.value, part.limit) for part in norm.requirements}
    assert shown["games"] == ("possible", 7, 9)
    assert shown["performance"] == ("possible", 2658, 2600)
    assert shown["titled_opponents"] == ("met", 7, 5)
    assert shown["title_holders"] == ("possible", 2, 3)


def test_a_simulated_bye_counts_as_the_ninth_game():
    check = NormCheck(seeker_event([2600] * 9, [], rounds=9))
    games = (0, "GM", range(1, 9), [0.5] * 8)
    assert check.status_after(*games) == "missed"
    assert check.status_after(*games, unplayed_win=True) == "met"
