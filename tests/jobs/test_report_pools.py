"""PGN whose ratings are US Chess's, or chess.com's from after the game."""

import pytest
from support.pgn import file, game, only

from chessodds import report_event


def test_uscf_tags_give_a_us_chess_section():
    text = game(WhiteUSCF=1500, BlackUSCF=1500, TimeControl="2700+5") + game("Cy", "Di")
    assert (only(game(WhiteUSCF=1500)).white_rating, only(game(WhiteUSCF=1500)).pool) == (
        1500,
        "uscf",
    )
    (event,) = report_event(file(text)).events
    assert (event.system, event.speed, event.player_count) == ("uscf", "classical", 4)
    # N' = 50 / sqrt(0.662 + 0.00000739 x 1069^2) = 16.57, and K = 800 / 17.57.
    assert event.players[0].k == pytest.approx(45.54, abs=0.01)


def test_the_two_kinds_of_rating_never_mix():
    text = game(("Ann", 1800), ("Ben", 1700), WhiteUSCF=1900, BlackUSCF=1810)
    text += game("Cy", "Di", WhiteUSCF=1400, BlackUSCF=1300)

    def ratings(**options):
        (event,) = report_event(file(text), **options).events
        return [player.rating for player in sorted(event.players, key=lambda p: p.name)]

    assert ratings() == [1800, 1700, None, None]
    assert ratings(system="uscf") == [1900, 1810, 1400, 1300]
    assert any("US Chess ratings too" in a for a in report_event(file(text)).events[0].assumptions)


def test_a_member_number_is_no_rating():
    report = report_event(file(game(WhiteUSCF=12345678)))
    assert report.events[0].players[0].rating is None
    assert 'WhiteUSCF "12345678" is not a rating' in report.warnings[0]


def wins_over_equals(after):
    """Each win moves 8 points from the opponent to Ann. Hours have no leading zero."""
    return [
        game(
            ("Ann", 1500 + 8 * n + after),
            (f"Rival{n}", 1500 + 8 * n - after),
            Site="Chess.com",
            Round=n + 1,
            TimeControl="180",
            EndDate="2026.03.14",
            EndTime=f"{7 + n}:30:00 PST",
        )
        for n in range(6)
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_a_chesscom_export_is_judged_on_the_ratings_before_each_game(step):
    report = report_event(file("".join(wins_over_equals(8)[::step])))
    (ann,) = report.events[0].players
    assert (ann.rating, ann.average_opponent, ann.expected_points) == (1500, 1520, 3)
    assert [one.opponent_rating for one in ann.games] == [1500, 1508, 1516, 1524, 1532, 1540]
    assert "from the game before" in report.warnings[0]


def test_a_chesscom_tournament_keeps_its_ratings_with_a_word():
    text = game(("Ann", 1508), ("Ben", 1492), Site="Chess.com")
    text += game(("Cy", 1608), ("Di", 1592), Site="Chess.com")
    report = report_event(file(text))
    assert {player.rating for player in report.events[0].players} == {1508, 1492, 1608, 1592}
    assert "lean a little" in report.warnings[0]
