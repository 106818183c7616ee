"""Small PGN files for tests."""

import io

from chessodds.formats.log import ReadLog
from chessodds.formats.reading import games_in

MOVES = "1. d4 d5 2. Nf3 Nf6"


def game(white="Ann", black="Ben", result="1-0", moves=MOVES, **tags):
    """A player is a name, or a name and a rating. A tag set to None is left out."""
    header = {"Event": "Open", "Date": "2026.03.14"}
    for side, player in (("White", white), ("Black", black)):
        name, rating = (player, None) if isinstance(player, str) else player
        header |= {side: name, f"{side}Elo": rating}
    header |= {"Result": result, **tags}
    lines = [f'[{name} "{value}"]\n' for name, value in header.items() if value is not None]
    return f"{''.join(lines)}\n{moves} {result}\n\n"


def card(rating, results, name="Ann", **tags):
    """One player's event, from pairs of the opponent's rating and the score."""
    spelt = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
    event = tags.get("Event", "")
    return "".join(
        game((name, rating), (f"Rival{event}{round_}", rival), spelt[score], Round=round_, **tags)
        for round_, (rival, score) in enumerate(results, 1)
    )


def file(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def read(content, **options):
    """The games of a file with this content, and the log of reading it."""
    log = ReadLog()
    return list(games_in(file(content), log, **options)), log


def only(content, **options):
    (one,), _ = read(content, **options)
    return one
