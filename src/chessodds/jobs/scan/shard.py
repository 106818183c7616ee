"""One shard's work, the same in this process, in a local worker and on a cluster."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

from chessodds.formats.archive.archives import Shard
from chessodds.formats.archive.cuts import DamageError
from chessodds.formats.archive.fast import read_block
from chessodds.formats.archive.rows import Batch
from chessodds.formats.archive.rules import Options
from chessodds.store.scan_folder import Receipt, tables_for

# Rows go into Parquet whenever there are this many, which keeps memory flat.
_BATCH_GAMES = 30_000
_BATCH_POSITIONS = 100_000


@dataclass(frozen=True, slots=True)
class Task:
    slot: int
    index: int
    name: str
    source: str
    shard: Shard
    options: Options


@dataclass(frozen=True, slots=True)
class Outcome:
    slot: int
    index: int
    receipt: Receipt
    parts: dict[str, bytes]


def scan_shard(task: Task) -> Outcome:
    from chessodds.store.scan_parts import Parts

    parts = Parts(task.source, tables_for(task.options))
    batch = Batch()
    first_id = 0
    damage = None
    try:
        for block in task.shard.blocks():
            first_id = first_id or _first_id(task, block)
            read_block(block, batch, task.options)
            if _is_full(batch):
                parts.add(_counted(batch), first_id)
                batch = Batch(batch.tally)
    except DamageError as error:
        damage = str(error)
    parts.add(_counted(batch), first_id)
    receipt = Receipt(batch.tally, task.shard.size, task.shard.last, damage, parts.names())
    return Outcome(task.slot, task.index, receipt, parts.finish(receipt.dumps()))


def _first_id(task: Task, block: bytes) -> int:
    """62 bits from the archive's name and the shard's place and content, so alike on every run."""
    digest = hashlib.sha256(f"{task.name} {task.index} {len(block)} ".encode(errors="replace"))
    digest.update(block[:16_384] + block[-16_384:])
    return int.from_bytes(digest.digest()[:8]) >> 2


def _is_full(batch: Batch) -> bool:
    games = len(batch.kept.games) + len(batch.ledger)
    positions = len(batch.kept.scores) + len(batch.held.scores)
    return games >= _BATCH_GAMES or positions >= _BATCH_POSITIONS


def _counted(batch: Batch) -> Batch:
    tally = batch.tally
    tally.kept += len(batch.kept.games)
    tally.positions += batch.kept.evaluated()
    for rows in (batch.kept, batch.held):
        for setting, games in Counter(map(itemgetter(1), rows.games)).items():
            for kind in setting.assumed:
                tally.remarks[kind] += games
        tally.remarks.update("engine" for line in rows.lines if line.engine is None)
        tally.remarks.update("bad move" for line in rows.lines if not line.complete)
    return batch
