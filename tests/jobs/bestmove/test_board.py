import chess
import pytest

from chessodds.core.errors import InputError
from chessodds.jobs.bestmove.board import board_of

AFTER_NF3 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
SHUFFLED = "rbbnnkrq/pppppppp/8/8/8/8/PPPPPPPP/RBBNNKRQ w {} - 0 1"


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (AFTER_NF3, None),
        (f'  "{AFTER_NF3}"\r\n', None),
        (f"FEN: {AFTER_NF3}".replace(" - ", " – "), None),
        (AFTER_NF3.replace(" ", "_"), None),
        (f'[FEN "{AFTER_NF3}"]', None),
        ("1. e4 e5 2. Nf3", None),
        ("1.e4 e5 2.Sf3 *", None),
        ("e2e4, e7e5, g1f3", None),
        ('[White "A"]\n\n1. e4 {good} e5 (1... c5) 2. Nf3! 1/2-1/2', None),
        ("1. e4 e5 2. Nf3 1/2-1/2", None),
        (None, ["e4", "e5", "Nf3"]),
        ("startpos", "e4 e5 ♘f3"),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", "1... e5 2. Nf3"),
    ],
)
def test_one_position_however_it_is_given(fen, moves):
    board, assumed = board_of(fen, moves)
    assert (board.fen(), assumed) == (AFTER_NF3, ())


def test_epd_and_a_bare_placement_are_read():
    assert board_of('4k3/8/8/8/8/8/8/R3K3 b Q - bm Kd7; id "1";')[0].fen().endswith(" b Q - 0 1")
    board, [assumed] = board_of("4k3/8/8/8/8/8/8/R3K3")
    assert (board.turn, "White is to move" in assumed) == (chess.WHITE, True)


@pytest.mark.parametrize(("rights", "remarks"), [("GAga", 0), ("KQkq", 1)])
def test_chess960_is_told_from_the_castling_rights(rights, remarks):
    board, assumed = board_of(SHUFFLED.format(rights), "O-O")
    assert (board.chess960, board.king(chess.WHITE), len(assumed)) == (True, chess.G1, remarks)


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "a king is missing"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "more than one king"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "not to move is in check"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "first or last rank"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "more men"),
        ("4k3/8/8/8/8/8/8/R3K3 w KQkq - 0 1", 'castling rights.*R3K3 w Q - 0 1"'),
        ("4k3/8/8/8/8/8/8/R3K3 w - e6 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 99999999999", "move counters"),
        ("4k3/8/8/8/8/8/R3K3 w", "expected 8 rows"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1\nquit", "Cannot read the FEN"),
        ("hello", "as a FEN or as moves"),
        ("e4 e5 Ke3", r"2\. Ke3 is illegal"),
        ("e4 -- d4", "cannot pass"),
        ('[Variant "Atomic"]\n\n1. e4', "atomic"),
        pytest.param("e4 " * 400_000, "1 MB", id="too long"),
    ],
)
def test_bad_input_is_explained(fen, words):
    with pytest.raises(InputError, match=words) as refusal:
        board_of(fen)
    assert refusal.value.field == "fen"
