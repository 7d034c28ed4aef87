"""Runs DAGs without a scheduler: `run_dags.py WORKSPACE RESULT_FILE DAG[:TASKS_TO_PASS_OVER]...`."""

import json
import sys
from pathlib import Path

from airflow.models.asset import AssetEvent
from airflow.models.dagrun import DagRun
from airflow.utils.db import initdb
from airflow.utils.session import create_session

from winnow.operations.airflow.dags import build_dags


def run(dag, passed_over):
    identity = dag.test(mark_success_pattern=passed_over).id
    with create_session() as session:
        session.expire_all()
        done = session.get(DagRun, identity)
        tasks = {each.task_id.rpartition(".")[2]: each for each in done.get_task_instances(session=session)}
        events = session.query(AssetEvent).filter_by(source_run_id=done.run_id)
        return {
            "state": done.state,
            "note": done.note,
            "tasks": {name: each.state for name, each in tasks.items()},
            "tries": {name: each.try_number for name, each in tasks.items()},
            "assets": [event.asset.name for event in events],
        }


if __name__ == "__main__":
    root, result, *requests = sys.argv[1:]
    initdb()
    dags = {dag.dag_id: dag for dag in build_dags(Path(root))}
    runs = [run(dags[name], passed_over or None) for name, _, passed_over in (each.partition(":") for each in requests)]
    Path(result).write_text(json.dumps(runs))
