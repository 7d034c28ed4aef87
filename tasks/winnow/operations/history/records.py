"""The record of one run, which later runs are compared with."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from winnow.files import read_json
from winnow.operations.history.graph import GraphLook, GraphSize, Mixes
from winnow.pipeline.runner import Run
from winnow.redaction import redact
from winnow.release.registry import Decision, LiveModel, ModelKind, Registry, kinds_in_use
from winnow.text import digest
from winnow.workspace import Workspace

Value = TypeVar("Value")
REPORT = "report.html"
# Only the latest links are kept: each report already holds what moved on its night.
LINKS = "links.jsonl"


@dataclass(frozen=True)
class DataFolder:
    files: int
    hash: str


@dataclass(frozen=True)
class RunRecord:
    """`screening` holds each validation stage's counts of rows."""

    number: int
    release: str
    run: Run
    live: dict[str, str | None]
    data: dict[str, DataFolder]
    screening: dict[str, dict[str, int]]
    graph: GraphSize | None
    mixes: Mixes


def runs_folder(workspace: Workspace) -> Path:
    return workspace.root / "runs"


def run_folders(workspace: Workspace) -> list[Path]:
    """Oldest first."""
    return sorted(runs_folder(workspace).glob("[0-9]" * 6 + "-*Z/"))


def earlier_records(workspace: Workspace, most: int) -> list[RunRecord]:
    found = (read_if_whole(folder / "run.json", RunRecord) for folder in run_folders(workspace)[-most:])
    return [record for record in found if record]


def read_if_whole(path: Path, kind: type[Value]) -> Value | None:
    """A failed run leaves some files missing or half written, and must be recorded all the same."""
    try:
        return read_json(path, kind)
    except (OSError, ValueError):
        return None


def standing(workspace: Workspace, kind: ModelKind) -> tuple[LiveModel, list[Decision]]:
    """A damaged record of decisions makes no model live. The stage that failed on it says why."""
    registry = Registry(workspace.models, kind)
    try:
        return registry.live(), registry.decisions()
    except ValueError:
        return LiveModel(), []


def make_record(workspace: Workspace, number: int, run: Run, graph: GraphLook, hashes: Mapping[str, str]) -> RunRecord:
    folders = defaultdict(list)
    for path, content in hashes.items():
        folders[path.partition("/")[0]].append(content)
    screening = {
        path.stem: read_if_whole(workspace.metrics / f"{path.stem}.json", dict[str, int])
        for path in workspace.set_aside_lists()
    }
    return RunRecord(
        number=number,
        release=version("winnow-pipeline"),
        run=replace(run, stages=tuple(replace(result, reason=redact(result.reason)) for result in run.stages)),
        live={kind: standing(workspace, kind)[0].version for kind in kinds_in_use(workspace.models)},
        data={name: DataFolder(len(contents), digest(*sorted(contents))) for name, contents in folders.items()},
        screening={kind: counts for kind, counts in screening.items() if counts},
        graph=graph.size,
        mixes=graph.mixes,
    )
