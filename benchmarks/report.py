"""`chessodds report --json` on a 5,000-game Swiss, against python-chess merely reading it.

Run: python benchmarks/report.py
"""

import compileall
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.pgn

import chessodds

PLAYERS, ROUNDS = 1000, 10
PLIES = 80  # about the length of a tournament game
TARGET = 10
PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while chess.pgn.read_game(file):
        pass
"""


def random_moves(rng: random.Random) -> str:
    board = chess.Board()
    while board.ply() < PLIES and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    exporter = chess.pgn.StringExporter(headers=False)
    return chess.pgn.Game.from_board(board).accept(exporter).rsplit(maxsplit=1)[0]


def write_event(path: Path) -> None:
    rng = random.Random(1)
    moves = [random_moves(rng) for _ in range(100)]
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
        write_event(path)
        peer = seconds("-c", PEER, str(path))
        runs = sorted(seconds("-m", "chessodds", "report", str(path), "--json") for _ in range(3))
    print(f"chess.pgn.read_game  {peer:6.2f} s")
    print(f"chessodds report     {runs[1]:6.2f} s (median of 3, whole process)")
    print(f"ratio {peer / runs[1]:.1f} (target: at least {TARGET})")


if __name__ == "__main__":
    main()
