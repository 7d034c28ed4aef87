"""What happens when a task fails: whether it is tried again, and who is told."""

from typing import Any

from airflow.sdk import Context, RetryDecision, RetryPolicy
from airflow.sdk.exceptions import AirflowTaskTimeout

from winnow.errors import PipelineError
from winnow.operations.alerts import Alert, send
from winnow.pipeline.failures import Failure, diagnose
from winnow.workspace import Workspace

LOST = Failure("The task was killed, or Airflow lost track of it. See its log.", retryable=True)


class StageFailedError(PipelineError):
    """A failure that another process has already diagnosed."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.reason)
        self.failure = failure


def failure_of(error: BaseException) -> Failure:
    if isinstance(error, StageFailedError):
        return error.failure
    if isinstance(error, AirflowTaskTimeout):
        return Failure(
            "It ran past its time limit (schedule.stage_minutes, or schedule.training_minutes for training), "
            "which includes any wait for the workspace lock.",
            retryable=True,
        )
    return diagnose(error)


class RetryWhatMayPass(RetryPolicy):
    """Airflow shows the decision's reason at the top of the task's page."""

    def evaluate(
        self, exception: BaseException, try_number: int, max_tries: int, context: Context | None = None
    ) -> RetryDecision:
        failure = failure_of(exception)
        return RetryDecision.retry(reason=failure.reason) if failure.retryable else RetryDecision.fail(failure.reason)


def alert_failed_task(workspace: Workspace, context: Context) -> None:
    """Airflow calls this after the last try only."""
    task: Any = context["ti"]
    error = context.get("exception")
    failure = failure_of(error) if isinstance(error, BaseException) else LOST
    alert = Alert("failed", f"{task.task_id} failed in {task.dag_id}", failure.reason, task.log_url)
    send(workspace, alert)


def alert_overdue_run(workspace: Workspace, context: Context) -> None:
    """Airflow ends an overdue run by skipping its tasks, so none of them alerts."""
    if context.get("reason") == "timed_out":
        alert = Alert("failed", f"{context['dag'].dag_id} was stopped", "The run outlasted its tasks' time limits.")
        send(workspace, alert)
