"""`winnow stage`, apart from the other commands so that a stage imports only what it needs."""

import os
from argparse import Namespace

from winnow.errors import WinnowError
from winnow.pipeline.stage import execute
from winnow.workspace import LOCK_HELD, Workspace


def stage(options: Namespace) -> int:
    try:
        execute(Workspace.open(options.workspace), options.name)
    except WinnowError:
        # Under `winnow run`, the summary gives the reason, once.
        if not os.environ.get(LOCK_HELD):
            raise
        return 1
    return 0
