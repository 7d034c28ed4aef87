"""Brings stages up to date through DVC, one at a time, so that a failure stops only what needs its result."""

import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from winnow.errors import InputError
from winnow.files import read_json, write_json
from winnow.pipeline.definition import Stage, read_stages, upstream
from winnow.pipeline.stage import failure_note
from winnow.progress import duration, say
from winnow.workspace import LOCK_HELD, Workspace

Outcome = Literal["ran", "unchanged", "failed", "blocked"]


@dataclass(frozen=True)
class StageResult:
    stage: str
    outcome: Outcome
    seconds: float = 0
    reason: str = ""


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


def needs(stages: dict[str, Stage]) -> dict[str, list[str]]:
    """The stages that must succeed before each one. The graph never needs tonight's training."""
    return {
        name: [
            other for other in others if stages[name].group != "graph" or stages[other].group in ("graph", "prepare")
        ]
        or [other for other in stages if stages[other].group == "prepare" != stages[name].group]
        for name, others in upstream(stages).items()
    }


def run_stages(workspace: Workspace, only: Sequence[str] = ()) -> Run:
    """Every stage, or just those named, whatever state the ones before them are in."""
    started_at = datetime.now(UTC).isoformat(timespec="seconds")
    profile = workspace.settings.profile
    results: dict[str, StageResult] = {}
    with workspace.lock(), _repository(workspace) as repository:
        stages = read_stages(workspace.pipeline)
        if unknown := set(only) - stages.keys():
            raise InputError(f"dvc.yaml has no stage {min(unknown)!r}. It has {', '.join(stages)}.")
        for name, needed in needs(stages).items():
            if only and name not in only:
                continue
            if stopped := [
                each for each in needed if each in results and results[each].outcome in ("failed", "blocked")
            ]:
                results[name] = StageResult(name, "blocked", reason=f"needs {stopped[0]}")
            else:
                results[name] = _reproduce(workspace, repository, stages[name])
        run = Run(started_at, profile, tuple(results.values()))
        write_json(workspace.state / "last_run.json", run)
    return run


@contextmanager
def _repository(workspace: Workspace) -> Iterator[Any]:
    from dvc.repo import Repo

    workspace.refresh()
    logger = logging.getLogger("dvc")
    level, outer = logger.level, os.environ.get(LOCK_HELD, "")
    logger.setLevel(logging.CRITICAL)
    os.environ[LOCK_HELD] = str(workspace.root)
    try:
        # DVC resolves some paths against the working directory.
        with chdir(workspace.root), Repo() as repository:
            yield repository
    finally:
        logger.setLevel(level)
        os.environ[LOCK_HELD] = outer


def _reproduce(workspace: Workspace, repository: Any, stage: Stage) -> StageResult:
    from dvc.exceptions import DvcException

    note, started = failure_note(workspace, stage.name), time.monotonic()
    note.unlink(missing_ok=True)
    try:
        ran = repository.reproduce(f"{workspace.pipeline}:{stage.name}", single_item=True)
    except DvcException as error:
        reason = note.read_text(encoding="utf-8") if note.exists() else str(error.__cause__ or error)
        say(f"✗ {stage.description}: failed")
        return StageResult(stage.name, "failed", round(time.monotonic() - started, 1), reason)
    seconds = round(time.monotonic() - started, 1)
    if not ran:
        say(f"· {stage.description}: unchanged")
    else:
        say(f"✓ {stage.description} ({duration(seconds)})")
    return StageResult(stage.name, "ran" if ran else "unchanged", seconds)
