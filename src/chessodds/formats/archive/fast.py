"""The fast path: tidy games by pattern. It checks its assumptions game by game.

It has no rules of its own. The first game of each setting is put through the PGN reader, and the
games whose tags say the same reuse the answer. Whatever is not tidy goes to the general path.
"""

import re
from functools import lru_cache

from chessodds.core import limits
from chessodds.formats.archive.cuts import games_of, next_cut
from chessodds.formats.archive.general import read_general
from chessodds.formats.archive.layouts import Layout, Layouts
from chessodds.formats.archive.plies import read_tidy_plies
from chessodds.formats.archive.rows import Batch
from chessodds.formats.archive.rules import SCORES, Options, Reason, Setting, engine_of, setting_of
from chessodds.formats.log import ReadLog

_RATINGS = {
    b"%d" % rating: rating for rating in range(limits.LOWEST_RATING, limits.HIGHEST_RATING + 1)
}
_SCORES = {result.encode(): score for result, score in SCORES.items()}
_ENDINGS = {result: (b" " + result, b"\n" + result) for result in _SCORES}
_CLOSED_ENDINGS = {result: b"} " + result for result in _SCORES}
_GAP = re.compile(rb"\n++(?=\[|\Z)")
# A line within the moves that the reader might take for a tag, an escape or a new game.
_ODD_LINE = re.compile(rb"\n(?:1\.|\[[^%]|[^0-9A-Za-z{}()$\[])")
_NEWLINE, _QUOTE, _BRACKET, _SLASH, _V = b'\n"(/v'
_MOST_SETTINGS = 20_000  # for one layout

_layouts_for = lru_cache(maxsize=1)(Layouts)


def read_block(text: bytes, batch: Batch, options: Options) -> None:
    """Adds to the batch exactly what `read_general` would."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    layouts = _layouts_for(options)
    position = 0
    while position < len(text):
        start = position
        if layout := layouts.at(text, start):
            position = _read_run(text, start, layout, layouts, batch)
        if position == start:
            position = next_cut(text, start) or len(text)
            read_general(text[start:position], batch, options)


def _read_run(text: bytes, position: int, layout: Layout, layouts: Layouts, batch: Batch) -> int:
    """Reads on while the games are tidy and of this layout, and returns where it stopped.

    This loop runs 90 million times for a Lichess month, so a tidy game calls no function of ours.
    """
    match, find, settings = layout.pattern.match, text.find, layout.settings
    game_groups, setting_groups = layout.game_groups, layout.setting_groups
    tally, add_game = batch.tally, batch.kept.games.append
    with_positions = not layouts.options.results_only
    while tags := match(text, position):
        white, black, result, played = tags.group(*game_groups)
        start = tags.end()
        end = find(_NEWLINE, start)
        following = end + 2
        if end < 0 or text[end : end + 3] != b"\n\n[":
            end, following = _unusual_end(text, start)
        moves = text[start:end]
        if (
            not (moves.endswith(_CLOSED_ENDINGS[result]) or _ends_well(moves, result))
            or _QUOTE in moves  # perhaps a tag
            or _BRACKET in moves  # a side line
            or end - position > limits.GAME_BYTES // 4
            or white not in _RATINGS
            or black not in _RATINGS
        ):
            break
        key = tags.group(*setting_groups)
        setting = settings.get(key) or _learn(key, text[position:end], layout, layouts)
        if setting.rated_after or (played is None and not setting.abandoned):
            break
        if setting.skip or played is None:
            tally.games += 1
            tally.skip(setting.skip or Reason.NOT_PLAYED)
        else:
            plies = None
            if with_positions and (_V in moves or _SLASH in moves[: -len(result)]):
                plies = read_tidy_plies(moves[: -len(result)].decode("latin-1").replace("\n", " "))
                if plies is None:
                    break
            tally.games += 1
            add_game((tally.games, setting, _RATINGS[white], _RATINGS[black], _SCORES[result]))
            if plies:
                engine = engine_of(setting, layouts.options, lichess_dialect=True)
                batch.kept.add_line(plies, engine)
        position = following
    return position


def _unusual_end(text: bytes, start: int) -> tuple[int, int]:
    """Where wrapped or final move text ends and the next game starts. Empty if it is not tidy."""
    end = text.find(b"\n\n", start)
    gap = _GAP.match(text, end) if end >= 0 else None
    if gap is None or _ODD_LINE.search(text, start, end):
        return start, start
    return end, gap.end()


def _ends_well(moves: bytes, result: bytes) -> bool:
    """In the result that the tag gives, and not inside a comment."""
    closes = moves == result or moves.endswith(_ENDINGS[result])
    return closes and moves.rfind(b"{") <= moves.rfind(b"}")


def _learn(key: object, game: bytes, layout: Layout, layouts: Layouts) -> Setting:
    if len(layout.settings) >= _MOST_SETTINGS:
        layouts.forget_settings()
    tags = game[: game.index(b"\n\n") + 1]
    setting = layout.settings[key] = setting_of(next(games_of(tags, ReadLog())), layouts.options)
    return setting
