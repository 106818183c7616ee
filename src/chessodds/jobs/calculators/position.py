"""What an evaluation means between two players."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from chessodds.core.blocks import Bar, Block, Column, Fact, Facts, Heading, Table
from chessodds.core.evaluation import Evaluation
from chessodds.core.numbers import check_rating, real_number, whole_number
from chessodds.core.odds import Odds
from chessodds.core.pools import Pool, Speed
from chessodds.core.text import count, listed
from chessodds.jobs.calculators import inputs
from chessodds.jobs.calculators.models import ModelChoice, chosen_position_model
from chessodds.jobs.calculators.rows import Chances, Estimate, ModelRow, chance_columns, chances
from chessodds.odds.formulas import Gaussian, Sigmoid
from chessodds.odds.model import Position, PositionModel, bounded_cp
from chessodds.odds.registry import POSITION_MODELS

_LABELS = ("White wins", "Draw", "Black wins")
_NEARBY = (-200, -100, -50, 0, 50, 100, 200)
_CHARTED = 2000  # centipawns; beyond them a table or chart of neighbours shows nothing new
# The better side's expected score from which each description holds.
_EDGES = (
    (0.9, "a decisive edge"),
    (0.75, "a large edge"),
    (0.62, "a clear edge"),
    (0.54, "a slight edge"),
)
_LEVEL = 15  # centipawns


@dataclass(frozen=True, kw_only=True)
class EvaluationRow(Chances):
    """The same game with another evaluation."""

    cp: int

    @property
    def evaluation(self) -> str:
        return str(Evaluation(self.cp))


@dataclass(frozen=True, kw_only=True)
class PositionOdds(Estimate):
    """White's chances. An input that was not given, and could not be read off another, is None."""

    evaluation: Evaluation
    reading: str  # how the evaluation was understood
    verdict: str  # how large the edge is
    white: float | None
    black: float | None
    pool: Pool | None
    speed: Speed | None
    ply: int | None
    material: int | None
    white_clock: float | None
    black_clock: float | None
    increment: float | None
    engine: str | None
    phase: str | None
    nearby: tuple[EvaluationRow, ...]
    _model: PositionModel = field(repr=False, compare=False)
    _position: Position = field(repr=False, compare=False)

    def curve(self) -> tuple[EvaluationRow, ...]:
        """The odds against the evaluation, this one among them. For charts: not public."""
        own = bounded_cp(self.evaluation, _CHARTED) if self.evaluation.cp else 0
        reach = max(600, abs(own) // 100 * 100 + 200)
        cps = sorted({*range(-reach, reach + 1, reach // 50), own})
        return _evaluation_rows(self._model, self._position, cps)

    def blocks(self) -> list[Block]:
        return list(self._blocks())

    def _blocks(self) -> Iterator[Block]:
        players = ""
        if self.white or self.black:
            players = f", {self.white or 'unknown'} against {self.black or 'unknown'}"
        setting = " ".join(filter(None, [self.pool and self.pool.label, self.speed]))
        detail = ", ".join(filter(None, [setting, *self._clocks(), f"{self.model} model"]))
        yield Heading(f"{self.evaluation}{players}", detail)
        yield Bar(self.odds, _LABELS)
        yield Facts(
            [
                Fact("Verdict", self.verdict),
                Fact("Expected score", f"{self.expected_score:.3f}", "for White"),
                Fact("Read as", self.reading),
            ]
        )
        if (table := self._comparison_table(_LABELS) or self.nearby_table()).rows:
            yield table
        yield from self._explanation()

    def _clocks(self) -> Iterator[str]:
        for side, seconds in (("White", self.white_clock), ("Black", self.black_clock)):
            if seconds is not None:
                yield f"{side} has {inputs.clock_reading(seconds)}"

    def table(self) -> Table:
        columns = [Column("cp", "cp"), *chance_columns(_LABELS)]
        return self._comparison_table(_LABELS) or Table.of("", columns, self.nearby)

    def nearby_table(self) -> Table:
        """In pawns, as the heading is. For the fronts: not public."""
        columns = [Column("evaluation", "Eval", "s"), *chance_columns(_LABELS)]
        table = Table.of("Nearby evaluations", columns, self.nearby)
        cps = [row.cp for row in self.nearby]
        own = self.evaluation.cp
        return replace(table, marked=cps.index(own)) if own is not None and own in cps else table


def position_odds(
    evaluation: int | str | Evaluation,
    *,
    white: float | str | None = None,
    black: float | str | None = None,
    pool: str | None = None,
    speed: str | None = None,
    ply: int | str | None = None,
    material: int | str | None = None,
    white_clock: float | str | None = None,
    black_clock: float | str | None = None,
    increment: float | str | None = None,
    engine: str | None = None,
    model: ModelChoice = "fitted",
    fen: str | None = None,
    compare: bool = False,
    max_draw: float | str | None = None,
    draw_width: float | str | None = None,
    accuracy: float | str | None = None,
    phase: str | None = None,
    phase_weight: float | str | None = None,
) -> PositionOdds:
    """White's chances at `evaluation`: whole centipawns, or text such as "+1.2" or "#-3".

    Everything else is optional. `ply` counts half-moves played and `material` adds both sides (78
    at the start); `fen` gives both. Clocks are seconds. `engine`, such as "stockfish-19", says
    whose centipawns these are. `model` is a name, or the path of a model file, and `compare` adds
    every other model's answer. `max_draw` and `draw_width` set the gaussian model; `accuracy`,
    `phase` and `phase_weight` the sigmoid model.
    """
    position = Position(
        Evaluation.parse(evaluation),
        white=None if white is None else check_rating(white, "white"),
        black=None if black is None else check_rating(black, "black"),
        pool=None if pool is None else Pool.parse(pool),
        ply=None if ply is None else whole_number(ply, "ply", 0, inputs.MOST_PLIES),
        material=(
            None
            if material is None
            else whole_number(material, "material", 0, inputs.MOST_MATERIAL)
        ),
        white_clock=None if white_clock is None else inputs.check_clock(white_clock, "white_clock"),
        black_clock=None if black_clock is None else inputs.check_clock(black_clock, "black_clock"),
        increment=None if increment is None else real_number(increment, "increment", 0, 86_400),
        engine=None if engine is None else str(engine).strip() or None,
        phase=None if phase is None else inputs.check_phase(phase),
    )
    position = position if speed is None else inputs.with_speed(position, speed)
    position = position if fen is None else inputs.with_fen(position, fen)
    tuned = _tuned_models(max_draw, draw_width, accuracy, phase_weight)
    chosen = chosen_position_model(model)
    chosen = tuned.get(chosen.name, chosen)
    rivals = {**POSITION_MODELS, **tuned, chosen.name: chosen} if compare else None
    idle = [] if compare else sorted({*tuned, *(["sigmoid"] if phase else [])} - {chosen.name})
    return _answer(chosen, position, rivals, idle)


def _tuned_models(
    max_draw: object, draw_width: object, accuracy: object, phase_weight: object
) -> dict[str, PositionModel]:
    """The formulas that the user gave settings for."""

    def given(**settings: tuple[object, float, float]) -> dict[str, float]:
        return {
            name: real_number(value, name, low, high)
            for name, (value, low, high) in settings.items()
            if value is not None
        }

    models: dict[str, PositionModel] = {}
    if settings := given(max_draw=(max_draw, 0, 1), draw_width=(draw_width, 1, 10_000)):
        models[Gaussian.name] = Gaussian(**settings)
    if settings := given(accuracy=(accuracy, 0, 100), phase_weight=(phase_weight, 0.1, 1)):
        models[Sigmoid.name] = Sigmoid(**settings)
    return models


def _answer(
    model: PositionModel,
    position: Position,
    rivals: dict[str, PositionModel] | None,
    idle: list[str],
) -> PositionOdds:
    odds, explanation = model.odds(position), model.explain(position)
    cp = position.evaluation.cp
    nearby = [] if cp is None or abs(cp) > _CHARTED else [cp + step for step in _NEARBY]
    comparison = None
    if rivals:
        comparison = tuple(
            ModelRow(model=name, **chances(rival.odds(position))) for name, rival in rivals.items()
        )
    warnings = explanation.warnings
    if idle:
        warnings += (f"The settings for {listed(idle)} do not affect the {model.name} model.",)
    return PositionOdds(
        **chances(odds),
        **{name: getattr(position, name) for name in Position.__slots__},
        reading=_reading(position.evaluation),
        verdict=_verdict(odds, position.evaluation),
        model=model.name,
        nearby=_evaluation_rows(model, position, nearby),
        comparison=comparison,
        working=explanation.working,
        assumptions=explanation.assumptions,
        warnings=warnings,
        _model=model,
        _position=position,
    )


def _evaluation_rows(
    model: PositionModel, position: Position, cps: Iterable[int]
) -> tuple[EvaluationRow, ...]:
    return tuple(
        EvaluationRow(cp=cp, **chances(model.odds(replace(position, evaluation=Evaluation(cp)))))
        for cp in cps
    )


def _reading(evaluation: Evaluation) -> str:
    size = evaluation.mate or evaluation.cp or 0
    side = "White" if size > 0 else "Black"
    if evaluation.mate:
        return f"{side} can mate in {count(abs(size), 'move')}"
    return f"{count(abs(size), 'centipawn')} for {side}" if size else "0 centipawns, dead level"


def _verdict(odds: Odds, evaluation: Evaluation) -> str:
    side = "White" if odds.win > odds.loss else "Black"
    score = max(odds.expected_score, 1 - odds.expected_score)
    edge = next((words for least, words in _EDGES if score >= least), None)
    if edge is None:
        return "The chances are about even."
    # Ratings and clocks can outweigh the board, and the edge must not pass for the engine's view.
    if evaluation.cp is not None and abs(evaluation.cp) <= _LEVEL:
        return f"{side} has {edge} in practice, though the position is level."
    ahead = "White" if (evaluation.cp or evaluation.mate or 0) > 0 else "Black"
    if ahead != side:
        return f"{side} has {edge} in practice, though the position favours {ahead}."
    return f"{side} has {edge}."
