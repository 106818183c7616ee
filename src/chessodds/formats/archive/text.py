"""A block of bytes that can be asked the same question at thousands of places at once.

Eight bytes are handled as one number, a word, whose lowest byte is the first.
"""

import threading
from collections.abc import Callable
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]

WORD = 8
_CHUNK = 4 * WORD
_EACH_BYTE = 0x0101010101010101
# For each length up to a chunk's, the words that keep just that many bytes.
_MASKS = (np.tri(_CHUNK + 1, _CHUNK, -1, np.uint8) * np.uint8(255)).view("<u8")
_ODD = 0x9E3779B97F4A7C15
_MOST_REMEMBERED = 50_000


class Text:
    def __init__(self, content: bytes) -> None:
        self.content = content
        # Whole words, and enough of them that a look beyond either end is harmless.
        self._padded = content + bytes(_CHUNK + -len(content) % WORD)
        self.bytes = np.frombuffer(self._padded, np.uint8)

    def places_of(self, letter: bytes) -> Array:
        """First the words that hold one, then the bytes in those, which is faster if few do."""
        words = (self.bytes == letter[0]).view(np.uint64)
        holding = (words != 0).nonzero()[0]
        within = words.take(holding).view(bool).nonzero()[0]
        return np.asarray(holding.take(within >> 3) * WORD + (within & 7))

    def count(self, letter: bytes, starts: Array, ends: Array) -> Array:
        """How often the letter occurs in each range."""
        places = self.places_of(letter)
        return np.asarray(places.searchsorted(ends) - places.searchsorted(starts))

    def has_over(self, most: int, letter: bytes) -> bool:
        """Quick for a letter that is rare."""
        place = self.content.find(letter)
        while most and place >= 0:
            most, place = most - 1, self.content.find(letter, place + 1)
        return place >= 0

    def holds(self, letter: bytes, starts: Array, ends: Array) -> Array:
        """Whether each range holds the letter."""
        found = map(self.content.find, repeat(letter[0]), starts.tolist(), ends.tolist())
        return np.fromiter(found, np.intp, len(starts)) >= 0

    def words_at(self, starts: Array, words: int) -> Array:
        """A row of that many words for each place."""
        size = words * WORD
        windows = np.ndarray(len(self._padded) - size + 1, f"V{size}", self._padded, strides=(1,))
        return np.asarray(windows[starts].view("<u8").reshape(-1, words))

    def word_before(self, ends: Array) -> Array:
        return self.words_at(ends - WORD, 1).ravel()

    def hashes(self, starts: Array, ends: Array) -> Array:
        """64 bits for the text of each range."""
        lengths = ends - starts
        words = self.words_at(starts, _CHUNK // WORD) & _MASKS.take(lengths, 0, mode="clip")
        hashes = mixed(words[:, 0])
        for column in range(1, _CHUNK // WORD):
            hashes = mixed(hashes + words[:, column])
        if len(longer := (lengths > _CHUNK).nonzero()[0]):
            rest = self.hashes(starts[longer] + _CHUNK, ends[longer])
            hashes[longer] = mixed(hashes[longer] + rest)
        return hashes

    def hashes_through(self, starts: Array, letter: bytes, most: int) -> Array:
        """The same from each place through the next such letter, or for `most` bytes."""
        first, second = self.words_at(starts, 2).T.copy()
        in_first, in_second = _find(first, letter), _find(second, letter)
        one = np.uint64(1)
        first &= in_first ^ (in_first - one)  # keeps the bits up to the lowest that is set, if any
        second &= (in_second ^ (in_second - one)) * (in_first == 0)
        hashes = mixed(mixed(first) + second)
        if most > 2 * WORD and len(longer := ((in_first | in_second) == 0).nonzero()[0]):
            rest = self.hashes_through(starts[longer] + 2 * WORD, letter, most - 2 * WORD)
            hashes[longer] = mixed(hashes[longer] + rest)
        return hashes


def mixed(words: Array) -> Array:
    """Each word scrambled, with no two alike that were not."""
    scrambled: Array = words >> 32
    scrambled ^= words
    scrambled *= np.uint64(_ODD)
    scrambled ^= scrambled >> 29
    return scrambled


def _find(words: Array, letter: bytes) -> Array:
    """0 for a word without the letter. Otherwise the lowest bit set is the top one of its first."""
    others = words ^ np.uint64(_EACH_BYTE * letter[0])
    return np.asarray((others - np.uint64(_EACH_BYTE)) & ~others & np.uint64(_EACH_BYTE << 7))


def ends_in(words: Array, ending: bytes) -> Array:
    return np.asarray(words >> 8 * (WORD - len(ending)) == int.from_bytes(ending, "little"))


def letters_of(words: Array) -> Array:
    """A row of eight bytes for each word."""
    return words.view(np.uint8).reshape(-1, WORD)


class Memo(threading.local):
    """Values by hash, looked up for a whole array at once. Each thread has its own."""

    def __init__(self, dtype: DTypeLike, bits: int) -> None:
        self._shift = 64 - bits
        # At first each slot holds a hash that belongs in another, and so matches nothing.
        self._hashes = ~(np.arange(1 << bits, dtype=np.uint64) << self._shift)
        self._values = np.zeros(1 << bits, dtype)
        self._all: dict[int, object] = {}  # also those that lost their slot

    def get(self, hashes: Array, work_out: Callable[[int], object]) -> Array:
        """`work_out` is given the place of a hash that is new."""
        slots = (hashes >> self._shift).view(np.int64)
        values = self._values.take(slots)
        if len(missed := (self._hashes.take(slots) != hashes).nonzero()[0]):
            if len(self._all) > _MOST_REMEMBERED:
                self._all.clear()
            for place, key in zip(missed.tolist(), hashes[missed].tolist(), strict=True):
                if key not in self._all:
                    self._all[key] = work_out(place)
                    self._hashes[key >> self._shift] = key
                    self._values[key >> self._shift] = self._all[key]
                values[place] = self._all[key]
        return np.asarray(values)
