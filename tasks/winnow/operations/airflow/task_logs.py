"""Airflow never removes a task's log. Those in a workspace go when the record of their run would."""

import shutil

from winnow.workspace import Workspace


def prune_task_logs(workspace: Workspace, dag: str) -> None:
    runs = (workspace.state / "airflow" / "logs" / f"dag_id={dag}").glob("run_id=*/")
    for folder in sorted(runs, key=lambda folder: folder.stat().st_mtime)[: -workspace.settings.history.keep_runs]:
        shutil.rmtree(folder)
