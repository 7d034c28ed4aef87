"""Writes which versions are live. Extraction and scoring depend on these files, not on training."""

from typing import get_args

from winnow.files import write_json
from winnow.release.registry import ModelKind, Registry
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    for kind in get_args(ModelKind):
        write_json(workspace.build / "live" / f"{kind}.json", Registry(workspace.models, kind).live())
