"""The process behind a task.

It takes the lock itself, so the workspace stays locked for as long as it writes, whatever becomes of the task.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from winnow.errors import PipelineError, WinnowError
from winnow.files import write_json
from winnow.operations.airflow.schedule import check_settings
from winnow.operations.pods import needs_training
from winnow.pipeline.definition import read_stages
from winnow.pipeline.failures import diagnose
from winnow.pipeline.runner import StageResult, reproduce, sole_writer
from winnow.pipeline.training import train_work_only
from winnow.progress import say
from winnow.workspace import Workspace


def run_stage(workspace: Workspace, name: str, rechecked: Sequence[str] = ()) -> StageResult:
    with sole_writer(workspace):
        if read_stages(workspace.pipeline)[name].trains and needs_training(workspace, name):
            # DVC would now train here, for hours, under the lock and perhaps without a GPU.
            raise PipelineError(f"The inputs of {name} changed after it was trained. Trigger the DAG again.")
        *earlier, own = reproduce(workspace, [*rechecked, name])
    failed = next((result for result in earlier if result.outcome == "failed"), None)
    return replace(failed, stage=name, reason=f"{failed.stage}: {failed.reason}") if failed else own


def train(workspace: Workspace, name: str) -> StageResult:
    """Without the lock, as `winnow stage NAME --work-only` does in a pod."""
    if not needs_training(workspace, name):
        say(f"· {name}: nothing to train")
        return StageResult(name, "unchanged")
    train_work_only(workspace, name)
    return StageResult(name, "ran")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("stage")
    parser.add_argument("result", type=Path, help="where to write the result")
    parser.add_argument("--work-only", action="store_true")
    parser.add_argument("--recheck", action="append", default=[], help="an earlier stage to bring up to date as well")
    options = parser.parse_args()
    name = options.stage
    try:
        workspace = Workspace.open(options.workspace)
        check_settings(workspace)
        result = train(workspace, name) if options.work_only else run_stage(workspace, name, options.recheck)
    except Exception as error:
        failure = diagnose(error)
        write_json(options.result, StageResult(name, "failed", 0, failure.reason, failure.retryable))
        if not isinstance(error, WinnowError):
            raise
    else:
        write_json(options.result, result)


if __name__ == "__main__":
    main()
