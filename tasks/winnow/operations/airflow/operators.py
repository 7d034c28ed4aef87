"""The tasks that do a stage's work. Each leaves its result in XCom, where the end of the run collects it."""

import signal
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from airflow.sdk import Asset, AssetAlias, BaseOperator, Context
from airflow.sdk.exceptions import AirflowSkipException

from winnow.errors import PipelineError
from winnow.files import read_json
from winnow.operations.airflow.layout import gated_model
from winnow.operations.airflow.night import gate_verdict
from winnow.operations.airflow.policy import StageFailedError, failure_of
from winnow.operations.airflow.processes import Child
from winnow.pipeline.definition import Stage
from winnow.pipeline.failures import KILLED, Failure
from winnow.pipeline.runner import Outcome, StageResult
from winnow.workspace import Workspace

RESULT = "result"
_STEP = "winnow.operations.airflow.step"
_STOPPED = Failure("It was told to stop, as happens when Airflow shuts down.", retryable=True)


def asset_of(stage: Stage) -> Asset:
    model = gated_model(stage)
    return Asset(f"winnow_live_{model}" if model else f"winnow_{stage.name}")


def alias_of(stage: Stage) -> AssetAlias:
    """An asset that is an outlet gets an event from every success. Through an alias, the task decides."""
    return AssetAlias(f"{asset_of(stage).name}_changed")


class StageTask(BaseOperator):
    """A task that belongs to one stage."""

    def __init__(self, *, workspace: Workspace, stage: Stage, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.workspace, self.stage = workspace, stage

    @contextmanager
    def reporting(self, context: Context) -> Iterator[Callable[[Outcome], None]]:
        """Leaves the outcome that the block reports, or else its failure."""
        started = time.monotonic()

        def report(outcome: Outcome, reason: str = "", retryable: bool = False) -> None:
            result = StageResult(self.stage.name, outcome, round(time.monotonic() - started, 1), reason, retryable)
            context["ti"].xcom_push(RESULT, asdict(result))

        try:
            yield report
        except AirflowSkipException:
            raise
        except BaseException as error:
            report("failed", *astuple(failure_of(error)))
            raise

    def announce(self, context: Context, **extra: str) -> None:
        """Trigger the DAGs that read from this stage."""
        if self.outlets:
            context["outlet_events"][alias_of(self.stage)].add(asset_of(self.stage), extra=dict(extra))


class RunStage(StageTask):
    """Runs `step` with these options, in a process of its own. An unchanged stage succeeds."""

    def __init__(self, *, options: Sequence[str] = (), **arguments: Any) -> None:
        super().__init__(**arguments)
        self.options = options
        self._child: Child | None = None

    def execute(self, context: Context) -> None:
        with self.reporting(context) as report:
            result = self._step()
            if result.outcome == "failed":
                raise StageFailedError(Failure(result.reason, result.retryable))
            report(result.outcome)
        if result.outcome == "ran":
            self.announce(context)

    def on_kill(self) -> None:
        if self._child:
            self._child.terminate()

    def _step(self) -> StageResult:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "result.json")
            self._child = child = Child([_STEP, self.workspace.root, self.stage.name, path, *self.options])
            try:
                child.process.wait()
            finally:
                self._child = None
                child.stop()
            if not path.exists():
                raise StageFailedError(_STOPPED if child.process.returncode == -signal.SIGTERM else KILLED)
            return read_json(path, StageResult)


class Verdict(StageTask):
    """Shows a gate's decision. A refusal is skipped (pink), unless it leaves no model live: then it fails."""

    def execute(self, context: Context) -> None:
        with self.reporting(context):
            with self.workspace.lock():
                verdict = gate_verdict(self.workspace, self.stage)
            if verdict is None:
                raise PipelineError(f"The verdict of {self.stage.name} is gone. Trigger the DAG again.")
            self.log.info("%s: %s", verdict.title, verdict.reasons)
            if verdict.refused:
                verdict.registry.require_live()
                raise AirflowSkipException(f"{verdict.title}. The live model stays.")
        if verdict.promoted_since(context["dag_run"].start_date):
            self.announce(context, version=verdict.decision.version)
