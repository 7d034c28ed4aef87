"""The environments that switch on the hooks of sitecustomize.py."""

import os
from pathlib import Path

FOLDER = Path(__file__).parent
_PATH = os.pathsep.join(filter(None, (str(FOLDER), os.environ.get("PYTHONPATH"))))


def offline(log):
    return {"PYTHONPATH": _PATH, "WINNOW_TEST_NETWORK_LOG": str(log)}


def killing_each_stage_once(marks):
    return {"PYTHONPATH": _PATH, "WINNOW_TEST_KILL_MARKS": str(marks)}
