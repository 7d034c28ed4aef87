"""Puts live state into an empty workspace, from wherever it was kept."""

import filecmp
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from winnow.bundled_files import STARTER
from winnow.database.connections import Database
from winnow.errors import InputError
from winnow.operations.backup.live_state import TABLES, Manifest, live_paths, scratch_folder, sha256
from winnow.operations.backup.tables import load_tables, require_no_rows
from winnow.pipeline.repository import repository
from winnow.workspace import Workspace

# Given a path for each SHA-256, writes that content there.
Fetch = Callable[[Mapping[str, Path]], None]


def open_or_create(root: Path) -> Workspace:
    if root.exists() and any(path.name != "lost+found" for path in root.iterdir()):
        return Workspace.open(root)
    return Workspace.create(root, examples=False)


def restore_state(workspace: Workspace, manifest: Manifest, fetch: Fetch) -> None:
    """Nothing in the workspace changes until every file has arrived whole."""
    with workspace.lock(), scratch_folder(workspace) as scratch:
        _require_empty(workspace)
        _gather(manifest, fetch, scratch)
        if manifest.database.migrations:
            load_tables(Database(workspace.state), manifest.database, scratch / TABLES)
        for starter in workspace.data.glob("*/starter"):
            shutil.rmtree(starter)
        for name in manifest.empty_folders:
            (workspace.root / name).mkdir(parents=True, exist_ok=True)
        for name in (name for name in manifest.files if not name.startswith(f"{TABLES}/")):
            (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(scratch / name, workspace.root / name)
        workspace.refresh()
        _fill_dvc_cache(workspace)
        if manifest.database.migrations:
            # A new connection migrates an older release's tables.
            with Database(workspace.state).transaction():
                pass


def _require_empty(workspace: Workspace) -> None:
    """Empty is what `winnow init` leaves, whatever params.yaml says."""
    for name, path in live_paths(workspace)[0].items():
        if path != workspace.params and not _is_starter_data(name, path):
            raise InputError(f"{workspace.root} already holds data ({name}). Restore into a new folder.")
    if (database := Database(workspace.state)).exists:
        require_no_rows(database)


def _is_starter_data(name: str, path: Path) -> bool:
    match name.split("/"):
        case ["data", kind, "starter", *rest]:
            original = STARTER.joinpath(kind, *rest)
            return original.is_file() and filecmp.cmp(original, path, shallow=False)
    return False


def _gather(manifest: Manifest, fetch: Fetch, folder: Path) -> None:
    first = manifest.distinct_files()
    for name in manifest.files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    fetch({content: folder / name for content, name in first.items()})
    for name, content in manifest.files.items():
        if name != first[content]:
            shutil.copyfile(folder / first[content], folder / name)
        elif sha256(folder / name) != content:
            raise InputError(f"The saved copy of {name} is damaged. Nothing was restored.")


def _fill_dvc_cache(workspace: Workspace) -> None:
    """DVC reruns a stage whose output is not in its cache. Unlike `dvc commit`, this leaves dvc.lock as it is."""
    with repository(workspace) as dvc:
        for output in dvc.index.outs:
            if output.hash_info and output.exists:
                output.commit(relink=False)
