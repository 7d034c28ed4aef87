"""What the report says of each model."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from winnow.errors import SettingsError
from winnow.operations.history.charts import Chart, calibration_curve, loss_curve
from winnow.operations.history.records import read_if_whole, standing
from winnow.pipeline.definition import read_stages
from winnow.pipeline.runner import Run
from winnow.release.registry import Decision, LiveModel, ModelKind
from winnow.settings import GateSettings
from winnow.workspace import Workspace

Outcome = Literal["promoted", "refused", "not finished", "no new candidate"]
_DECISIONS_SHOWN = 5


@dataclass(frozen=True)
class ModelPart:
    """`judged` is the gate's latest decision, which is this run's only if `verdict` is promoted or refused."""

    kind: ModelKind
    verdict: Outcome
    live: LiveModel
    judged: Decision | None
    decisions: list[Decision]
    gate: GateSettings | None
    tests: dict[str, dict[str, float | None]]
    loss: Chart | None
    calibration: Chart | None


def model_part(workspace: Workspace, kind: ModelKind, run: Run) -> ModelPart:
    live, decisions = standing(workspace, kind)
    judged = next((each for each in reversed(decisions) if each.by == "gate"), None)
    own = {name for name, stage in read_stages(workspace.pipeline).items() if stage.group == kind}
    outcomes = {result.outcome for result in run.stages if result.stage in own}
    verdict: Outcome = "no new candidate"
    if "ran" in outcomes and judged and datetime.fromisoformat(judged.at) >= datetime.fromisoformat(run.started_at):
        verdict = "promoted" if judged.verdict == "promoted" else "refused"
    elif outcomes & {"failed", "blocked"}:
        verdict = "not finished"
    tests = read_if_whole(workspace.metrics / f"{kind}.json", dict[str, dict[str, float | None]]) or {}
    return ModelPart(
        kind=kind,
        verdict=verdict,
        live=live,
        judged=judged,
        decisions=decisions[::-1][:_DECISIONS_SHOWN],
        gate=_gate_settings(workspace, kind),
        tests={split: figures for split, figures in tests.items() if figures},
        loss=loss_curve(workspace.metrics / f"{kind}_loss.csv"),
        calibration=calibration_curve(workspace.metrics / f"{kind}_calibration.csv"),
    )


def _gate_settings(workspace: Workspace, kind: ModelKind) -> GateSettings | None:
    try:
        return getattr(workspace.settings, f"{kind}_gate", None)
    except SettingsError:
        return None
