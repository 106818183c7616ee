"""Both sides of each threshold in FIDE's title regulations."""

import json
from dataclasses import replace

import pytest
from support.norm_events import FOREIGN, scoring, seeker_event

from chessodds.core.errors import InputError
from chessodds.core.event import Event, Kind, Pairing, Player, Status
from chessodds.formats.log import ReadLog
from chessodds.formats.reading import events_in
from chessodds.ratings.norms import NormCheck
from chessodds.ratings.norms_rules import TITLES, EventType

BELOW_GM = {"GM": 0, "IM": 150, "WGM": 200, "WIM": 350}
STRONG = [2600] * 9
DRAWS = [0.5] * 9


def norm(event, title="GM", event_type=None):
    return NormCheck(event, event_type).norms(0)[title]


def failing(event, title="GM", event_type=None):
    """The requirements that are not met, having checked that the status follows from them."""
    found = norm(event, title, event_type)
    faults = {part.name: part.status for part in found.requirements if part.status != "met"}
    assert (found.status == "met") == (not faults)
    assert (found.status == "missed") == ("missed" in faults.values())
    return faults


def figure(event, name, title="GM"):
    return next(part.value for part in norm(event, title).requirements if part.name == name)


@pytest.mark.parametrize("title", BELOW_GM)
@pytest.mark.parametrize(
    ("points", "average"),
    [(6.5, 2434), (6, 2475), (5.5, 2520), (5, 2557), (4.5, 2600), (4, 2643), (3.5, 2680)],
)
def test_the_lowest_average_for_each_score(title, points, average):
    average -= BELOW_GM[title]
    assert failing(seeker_event([average] * 9, scoring(points)), title) == {}
    below = seeker_event([average - 1] * 9, scoring(points))
    assert failing(below, title) == {"performance": "missed"}
    assert figure(below, "performance", title) == 2599 - BELOW_GM[title]


@pytest.mark.parametrize("title", BELOW_GM)
def test_no_score_makes_up_for_too_low_an_average(title):
    average = 2380 - BELOW_GM[title]
    assert failing(seeker_event([average] * 9, scoring(7)), title) == {}
    assert failing(seeker_event([average - 1] * 9, [1] * 9), title) == {
        "average_opponent": "missed"
    }


def test_an_average_ending_in_a_half_rounds_up():
    assert failing(seeker_event([2600] * 9 + [2595], [0.5] * 10, kind=Kind.ROUND_ROBIN)) == {}
    event = seeker_event([2600] * 9 + [2594], [0.5] * 10, kind=Kind.ROUND_ROBIN)
    assert failing(event) == {"performance": "missed"}


@pytest.mark.parametrize("title", BELOW_GM)
def test_one_opponent_is_raised_to_the_floor(title):
    floor = 2200 - BELOW_GM[title]

    def average(*low):
        ratings = [*low, *[floor + 450] * (9 - len(low))]
        return figure(seeker_event(ratings, DRAWS), "average_opponent", title) - floor

    assert [average(floor + 9), average(floor), average(floor - 9)] == [401, 400, 400]
    assert average(None) == 400
    assert average(floor - 90, floor - 500) == 340  # (7 x 450 - 90 + 0) / 9


def test_a_second_unrated_opponent_counts_as_1400():
    event = seeker_event([None, None] + [2700] * 7, DRAWS)
    assert figure(event, "average_opponent") == (2200 + 1400 + 7 * 2700) / 9


def test_the_score_must_be_35_percent():
    assert failing(seeker_event([2800] * 10, scoring(3.5, 10), kind=Kind.ROUND_ROBIN)) == {}
    assert failing(seeker_event([2800] * 9, scoring(3))) == {"score_percent": "missed"}


@pytest.mark.parametrize(
    ("title", "enough", "too_low"),
    [("GM", "GM", "IM"), ("IM", "IM", "WGM"), ("WGM", "WGM", "WIM"), ("WIM", "WIM", "FM")],
)
@pytest.mark.parametrize(("games", "needed"), [(9, 3), (10, 4), (12, 4), (13, 5)])
def test_a_third_of_the_opponents_hold_the_title(title, enough, too_low, games, needed):
    def faults(holders):
        titles = [too_low] * (games - holders) + [enough] * holders
        return failing(seeker_event([2600] * games, [0.5] * games, titles=titles), title)

    assert faults(needed) == {}
    assert faults(needed - 1) == {"title_holders": "missed"}


@pytest.mark.parametrize(("fifth", "met"), [("WFM", True), ("CM", False), ("WCM", False)])
def test_half_the_opponents_are_titled(fifth, met):
    event = seeker_event(STRONG, DRAWS, titles=["GM"] * 3 + ["FM", fifth] + [None] * 4)
    assert failing(event) == ({} if met else {"titled_opponents": "missed"})


@pytest.mark.parametrize(
    ("feds", "faults"),
    [
        ("ENG " * 5 + "FRA " * 3 + "GER", {}),
        ("ENG " * 5 + "FRA " * 4, {"foreign_federations": "missed"}),
        ("ENG " * 6 + "FRA FRA GER", {"own_federation": "missed"}),
        ("FRA " * 6 + "GER ENG ENG", {}),
        ("FRA " * 7 + "GER ENG", {"one_federation": "missed"}),
        ("FID " * 7 + "FRA GER", {}),
        ("FID " * 8 + "FRA", {"foreign_federations": "missed"}),
        ("ENG " * 4 + "FRA FRA GER GER ?", {}),
        ("ENG " * 5 + "FRA FRA GER ?", {"own_federation": "unknown"}),
        ("ENG " * 4 + "FRA " * 4 + "?", {"foreign_federations": "unknown"}),
        ("ENG " * 6 + "FRA GER ?", {"own_federation": "missed", "one_federation": "unknown"}),
    ],
)
def test_the_mix_of_federations(feds, faults):
    feds = [None if code == "?" else code for code in feds.split()]
    assert failing(seeker_event(STRONG, DRAWS, feds=feds)) == faults


def test_an_unknown_own_federation_matters_only_when_it_could():
    assert failing(seeker_event(STRONG, DRAWS, own=None)) == {}
    event = seeker_event(STRONG, DRAWS, own=None, feds=["FRA"] * 5 + ["GER"] * 4)
    assert failing(event) == {"foreign_federations": "unknown"}


def test_a_norm_is_never_claimed_without_titles_or_federations():
    no_titles = seeker_event(STRONG, DRAWS, titles=[None] * 9)
    assert failing(no_titles) == {"titled_opponents": "unknown", "title_holders": "unknown"}
    no_feds = seeker_event(STRONG, DRAWS, feds=[None] * 9, own=None)
    assert norm(no_feds).status == "unknown"
    assert figure(no_feds, "foreign_federations") is None
    assert norm(seeker_event(STRONG, scoring(4), titles=[None] * 9)).status == "missed"


def test_an_opponent_outside_the_fide_federations_does_not_count():
    event = seeker_event(STRONG, DRAWS, feds=[*FOREIGN, *FOREIGN[:3], "NON"])
    assert failing(event) == {"games": "missed"}


@pytest.mark.parametrize(
    ("status", "score", "facts", "met"),
    [
        (Status.FORFEIT, 1, {"rounds": 9}, True),
        (Status.PAIRING_BYE, 1, {"rounds": 9}, True),
        (Status.FORFEIT, 0, {"rounds": 9}, False),
        (Status.BYE, 0.5, {"rounds": 9}, False),
        (Status.BYE, 1, {"rounds": 9}, False),
        (Status.PAIRING_BYE, 1, {"rounds": 9, "kind": Kind.ROUND_ROBIN}, False),
    ],
)
def test_eight_games_count_as_nine_only_with_an_unplayed_win(status, score, facts, met):
    ninth = Pairing(9, None, None, score, status)
    event = seeker_event([2600] * 8, [0.5] * 8, extra=[ninth], **facts)
    assert failing(event) == ({} if met else {"games": "missed"})
    assert norm(event).games_credited == (9 if met else None)


def test_eight_games_are_too_few_in_a_ten_round_event():
    unplayed = [Pairing(9, None, None, 1, Status.PAIRING_BYE), Pairing(10, 1, None, 1, "forfeit")]
    assert failing(seeker_event([2600] * 8, [0.5] * 8, extra=unplayed)) == {"games": "missed"}


def with_forfeit(points, round_, rounds, titles=None):
    """Eight games against 2600s and a forfeit win over a ninth. Any other round is a bye."""
    event = seeker_event([2600] * 9, scoring(points, 8), titles=titles, rounds=rounds)
    unplayed = [
        Pairing(n, 9, None, 1, Status.FORFEIT)
        if n == round_
        else Pairing(n, None, None, 0, Status.BYE)
        for n in range(9, rounds + 1)
    ]
    seeker = replace(event.players[0], pairings=(*event.players[0].pairings, *unplayed))
    return replace(event, players=(seeker, *event.players[1:]))


@pytest.mark.parametrize(
    ("points", "round_", "status"), [(4.5, 10, "met"), (4, 10, "missed"), (4.5, 9, "missed")]
)
def test_a_last_round_forfeit_counts_for_one_who_could_afford_to_lose(points, round_, status):
    event = with_forfeit(points, round_, 10)  # against 2600, a GM norm takes 4.5 of 9
    assert (norm(event).status, norm(event).forfeit_as_loss) == (status, status == "met")
    assert NormCheck(event).norms(0, brief=True)["GM"].status == status
    assert NormCheck(event).status_after(0, "GM", range(1, 9), scoring(points, 8)) == status


def test_the_third_grandmaster_may_be_the_one_who_forfeits_the_last_round():
    titles = ["GM"] * 2 + ["IM"] * 6 + ["GM"]
    assert norm(with_forfeit(4.5, 9, 9, titles)).status == "met"
    assert norm(with_forfeit(4, 9, 9, titles)).status == "missed"
    assert not norm(with_forfeit(4.5, 9, 9)).forfeit_as_loss  # its eight games are a norm already


@pytest.mark.parametrize(
    ("event_type", "games", "credited"),
    [("world-team", 7, 7), ("world-team", 6, None), ("world-cup", 8, 9), ("world-cup", 7, None)],
)
def test_team_championships_and_the_world_cup_need_fewer_games(event_type, games, credited):
    event = seeker_event([2600] * games, [0.5] * games, rounds=7)
    event = replace(event, rounds=None) if games == 6 else event
    assert norm(event, "GM", EventType.parse(event_type)).games_credited == credited


@pytest.mark.parametrize(
    ("points", "games", "credited"), [(5, 9, 9), (5.5, 9, 10), (9, 9, 13), (7, 14, 13)]
)
def test_each_spare_point_is_a_game_up_to_thirteen(points, games, credited):
    assert norm(seeker_event([2600] * games, scoring(points, games))).games_credited == credited


@pytest.mark.parametrize(
    ("event_type", "host", "met"),
    [("national", "ENG", True), ("national", None, True), ("national", "FRA", False)],
)
def test_a_national_championship_waives_federations_for_home_players(event_type, host, met):
    event = seeker_event(STRONG, DRAWS, feds=["ENG"] * 9, federation=host)
    assert norm(event).status == "missed"
    assert (norm(event, "GM", EventType.parse(event_type)).status == "met") == met
    assert norm(event, "GM", EventType.ZONAL).status == "met"


def test_an_unknown_type_of_event_lists_the_choices():
    with pytest.raises(InputError, match="national, zonal, world-team or world-cup"):
        EventType.parse("open")


def with_visitors(visitors=20, masters=10, feds=3, absent=(), host="ENG"):
    """The seeker meets only compatriots. `absent` holds the rounds that visitor 0 misses."""
    event = seeker_event(STRONG, DRAWS, feds=["ENG"] * 9, federation=host)
    guests = [
        Player(
            name=f"Visitor {n}",
            rating=2300,
            title="WIM" if n < masters else "FM",
            federation=FOREIGN[n % feds],
            pairings=tuple(
                Pairing(r, None, None, 0, Status.BYE)
                if n == 0 and r in absent
                else Pairing(r, 10 + (n + 1) % visitors, None, 0.5)
                for r in range(1, 10)
            ),
        )
        for n in range(visitors)
    ]
    return replace(event, players=(*event.players, *guests))


@pytest.mark.parametrize(
    ("field", "status"),
    [
        ({}, "met"),
        ({"visitors": 19}, "missed"),
        ({"masters": 9}, "missed"),
        ({"feds": 2}, "missed"),
        ({"absent": [4]}, "missed"),  # that round has 19
        ({"host": "FRA"}, "missed"),
        ({"host": None}, "unknown"),
        ({"host": None, "visitors": 40, "masters": 20, "feds": 5}, "met"),
    ],
)
def test_a_swiss_with_twenty_foreigners_waives_federations(field, status):
    assert norm(with_visitors(**field)).status == status


def round_robin(titles, cycles):
    """All draws among players of 2600, each from another federation."""
    size = len(titles)
    players = [
        Player(
            name=f"Player {n}",
            rating=2600,
            title=title,
            federation=f"AA{chr(65 + n)}",
            pairings=tuple(Pairing(None, o, None, 0.5) for o in range(size) if o != n) * cycles,
        )
        for n, title in enumerate(titles)
    ]
    return Event(name="Invented", players=tuple(players))


def test_a_double_round_robin_needs_six_players_and_half_the_title_holders():
    assert failing(round_robin([None, "GM", "GM", "FM", None, None], 2)) == {}
    one_gm = round_robin([None, "GM", "IM", "FM", None, None], 2)
    assert failing(one_gm) == {"title_holders": "missed"}
    assert failing(round_robin([None, *["GM"] * 4], 3)) == {"players": "missed"}


def test_a_round_robin_leaves_out_only_the_unrated_player_who_scored_nothing(shared):
    name = "round-robin-unrated-zero.pgn"
    expected = json.loads((shared / "cases" / "expected.json").read_text(encoding="utf-8"))
    expected = expected.get("cases", expected)[name]
    (event,) = events_in(shared / "cases" / name, ReadLog())
    names = [player.name for player in event.players]
    found = NormCheck(event).norms(names.index(expected["player"]))["GM"]
    assert [names[g.opponent] for g in found.counted] == expected["opponents_counted_for_norm"]
    assert found.status == "missed"


@pytest.mark.parametrize(
    ("sex", "held", "open_titles"),
    [
        ("m", None, "GM IM"),
        (None, "FM", "GM IM WGM WIM"),
        ("w", "WGM", "GM IM"),
        ("w", "IM", "GM WGM"),
        ("m", "GM", ""),
    ],
)
def test_the_titles_that_a_player_can_still_seek(sex, held, open_titles):
    player = Player(name="A", sex=sex, title=held)
    assert [name for name, title in TITLES.items() if title.open_to(player)] == open_titles.split()
