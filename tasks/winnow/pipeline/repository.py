"""A workspace as DVC's library sees it."""

import logging
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cached_property
from typing import Any

from winnow.pipeline.leftovers import mend_dvc_state
from winnow.workspace import Workspace


class Dvc:
    """`dvc repro --single-item`, without parsing dvc.yaml and dvc.lock again for each stage."""

    def __init__(self, repository: Any) -> None:
        self._repository = repository

    @cached_property
    def _stages(self) -> dict[str, Any]:
        return {stage.name: stage for stage in self._repository.stage.load_file("dvc.yaml")}

    def reproduce(self, name: str) -> bool:
        """Whether the stage had to run."""
        from dvc.repo import lock_repo
        from dvc.stage.serialize import to_single_stage_lockfile

        with lock_repo(self._repository):
            stage = self._stages[name]
            recorded = to_single_stage_lockfile(stage)
            ran = stage.reproduce() is not None
            if ran and (not stage.always_changed or to_single_stage_lockfile(stage) != recorded):
                stage.dump(update_pipeline=False)
        return ran


@contextmanager
def repository(workspace: Workspace) -> Iterator[Any]:
    """DVC keeps quiet meanwhile: its failures are raised, and its warnings are about stages that never ran."""
    from dvc.repo import Repo

    loggers = {logger: logger.level for logger in map(logging.getLogger, ("dvc", "dvc_data", "dvc_objects"))}
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        with Repo(str(workspace.root)) as opened:
            yield opened
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)


@contextmanager
def open_dvc(workspace: Workspace) -> Iterator[Dvc]:
    """For the length of one run. Call this with the workspace locked."""
    workspace.refresh()
    mend_dvc_state(workspace)
    # DVC resolves some paths against the working directory.
    with chdir(workspace.root), repository(workspace) as opened:
        yield Dvc(opened)
