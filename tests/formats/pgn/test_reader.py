import codecs
import tracemalloc

import pytest
from support.pgn import MOVES, game, only, read

from chessodds import read_games

THREE = game("Ann", "Ben") + game("Cy", "Di", "0-1") + game("Ed", "Flo", "1/2-1/2")
EXPECTED = [("Ann", "Ben", "1-0", 4), ("Cy", "Di", "0-1", 4), ("Ed", "Flo", "1/2-1/2", 4)]


def summary(content):
    return [(g.white, g.black, g.result, g.plies) for g in read(content)[0]]


@pytest.mark.parametrize(
    "content",
    [
        THREE.replace("\n", "\r\n"),
        THREE.replace("\n", "\r"),
        THREE.replace("\n", "\r\r\n"),
        THREE.replace("\n\n", "\n"),
        THREE.replace("\n", "\n\n"),
        THREE.replace("\n", " "),
        THREE.replace("]\n[", "]["),
        THREE.replace("\n", " \t\n  "),
        THREE.replace("\n\n[", "["),
        THREE.replace("[Event", "\ufeff[Event"),
        THREE.replace(" ", "\xa0"),
        THREE.replace("[White ", "[white ").replace("[Result ", "[RESULT "),
        THREE.replace('"', ""),
        THREE.replace('"Ann"]', '"Ann"] captain').replace('"Cy"]', '"Cy"] 5'),
        THREE.replace('"', "'"),
        THREE.replace(' "', " “").replace('"]', "”]"),
        THREE.replace("[", "[ ").replace("]", " ]"),
        THREE.replace('[Result "1-0"]', '[Result "1-0"]\n[Result "1-0"]\n[Date "2026.03.14"]'),
        THREE.replace("d5", "d5 {never closed", 1).replace(
            "{never closed 2. Nf3 Nf6", "2. Nf3 Nf6 {x", 1
        ),
        THREE.replace("d5", 'd5 {as in\n\n[Event "Other"]\n[White "X"]\n\n1. e4 1-0\n}'),
        THREE.replace("d5", "d5 ; a { in a line comment\n"),
        THREE.replace("\n\n[", "\n\n----------\nSent from my phone\n\n["),
        "Dear Ann,\nhere they are.\n\n% a remark\n" + THREE.rstrip() + "\x1a",
        THREE.encode("utf-16"),
        THREE.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + THREE.encode("utf-16-be"),
        THREE.encode("utf-32"),
    ],
    ids=range(27),
)
def test_untidy_files_read_as_the_clean_one(content):
    assert summary(content) == EXPECTED


def test_games_with_tags_alone_are_told_apart():
    text = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n[Event "E"]\n[White "C"]\n[Black "D"]\n'
    assert [(g.event, g.white, g.result) for g in read(text)[0]] == [
        (None, "A", "1-0"),
        ("E", "C", "*"),
    ]
    joined = THREE.replace(f"\n{MOVES} ", "%").replace("\n\n", "\n").replace("%", "\n%")
    assert summary(joined) == [(*rest, 0) for *rest, _ in EXPECTED]


def test_games_with_moves_alone_are_told_apart():
    assert summary("1. e4 e5 1-0\n\n1. d4 0-1\n1.c4 c5 2.g3 *") == [
        ("?", "?", "1-0", 2),
        ("?", "?", "0-1", 1),
        ("?", "?", "*", 3),
    ]


def test_stray_text_is_named():
    _, log = read(THREE + "See you on Tuesday\n")
    assert (
        'line 25: text outside any game was passed over: "See you on Tuesday"' in log.warnings()[0]
    )


def test_two_encodings_in_one_file():
    games, log = read(game("Šárka").encode() + game("Müller").encode("cp1252"))
    assert [g.white for g in games] == ["Šárka", "Müller"]
    assert "Windows-1252" in log.warnings()[0]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (r'[White "O\"Neil \\ Co"]', 'O"Neil \\ Co'),
        ('[White "Ann "The Rook" Lee"]', 'Ann "The Rook" Lee'),
        ('[White "Lee [ENG]"]', "Lee [ENG]"),
        ('[White "Lee\\"]', "Lee\\"),
        ('[White "Lee]', "Lee"),
        ('[White "Lee"', "Lee"),
        ('[White "Ann\nLee"]', "Ann Lee"),
        ('[White"  Ann   Lee "]', "Ann Lee"),
    ],
)
def test_tag_quoting(line, name):
    found = only(game().replace('[White "Ann"]', line))
    assert (found.white, found.black, found.plies) == (name, "Ben", 4)


@pytest.mark.parametrize(
    ("written", "result", "forfeit"),
    [
        *[(text, "1-0", False) for text in ("1:0", "1 - 0", "1–0")],
        *[(text, "1/2-1/2", False) for text in ("½-½", "1/2", "0.5-0.5", "½:½", "0,5:0,5")],
        *[(text, "1-0", True) for text in ("+/-", "+:-", "+--", "1-0 ff")],
        *[(text, "0-1", True) for text in ("-/+", "-:+", "--+")],
        ("-/-", "0-0", True),
    ],
)
def test_result_spellings(written, result, forfeit):
    tagged, untagged = game(result=written), game(result=written, Result=None)
    for found in (only(tagged), only(untagged)):
        assert (found.result, found.forfeit, found.plies) == (result, forfeit, 4)
        assert found.main_line.error is None


def test_zeros_are_castling_after_moves_and_a_forfeit_alone():
    assert only("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0").plies == 8
    forfeit = only(game(result="0-0", moves=""))
    assert (forfeit.result, forfeit.plies, forfeit.main_line.error) == ("0-0", 0, None)


def test_the_tag_wins_a_conflict_and_both_values_are_named():
    (found,), log = read(game(result="0-1", Result="1-0"))
    assert found.result == "1-0"
    assert "game 1, line 1: the Result tag says 1-0 but the moves end in 0-1" in log.warnings()[0]


def test_losing_on_time_is_no_forfeit():
    assert not only(game(Termination="Time forfeit", moves="")).forfeit
    assert not only(game(Termination="forfeit")).forfeit
    assert only(game(Termination="unplayed", moves="")).forfeit


@pytest.mark.parametrize(
    ("written", "rating"),
    [
        *[(text, None) for text in ("?", "-", "0", "", "0000", "unrated", "N/A", "-1")],
        *[(text, 1850) for text in ("1850", "1850?", " 1850 ", "1850.0", "1,850", "1850P12")],
    ],
)
def test_ratings(written, rating):
    (found,), log = read(game(("Ann", written)))
    assert (found.white_rating, log.warnings()) == (rating, ())


@pytest.mark.parametrize("written", ["18500", "23x00", "18oo"])
def test_nonsense_in_an_elo_tag_is_named(written):
    (found,), log = read(game(("Ann", written)))
    assert found.white_rating is None
    assert f'"{written}" is not a rating' in log.warnings()[0]


def test_a_rating_in_the_name_gives_way_to_the_tag():
    found = only(game(("Ann (1840)", "?"), ("Ben (1615)", 1700)))
    assert (found.white, found.white_rating, found.black, found.black_rating) == (
        "Ann",
        1840,
        "Ben",
        1700,
    )


@pytest.mark.parametrize(
    ("tags", "pool"),
    [
        ({"Site": "https://lichess.org/abcdefgh"}, "lichess"),
        ({"Site": "Chess.com"}, "chesscom"),
        ({"Event": "Rated Blitz game"}, "lichess"),
        ({"Site": "https://lichess.org/broadcast/open/round-1/a/b"}, None),
        ({"Site": "chess.com INT"}, None),
        ({"Site": "Riga LAT"}, None),
    ],
)
def test_a_site_export_is_told_from_a_relayed_tournament(tags, pool):
    assert only(game(**tags)).pool == pool


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("1. e4 {" + "x" * 1_000_001 + "}", "limit of 1 MB"),
        ("1. e4 {" + "é word\n" * 130_000 + "}", "limit of 1 MB"),
        ("1. e4 " + "(1. d4 " * 1001 + ")" * 1001, "limit of 1,000"),
    ],
    ids=["one line", "many lines", "depth"],
)
def test_a_game_over_a_limit_does_not_cost_the_others(moves, reason):
    games, log = read(game("Ann") + game("Big", moves=moves) + game("Cy"))
    assert [g.white for g in games] == ["Ann", "Cy"]
    assert log.summary().startswith("2 games read, 1 skipped: input, game 2, line 9: ")
    assert reason in log.summary()


def test_side_lines_at_the_limit_are_read():
    assert only(game(moves="1. e4 " + "(1. d4 " * 1000 + ")" * 1000 + " e5")).plies == 2


def test_reading_is_lazy_and_its_memory_is_flat(tmp_path):
    path = tmp_path / "many.pgn"
    path.write_text(game(moves="1. e4 {" + "word " * 400 + "}") * 3000, encoding="utf-8")
    next(read_games(path))  # imports and caches are not the reader's memory
    tracemalloc.start()
    total = sum(1 for _ in read_games(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == 3000
    assert peak < path.stat().st_size / 5


def test_the_library_warns_of_what_it_assumed(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(game("Ann (1840)"), encoding="utf-8")
    with pytest.warns(UserWarning, match="taken from the name"):
        list(read_games(path))
