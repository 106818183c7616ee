"""The FIDE rating that one game puts at stake."""

from dataclasses import dataclass

from chessodds.core.blocks import Fact
from chessodds.odds.model import Explanation, Pairing


@dataclass(frozen=True, kw_only=True)
class Stakes:
    """The official rating change for each result."""

    k: int
    win: float
    draw: float
    loss: float

    def fact(self) -> Fact:
        changes = f"win {self.win:+.1f}, draw {self.draw:+.1f}, loss {self.loss:+.1f}"
        return Fact("Rating at stake", changes, f"FIDE's table, K = {self.k}")


def stakes_of(pairing: Pairing, k: int | str | None) -> tuple[Stakes | None, Explanation]:
    return None, Explanation()
