"""What each run leaves under the workspace's runs/: its data hashes, settings, dvc.lock and a report."""

import json
import shutil
from datetime import datetime
from pathlib import Path

from winnow.errors import SettingsError
from winnow.files import content_hash, replacing, visible_files, write_json, write_records, write_text
from winnow.operations.history.graph import look_at_graph
from winnow.operations.history.records import LINKS, REPORT, make_record, run_folders, runs_folder
from winnow.operations.history.report import render
from winnow.pipeline.runner import Run
from winnow.workspace import Workspace


def record_run(workspace: Workspace, run: Run) -> Path:
    """Record a run, however it ended, and return the path of its report. Takes the workspace's lock."""
    with workspace.lock():
        earlier = run_folders(workspace)
        number = int(earlier[-1].name.partition("-")[0]) + 1 if earlier else 1
        folder = runs_folder(workspace) / f"{number:06d}-{datetime.fromisoformat(run.started_at):%Y%m%dT%H%M%SZ}"
        graph = look_at_graph(workspace)
        hashes = {str(path.relative_to(workspace.data)): content_hash(path) for path in visible_files(workspace.data)}
        record = make_record(workspace, number, run, graph, hashes)
        with replacing(folder) as partial:
            write_json(partial / "run.json", record)
            write_text(partial / "data.json", json.dumps(hashes, indent=2) + "\n")
            for path in (workspace.params, workspace.root / "dvc.lock"):
                if path.exists():
                    shutil.copyfile(path, partial / path.name)
            write_text(partial / REPORT, render(workspace, record, graph))
        if graph.size:
            write_records(runs_folder(workspace) / LINKS, graph.links)
        _prune(workspace)
    return folder / REPORT


def _prune(workspace: Workspace) -> None:
    try:
        kept = workspace.settings.history.keep_runs
    except SettingsError:
        return
    for folder in run_folders(workspace)[:-kept]:
        shutil.rmtree(folder)
