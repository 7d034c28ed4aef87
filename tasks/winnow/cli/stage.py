"""`winnow stage`, apart from the other commands so that a stage imports only what it needs."""

import os
import signal
import sys
from argparse import Namespace

from winnow.errors import WinnowError
from winnow.pipeline.failures import noting_failure
from winnow.pipeline.stage import execute
from winnow.workspace import LOCK_HELD, Workspace


def stage(options: Namespace) -> int:
    if options.work_only:
        return _work_only(Workspace.open(options.workspace), options.name)
    try:
        execute(Workspace.open(options.workspace), options.name)
    except WinnowError:
        # Under `winnow run`, the summary gives the reason, once.
        if not os.environ.get(LOCK_HELD):
            raise
        return 1
    return 0


def _work_only(workspace: Workspace, name: str) -> int:
    from winnow.pipeline.training import train_work_only, training_stage

    # A container's first process ignores every signal for which it has no handler.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with noting_failure(workspace, training_stage(workspace, name).name):
        print(train_work_only(workspace, name))
    return 0
