"""What `forecast_event` returns."""

from collections.abc import Sequence
from dataclasses import dataclass

from chessodds.core.blocks import Block, Table
from chessodds.jobs.forecast import view
from chessodds.jobs.forecast.outlook import Outlook


@dataclass(frozen=True, kw_only=True)
class Forecast(Outlook):
    """Each player's chances, the likeliest winner first, and how they were worked out."""

    def blocks(self) -> Sequence[Block]:
        return view.forecast_blocks(self)

    def table(self) -> Table:
        return view.export_table(self)
