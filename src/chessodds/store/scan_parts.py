"""A shard's rows as Parquet, built in memory so that only one process ever writes the folder."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from chessodds.formats.archive.plies import GAP, MATE
from chessodds.formats.archive.rows import Batch, Entry, Rows
from chessodds.store.scan_folder import HELD, LEDGER, RECEIPT_KEY
from chessodds.store.scan_tables import TableName, schema

_SETTING_COLUMNS = ("pool", "speed", "date", "event", "base", "increment")
_LEDGER_TYPES = {"number": "int64", "white_rating": "int16", "black_rating": "int16"}


class Part:
    """One Parquet file, a row group at a time."""

    def __init__(self, columns: Any) -> None:
        self._sink = pa.BufferOutputStream()
        self._writer = pq.ParquetWriter(self._sink, columns, compression="zstd")

    def add(self, table: Any) -> None:
        if len(table):
            self._writer.write_table(table)

    def finish(self, metadata: Mapping[str, str] | None = None) -> bytes:
        if metadata:
            self._writer.add_key_value_metadata(metadata)
        self._writer.close()
        return bytes(self._sink.getvalue())


class Parts:
    """All the files of one shard, by the subfolder that each goes into."""

    def __init__(self, source: str, tables: Sequence[TableName]) -> None:
        self._source = source
        self._tables = tables
        self._parts: dict[str, Part] = {table: Part(schema(table)) for table in tables}

    def add(self, batch: Batch, first_id: int) -> None:
        """A game's id is `first_id` plus its number in the shard."""
        self._add_rows("", batch.kept, first_id)
        if batch.ledger:
            if LEDGER not in self._parts:
                self._parts[LEDGER] = Part(_ledger_schema())
                self._parts |= {HELD + table: Part(schema(table)) for table in self._tables}
            self._parts[LEDGER].add(_ledger(batch.ledger, first_id))
            self._add_rows(HELD, batch.held, first_id)

    def names(self) -> list[str]:
        return list(self._parts)

    def finish(self, receipt: str) -> dict[str, bytes]:
        return {
            name: part.finish({RECEIPT_KEY: receipt} if name == "results" else None)
            for name, part in self._parts.items()
        }

    def _add_rows(self, prefix: str, rows: Rows, first_id: int) -> None:
        if rows.games:
            games = _games(rows, self._source, first_id)
            self._parts[prefix + "results"].add(_table("results", games))
            if rows.lines:
                self._parts[prefix + "positions"].add(_table("positions", _positions(rows, games)))


def _table(name: TableName, columns: Mapping[str, Any]) -> Any:
    return pa.table([columns[field.name] for field in schema(name)], schema=schema(name))


def _games(rows: Rows, source: str, first_id: int) -> dict[str, Any]:
    numbers, settings, white, black, scores = zip(*rows.games, strict=True)
    distinct = {setting: index for index, setting in enumerate(dict.fromkeys(settings))}
    which = pa.array(list(map(distinct.__getitem__, settings)), pa.int32())
    types = schema("positions")
    return {
        "source": pa.repeat(source, len(numbers)),
        "game": pa.array(np.array(numbers, np.int64) + first_id),
        "white": pa.array(white, pa.int16()),
        "black": pa.array(black, pa.int16()),
        "result": pa.array(scores, pa.float64()),
        **{
            name: pa.array([getattr(s, name) for s in distinct], types.field(name).type).take(which)
            for name in _SETTING_COLUMNS
        },
    }


def _positions(rows: Rows, games: Mapping[str, Any]) -> dict[str, Any]:
    game_rows, lengths, engines, complete = zip(*rows.lines, strict=True)
    ends = np.cumsum(lengths)
    scores, clocks = np.asarray(rows.scores), np.asarray(rows.clocks)
    at = np.flatnonzero(scores != GAP)
    line = np.repeat(np.arange(len(ends)), lengths)[at]
    ply = at - (ends - lengths)[line]
    score = scores[at]
    mates = score > MATE // 2
    mover, waiting = clocks[at], np.where(ply > 0, clocks[at - 1], np.nan)
    white_moved = ply % 2 == 1
    game = pa.array(np.array(game_rows)[line])
    return {
        **{name: column.take(game) for name, column in games.items()},
        "engine": pa.array(engines, pa.string()).take(pa.array(line)),
        "ply": pa.array(ply.astype(np.int32)),
        "material": pa.array(np.asarray(rows.material)[at]),
        "cp": pa.array(score, mask=mates),
        "mate": pa.array((score - MATE).astype(np.int16), mask=~mates),
        "white_clock": pa.array(np.where(white_moved, mover, waiting), from_pandas=True),
        "black_clock": pa.array(np.where(white_moved, waiting, mover), from_pandas=True),
        "final": pa.array((at + 1 == ends[line]) & np.array(complete)[line]),
    }


def _ledger_schema() -> Any:
    types = [pa.type_for_alias(_LEDGER_TYPES.get(name, "string")) for name in Entry._fields]
    return pa.schema(zip(Entry._fields, types, strict=True))


def _ledger(entries: Sequence[Entry], first_id: int) -> Any:
    numbers, *others = zip(*entries, strict=True)
    return pa.table([[first_id + number for number in numbers], *others], schema=_ledger_schema())
