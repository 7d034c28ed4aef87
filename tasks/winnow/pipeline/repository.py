"""A workspace's DVC repository, for the length of one run."""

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
def open_dvc(workspace: Workspace) -> Iterator[Dvc]:
    """Call this with the workspace locked."""
    from dvc.repo import Repo

    workspace.refresh()
    mend_dvc_state(workspace)
    logger = logging.getLogger("dvc")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        # DVC resolves some paths against the working directory.
        with chdir(workspace.root), Repo() as repository:
            yield Dvc(repository)
    finally:
        logger.setLevel(level)
