"""The fast path: all the tidy games of a block at once. The rest go to the general path.

It has no rules of its own. The first game of each setting is put through the PGN reader, and the
games whose tags say the same reuse the answer.
"""

import re
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from chessodds.formats.archive.cuts import games_of, next_cut
from chessodds.formats.archive.general import read_general
from chessodds.formats.archive.plies import MARKS, Plies, read_tidy_plies
from chessodds.formats.archive.rows import Batch
from chessodds.formats.archive.rules import Options, Reason, Setting, engine_of, setting_of
from chessodds.formats.archive.survey import Survey, survey
from chessodds.formats.archive.text import Array, Memo, Text
from chessodds.formats.log import ReadLog

_FIRST_PLY = rb"1\. (?:[a-h][34]|N[acfh]3)[?!]*+ "
_TWO_PLIES = re.compile(_FIRST_PLY + rb"(?:\{[^}]*+\} )*(?:1\.\.\. )?(?:[a-h][56]|N[acfh]6)[ ?!]")
_UNDER_TWO_PLIES = re.compile(b"(?:" + _FIRST_PLY + rb"(?:\{ \[%clk [0-9:.]++\] \} )?| )?")
_SHORT = 80  # the reader looks for words such as "forfeit" in move text of this length


@lru_cache(maxsize=1)
def _memos(options: Options) -> tuple[Memo, Memo]:
    """Settings, and whether each needs a closer look at its games."""
    return Memo(object, bits=16), Memo(bool, bits=16)


def read_block(content: bytes, batch: Batch, options: Options) -> None:
    """Adds to the batch exactly what `read_general` would."""
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not content.endswith(b"\n"):
        content += b"\n"
    text = Text(content)
    if (found := survey(text)) is None:
        read_general(content, batch, options)
        return
    games = _Games(text, found, options)
    starts = [*found.start.tolist(), len(content)]
    untidy = [*np.flatnonzero(~found.tidy).tolist(), len(found.tidy)]
    position = 0
    while position < len(content):
        game = bisect_left(starts, position)
        stop = untidy[bisect_left(untidy, game)]
        if starts[game] == position and stop > game:
            games.add(game, stop, batch)
            position = starts[stop]
        else:  # only the reader's own rules can say where such a game ends
            cut = next_cut(content, position) or len(content)
            read_general(content[position:cut], batch, options)
            position = cut


def _special(setting: Setting | None) -> bool:
    return setting is None or bool(setting.skip or setting.needs_moves or setting.rated_after)


class _Games:
    """What becomes of each tidy game. One that this cannot settle is marked as untidy."""

    def __init__(self, text: Text, found: Survey, options: Options) -> None:
        self._text = text
        self._found = found
        self._options = options
        self._kept = found.tidy.copy()
        self._reasons: dict[int, Reason] = {}
        self._plies: dict[int, Plies] = {}
        self._settings = self._settle()
        if not options.results_only:
            self._read_plies()
        self._evaluated = np.zeros(len(found.tidy), bool)
        self._evaluated[list(self._plies)] = True

    def add(self, start: int, stop: int, batch: Batch) -> None:
        """A run of tidy games."""
        found, rows, games = self._found, batch.kept, np.arange(start, stop)
        offset = batch.tally.games + 1 - start
        batch.tally.games += stop - start
        for game in games[~self._kept[start:stop]].tolist():
            batch.tally.skip(self._reasons[game], offset + game)
        kept = games[self._kept[start:stop]]
        rows.numbers.frombytes((kept + offset).astype(np.int64).tobytes())
        rows.settings += self._settings[kept].tolist()
        rows.white.frombytes(found.white[kept].tobytes())
        rows.black.frombytes(found.black[kept].tobytes())
        rows.results.frombytes(found.score[kept].tobytes())
        for game in games[self._evaluated[start:stop]].tolist():
            engine = engine_of(self._settings[game], self._options, lichess_dialect=True)
            rows.add_line(offset + game, self._plies[game], engine)

    def _settle(self) -> Array:
        """Each game's setting. The few games that may have to be skipped are looked at singly."""
        found = self._found
        known, known_special = _memos(self._options)
        games = np.flatnonzero(found.tidy)
        settings = np.empty(len(found.tidy), object)
        settings[games] = known.get(found.key[games], lambda place: self._learn(games[place]))
        unsure = found.tidy & (found.moves_end - found.moves_start < _SHORT)
        unsure[games] |= known_special.get(
            found.key[games], lambda at: _special(settings[games[at]])
        )
        for game, start, end in self._moves(unsure):
            self._settle_one(game, settings[game], self._text.content[start:end])
        return settings

    def _settle_one(self, game: int, setting: Setting | None, moves: bytes) -> None:
        if setting is None or setting.rated_after:
            self._hand_over(game)
        elif setting.skip or (setting.needs_moves and _UNDER_TWO_PLIES.fullmatch(moves)):
            self._reasons[game] = setting.skip or Reason.NOT_PLAYED
            self._kept[game] = False
        elif not (_TWO_PLIES.match(moves) or _UNDER_TWO_PLIES.fullmatch(moves)):
            self._hand_over(game)

    def _learn(self, game: int) -> Setting | None:
        """None if the reader has a remark on these tags, which it must then count for each game."""
        tags = self._text.content[self._found.start[game] : self._found.moves_start[game]]
        log = ReadLog()
        setting = setting_of(next(games_of(tags, log)), self._options)
        return None if log.remarks() else setting

    def _read_plies(self) -> None:
        found, text = self._found, self._text
        marked = [text.holds(mark.encode(), found.moves_start, found.moves_end) for mark in MARKS]
        for game, start, end in self._moves(self._kept & np.any(marked, axis=0)):
            if plies := read_tidy_plies(text.content[start:end]):
                self._plies[game] = plies
            else:
                self._hand_over(game)

    def _moves(self, chosen: Array) -> list[list[int]]:
        """The chosen games, each with the start and end of its moves."""
        games, found = np.flatnonzero(chosen), self._found
        return list(
            np.column_stack((games, found.moves_start[games], found.moves_end[games])).tolist()
        )

    def _hand_over(self, game: int) -> None:
        self._found.tidy[game] = self._kept[game] = False
