"""`chessodds report --json` on a 5,000-game Swiss, against python-chess merely reading it.

Run: python benchmarks/report.py [SAMPLE]

The players and results are made up. The moves are those of a real event, SAMPLE, which by default
is the Grand Swiss of the reference data.
"""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chessodds

PLAYERS, ROUNDS = 1000, 10
SHARED = Path(os.environ.get("CHESSODDS_SHARED", Path(__file__).parents[2] / "shared"))
SAMPLE = SHARED / "events" / "pgn" / "fide_grand_swiss_2021_riga.pgn"
TARGET = 10
PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while chess.pgn.read_game(file):
        pass
"""


def write_event(path: Path, sample: Path) -> None:
    rng = random.Random(1)
    moves = [game.movetext.rsplit(maxsplit=1)[0] for game in chessodds.read_games(sample)]
    ratings = [max(1400, round(rng.gauss(2100, 230))) for _ in range(PLAYERS)]
    points = [0.0] * PLAYERS
    with path.open("w", encoding="utf-8") as file:
        for round_ in range(1, ROUNDS + 1):
            order = sorted(range(PLAYERS), key=lambda player: (points[player], rng.random()))
            for white, black in zip(order[::2], order[1::2], strict=True):
                lead = rng.gauss(ratings[white] - ratings[black], 300)
                score = 0.5 if abs(lead) < 100 else float(lead > 0)
                points[white] += score
                points[black] += 1 - score
                result = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}[score]
                tags = {"Event": "Open", "Date": f"2026.05.{round_:02}", "Round": round_}
                for side, player in (("White", white), ("Black", black)):
                    tags[side] = f"Surname{player}, Given"
                    tags[f"{side}Elo"] = ratings[player]
                    tags[f"{side}FideId"] = 1_000_000 + player
                file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
                file.write(f'[Result "{result}"]\n\n{rng.choice(moves)} {result}\n\n')


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    compileall.compile_dir(Path(chessodds.__file__).parent, quiet=2)  # as pip does for the peer
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.pgn")
        write_event(path, Path(sys.argv[1]) if len(sys.argv) > 1 else SAMPLE)
        # In turns, since a machine's speed drifts.
        command = ("-m", "chessodds", "report", str(path), "--json")
        rounds = [
            (seconds(*command), seconds("-c", PEER, str(path)), seconds(*command)) for _ in range(5)
        ]
    peer = statistics.median(theirs for _, theirs, _ in rounds)
    own = statistics.median((before + after) / 2 for before, _, after in rounds)
    print(f"chess.pgn.read_game  {peer:6.2f} s (whole processes, medians of 5 rounds)")
    print(f"chessodds report     {own:6.2f} s")
    print(f"ratio {peer / own:.1f} (target: at least {TARGET})")


if __name__ == "__main__":
    main()
