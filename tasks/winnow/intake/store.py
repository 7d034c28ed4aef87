"""Where added files are kept: data/<kind>/<hash of the content>/<name>, so that no name overwrites another."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from winnow.files import content_hash, replacing, visible_files
from winnow.intake.names import file_name
from winnow.workspace import DataKind, Workspace


@dataclass(frozen=True)
class StoredFile:
    kind: DataKind
    path: Path
    hash: str


def take_in(workspace: Workspace, path: Path, kind: DataKind) -> bool:
    """Copy a file to the inbox, which needs no lock. False if the workspace already has its content."""
    file = content_hash(path)
    if any(visible_files(folder / kind / file) for folder in (workspace.inbox, workspace.data)):
        return False
    with replacing(workspace.inbox / kind / file) as partial:
        partial.mkdir()
        shutil.copyfile(path, partial / file_name(path).lstrip(".~$"))
    return True


def empty_inbox(workspace: Workspace) -> None:
    """Call this with the workspace locked."""
    for kind in get_args(DataKind):
        for path in visible_files(workspace.inbox / kind):
            file = content_hash(path)
            # Publishing needs the record of a withdrawal for as long as the file's reports are not back.
            if kind == "reports":
                shutil.rmtree(_withdrawn(workspace) / file, ignore_errors=True)
            if visible_files(workspace.data / kind / file):
                path.unlink()
            else:
                _move(path, workspace.data / kind / file)
        for folder in (workspace.inbox / kind).glob("[!.]*/"):
            if not any(folder.iterdir()):
                folder.rmdir()


def stored_files(workspace: Workspace) -> list[StoredFile]:
    return [
        StoredFile(kind, path, content_hash(path))
        for kind in get_args(DataKind)
        for path in visible_files(workspace.data / kind)
    ]


def withdraw(workspace: Workspace, file: str) -> None:
    """Move a file, named by its hash, to data/withdrawn. The folder there is the record, even if the file is gone."""
    (_withdrawn(workspace) / file).mkdir(parents=True, exist_ok=True)
    for stored in stored_files(workspace):
        if stored.hash == file:
            _move(stored.path, _withdrawn(workspace) / file)
            if stored.path.parent.name == file and not any(stored.path.parent.iterdir()):
                stored.path.parent.rmdir()


def withdrawn_hashes(workspace: Workspace) -> set[str]:
    return {folder.name for folder in _withdrawn(workspace).glob("*")}


def _withdrawn(workspace: Workspace) -> Path:
    return workspace.data / "withdrawn"


def _move(path: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path.replace(folder / path.name)
