"""All the tag lines of a block at once: which tag each is, and the values that a scan needs."""

import re
from enum import IntEnum

import numpy as np

from chessodds.core import limits
from chessodds.formats.archive.rules import EXPORT_TAGS, SETTING_TAGS, TELLING_TAGS
from chessodds.formats.archive.text import (
    WORD,
    Array,
    Memo,
    Text,
    ends_in,
    letters_of,
    mixed,
)
from chessodds.formats.pgn.tags import read_tag_line

_OPENING = 4 * WORD  # bytes within which the value must start
_NAME = re.compile(rb'\[([A-Za-z]\w*) "')
_LICHESS_SITE = b'[Site "https://lichess.org/'  # and then a game's id, of eight letters
_TELLING_BYTES = min(map(len, TELLING_TAGS)) + 1
_CLOSING = b'"]'
_LONGEST_LINE = 255


class Role(IntEnum):
    """Those before ODD must be there exactly once, and those from TELLING on make the setting."""

    WHITE, BLACK, WHITE_ELO, BLACK_ELO, RESULT = range(5)
    ODD, OTHER, TELLING, SETTING, SITE = range(5, 10)


_ROLES = {
    **dict.fromkeys(TELLING_TAGS, Role.TELLING),
    **dict.fromkeys(SETTING_TAGS, Role.SETTING),
    **dict.fromkeys(EXPORT_TAGS, Role.ODD),
    **dict(zip(("White", "Black", "WhiteElo", "BlackElo", "Result"), Role, strict=False)),
    "Site": Role.SITE,
}
_KNOWN_ROLES = Memo(np.int8, bits=12)


class TagLines:
    """Each game has the next `counts[game]` of the lines."""

    def __init__(self, text: Text, start: Array, end: Array, counts: Array) -> None:
        self._text = text
        self._start = start
        self._end = end
        self._games = len(counts)
        self._game = np.arange(self._games).repeat(counts)
        self._role = self._roles()
        closed = (text.bytes.take(end - 2) == ord('"')) & (text.bytes.take(end - 1) == ord("]"))
        self._role[~closed | (end - start > _LONGEST_LINE)] = Role.ODD
        cells = self._game * len(Role) + self._role
        seen = np.bincount(cells, minlength=self._games * len(Role)).reshape(-1, len(Role))
        self.complete = (seen[:, : Role.ODD] == 1).all(axis=1) & (seen[:, Role.ODD] == 0)
        self.well_formed = not seen[:, Role.ODD].any()
        self._end_by_role = np.zeros(seen.shape, np.intp)
        self._end_by_role.ravel()[cells] = end

    def ending(self, role: Role) -> Array:
        """The word before the closing quote of each game's tag."""
        return self._text.word_before(self._end_by_role[:, role] - len(_CLOSING))

    def rating(self, role: Role) -> Array:
        """0 unless it is three or four digits, and within the limits."""
        letters = letters_of(self.ending(role))
        three = letters[:, -4] == ord('"')
        digits = letters[:, -4:] - np.uint8(ord("0"))
        digits[three, 0] = 0
        rating = digits @ np.array([1000, 100, 10, 1])
        plain = (three | (letters[:, -5] == ord('"'))) & (digits <= 9).all(axis=1)
        within = (rating >= limits.LOWEST_RATING) & (rating <= limits.HIGHEST_RATING)
        return np.asarray(rating * (plain & within), np.int16)

    def setting_keys(self) -> Array:
        """For each game, a hash of all that its setting depends on."""
        lines = (self._role >= Role.TELLING).nonzero()[0]
        role, start, end, game = (
            column.take(lines) for column in (self._role, self._start, self._end, self._game)
        )
        end = np.where(role == Role.TELLING, start + _TELLING_BYTES, end)
        sites = (role == Role.SITE).nonzero()[0]
        sites = sites[self._are_lichess_games(start[sites], end[sites])]
        end[sites] = start[sites] + len(_LICHESS_SITE)
        # A line's place counts too, since the later of two tags of one name is the one that holds.
        counts = np.bincount(game, minlength=self._games)
        bounds = counts.cumsum()
        place = np.arange(len(lines)) - (bounds - counts)[game]
        hashes = mixed(self._text.hashes(start, end) + place.astype(np.uint64))
        sums = np.concatenate((np.zeros(1, np.uint64), hashes.cumsum()))
        return np.asarray(sums[bounds] - sums[bounds - counts])

    def _roles(self) -> Array:
        def role(line: int) -> Role:
            return _role(self._text.content[self._start[line] : self._start[line] + _OPENING])

        return _KNOWN_ROLES.get(self._text.hashes_through(self._start, b'"', _OPENING), role)

    def _are_lichess_games(self, start: Array, end: Array) -> Array:
        """Such an address says no more than that the game is Lichess's."""
        address_end = start + len(_LICHESS_SITE)
        found = end == address_end + WORD + len(_CLOSING)
        found &= ends_in(
            self._text.word_before(np.minimum(address_end, end)), _LICHESS_SITE[-WORD:]
        )
        game_id = letters_of(self._text.word_before(end - len(_CLOSING)))
        return np.asarray(found & (game_id >= ord("0")).all(axis=1))


def _role(opening: bytes) -> Role:
    if not (written := _NAME.match(opening)):
        return Role.ODD
    name = written[1].decode()
    [(as_read, _)], _ = read_tag_line(f'[{name} ""]')
    return _ROLES.get(name, Role.OTHER) if as_read == name else Role.ODD
