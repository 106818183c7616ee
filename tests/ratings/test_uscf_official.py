"""US Chess's published ratings and norms. The misses stand on floors or hidden decimals."""

import datetime as dt
import json
import math
from collections import Counter

import pytest

from chessodds.ratings.uscf import Entrant, rate_section
from chessodds.ratings.uscf_rules import Rules
from chessodds.ratings.uscf_titles import class_norms


def sections(shared, name):
    return json.loads((shared / "official" / name).read_text(encoding="utf-8"))["cases"]


def games_of(section):
    index = {player["no"]: i for i, player in enumerate(section["players"])}
    return [[(index[no], score) for no, score in p["games"]] for p in section["players"]]


def rated(section):
    """Each player's published line, and the rating worked out here."""
    rules = Rules.on(dt.date.fromisoformat(section["end"]), dual=section["dual_k"])
    assert rules.bonus_threshold == section["bonus"]
    entrants = [
        Entrant(rating=player["pre"], prior_games=player["prior_games"], games=games)
        for player, games in zip(section["players"], games_of(section), strict=True)
    ]
    results = rate_section(entrants, rules)
    return [
        (player, result.rating if result else player["pre"])
        for player, result in zip(section["players"], results, strict=True)
    ]


def test_recent_sections_agree_to_two_decimals_except_on_floors(shared):
    cases = [case for case in sections(shared, "uschess_2025_2026.json") if not case["has_unrated"]]
    lines = [line for case in cases for line in rated(case)]
    misses = [(p["post"], round(ours, 2)) for p, ours in lines if abs(ours - p["post"]) > 0.02]
    assert len(lines) == 76
    assert misses == [(1500, 1482.84), (1400, 1394.74)]


def test_sections_with_unrated_players_come_close_from_the_adult_start(shared):
    cases = [case for case in sections(shared, "uschess_2025_2026.json") if case["has_unrated"]]
    gaps = [[abs(ours - p["post"]) for p, ours in rated(case) if p["games"]] for case in cases]
    counts = [(len(g), sum(x <= 0.02 for x in g), sum(x <= 1 for x in g)) for g in gaps]
    assert sorted(counts) == [(18, 5, 12), (116, 86, 98)]


@pytest.mark.parametrize(
    ("rounding", "published"),
    [
        ("away_from_pre", {"exact": 271, "off by 1": 3, "floor": 8}),
        ("nearest", {"exact": 597, "off by 1": 129, "floor": 17, "other": 9}),
    ],
)
def test_sections_of_2014(shared, rounding, published):
    def verdict(post, ours):
        if abs(post - ours) <= 1:
            return "exact" if post == ours else "off by 1"
        return "floor" if post % 100 == 0 and post > ours else "other"

    assert published == Counter(
        verdict(player["post"], math.floor(ours + 0.5))
        for case in sections(shared, "uschess_msa_2006_2014.json")
        if case["rounding"] == rounding
        for player, ours in rated(case)
    )


def test_class_norms_are_those_printed(shared):
    checked = 0
    for case in sections(shared, "uschess_msa_2006_2014.json"):
        after = [player["post"] for player in case["players"]]
        for player, games in zip(case["players"], games_of(case), strict=True):
            if case["norms_printed"] and (norms := class_norms(games, after)):
                assert next((norm.level for norm in norms if norm.met), None) == player["norm"]
                checked += 1
    assert checked == 422
