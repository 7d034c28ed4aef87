"""What `winnow stage NAME` does: the command behind every stage of dvc.yaml."""

import importlib

from filelock import FileLock

from winnow.errors import InputError
from winnow.pipeline.definition import read_stages
from winnow.pipeline.failures import noting_failure
from winnow.workspace import Workspace


def execute(workspace: Workspace, name: str) -> None:
    if name not in read_stages(workspace.pipeline):
        raise InputError(f"dvc.yaml has no stage {name!r}.")
    with workspace.lock(), FileLock(workspace.stage_lock), noting_failure(workspace, name):
        importlib.import_module(f"winnow.stages.{name}").run(workspace)
