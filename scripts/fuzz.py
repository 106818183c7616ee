"""Feeds damaged files and typed values to chessodds, and prints whatever is not a clean refusal.

Run: python scripts/fuzz.py [TARGET ...] [--seconds 120] [--seed 1] [--sample FILE ...]

A fault is any exception but a ChessOddsError, an answer that cannot be written as JSON, or a case
that takes over five seconds of CPU time. Each kind of fault is saved once, as a file.
"""

import argparse
import csv
import gzip
import io
import json
import lzma
import random
import re
import signal
import sys
import tempfile
import time
import traceback
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import openpyxl

import chessodds
from chessodds.core.dates import check_date, read_dates
from chessodds.core.errors import ChessOddsError
from chessodds.core.time_control import TimeControl
from chessodds.formats.sources import Upload, zstd_module

EXAMPLES = Path(__file__).parents[1] / "examples"
SLOWEST = 5  # seconds
WORDS = [
    *"{}()[]\"',;|\t\n\r -+=*?#½²٣\0\ufeff\u2028é",
    *("0", "1", "2", "00", "-1", "99", "999", "4000", "9999", "9" * 30, "9" * 5000, "1e99", "0.5"),
    *("1-0", "0-1", "0-0", "1/2-0", "1/2-1/2", "+/-", "bye", "BYE", "NN", "w", "b", "1w1", "2b+"),
    *("[%eval #0]", "[%eval 1,2]", "[%evp 0,9,1]", "[%clk 0:0:0]", "{+M3/9 1s}", "--", "O-O"),
    *('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n', '[Variant "Atomic"]\n', '[Variant "Chess960"]\n'),
    *('[WhiteUSCF "1500"]\n', '[Site "Chess.com"]\n', '[EndDate "2026.03.14"]\n', "Title: GM\n"),
    *('[Round "999"]\n', '[EventRounds "1"]\n', '[TimeControl "0+1"]\n', '[Site "lichess.org"]\n'),
    *("1400.01.01", "2200-12-31", "2023-02-29", "04/03/26", "XXR 999\n", "Rounds: 1\n", "999.Rd"),
    *("null", "[]", "{}", "true", "NaN", "<table>", "</tr>", '<td colspan="0">', "R: 1->4000"),
]
TYPED = ["+1.2", "#-3", "150cp", "1850 1, 1900 =, 1720 0", "3-1-2", "14 March 2026", "04/03/2026"]
TYPED += ["90 min + 30 sec", "40/5400+30:1800+30", "G/75;d5", "3+2", "1h 30min", "1,850"]
TYPED += ["GM 2510 IND 1, 2400 +"]
TOKEN = re.compile(r"\w+|\W")


def mutated(text: str, rng: random.Random) -> str:
    """The text after a few edits, each of a word or a line."""
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        by_word = rng.random() < 0.75
        parts = (TOKEN.findall(text) if by_word else text.splitlines(keepends=True)) or [""]
        at, other = rng.randrange(len(parts)), rng.choice(parts)
        new = rng.choice((rng.choice(WORDS), rng.choice(WORDS), other, "", parts[at] * 2))
        edit = rng.random()
        if edit < 0.15:
            parts = [new[:40] if part == other else part for part in parts]
        elif edit < 0.2:
            del parts[at:]
        elif edit < 0.5:  # in place, for formats that count their columns
            parts[at] = new.rjust(len(parts[at]))[: len(parts[at])]
        else:
            parts[at : at + rng.choice((0, 1, 1, 3))] = [new]
        text = "".join(parts)
    return text


def example(name: str) -> str:
    return (EXAMPLES / name).read_text(encoding="utf-8")


def zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook_parts() -> dict[str, bytes]:
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet()
    for row in csv.reader(example("my-results.csv").splitlines()):
        sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page() -> str:
    rows = (line.replace("\t", "</td><td>") for line in example("weekend-swiss.txt").split("\n"))
    return f'<html><table class="CRs1">{"".join(f"<tr><td>{row}</td></tr>" for row in rows)}'


def standings() -> str:
    def player(ordinal: int, outcome: str) -> dict[str, object]:
        game = {"roundNumber": 1, "outcome": outcome, "opponentOrdinal": 3 - ordinal}
        rating = {"ratingSystem": "R", "preRating": 1500, "postProvisionalGameCount": 9}
        return {"ordinal": ordinal, "score": 1, "roundOutcomes": [game], "ratings": [rating]}

    return json.dumps({"items": [player(1, "Win"), player(2, "Loss")]}, indent=1)


def texts(*seeds: str) -> Callable[[random.Random], bytes]:
    def case(rng: random.Random) -> bytes:
        encoding = rng.choice(("utf-8",) * 8 + ("utf-16", "cp1252"))
        return mutated(rng.choice(seeds), rng).encode(encoding, "replace")

    return case


def workbooks() -> Callable[[random.Random], bytes]:
    parts = workbook_parts()
    names = [name for name in parts if re.search("sheet2|Strings|workbook|styles", name)]

    def case(rng: random.Random) -> bytes:
        name = rng.choice(names)
        return zipped(parts | {name: mutated(parts[name].decode(), rng).encode()})

    return case


def packed(rng: random.Random) -> bytes:
    content = example("my-results.csv").encode()
    packers = (gzip.compress, lzma.compress, zstd_module().compress, lambda it: zipped({"a": it}))
    for _ in range(rng.choice((1, 1, 2))):
        content = rng.choice((*packers, packers[-1]))(content)
    damaged = bytearray(content)
    for _ in range(rng.choice((1, 2, 4))):
        damaged[rng.randrange(-90, 40)] = rng.choice((0, 255, rng.randrange(256)))
    return bytes(damaged)


def targets() -> dict[str, Callable[[random.Random], bytes]]:
    games = [example(name)[:2500] for name in ("club-championship.pgn", "analysed-games.pgn")]
    export, us_games = example("lichess-export.pgn")[:2500], games[0].replace("Elo", "USCF")
    pairs = "Round,White,WhiteElo,Black,BlackElo,Result\n1,A,1800,B,1900,1-0\n2,B,1900,C,1700,½-½\n"
    robin = "No,Name,Rtg,1,2,3\n1,Ann,1800,*,1,½\n2,Ben,1700,0,*,\n3,Cy,1600,½,,*\n"
    spaced = "Cup\n   Name     Rtg   A  B  C  Total\nA  Ann Lee  1800     1  ½  1.5\n"
    spaced += "B  Ben      1700  0     1  1\nC  Cy Dam         ½  0     0.5\n"
    named = "Name;Rating;Ann;Ben;Cy\nAnn;1800;x;1;=\nBen;1700;0;x;+\nCy;1600;=;-;x\n"
    signed = (
        "No Name Rtg  R1  R2\n1  Ann  1800 +2  3:D\n2  Ben  1700 -1  bye\n3  Cy   1600 bye b1=\n"
    )
    own = "White;Black;Result;Opponent;\n;;;Name;Rating\nA;B;W;B;1850\nC;A;0-1;C;1900\n"
    return {
        "pgn": texts(*games, export, export.replace("lichess.org", "chess.com"), us_games),
        "trf": texts(example("norm-event.trf")),
        "sheet": texts(example("my-results.csv"), pairs, own),
        "crosstable": texts(example("weekend-swiss.txt"), robin, page()),
        "typed-table": texts(spaced, named, signed),
        "uschess": texts(example("us-chess-section.txt"), standings()),
        "start-list": texts(example("start-list.txt")),
        "xlsx": workbooks(),
        "packed": packed,
        "typed": lambda rng: mutated(rng.choice(TYPED), rng).encode(),
    }


def questions(target: str, case: bytes) -> Iterator[Callable[[], object]]:
    if target == "typed":
        text = case.decode()
        yield lambda: chessodds.position_odds(text, white=1800, black=1700)
        yield lambda: chessodds.game_odds(text, 1700)
        yield lambda: chessodds.game_odds(1800, 1700, speed=text)
        yield lambda: chessodds.rate_performance(rating=1800, results=text)
        yield lambda: chessodds.rate_performance(rating=1800, average=1700, record=text)
        yield lambda: chessodds.rate_performance(rating=1800, results="1850 1", date=text)
        yield lambda: (TimeControl.from_file(text), read_dates([text, "1/2/26"]), check_date(text))
        return
    yield lambda: chessodds.list_games(Upload("case", case))
    yield lambda: chessodds.report_event(io.BytesIO(case))
    yield lambda: chessodds.report_event(io.BytesIO(case), player="an")
    if (turn := zlib.crc32(case) % 6) < 2:  # a forecast costs as much as many readings
        file = io.BytesIO(case)
        yield lambda: chessodds.forecast_event(file, runs=100, seed=1, after_round=turn or None)


class Hang(BaseException):
    """Not an Exception, so that no reader can catch it."""


def hang(*_: object) -> None:
    raise Hang


def ask(question: Callable[[], object]) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, hang)
        signal.setitimer(signal.ITIMER_PROF, SLOWEST)
    with suppress(ChessOddsError):
        answer = question()
        if isinstance(answer, chessodds.Result):
            json.dumps(answer.to_dict(), allow_nan=False, ensure_ascii=False).encode()
            answer.blocks()


def fuzz(target: str, make: Callable[[random.Random], bytes], seconds: float, seed: int) -> int:
    rng, cases, faults = random.Random(seed), 0, set()
    end = time.process_time() + seconds
    while time.process_time() < end:
        case, cases = make(rng), cases + 1
        for question in questions(target, case):
            try:
                ask(question)
            except (Exception, Hang) as error:
                frames = traceback.extract_tb(error.__traceback__)
                own = [frame for frame in frames if "chessodds" in frame.filename] or frames
                kind = f"{type(error).__name__} at {own[-1].filename}:{own[-1].lineno}"
                if kind not in faults:
                    faults.add(kind)
                    with tempfile.NamedTemporaryFile(prefix="fuzz-", delete=False) as saved:
                        saved.write(case)
                    print(f"  {kind}: {str(error)[:100]} ({saved.name})", flush=True)
    print(f"{target}: {cases:,} cases, {len(faults)} kinds of fault", flush=True)
    return len(faults)


def main() -> None:
    known = targets()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"{', '.join(known)}; by default all")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=Path, nargs="+", help="text files, as the target samples")
    options = parser.parse_args()
    if options.sample:
        known["samples"] = texts(*(path.read_text("utf-8", "replace") for path in options.sample))
    chosen = options.targets or known
    sys.exit(sum(fuzz(name, known[name], options.seconds, options.seed) for name in chosen) > 0)


if __name__ == "__main__":
    main()
