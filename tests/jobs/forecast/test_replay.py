"""A replay knows nothing of what happened later."""

from dataclasses import replace

from support.tournaments import by_name, event, forecast

from chessodds.core.event import Kind

SIX = {name: 2200 - 30 * index for index, name in enumerate("ABCDEF")}
OPENING = "A1D E0B C=F"


def replayed(*rounds, ratings=SIX, **facts):
    return forecast(event(ratings, OPENING, *rounds, **facts), after_round=1).to_dict()


def test_a_swiss_knows_the_next_rounds_pairings_and_nothing_after():
    facts = {"kind": Kind.SWISS, "scheduled": 4}
    live = forecast(event(SIX, OPENING, "B*A F*E D*C", **facts)).to_dict()
    assert replayed("B1A F1E D1C", "A1C B1F E1D", "A=E B=C D=F", **facts) == live
    # Other results, a forfeit, a bye and two withdrawals.
    assert replayed("B0A F+E D=C", "A0F C0B D:0.5 E:0", "A1E F1D B:0", **facts) == live
    assert replayed("B1C F1A D1E", "A1B", "A1E", **facts) != live


def test_a_round_robin_knows_every_pairing_but_no_later_result():
    later = ("B{}A F{}E D{}C", "A{}C B{}F E{}D", "E{}A C{}B D{}F", "A{}F B{}D C{}E")
    live = forecast(event(SIX, OPENING, *(text.format(*"***") for text in later))).to_dict()
    for signs in ("111", "0=+", "-1="):
        assert replayed(*(text.format(*signs) for text in later)) == live


def test_games_that_a_withdrawn_player_never_played_are_still_to_come():
    source = event(SIX, OPENING, "B1A D1C F:0 E:1", "A1C E1D", "E1A C1B", "B1D C1E")
    result = forecast(source, after_round=1)
    assert result.kind is Kind.ROUND_ROBIN
    assert max(map(float, by_name(result)["F"].points_distribution)) == 4.5
    assert by_name(result)["E"].points == 0


def test_the_order_of_the_file_and_its_printed_ranks_tell_nothing():
    level = dict.fromkeys("ABCDEF", 2000)
    rounds, facts = ("B1A F1E D1C", "A1C B1F E1D"), {"kind": Kind.SWISS, "scheduled": 3}
    ranks = {name: {"number": n, "printed_rank": n} for n, name in enumerate("BFEDAC", 1)}
    by_rank = replayed(*rounds, ratings=dict.fromkeys(ranks, 2000), details=ranks, **facts)
    assert by_rank == replayed(*rounds, ratings=level, **facts)


def test_a_file_that_does_not_say_what_it_is_is_taken_to_be_complete():
    source = event(SIX, OPENING, "B1A F1E D1C", "A1C B1F E1D")
    result = forecast(source, after_round=0)
    assert (result.kind, result.rounds, result.after_round) == (Kind.SWISS, 3, 0)
    assert {player.points for player in result.players} == {0}
    assert forecast(replace(source, kind=Kind.SWISS), after_round=3).finished
