"""One unpacked file, and its bytes as lines of text in whatever encoding it has."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import IO

from chessodds.core import limits

_BATCH_LETTERS = 8192
_UNDECODED = re.compile("[\udc80-\udcff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Marks left where files were joined, the end-of-file byte of DOS, and invisible spaces.
_INVISIBLE = str.maketrans({"\ufeff": None, "\x1a": None, "\u200b": None, "\xa0": " "})
_INVISIBLE |= {0x2028: " ", 0x2029: " "}


class Document:
    """`stream` can be read once. `head` holds its first bytes, to tell the format by."""

    def __init__(
        self,
        name: str,
        stream: IO[bytes],
        head: bytes,
        *,
        workbook: bool = False,
        spend: Callable[[int], None] = lambda _size: None,
    ) -> None:
        self.name = name
        self.stream = stream
        self.head = head
        self.workbook = workbook  # an xlsx file, whose stream can seek
        self.spend = spend  # counts what a workbook's cells hold against an upload's limit
        self.encoding = None if workbook else _wide_encoding(head) or "utf-8"

    @cached_property
    def sample(self) -> str:
        """The start of the text, with every line ending as LF."""
        if self.encoding is None:
            return ""
        text = self.head.decode(self.encoding, "replace").translate(_INVISIBLE)
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Lines with their LF. One longer than a game may be comes in pieces, which lack it."""
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[Iterable[str]]:
        errors = "surrogateescape" if self.encoding == "utf-8" else "replace"
        text = io.TextIOWrapper(self.stream, self.encoding, errors)
        while batch := text.read(_BATCH_LETTERS):
            if batch[-1] != "\n":
                batch += text.readline(limits.GAME_BYTES + 1)
            lines = io.StringIO(batch)
            yield lines if batch.isascii() and "\x1a" not in batch else map(self._cleaned, lines)

    def _cleaned(self, line: str) -> str:
        if line.isascii() and "\x1a" not in line:
            return line
        # Line by line, since files in two encodings get joined.
        if _UNDECODED.search(line):
            raw = line.encode("utf-8", "surrogateescape").removeprefix(codecs.BOM_UTF8)
            line = raw.decode("cp1252", "replace")
            self.encoding = "cp1252"
        return line.translate(_INVISIBLE)

    def text(self) -> str:
        return "".join(self.lines())


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even, odd = head[0:400:2], head[1:400:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.7 and letters.count(0) < len(letters) * 0.1:
            return encoding
    return None
