import pytest
from support.pgn import card, file, game

from chessodds import InputError
from chessodds.core.event import Player
from chessodds.formats.log import ReadLog
from chessodds.formats.people import find_player
from chessodds.formats.reading import events_in

LONG = "1. d4 d5 {" + "a long note " * 10 + "}"


def events(*games, log=None):
    return events_in(file("".join(games)), log or ReadLog())


def points(*games):
    (event,) = events(*games)
    return sorted((player.name, player.points) for player in event.players)


@pytest.mark.parametrize(
    "spelling", ["MÜLLER Anna", "Anna Muller", "Müller,A.", "Müller, Anna, Dr."]
)
def test_spellings_of_one_name_join(spelling):
    found = points(game("Müller, Anna", "Ben", Round=1), game(spelling, "Cy", Round=2))
    assert sorted(score for _, score in found) == [0, 0, 2]


@pytest.mark.parametrize(
    "games",
    [
        [game("Lee, Ann", "Ben", WhiteFideId=1), game("Lee, Ann", "Cy", WhiteFideId=2)],
        [game(("Lee, Ann", 1800), "Ben"), game(("Lee, A", 2200), "Cy")],
        [game("Lee, Ann", "Lee, Amy"), game("Lee, A", "Cy")],
        [
            game("Li Wei", "Ben", Round=1),
            game("Wei Li", "Cy", Round=1),
            game("Cy", "Ben", "*", Round=2),
        ],
        [game("Player 1", "Ben"), game("Player 12", "Cy")],
        [game("?", "Ben"), game("?", "Cy")],
    ],
    ids=range(6),
)
def test_different_people_stay_apart(games):
    assert sorted(score for _, score in points(*games)) == [0, 0, 1, 1]


def test_byes_and_forfeits():
    (event,) = events(
        game("Ann", "BYE", moves="", Round=1),
        game("Bye", "Ann", "0-1", Round=2),
        game("Ann", "Cy", moves="1. e4", Round=3),
        game("Ann", "bye", "1/2-1/2", moves="", Round=4),
        game("Ann", "Di", "0-0", moves="", Round=5),
    )
    assert [player.name for player in event.players] == ["Ann", "Bye", "Cy", "Di"]
    assert [(p.status, p.score) for p in event.players[0].pairings] == [
        *[("pairing bye", 1), ("played", 1), ("forfeit", 1), ("bye", 0.5), ("forfeit", 0)]
    ]


def test_where_no_game_has_moves_they_were_all_played():
    (event,) = events(game(moves=""), game("Cy", "Di", moves=""))
    assert {pairing.status for player in event.players for pairing in player.pairings} == {"played"}


@pytest.mark.parametrize(
    ("second", "names"),
    [
        ({"Event": "OPEN"}, ["Open"]),
        ({"Event": None}, ["Open"]),
        ({"Event": "Blitz"}, ["Open", "Blitz"]),
        ({"Section": "B"}, ["Open", "Open, B"]),
        ({"Date": "2027.03.14"}, ["Open", "Open"]),
        ({"TimeControl": "180+2"}, ["Open", "Open (blitz)"]),
    ],
)
def test_what_parts_one_event_from_another(second, names):
    found = events(game(Round=1, TimeControl="5400+30"), game("Ben", "Ann", Round=2, **second))
    assert [event.name for event in found] == names


def test_a_game_given_twice_counts_once():
    log = ReadLog()
    (event,) = events(game(moves=LONG), game(moves=LONG), log=log)
    assert event.players[0].points == 1
    assert (
        "1 game read, 1 skipped: input, game 2, line 9: it repeats input, game 1" in log.summary()
    )


def test_rounds_follow_the_order_of_play_where_the_tags_make_no_sense():
    (event,) = events(game(Round="1.1"), game("Ben", "Ann", Round="1.2"), game(Round="1.3"))
    assert [pairing.round for pairing in event.players[0].pairings] == [1, 2, 3]


def test_the_player_limit_spares_a_players_own_export():
    (own,) = events(card(1800, [(1800, 1)] * 5001, Site="Chess.com"))
    assert len(own.players) == 5002
    with pytest.raises(InputError, match="more than 5,000 players"):
        events(*(game(f"W{board}", f"B{board}") for board in range(2501)))


FIELD = [
    Player(name="Lee, Ann", fide_id="11"),
    Player(name="Lee, Anna"),
    Player(name="Ashlee, Bo"),
    Player(name="Šimek, Jiří"),
]


@pytest.mark.parametrize(
    ("query", "index"), [("ann lee", 0), ("11", 0), ("anna", 1), ("shle", 2), ("SIMEK", 3)]
)
def test_part_of_a_name_is_enough(query, index):
    assert find_player(query, FIELD) == index


def test_several_matches_are_listed_and_a_slip_gets_a_suggestion():
    with pytest.raises(InputError, match='2 players match "lee": "Lee, Ann" and "Lee, Anna"'):
        find_player("lee", FIELD)
    with pytest.raises(InputError, match='Did you mean "Šimek, Jiří"'):
        find_player("simak", FIELD)
