"""`chessodds scan` on a Lichess-shaped archive of 500 MB, against python-chess reading it.

Run: python benchmarks/scan.py [SAMPLE]

SAMPLE is a slice of a Lichess month, which is repeated. The default is the one in the reference
data. Each copy gets its own addresses and ratings, and the date moves on as in a real month.
It takes a quarter of an hour. It needs `resource`, so it does not run on Windows.
"""

import compileall
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TextIO

import chess.pgn
import psutil

import chessodds
from chessodds.formats.sources import zstd_module

SHARED = Path(os.environ.get("CHESSODDS_SHARED", Path(__file__).parents[2] / "shared"))
SAMPLE = SHARED / "games" / "unevaluated" / "lichess-database-slice.pgn.zst"
ARCHIVE_BYTES = 500_000_000
FRAME_BYTES = 32 << 20  # pzstd's at the highest ordinary level
COPIES_A_DAY = 50  # far fewer games than a real day has, so the scan can reuse less
ROUNDS = 21  # the median of five moves by a tenth from run to run


class Run(NamedTuple):
    games: int
    cpu: float
    wall: float


def vary(sample: bytes, copy: int) -> bytes:
    day = b"%02d" % (1 + copy // COPIES_A_DAY)
    sample = re.sub(rb'(?<=Date "[0-9]{4}\.[0-9]{2}\.)[0-9]{2}', day, sample)
    sample = re.sub(rb"(?<=lichess\.org/)\w{4}", b"%04d" % copy, sample)
    return re.sub(rb'(?<=Elo ")[0-9]+', lambda elo: b"%d" % (int(elo[0]) + copy % 97), sample)


def write_archives(sample: bytes, folder: Path) -> dict[str, Path]:
    zstd = zstd_module()
    paths = {kind: folder / kind for kind in ("plain", "zstd", "pzstd")}
    with paths["plain"].open("wb") as plain:
        for copy in range(-(-ARCHIVE_BYTES // len(sample))):
            plain.write(vary(sample, copy))
    # A window smaller than the sample, or the copies would unpack unrealistically fast.
    packing = {zstd.CompressionParameter.window_log: 19}
    with (
        paths["plain"].open("rb") as plain,
        zstd.open(paths["zstd"], "wb", options=packing) as ordinary,
        paths["pzstd"].open("wb") as framed,
    ):
        while text := plain.read(FRAME_BYTES):
            ordinary.write(text)
            frame = zstd.compress(text, options=packing)
            framed.write(bytes.fromhex("502a4d1804000000") + len(frame).to_bytes(4, "little"))
            framed.write(frame)
    return paths


def peer_rate(read: Callable[[TextIO], object], archive: Path, games: int) -> float:
    """Games per CPU second on the archive's first games. The peer's start-up is not counted."""
    opener = open if archive.name == "plain" else zstd_module().open
    with opener(archive, "rt", encoding="utf-8") as file:
        start = time.process_time()
        for _ in range(games):
            read(file)
        return games / (time.process_time() - start)


def command(archive: Path, *flags: str) -> list[str]:
    out = archive.with_name("tables")
    shutil.rmtree(out, ignore_errors=True)
    return [sys.executable, "-m", "chessodds", "scan", str(archive), "--out", str(out), *flags]


def scan(archive: Path, *flags: str) -> Run:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    words = command(archive, "--json", *flags)
    cpu_before, start = cpu(), time.perf_counter()
    answer = subprocess.run(words, check=True, capture_output=True).stdout
    return Run(json.loads(answer)["games"], cpu() - cpu_before, time.perf_counter() - start)


def peak_megabytes(archive: Path) -> float:
    """Of the largest process in a scan with two workers."""
    parent = psutil.Popen(command(archive, "--workers", "2", "--json"), stdout=subprocess.DEVNULL)
    peak = 0
    while parent.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, *(each.memory_info().rss for each in [parent, *parent.children()]))
        time.sleep(0.01)
    return peak / 1e6


def measure(archive: Path) -> dict[str, float]:
    """One round. The peer runs before and after each scan, since a machine's speed drifts."""

    def beside(read: Callable[[TextIO], object], games: int, *flags: str) -> tuple[float, Run]:
        before, run = peer_rate(read, archive, games), scan(archive, "--workers", "1", *flags)
        return statistics.harmonic_mean([before, peer_rate(read, archive, games)]), run

    headers, results = beside(chess.pgn.read_headers, 10_000, "--results-only")
    games, one = beside(chess.pgn.read_game, 900)
    two = scan(archive, "--workers", "2")
    return {
        "read_headers, games per CPU second": headers,
        "scan --results-only": results.games / results.cpu,
        "  ratio (at least 10, aim 15)": results.games / results.cpu / headers,
        "read_game, games per CPU second": games,
        "scan with positions": one.games / one.cpu,
        "  ratio (at least 80, aim 150)": one.games / one.cpu / games,
        "one worker's time over two's (at least 1.4)": one.wall / two.wall,
        "peak MB of a process (under 300)": peak_megabytes(archive),
    }


def main() -> None:
    compileall.compile_dir(Path(chessodds.__file__).parent, quiet=2)  # as pip does for the peer
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else SAMPLE
    sample = path.read_bytes()
    sample = zstd_module().decompress(sample) if path.suffix == ".zst" else sample
    with tempfile.TemporaryDirectory() as folder:
        archives = write_archives(sample, Path(folder))
        # The kinds take turns, so that a slow spell does not fall on one of them.
        rounds = [[measure(archive) for archive in archives.values()] for _ in range(ROUNDS)]
    print(f"{f'Medians of {ROUNDS} rounds':44}", *(f"{kind:>10}" for kind in archives))
    for label in rounds[0][0]:
        kinds = zip(*rounds, strict=True)
        medians = [statistics.median(figures[label] for figures in kind) for kind in kinds]
        print(f"{label:44}", *(f"{value:10,.{0 if value > 50 else 2}f}" for value in medians))


if __name__ == "__main__":
    main()
