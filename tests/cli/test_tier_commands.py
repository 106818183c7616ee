from support.command import refusal, run, run_json


def test_tier_json_has_the_promised_keys():
    answer = run_json("tier", 1540, "--pool", "lichess", "--speed", "blitz")
    assert (answer["tier"], answer["division"], answer["step"]) == ("Gold", 2, 9)
    assert 56.25 <= answer["percentile"] < 62.5
    assert (len(answer["ladder"]), answer["source"]["date"]) == (28, "2026-10-30")


def test_both_commands_read_well_at_80_columns():
    for command, words in (("tier", "is Bronze I"), ("convert", "unrated below 1400")):
        result = run(command, 150, "--pool", "chesscom", "--speed", "daily")
        assert words in result.stdout
        assert max(map(len, result.stdout.splitlines())) <= 80
        assert "chess.com daily" in result.stderr


def test_csv_holds_the_ladder_and_the_ranges():
    ladder = run("tier", 1850, "--pool", "fide", "--csv").stdout.splitlines()
    assert (ladder[0], len(ladder)) == ("step,tier,division,label,lowest,highest,percentile", 29)
    # ChessGoals: FIDE 1740 is US Chess 1600. ChessDojo: 1660.
    ranges = run("convert", 1740, "--pool", "fide", "--to", "uscf", "--csv").stdout.splitlines()
    assert ranges[1:] == ["uscf,classical,1485,1600,1715,False"]


def test_a_site_needs_its_speed():
    assert "(--speed)" in refusal("tier", 1500, "--pool", "lichess")
    assert "--pool" in refusal("convert", 1500)
