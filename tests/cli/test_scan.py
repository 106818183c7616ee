from support.archives import game, month, table, write, zstd
from support.command import refusal, run, run_json


def test_json(tmp_path):
    answer = run_json("scan", write(tmp_path, month(202)), "--out", tmp_path / "out")
    assert answer == {
        "games": 202,
        "kept": 200,
        "skipped": {"unrated": 2},
        "positions": 1200,
        "archives": ["games.pgn"],
        "out": str(tmp_path / "out"),
        "warnings": [],
    }


def test_for_people_and_as_csv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, month(202))
    lines = run("scan", "games.pgn", "--out", "out").stdout.splitlines()
    assert "Positions 1,200 in out" in " ".join(" ".join(lines).split())
    assert " ".join(lines[-1].split()) == "unrated 2 A player has no rating game 101"
    rows = run("scan", "games.pgn", "--out", "out", "--csv").stdout.splitlines()
    assert rows[1:] == ["unrated,2,A player has no rating,game 101"]


def test_every_option_reaches_the_rows(tmp_path):
    club = game("1. e4 { [%eval 0.2] } e5", Event="Club", Site="?", TimeControl=None)
    options = ["--pool", "US Chess", "--speed", "quick", "--engine", "Stockfish 17", "--workers", 1]
    run_json("scan", write(tmp_path, club), "--out", tmp_path / "out", *options)
    [row] = table(tmp_path / "out", "positions").to_pylist()
    assert (row["pool"], row["speed"], row["engine"]) == ("uscf", "rapid", "stockfish-17")


def test_standard_input_is_scanned_afresh_each_time(tmp_path):
    for games in (30, 20):
        answer = run_json("scan", "-", "--out", tmp_path, "--workers", 1, stdin=zstd(month(games)))
        assert answer["kept"] == len(table(tmp_path, "results")) == games


def test_a_truncated_archive_is_bad_input(tmp_path):
    path = write(tmp_path, zstd(month())[:-1000], "may.pgn.zst")
    assert "may.pgn.zst is cut off" in refusal("scan", path, "--out", tmp_path / "out")


def test_a_refusal_names_the_flag(tmp_path):
    path = write(tmp_path, game())
    assert "(--out)" in refusal("scan", path, "--out", path)
