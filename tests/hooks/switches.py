"""The environments that switch on the hooks of sitecustomize.py."""

from pathlib import Path

FOLDER = Path(__file__).parent


def offline(log):
    return {"PYTHONPATH": str(FOLDER), "WINNOW_TEST_NETWORK_LOG": str(log)}


def killing_each_stage_once(marks):
    return {"PYTHONPATH": str(FOLDER), "WINNOW_TEST_KILL_MARKS": str(marks)}
