"""Invented tables of games, drawn from a known ordered logit."""

import numpy as np
import pyarrow as pa
from pyarrow import csv

SLOPE, FIRST_MOVE, BAND, PAWN = 0.005, 0.15, 0.5, 0.6


def true_odds(lead):
    win, loss = 1 / (1 + np.exp(BAND - lead)), 1 / (1 + np.exp(BAND + lead))
    return win, 1 - win - loss, loss


def invented(rows, *, positions=False, seed=0, pool="lichess", speed="rapid"):
    random = np.random.default_rng(seed)
    white = random.integers(1300, 2300, rows)
    black = white + random.normal(0, 180, rows).astype(int)
    columns = {"pool": [pool] * rows, "speed": [speed] * rows, "white": white, "black": black}
    columns["game"] = np.arange(rows)
    lead = SLOPE * (white - black) + FIRST_MOVE
    if positions:
        columns["cp"] = random.normal(0, 250, rows).astype(int)
        columns["ply"] = random.integers(0, 120, rows)
        lead += PAWN * columns["cp"] / 100 - FIRST_MOVE
    luck = lead + random.logistic(size=rows)
    return pa.table(columns | {"result": np.where(np.abs(luck) < BAND, 0.5, luck > 0)})


def write_csv(table, path):
    csv.write_csv(table, path)
    return path
