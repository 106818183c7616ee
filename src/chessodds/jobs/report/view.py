"""A report as people read it."""

import datetime as dt
from collections.abc import Sequence

from chessodds.core.blocks import Block, Column, Fact, Facts, Heading, Note, Table, Working
from chessodds.core.event import Kind, Status
from chessodds.core.pools import Pool, Speed
from chessodds.core.text import count
from chessodds.jobs.report.figures import EventReport, PlayerReport, Range, SeriesEntry
from chessodds.jobs.report.norms_view import best_class_norm, player_norms
from chessodds.jobs.report.uscf_conditions import LIST_NAMES
from chessodds.jobs.report.uscf_section import shown
from chessodds.ratings.performance import METHODS

_LATEST_GAMES = 50  # shown of a long export; JSON and CSV hold them all
_ROUNDS = (
    Column("round", "Rd", "d"),
    Column("opponent", "Opponent"),
    Column("opponent_rating", "Rating", "d"),
    Column("color", "Colour"),
    Column("score", "Score", "g"),
    Column("expected_score", "Expected", ".2f"),
    Column("rating_change", "Change", "+.2f"),
    Column("note", "Note"),
)
_SERIES = (
    Column("date", "Date"),
    Column("event", "Event"),
    Column("rating", "Rating", "d"),
    Column("rated_score", "Score", ".1f"),
    Column("rated_games", "of", "d"),
    Column("performance", "Perf", "d"),
    Column("rating_change", "Change", "+.1f"),
)
_SHORT_CLASS = {"Life Senior Master": "LSM", "Life Master": "LM", "Candidate Master": "CM"}
FIGURE_KEYS = (
    *("rating", "points", "rated_games", "rated_score", "score_percent", "average_opponent"),
    *("expected_points", "performance", "label", "k", "k_assumed", "rating_change", "new_rating"),
)
_EXPORTED = ("rank", "name", "title", "federation", "fide_id", *FIGURE_KEYS)


def event_heading(event: EventReport) -> Heading:
    details = [
        _days(event.start, event.end),
        list_name(event.pool, event.speed),
        None if event.kind is Kind.COLLECTION else count(event.player_count, "player"),
        None if event.kind in (None, Kind.COLLECTION) else event.kind.capitalize(),
    ]
    return Heading(event.name, " · ".join(filter(None, details)))


def list_name(pool: Pool, speed: Speed | None) -> str:
    """`FIDE rapid`, or `US Chess Quick`."""
    own_word = LIST_NAMES.get(speed) if speed and pool is Pool.USCF else None
    return " ".join(filter(None, (pool.label, own_word or speed)))


def unfinished(event: EventReport) -> bool:
    """Whether games are still to come, so that a forecast has something to say."""
    if event.kind is Kind.COLLECTION:
        return False
    # Games are listed only for a chosen player, but everyone's norms count those left.
    if any(norm.games_left for player in event.players for norm in player.norms.values()):
        return True
    games = [game for player in event.players for game in player.games]
    # Byes are entered in advance, so only a game shows how far the event has come.
    reached = max((game.round or 0 for game in games if game.status is Status.PLAYED), default=0)
    to_pair = 0 < reached < (event.rounds or 0)
    return to_pair or any(game.status is Status.PENDING for game in games)


def _days(start: dt.date | None, end: dt.date | None) -> str | None:
    if start is None:
        return None
    return f"{start}" if end in (None, start) else f"{start} to {end}"


def standings(event: EventReport) -> Table:
    if event.system == "uscf":
        return _uscf_standings(event)
    columns = [
        Column("rank", "#", "d"),
        Column("name", "Player"),
        Column("rating", "Rating", "d"),
        Column("points", "Pts", ".1f"),
        Column("rated_games", "Rated", "d"),
        Column("performance", "Perf", "d"),
        Column("k", "K", "d"),
        Column("rating_change", "Change", "+.1f"),
        Column("new_rating", "New", "d"),
    ]
    notes = ["Rated: games played against rated opponents."]
    if any(player.rated_games for player in event.players):
        notes.append("Perf: FIDE's performance rating.")
    if any(player.k_assumed for player in event.players):
        notes.append(
            "K: the K-factor, starred where it is assumed. It is 40 for juniors and new players, "
            "and 10 after reaching 2400."
        )
    if any(player.new_rating and not player.rating for player in event.players):
        notes.append("A new rating without an old one is a first rating from these games alone.")
    rows = [
        [
            f"{player.k}*"
            if column.key == "k" and player.k_assumed
            else getattr(player, column.key)
            for column in columns
        ]
        for player in event.players
    ]
    return _without_empty(Table("", columns, rows, " ".join(notes)))


def _uscf_standings(event: EventReport) -> Table:
    columns = [
        Column("rank", "#", "d"),
        Column("name", "Player"),
        Column("rating", "Rating", "d"),
        Column("points", "Pts", ".1f"),
        Column("performance", "Perf", "d"),
        Column("rating_change", "Change", "+.1f"),
        Column("new_rating", "New", "d"),
        Column("printed_rating", "Printed", "d"),
        Column("class_norm", "Norm"),
    ]
    rows = []
    for player in event.players:
        games = player.uscf and player.uscf.prior_games
        printed = player.uscf and player.uscf.printed_rating
        norm = best_class_norm(player) or ""
        rows.append(
            [
                *(player.rank, player.name),
                f"{player.rating}P{games}" if player.rating and games else player.rating,
                *(player.points, player.performance, player.rating_change, player.new_rating),
                shown(printed) if printed else None,
                _SHORT_CLASS.get(norm, norm[:3]),
            ]
        )
    notes = {
        "Perf: FIDE's performance rating.": True,
        "P marks a provisional rating, with its games.": any("P" in str(row[2]) for row in rows),
        "Printed: the new rating that the file gives.": any(row[7] for row in rows),
        "Norm: the highest class norm.": any(row[8] for row in rows),
    }
    note = " ".join(text for text, applies in notes.items() if applies)
    return _without_empty(Table("", columns, rows, note))


def match_margin(event: EventReport) -> list[Block]:
    leader = event.players[0]
    if event.kind is not Kind.MATCH or leader.elo_difference is None:
        return []
    span = _range(leader.elo_difference_range, "+.0f")
    if leader.elo_difference_range and leader.elo_difference_range.high is None:
        return [
            Note(f"A perfect score gives {leader.name} no finite Elo lead (95% range: {span}).")
        ]
    return [
        Note(
            f"By the score alone, {leader.name} is {leader.elo_difference:.0f} Elo points stronger "
            f"(95% range: {span})."
        )
    ]


def headline(player: PlayerReport) -> Facts:
    games = player.rated_games
    if not games:
        return Facts([Fact("Points", f"{player.points:g}", "none from a played, rated game")])
    facts = []
    if player.points != player.rated_score:
        facts.append(Fact("Points", f"{player.points:g}", "with the rounds that are not rated"))
    facts += [
        Fact("Score", f"{player.rated_score:g} of {games}", f"{player.score_percent:.1f}%"),
        Fact("Average opponent", f"{player.average_opponent:.1f}".removesuffix(".0")),
        Fact(
            "Performance", f"{player.performance}", f"95% range: {_range(player.performance_range)}"
        ),
    ]
    if player.label:
        surplus = (
            f"{player.score_minus_expected:+.2f} against expectation in {count(games, 'game')}"
        )
        facts += [
            Fact(
                "Expected score", f"{player.expected_points:.2f}", f"{player.expected_percent:.1f}%"
            ),
            Fact("Verdict", player.label, surplus),
        ]
    return Facts([*facts, *_rating_facts(player)])


def _rating_facts(player: PlayerReport) -> list[Fact]:
    uscf = player.uscf
    basis = [f"K = {round(player.k, 1):g}" if player.k else "special formula"]
    basis += ["assumed"] if player.k_assumed else []
    basis += [f"with a bonus of {uscf.bonus:.1f}"] if uscf and uscf.bonus else []
    detail = [f"from {player.rating}"] if player.rating else []
    detail += ["an estimate"] if uscf and uscf.estimate else []
    if uscf and uscf.printed_rating:
        detail.append(f"printed as {shown(uscf.printed_rating)}")
    if player.rating_change is not None:
        return [
            Fact("Rating change", f"{player.rating_change:+.1f}", ", ".join(basis)),
            Fact("New rating", f"{player.new_rating or 'unrated'}", ", ".join(detail)),
        ]
    if player.new_rating:
        return [Fact("First rating", f"{player.new_rating}", ", ".join(detail))]
    return []


def _range(span: Range | None, spec: str = ".0f") -> str:
    if span is None:
        return "none"
    if span.low is not None and span.high is not None:
        return f"{span.low:{spec}} to {span.high:{spec}}"
    return f"{span.high:{spec}} or less" if span.low is None else f"{span.low:{spec}} or more"


def rounds(player: PlayerReport) -> Table:
    latest = player.games[-_LATEST_GAMES:]
    note = (
        f"The latest {len(latest)} of {len(player.games):,}."
        if len(latest) < len(player.games)
        else ""
    )
    table = Table.of("Game by game", _ROUNDS, latest, note)
    rows = [[*row[:-1], row[-1] or ""] for row in table.rows]
    return _without_empty(Table(table.title, _ROUNDS, rows, note))


def methods(player: PlayerReport) -> Table:
    columns = (
        Column("method", "Method"),
        Column("performance", "Rating", ".0f"),
        Column("how", "How"),
    )
    side = "≥" if player.rated_score else "≤"
    rows = [
        (
            method.label,
            f"{side} {player.performances[name]:.0f}"
            if name in player.performance_bounds
            else player.performances[name],
            method.definition,
        )
        for name, method in METHODS.items()
    ]
    note = (
        "TPR and PTP are FIDE's tournament performance rating and perfect tournament performance, "
        "and the tables are in its handbook. DWZ is the German rating. p is the share scored."
    )
    if player.performance_bounds:
        note += (
            f" {side} marks a bound: a {'perfect' if player.rated_score else 'zero'} score has no "
            "finite figure, so one draw against the average is added."
        )
    return Table("Performance by each method", columns, rows, note)


def player_blocks(
    player: PlayerReport, norm_caveats: Sequence[str] = (), *, with_rounds: bool = True
) -> list[Block]:
    blocks: list[Block] = [headline(player), *map(Note, player.notes)]
    if with_rounds and player.games:
        blocks.append(rounds(player))
    blocks += player_norms(player, norm_caveats)
    if player.working:
        blocks += [Working(player.working), methods(player)]
    return blocks


def player_heading(player: PlayerReport, event: EventReport) -> Heading:
    details = [
        player.title,
        player.federation,
        f"rated {player.rating}" if player.rating else None,
        f"place {player.rank} of {event.player_count}" if player.rank else None,
    ]
    return Heading(player.name, " · ".join(filter(None, details)))


def series(name: str, entries: Sequence[SeriesEntry]) -> Table:
    return _without_empty(Table.of(f"{name}, event by event", _SERIES, entries))


def standings_export(events: Sequence[EventReport]) -> Table:
    rows = [
        [event.name, *(getattr(player, key) for key in _EXPORTED), _norms_made(player)]
        for event in events
        for player in event.players
    ]
    return Table("", [Column(key, key) for key in ("event", *_EXPORTED, "norms")], rows)


def _norms_made(player: PlayerReport) -> str:
    made = (title for title, n in player.norms.items() if n.eligible and n.status == "met")
    return "; ".join(made)


def _without_empty(table: Table) -> Table:
    keep = [
        at
        for at in range(len(table.columns))
        if any(row[at] not in (None, "") for row in table.rows)
    ]
    rows = [[row[at] for at in keep] for row in table.rows]
    return Table(table.title, [table.columns[at] for at in keep], rows, table.note)
