"""Ties a training run to the inputs, settings and code that name its work folder.

A pod trains without the workspace lock, so any of them can change under it.
"""

import importlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from winnow.bundled_files import PACKAGE
from winnow.code_version import code_version, sources
from winnow.errors import PipelineError
from winnow.files import content_hash
from winnow.pipeline.definition import Stage
from winnow.workspace import Workspace


def inputs_hash(workspace: Workspace, stage: Stage) -> str:
    """One of the inputs is the file in which `prepare` recorded the stage's settings and code version."""
    with _inputs_needed(stage):
        return content_hash(*(workspace.root / path for path in stage.inputs))


@contextmanager
def pinned_inputs(workspace: Workspace, stage: Stage) -> Iterator[Workspace]:
    """A private workspace that holds a copy of the stage's inputs and nothing else, but shares the backbones."""
    with tempfile.TemporaryDirectory(prefix="winnow-inputs-") as folder:
        pinned = Workspace(Path(folder))
        pinned.backbones = workspace.backbones
        with _inputs_needed(stage):
            for path in stage.inputs:
                source, copy = workspace.root / path, pinned.root / path
                copy.parent.mkdir(parents=True, exist_ok=True)
                if source.is_dir():
                    shutil.copytree(source, copy)
                else:
                    shutil.copyfile(source, copy)
        yield pinned


def pin_settings(workspace: Workspace, pinned: Workspace, stage: Stage) -> None:
    recorded = json.loads(pinned.stage_settings(stage.name).read_bytes())
    for section, values in workspace.settings.model_dump(mode="json", include=set(stage.settings)).items():
        if values != recorded.get(section):
            raise PipelineError(
                f"`{section}` in params.yaml has changed since the stage `prepare` ran. Run the pipeline again."
            )
    pinned.settings = workspace.settings


def pin_code(pinned: Workspace, stage: Stage) -> None:
    """Everything is imported before the check, so that an upgrade during training cannot slip in."""
    module = f"stages.{stage.name}"
    for path in sorted(sources(module)):
        if path.suffix == ".py":
            importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    recorded = json.loads(pinned.stage_settings(stage.name).read_bytes())["code"]
    if (own := code_version(module)) != recorded:
        raise PipelineError(
            f"{stage.name} was prepared for code {recorded}, but this installation of Winnow has {own}. In a pod, "
            "build training.kubernetes.image from the worker's version. After an upgrade, run the pipeline again."
        )


@contextmanager
def _inputs_needed(stage: Stage) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise PipelineError(
            f"{stage.name} needs {error.filename}, which is missing. Run the stages before it first."
        ) from None
