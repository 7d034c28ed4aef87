"""Takes in the inbox, and writes each stage's settings and code version to the file that the stage depends on."""

from winnow.code_version import code_version
from winnow.files import write_json
from winnow.intake.store import empty_inbox
from winnow.pipeline.definition import read_stages
from winnow.pipeline.leftovers import remove_partial_files
from winnow.workspace import Workspace


def run(workspace: Workspace) -> None:
    remove_partial_files(workspace)
    empty_inbox(workspace)
    for name, stage in read_stages(workspace.pipeline).items():
        values = workspace.settings.model_dump(mode="json", include=set(stage.settings))
        write_json(workspace.stage_settings(name), values | {"code": code_version(f"stages.{name}")})
