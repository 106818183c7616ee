"""A UCI engine that follows a plan. `support.engines.MockEngine` writes the plan and starts it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
PLAN = json.loads((FOLDER / "plan.json").read_text(encoding="utf-8"))


def log(text):
    with (FOLDER / "log").open("a", encoding="utf-8") as file:
        file.write(f"{text}\n")


def say(line):
    if line.startswith("<process exits"):
        sys.exit(1)
    elif line == "<no reply>":
        time.sleep(300)
    elif line == "<a child, then no reply>":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        log(f"child {child.pid}")
        time.sleep(300)
    elif line.startswith("<for ever>"):
        while True:
            sys.stdout.write(line.removeprefix("<for ever>") * 1000)
    else:
        print(line, flush=True)


def plain_reply(position):
    """The first legal move, at 0.10 for the mover."""
    import chess

    start, _, moves = position.removeprefix("position ").partition(" moves ")
    board = chess.Board(chess.STARTING_FEN if start == "startpos" else start.removeprefix("fen "))
    for move in moves.split():
        board.push_uci(move)
    best = next(iter(board.legal_moves))
    return [f"info depth 1 score cp 10 pv {best}", f"bestmove {best}"]


def reply(position):
    """The plan runs on across restarts, so the log does the counting."""
    searches = (FOLDER / "log").read_text(encoding="utf-8").count("\ngo ")
    planned = PLAN["replies"][searches - 1 : searches] or [PLAN["then"]]
    if PLAN["dies_at"] and PLAN["dies_at"] in position:
        return ["<process exits>"]
    return planned[0] or plain_reply(position)


def main():
    log(f"start {os.getpid()}")
    position = ""
    for command in map(str.strip, sys.stdin):
        log(command)
        if command == "uci":
            lines = PLAN["greeting"]
        elif command == "isready":
            lines = ["readyok"]
        elif command.startswith("go"):
            lines = reply(position)
        else:
            position, lines = command if command.startswith("position") else position, []
        for line in lines:
            say(line)


if __name__ == "__main__":
    main()
