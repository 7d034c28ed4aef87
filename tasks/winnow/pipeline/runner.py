"""Brings stages up to date through DVC, one at a time, so that a failure stops only what needs its result."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from winnow.errors import InputError
from winnow.files import read_json, write_json
from winnow.pipeline.definition import Stage, read_stages, stages_of, upstream
from winnow.pipeline.failures import KILLED, Failure, forget_failure, noted_failure
from winnow.pipeline.repository import Dvc, open_dvc
from winnow.progress import duration, say
from winnow.workspace import LOCK_HELD, Workspace

Outcome = Literal["ran", "unchanged", "failed", "blocked"]


@dataclass(frozen=True)
class StageResult:
    stage: str
    outcome: Outcome
    seconds: float = 0
    reason: str = ""
    retryable: bool = False


@dataclass(frozen=True)
class Run:
    started_at: str
    profile: str
    stages: tuple[StageResult, ...]

    @property
    def seconds(self) -> float:
        return sum(result.seconds for result in self.stages)

    @property
    def failures(self) -> list[StageResult]:
        return [result for result in self.stages if result.outcome == "failed"]


def last_run(workspace: Workspace) -> Run | None:
    path = workspace.state / "last_run.json"
    return read_json(path, Run) if path.exists() else None


def save_last_run(workspace: Workspace, run: Run) -> None:
    write_json(workspace.state / "last_run.json", run)


def needs(stages: dict[str, Stage]) -> dict[str, list[str]]:
    """The stages that must succeed before each one. The graph never needs tonight's training."""
    return {
        name: [
            other for other in others if stages[name].group != "graph" or stages[other].group in ("graph", "prepare")
        ]
        or [other for other in stages if stages[other].group == "prepare" != stages[name].group]
        for name, others in upstream(stages).items()
    }


def run_stages(workspace: Workspace, only: Sequence[str] = (), line: str = "grain") -> Run:
    """The stages of a line, or just those named, whatever state the ones before them are in."""
    started_at = datetime.now(UTC).isoformat(timespec="seconds")
    profile = workspace.settings.profile
    with sole_writer(workspace):
        run = Run(started_at, profile, reproduce(workspace, only, line))
        save_last_run(workspace, run)
    return run


def reproduce(workspace: Workspace, only: Sequence[str] = (), line: str = "grain") -> tuple[StageResult, ...]:
    """As `run_stages`, but not kept as the last run."""
    results: dict[str, StageResult] = {}
    with sole_writer(workspace), open_dvc(workspace) as dvc:
        stages = read_stages(workspace.pipeline)
        if unknown := set(only) - stages.keys():
            raise InputError(f"dvc.yaml has no stage {min(unknown)!r}. It has {', '.join(stages)}.")
        for name, needed in needs(stages).items():
            if name not in (only or stages_of(stages, line)):
                continue
            if stopped := [
                each for each in needed if each in results and results[each].outcome in ("failed", "blocked")
            ]:
                results[name] = StageResult(name, "blocked", reason=f"needs {stopped[0]}")
            else:
                results[name] = _reproduce(workspace, dvc, stages[name])
    return tuple(results.values())


@contextmanager
def sole_writer(workspace: Workspace) -> Iterator[None]:
    """Take the workspace lock, and lend it to whatever is called or started meanwhile."""
    with workspace.lock():
        outer = os.environ.get(LOCK_HELD, "")
        os.environ[LOCK_HELD] = str(workspace.root)
        try:
            yield
        finally:
            os.environ[LOCK_HELD] = outer


def _reproduce(workspace: Workspace, dvc: Dvc, stage: Stage) -> StageResult:
    from dvc.exceptions import DvcException
    from dvc.lock import LockError
    from dvc.stage.exceptions import StageCmdFailedError

    forget_failure(workspace, stage.name)
    started = time.monotonic()
    try:
        ran = dvc.reproduce(stage.name)
    except DvcException as error:
        cause = error.__cause__ or error
        failure = noted_failure(workspace, stage.name) or (
            KILLED if isinstance(cause, StageCmdFailedError) else Failure(str(cause), isinstance(cause, LockError))
        )
        say(f"✗ {stage.description}: failed")
        return StageResult(
            stage.name, "failed", round(time.monotonic() - started, 1), failure.reason, failure.retryable
        )
    seconds = round(time.monotonic() - started, 1)
    if not ran:
        say(f"· {stage.description}: unchanged")
    else:
        say(f"✓ {stage.description} ({duration(seconds)})")
    return StageResult(stage.name, "ran" if ran else "unchanged", seconds)
