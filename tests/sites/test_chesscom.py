import datetime as dt
import json

import pytest

from chessodds.core.errors import InputError

WEEK = dt.timedelta(days=7)


def months_asked(sites):
    asked = [(r.path[-7:], r.status) for r in sites.requests if "/games/2" in r.path]
    sites.sent()
    return asked


def assert_ratings_from_before(games, played):
    """The player's are exact. An opponent's change is estimated, and may round the other way."""
    for game, truth in zip(games, played, strict=True):
        own, opponent = truth.sides(game.white_rating, game.black_rating)
        assert own == truth.rating
        assert opponent == pytest.approx(truth.opponent_rating, abs=1)


def test_ratings_are_those_from_before_each_game(sites, fetch):
    played = sites.chesscom.play("Ada", 6) + sites.chesscom.play("Ada", 3, speed="rapid")
    played += sites.chesscom.play("Ada", rated=False) + sites.chesscom.play("Ada", 3)
    games = fetch("chess.com")
    assert_ratings_from_before(games, played)
    assert games[0].moves[0].clock == 59


def test_the_first_of_the_latest_games_takes_its_rating_from_the_one_before(sites, fetch):
    sites.chesscom.play("Ada", 3)
    played = sites.chesscom.play("Ada", scores=[1], change=90, every=5 * WEEK)
    assert fetch("chesscom", latest=1)[0].black_rating == played[0].rating


def test_a_month_that_is_over_is_never_asked_for_again(sites, fetch):
    sites.chesscom.play("Ada", 10, every=WEEK)
    assert len(fetch("chesscom")) == 10
    assert months_asked(sites) == [("2025/03", 200), ("2025/02", 200), ("2025/01", 200)]
    assert len(fetch("chesscom")) == 10
    assert months_asked(sites) == []


def test_the_running_month_is_asked_for_with_its_etag(sites, fetch):
    sites.chesscom.clock = dt.datetime.now(dt.UTC).replace(hour=1)
    month = sites.chesscom.clock.strftime("%Y/%m")
    sites.chesscom.play("Ada", 2)
    fetch("chesscom")
    sites.sent()
    assert len(fetch("chesscom")) == 2
    assert months_asked(sites) == [(month, 304)]
    sites.chesscom.play("Ada")
    assert len(fetch("chesscom")) == 3


def test_the_latest_games_need_only_the_latest_months(sites, fetch):
    played = sites.chesscom.play("Ada", 10, every=WEEK)
    assert_ratings_from_before(fetch("chesscom", latest=2), played[-2:])
    assert months_asked(sites) == [("2025/03", 200)]
    assert len(fetch("chesscom")) == 10


def test_only_rated_standard_games_when_asked(sites, fetch, log):
    sites.chesscom.play("Ada", 2)
    for details in ({"rated": False}, {"variant": "chess960"}, {"variant": "bughouse"}):
        sites.chesscom.play("Ada", **details)
    assert len(fetch("chesscom", rated_only=True)) == 2
    assert len(fetch("chesscom")) == 4
    assert log.warnings() == ()


@pytest.mark.parametrize("framed", [True, False])
def test_a_cut_off_month_is_fetched_again(sites, fetch, framed):
    sites.chesscom.play("Ada", 4)
    sites.cut("/2025/01", 0.6, framed=framed)
    assert len(fetch("chesscom")) == 4


def test_months_that_came_before_a_failure_are_kept(sites, fetch, log):
    sites.chesscom.play("Ada", 10, every=WEEK)
    sites.fail("/2025/01", 503, times=3)
    assert len(fetch("chesscom")) == 7
    assert "HTTP 503" in log.warnings()[0]
    sites.sent()
    assert len(fetch("chesscom")) == 10
    assert months_asked(sites) == [("2025/01", 200)]


@pytest.mark.parametrize(("status", "body"), [(404, b""), (200, b'{"games":[]}')])
def test_a_missing_or_empty_month_is_tried_again_next_time(sites, fetch, log, status, body):
    sites.chesscom.play("Ada", 10, every=WEEK)
    sites.fail("/2025/02", status, body=body)
    assert len(fetch("chesscom")) == 6
    assert "2025/02" in log.warnings()[0]
    assert len(fetch("chesscom")) == 10


def test_a_month_that_is_gone_is_never_asked_for_again(sites, fetch):
    sites.chesscom.play("Ada", 10, every=WEEK)
    sites.fail("/2025/02", 410)
    fetch("chesscom")
    sites.sent()
    assert len(fetch("chesscom")) == 6
    assert months_asked(sites) == []


def test_a_renamed_account_keeps_its_games(sites, fetch):
    sites.chesscom.play("Ada", 4)
    fetch("chesscom")
    sites.chesscom.rename("Ada", "Countess")
    sites.sent()
    games = fetch("chesscom", "countess")
    assert [(game.white, game.black)[n % 2] for n, game in enumerate(games)] == ["Countess"] * 4
    assert sites.sent() == 0


def test_a_closed_account_is_mentioned(sites, fetch, log):
    sites.chesscom.play("Ada")
    sites.chesscom.closed.add("ada")
    fetch("chesscom")
    assert log.warnings() == ("The chess.com account Ada is closed.",)


def test_an_unknown_user_and_a_speed_that_the_site_lacks(sites, fetch):
    with pytest.raises(InputError, match=r'chess\.com has no user "ada"'):
        fetch("chesscom")
    with pytest.raises(InputError, match="no classical"):
        fetch("chesscom", speed="classical")


def test_a_recorded_month(sites, fetch, shared):
    recorded = (shared / "api-samples" / "chesscom_month.json").read_bytes()
    sites.chesscom.play("Player_B")
    sites.fail("/2025/01", 200, body=recorded)
    games = fetch("chesscom", "player_b", rated_only=True)
    printed = [game for game in json.loads(recorded)["games"] if game["rated"]]
    after = [g["white" if g["white"]["username"] == "Player_B" else "black"] for g in printed]
    own = [g.white_rating if g.white == "Player_B" else g.black_rating for g in games]
    assert own[1:] == [side["rating"] for side in after[:-1]]
    assert games[1].white_rating == 3084  # a rematch: what the game before left the opponent


def test_a_first_date_spares_the_months_before_it(sites, fetch):
    played = sites.chesscom.play("Ada", 10, every=WEEK)
    assert_ratings_from_before(fetch("chesscom", since=dt.date(2025, 3, 5)), played[-2:])
    assert months_asked(sites) == [("2025/03", 200)]
