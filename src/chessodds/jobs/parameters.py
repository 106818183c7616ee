"""The parameters that the commands and the web app both offer, each worded once.

A request can reach whatever is listed here, so those that name a file or a program stay in `cli`.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

BEST_LINES = 3
BEST_NODES = 500_000
REVIEW_NODES = 100_000
REVIEW_LATEST = 10


class Parameter(NamedTuple):
    """A keyword of a job. `value` stands for its value in the help, and a switch has none."""

    name: str
    value: str
    text: str
    default: object = None  # only for the help: the job has its own
    required: bool = False
    repeats: bool = False  # the command takes the flag several times
    # All that a request may say, where the job takes more. A command never asks, nor waits for it.
    choices: Callable[[], Iterable[str]] = tuple

    @property
    def help(self) -> str:
        return self.text if self.default is None else f"{self.text} Default: {self.default}."

    def otherwise(self, default: object) -> "Parameter":
        return self._replace(default=default)


def _game_models() -> Iterable[str]:
    from chessodds.odds.registry import GAME_MODELS

    return GAME_MODELS


def _position_models() -> Iterable[str]:
    from chessodds.odds.registry import POSITION_MODELS

    return POSITION_MODELS


_FROM_FILE = "as the file says"

POOL = Parameter("pool", "POOL", "Whose ratings these are: fide, uscf, lichess or chesscom.")
SPEED = Parameter(
    "speed", "SPEED", "bullet, blitz, rapid, classical, daily, or a time control such as 3+2."
)
GAME_MODEL = Parameter("model", "NAME", "fitted or elo.", "fitted", choices=_game_models)
POSITION_MODEL = GAME_MODEL._replace(
    text="fitted, lichess, gaussian, sigmoid, or stockfish-12 to stockfish-19.",
    choices=_position_models,
)
SEED = Parameter("seed", "N", "The same seed gives the same result.", 0)

_COMPARE = Parameter("compare", "", "Set every model's answer side by side.")
_WHITE = Parameter("white", "RATING", "White's rating.")
_BLACK = Parameter("black", "RATING", "Black's rating.")
_PLAYERS = (
    *(_WHITE, _BLACK, POOL, SPEED),
    Parameter("white_clock", "TIME", "White's time left: seconds, or such as 1:30."),
    Parameter("black_clock", "TIME", "Black's time left."),
    Parameter("increment", "SECONDS", "Seconds added a move."),
)
_ACCURACY = Parameter(
    "accuracy", "PERCENT", "Only for the sigmoid model: how far to trust the evaluation.", 95
)
_PLAYER = Parameter("player", "NAME", "One player, in detail. Part of the name will do.")
_K = Parameter("k", "K", "The K-factor: usually 10, 20 or 40.", "by the rules")
_K_IN_EVENT = _K._replace(text="The K-factor of that player, or else of everyone.")
_WITHOUT = Parameter("without", "ROUNDS", "Rounds to leave out, such as 2,5.", repeats=True)
_DATE = Parameter(
    "date", "DATE", "The first day (US Chess: the last), such as 2026-03-14. It decides the rules."
)
_EVENT_SPEED = SPEED._replace(text="classical, rapid, blitz, or a time control such as 15+10.")
_ROUNDS = Parameter("rounds", "N", "How many rounds an unfinished event has in all.")
_EVENT_TYPE = Parameter(
    "event_type", "TYPE", "For easier norm rules: national, zonal, world-team or world-cup."
)
_SYSTEM = Parameter("system", "fide|uscf", "Whose rating rules apply.")
US_CHESS = (
    Parameter("floor", "RATING", "US Chess: the player's rating floor."),
    Parameter("prior_games", "N", "US Chess: the games behind a provisional rating."),
    Parameter("age", "YEARS", "US Chess: the age of an unrated player."),
    Parameter("history", "wins|losses", "US Chess: if every earlier game ended so."),
)
_ACCOUNTS = (
    Parameter("lichess", "NAME", "In place of a file: this Lichess user's games."),
    Parameter("chesscom", "NAME", "In place of a file: this chess.com user's games."),
)
_NODES = Parameter("nodes", "N", "How far the engine searches. More is stronger and slower.")
_EVAL_SIGN = Parameter(
    "eval_sign",
    "mover|white",
    "Whose side comments such as {+1.40/19} are from.",
    "told from the signs",
)
_RATING_LIST = (
    POOL._replace(required=True),
    SPEED._replace(text=f"{SPEED.text} Lichess and chess.com need it."),
)

ODDS = (
    POOL.otherwise("fide"),
    SPEED.otherwise("classical"),
    Parameter("color", "white|black", "The player's colour; in a match, in the next game."),
    Parameter("games", "N", "Add the odds of a match of this many games in all."),
    Parameter("score", "A-B", "The match's score so far, such as 2.5-1.5."),
    _K._replace(text="The K-factor, for the FIDE rating at stake."),
    GAME_MODEL,
    _COMPARE,
)
EVAL = (
    *_PLAYERS,
    Parameter("fen", "FEN", "The position. It gives the half-moves, material and phase."),
    Parameter("ply", "N", "Half-moves played: 40 after Black's 20th move."),
    Parameter("material", "N", "Both sides' material, counting 1, 3, 3, 5 and 9: 78 at the start."),
    Parameter(
        "engine",
        "NAME",
        "The engine that gave the evaluation, such as stockfish-19. None is run.",
        "Stockfish 15.1 to 18",
    ),
    POSITION_MODEL,
    _COMPARE,
    Parameter("max_draw", "CHANCE", "Only for the gaussian model: the draw chance at 0.00.", 0.334),
    Parameter("draw_width", "N", "Only for the gaussian model: its width in centipawns.", 295),
    _ACCURACY,
    Parameter("phase", "PHASE", "Only for the sigmoid model: opening, middlegame or endgame."),
    Parameter("phase_weight", "W", "Only for the sigmoid model: 0.1 to 1.", "by the phase"),
)
BESTMOVE = (
    Parameter("moves", "MOVES", "Moves to play from the FEN, or from the start."),
    Parameter("lines", "N", "How many moves to list.", BEST_LINES),
    _NODES.otherwise(BEST_NODES),
    *_PLAYERS,
    POSITION_MODEL,
    _ACCURACY,
)
REVIEW = (
    *_ACCOUNTS,
    Parameter(
        "latest", "N", "Only the last N games.", f"all of a file, {REVIEW_LATEST} from a site"
    ),
    _PLAYER._replace(text="Only this player's games, with a summary. Part of the name will do."),
    Parameter("game", "N", "Only the game with this number, in full."),
    Parameter("reanalyze", "", "Run the engine even on games that have evaluations."),
    _NODES.otherwise(REVIEW_NODES),
    POSITION_MODEL,
    POOL.otherwise(_FROM_FILE),
    SPEED.otherwise(_FROM_FILE),
    _WHITE._replace(text="White's rating, where a game has none."),
    _BLACK._replace(text="Black's rating, where a game has none."),
    _EVAL_SIGN,
)
WORKERS = Parameter("workers", "N", "Engines at once.", "one for each core")
GAMES = (_EVAL_SIGN,)
REPORT = (
    _PLAYER,
    _K_IN_EVENT,
    Parameter("rating", "RATING", 'That player\'s rating, or "unrated".', _FROM_FILE),
    _WITHOUT._replace(text="That player's rounds to leave out, such as 2,5."),
    _DATE.otherwise(_FROM_FILE),
    _EVENT_SPEED.otherwise(_FROM_FILE),
    _ROUNDS,
    _EVENT_TYPE,
    _SYSTEM.otherwise(_FROM_FILE),
    *US_CHESS,
)
PERFORMANCE = (
    Parameter("rating", "RATING", 'Your rating, or "unrated" for a first rating.'),
    Parameter("results", "GAMES", 'Each opponent and your result: "1850 1, 1900 =, 1720 0".'),
    Parameter("average", "RATING", "In place of results: your opponents' average rating."),
    Parameter("record", "W-D-L", "In place of results: wins, draws and losses, such as 4-2-1."),
    _K,
    _WITHOUT,
    _DATE.otherwise("today"),
    _EVENT_SPEED.otherwise("classical"),
    _ROUNDS,
    Parameter("preset", "NAME", "A typical event, such as club-swiss, to fill what is not given."),
    Parameter("tables", "", "Show the reference tables and the presets."),
    _SYSTEM.otherwise("fide"),
    *US_CHESS,
)
FORECAST = (
    _PLAYER,
    Parameter(
        "what_if",
        "RESULTS",
        'Fix coming results: "Smith beats Jones; Brown draws with Lee".',
        repeats=True,
    ),
    Parameter("after_round", "N", "Replay the event from after this round; 0 is the start."),
    _ROUNDS,
    Parameter("kind", "swiss|round-robin", "How the event is paired.", _FROM_FILE),
    Parameter("top", "N", "The places that count as the top.", 3),
    Parameter("event", "NAME", "One of several events, by name or number."),
    _EVENT_TYPE,
    _K_IN_EVENT,
    _DATE.otherwise(_FROM_FILE),
    POOL.otherwise(_FROM_FILE),
    _EVENT_SPEED.otherwise(_FROM_FILE),
    GAME_MODEL,
    Parameter("runs", "N", "How many times to play the event out.", "by its size"),
    SEED,
)
# What was said of an event in a report holds for its forecast too, and the other way round.
EVENT_INPUTS = ("player", "k", "date", "speed", "rounds", "event_type")
TIER = (
    *_RATING_LIST,
    Parameter(
        "scale",
        "pool|uscf|fide",
        "Rank among the pool's own players, or convert and rank among tournament players.",
        "pool",
    ),
)
CONVERT = (*_RATING_LIST, Parameter("to", "POOL", "The one pool to convert to.", "all four"))
PROGRESS = (
    *_ACCOUNTS,
    _PLAYER._replace(text="Whom to follow, if the files are not one player's."),
    POOL.otherwise("every pool"),
    SPEED.otherwise("every speed"),
    Parameter("since", "DATE", "Only games from this date on."),
    Parameter("latest", "N", "Only so many of the latest games."),
    Parameter("by", "month|event", "How to group the performances.", "whichever suits"),
)
