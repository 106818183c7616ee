"""The result of `report_event`."""

from collections.abc import Sequence
from dataclasses import dataclass

from chessodds.core.blocks import Block, Note, Table
from chessodds.core.result import Result
from chessodds.jobs.report import norms_view, view
from chessodds.jobs.report.figures import EventReport, PlayerReport, SeriesEntry


@dataclass(frozen=True, kw_only=True)
class Report(Result):
    events: tuple[EventReport, ...]
    player: str | None  # the chosen player, or the one whose games the file holds
    series: tuple[SeriesEntry, ...]  # that player's events
    _chosen: tuple[PlayerReport | None, ...]  # that player in each event
    _brief: bool = False  # many events of a player whom nobody asked for by name

    def blocks(self) -> Sequence[Block]:
        blocks: list[Block] = []
        said: set[str] = set()
        for event, chosen in zip(self.events, self._chosen, strict=True):
            blocks.append(view.event_heading(event))
            if chosen:
                blocks.append(view.player_heading(chosen, event))
                if self._brief:
                    blocks.append(view.headline(chosen))
                else:
                    blocks += view.player_blocks(chosen, event.norm_caveats)
            else:
                blocks += [view.standings(event), *view.match_margin(event)]
                blocks += norms_view.event_norms(event)
            if fresh := [line for line in event.assumptions if line not in said]:
                blocks.append(Note(" ".join(fresh)))
                said.update(fresh)
        if self.player and len(self.series) > 1:
            blocks.append(view.series(self.player, self.series))
        return blocks

    def table(self) -> Table:
        return view.standings_export(self.events)
