"""Writes which versions are live. Extraction and scoring depend on these files, not on training."""

from winnow.files import write_json
from winnow.release.registry import MODELS, Registry
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    for kind in MODELS["grain"]:
        write_json(workspace.build / "live" / f"{kind}.json", Registry(workspace.models, kind).live())
