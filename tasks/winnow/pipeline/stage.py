"""What `winnow stage NAME` does: the command behind every stage of dvc.yaml."""

import importlib
import traceback
from pathlib import Path

from winnow.errors import InputError, WinnowError
from winnow.files import write_text
from winnow.pipeline.definition import read_stages
from winnow.workspace import Workspace


def failure_note(workspace: Workspace, stage: str) -> Path:
    """DVC passes on only a stage's exit status, so the reason travels in this file."""
    return workspace.state / "failures" / f"{stage}.txt"


def execute(workspace: Workspace, name: str) -> None:
    if name not in read_stages(workspace.pipeline):
        raise InputError(f"dvc.yaml has no stage {name!r}.")
    with workspace.lock():
        try:
            importlib.import_module(f"winnow.stages.{name}").run(workspace)
        except Exception as error:
            reason = str(error) if isinstance(error, WinnowError) else traceback.format_exception_only(error)[-1]
            write_text(failure_note(workspace, name), reason.strip())
            raise
