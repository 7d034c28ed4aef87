"""The tasks that end every DAG run, whatever happened in it."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from airflow.sdk import BaseOperator, Context

from winnow.operations.airflow.night import DagRun, GateVerdict, add_to_night, combined, gate_verdicts, standing_alerts
from winnow.operations.airflow.operators import RESULT, StageTask
from winnow.operations.airflow.policy import LOST
from winnow.operations.airflow.task_logs import prune_task_logs
from winnow.operations.alerts import Alert, send_new
from winnow.pipeline.runner import Run, StageResult
from winnow.workspace import Workspace

# Airflow keeps 1,000 characters of a note.
_NOTE_CHARACTERS, _LINE_CHARACTERS = 1000, 220


class Record(BaseOperator):
    """Records the run, writes its report, sends the alerts that are due, and sums it all up in the run's note."""

    def __init__(self, *, workspace: Workspace, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.workspace = workspace

    def execute(self, context: Context) -> str:
        from winnow.operations.history import record_run

        workspace, dag_run = self.workspace, context["dag_run"]
        tasks = [task for task in context["dag"].tasks if isinstance(task, StageTask)]
        started_at = (dag_run.start_date or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="seconds")
        run = Run(started_at, workspace.settings.profile, _results(context, tasks))
        with workspace.lock():
            latest = DagRun(dag_run.dag_id, dag_run.run_id, run)
            add_to_night(workspace, latest, by_asset=dag_run.run_type == "asset_triggered")
            standing = standing_alerts(workspace)
            send_new(workspace, standing)
            verdicts = gate_verdicts(workspace, dict.fromkeys(task.stage for task in tasks))
        report = record_run(workspace, run)
        prune_task_logs(workspace, dag_run.dag_id)
        news = [verdict for verdict in verdicts if verdict.refused or verdict.promoted_since(dag_run.start_date)]
        lines = _summary(run, news, standing, {task.stage.name for task in tasks if task.stage.always})
        self.log.info("\n".join([*lines, f"Report: {report}"]))
        context["ti"].update_dagrun_note(_note(lines, report.relative_to(workspace.root)))
        return str(report)


class Push(BaseOperator):
    """Pushes the data and the live state to the DVC remote, if there is one."""

    def __init__(self, *, workspace: Workspace, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.workspace = workspace

    def execute(self, context: Context) -> None:
        from winnow.operations.remote import push

        self.log.info("Pushed." if push(self.workspace) else "There is no DVC remote, so nothing was pushed.")


def _results(context: Context, tasks: list[StageTask]) -> tuple[StageResult, ...]:
    instance, run_id = context["ti"], context["run_id"]
    states = instance.get_task_states(instance.dag_id, run_ids=[run_id])[run_id]
    results = []
    for task in tasks:
        state, name = states.get(task.task_id), task.stage.name
        # A task that was cleared and then blocked still has the XCom of its earlier try.
        left = None if state == "upstream_failed" else instance.xcom_pull(task.task_id, key=RESULT)
        if state == "upstream_failed":
            results.append(StageResult(name, "blocked", reason="a task before it failed"))
        elif state == "failed" and (not left or left["outcome"] != "failed"):
            results.append(StageResult(name, "failed", 0, LOST.reason, LOST.retryable))
        elif left:
            results.append(StageResult(**left))
    return combined(results)


def _summary(run: Run, verdicts: list[GateVerdict], standing: list[Alert], always: set[str]) -> list[str]:
    """The worst comes first, because the UI shows only the start of a note."""
    ran = [result.stage for result in run.stages if result.outcome == "ran" and result.stage not in always]
    return [
        *(f"{failure.stage} failed: {failure.reason}" for failure in run.failures),
        *(f"{each.title}: {each.reasons}" for each in sorted(verdicts, key=lambda each: not each.refused)),
        *(f"{alert.title}: {alert.cause}" for alert in standing if alert.event == "set_aside"),
        f"Ran: {', '.join(ran)}." if ran else "No stage was redone.",
    ]


def _note(lines: list[str], report: Path) -> str:
    """A note is Markdown, and a reason may quote a user's file, so each line is set as code."""
    last = f"- Report: `{report}`"
    note = ""
    for line in (" ".join(each.replace("`", "'").split()) for each in lines):
        item = f"- `{line[:_LINE_CHARACTERS]}{'…' * (len(line) > _LINE_CHARACTERS)}`\n"
        if len(note + item + last) <= _NOTE_CHARACTERS:
            note += item
    return note + last
