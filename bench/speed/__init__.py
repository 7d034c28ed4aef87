"""One module for each row of docs/performance.md, with a `run(project, scale)`."""

import importlib
from pathlib import Path

import winnow


def run(name: str, workspace: Path, scale: float) -> None:
    importlib.import_module(f"bench.speed.{name}").run(winnow.Project(workspace), scale)
