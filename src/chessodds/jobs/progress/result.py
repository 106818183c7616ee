"""What `track_progress` returns, and how it reads."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from chessodds.core.blocks import Block, Column, Fact, Facts, Heading, Note, Step, Table, Working
from chessodds.core.pools import Pool, Speed
from chessodds.core.result import Result
from chessodds.core.text import count, listed
from chessodds.jobs.progress import wording
from chessodds.jobs.progress.breakdown import Moment, Period, Split
from chessodds.jobs.progress.verdict import Verdict
from chessodds.tiers.ladder import ladder_for
from chessodds.tiers.lists import RatingList
from chessodds.tiers.ranks import Tier

_PERIODS_SHOWN = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class Track:
    """The player's progress on one rating list. `rating` is the latest that the games give."""

    pool: Pool
    speed: Speed
    games: int
    start: dt.date | None
    end: dt.date | None
    rating: int | None
    tier: Tier | None  # the steady one
    summary: str
    verdict: Verdict
    by: str  # whether `periods` are months or events
    periods: tuple[Period, ...]
    by_color: tuple[Split, ...]
    by_opponent: tuple[Split, ...]
    history: tuple[Moment, ...]
    working: tuple[Step, ...]

    @property
    def rating_list(self) -> RatingList:
        return RatingList(self.pool, self.speed)

    def verdict_facts(self) -> Facts:
        return Facts(wording.headlines(self.verdict))

    def rating_facts(self) -> Facts:
        if not self.history:
            return Facts([Fact("Rating", "None", "The games give no rating for the player.")])
        first, last = self.history[0], self.history[-1]
        when = "after the last game" if self.pool.online else "going into the last event"
        since = "as" if first.tier == last.tier else f"from {first.tier}"
        estimate = " (an estimate)" if ladder_for(self.pool, self.speed).estimate else ""
        return Facts(
            [
                Fact("Rating", str(last.rating), f"{when}; from {first.rating} at the start"),
                Fact("Steady tier", last.tier.label, f"{since} at the start{estimate}"),
            ]
        )

    def period_table(self, most: int | None = None) -> Table:
        shown = self.periods[-most:] if most else self.periods
        dated = self.by == "event" and self.start is not None
        lifted = any(period.published_rating for period in shown)
        columns = [
            Column("name", self.by.title()),
            *([Column("start", "Month")] if dated else []),
            Column("points", "Score", "g"),
            Column("expected_points", "Expected", ".1f"),
            Column("average_opponent", "Opponents", "d"),
            Column("performance", "Perf", "d"),
            Column("rating", "Rating", "d"),
            *([Column("published_rating", "Was", "d")] if lifted else []),
            Column("tier", "Tier"),
        ]
        rows = [
            [
                period.name,
                *([str(period.start)[:7]] if dated else []),
                wording.score_text(period.points, period.games),
                period.expected_points,
                period.average_opponent,
                period.performance,
                period.rating,
                *([period.published_rating] if lifted else []),
                period.tier and period.tier.label,
            ]
            for period in shown
        ]
        note = (
            "Expected: the fitted model's score. Opponents: their average rating. "
            "Perf: FIDE's performance rating."
        )
        if lifted:
            note += " Was: the rating as published before March 2024."
        if hidden := len(self.periods) - len(shown):
            note += f" JSON and CSV also hold the {count(hidden, f'earlier {self.by}')}."
        return Table(f"Performance by {self.by}", columns, rows, note)

    def split_table(self) -> Table:
        named = [(f"As {split.name.title()}", split) for split in self.by_color]
        named += [(split.name, split) for split in self.by_opponent]
        columns = [
            Column("name", "Colour or opponent"),
            Column("games", "Games", ",d"),
            Column("record", "W-D-L", "s"),
            Column("score", "Score", ".1%"),
            Column("expected_score", "Expected", ".1%"),
            Column("difference", "Difference", "+.1%"),
            Column("margin", "Luck ±", ".1%"),
        ]
        rows = [
            [
                *(name, split.games, f"{split.wins}-{split.draws}-{split.losses}"),
                *(split.score, split.expected_score, split.difference, split.margin),
            ]
            for name, split in named
        ]
        note = (
            "A difference smaller than its luck means nothing. One row in 20 passes it by chance."
        )
        return Table("Score against expectation", columns, rows, note)


@dataclass(frozen=True, kw_only=True)
class Progress(Result):
    """`speeds` holds a track for each rating list that the games are on, the most played first."""

    player: str
    speeds: tuple[Track, ...]
    skipped: Mapping[str, int]  # games, by reason
    assumptions: tuple[str, ...]

    def blocks(self) -> Sequence[Block]:
        track = self.speeds[0]
        blocks: list[Block] = [
            self.heading(track),
            Facts([*track.verdict_facts().facts, *track.rating_facts().facts]),
            track.period_table(_PERIODS_SHOWN),
        ]
        blocks += [track.split_table()] if track.by_opponent else []
        blocks += [Working(track.working)] if track.working else []
        blocks += [self.overview()] if len(self.speeds) > 1 else []
        return blocks + ([Note(" ".join(self.notes()))] if self.notes() else [])

    def heading(self, track: Track) -> Heading:
        extent = f"{count(track.games, 'rated game')}, {wording.dates(track.start, track.end)}"
        return Heading(f"{self.player}: {track.rating_list.label}", extent)

    def overview(self) -> Table:
        columns = [
            Column("list", "Rating list"),
            Column("games", "Games", ",d"),
            Column("rating", "Rating", "d"),
            Column("tier", "Tier"),
            Column("trend", "Trend"),
            Column("standing", "Standing"),
        ]
        rows = [
            [
                *(track.rating_list.label, track.games, track.rating),
                track.tier and track.tier.label,
                *(track.verdict.trend.value, track.verdict.standing.value),
            ]
            for track in self.speeds
        ]
        return Table("Every speed", columns, rows)

    def notes(self) -> list[str]:
        return [*self.assumptions, *filter(None, [skipped_sentence(self.skipped)])]

    def table(self) -> Table:
        keys = [field.name for field in fields(Period) if field.name != "performance_range"]
        rows = [
            [
                *(track.pool, track.speed, *(getattr(period, key) for key in keys)),
                *(period.performance_range.low, period.performance_range.high),
            ]
            for track in self.speeds
            for period in track.periods
        ]
        keys = ["pool", "speed", *keys, "performance_low", "performance_high"]
        return Table("", [Column(key, key) for key in keys], rows)


def skipped_sentence(skipped: Mapping[str, int]) -> str:
    reasons = listed(f"{count(games, 'game')} {reason}" for reason, games in skipped.items())
    return f"Skipped: {reasons}." if reasons else ""
