"""A workspace as DVC's library sees it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from winnow.workspace import Workspace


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
