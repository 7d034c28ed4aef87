"""What a night came to: its stages' results, its gates' verdicts and the files that it set aside."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, cast

from winnow.files import read_json, read_records, write_json
from winnow.operations.airflow.layout import gated_model
from winnow.operations.alerts import Alert
from winnow.pipeline.definition import Stage, read_stages
from winnow.pipeline.runner import Run, StageResult, save_last_run
from winnow.records import SetAside
from winnow.release.registry import Decision, ModelKind, Registry
from winnow.workspace import Workspace


@dataclass(frozen=True)
class GateVerdict:
    """The latest decision on a gate's present candidate."""

    registry: Registry
    decision: Decision

    @property
    def refused(self) -> bool:
        return self.decision.verdict == "refused"

    @property
    def title(self) -> str:
        return f"The {self.registry.kind} {self.decision.version} was {self.decision.verdict}"

    @property
    def reasons(self) -> str:
        return "; ".join(self.decision.reasons)

    def promoted_since(self, moment: datetime | None) -> bool:
        at = datetime.fromisoformat(self.decision.at)
        return self.decision.verdict == "promoted" and (moment is None or at >= moment.replace(microsecond=0))


@dataclass(frozen=True)
class DagRun:
    dag: str
    id: str
    run: Run


def gate_verdict(workspace: Workspace, stage: Stage) -> GateVerdict | None:
    model = gated_model(stage)
    if model is None or not (path := workspace.verdict(model)).exists():
        return None
    version = read_json(path, dict[str, Any])["version"]
    registry = Registry(workspace.models, cast(ModelKind, model))
    return next((GateVerdict(registry, each) for each in registry.decisions()[::-1] if each.version == version), None)


def gate_verdicts(workspace: Workspace, stages: Iterable[Stage]) -> list[GateVerdict]:
    return [verdict for stage in stages if (verdict := gate_verdict(workspace, stage))]


def standing_alerts(workspace: Workspace) -> list[Alert]:
    """What needs a person although no task failed."""
    verdicts = gate_verdicts(workspace, read_stages(workspace.pipeline).values())
    return [Alert("refused", verdict.title, verdict.reasons) for verdict in verdicts if verdict.refused] + [
        Alert("set_aside", f"{entry.file} was set aside ({path.stem})", entry.reason)
        for path in workspace.set_aside_lists()
        for entry in read_records(path, SetAside)
        if not entry.place
    ]


def combined(results: Iterable[StageResult]) -> tuple[StageResult, ...]:
    """One result a stage. The later one counts, unless it only follows from the earlier."""
    stages: dict[str, StageResult] = {}
    for later in results:
        if earlier := stages.get(later.stage):
            follows = (earlier.outcome, later.outcome) in (("ran", "unchanged"), ("failed", "blocked"))
            later = replace(earlier if follows else later, seconds=round(earlier.seconds + later.seconds, 1))
        stages[later.stage] = later
    return tuple(stages.values())


def add_to_night(workspace: Workspace, latest: DagRun, *, by_asset: bool) -> None:
    """Make the night so far the last run, for `winnow status`. Call this with the workspace locked.

    A new night begins when a DAG runs again, other than because an asset changed.
    """
    path = workspace.state / "night.json"
    night = read_json(path, list[DagRun]) if path.exists() else []
    others = [each for each in night if (each.dag, each.id) != (latest.dag, latest.id)]
    if others == night and not by_asset and any(each.dag == latest.dag for each in night):
        others = []
    night = [*others, latest]
    write_json(path, night)
    results = {result.stage: result for result in combined(stage for each in night for stage in each.run.stages)}
    in_order = tuple(results[name] for name in read_stages(workspace.pipeline) if name in results)
    save_last_run(workspace, Run(min(each.run.started_at for each in night), latest.run.profile, in_order))
