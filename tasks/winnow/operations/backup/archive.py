"""Live state as one ZIP file, in which each file has the path that it has in the workspace."""

import shutil
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from winnow.errors import InputError
from winnow.files import replacing
from winnow.operations.backup.live_state import FOLDERS, Manifest, read_manifest, take_snapshot
from winnow.operations.backup.restoring import open_or_create, restore_state
from winnow.workspace import Workspace

_MANIFEST = "manifest.json"


def back_up(workspace: Workspace, file: Path) -> Manifest:
    """Only its owner may read the file, since it holds the reports and the hashes of users' passwords."""
    if any(file.resolve().is_relative_to((workspace.root / name).resolve()) for name in FOLDERS):
        raise InputError(f"{file} would be part of the next backup. Choose a place outside the workspace.")
    if file.exists() and not _is_backup(file):
        raise InputError(f"{file} exists and is not a backup. Name another file.")
    with workspace.lock(), take_snapshot(workspace) as snapshot, replacing(file) as written:
        written.touch(mode=0o600)
        with ZipFile(written, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, snapshot.manifest.encode())
            for content, name in snapshot.manifest.distinct_files().items():
                # Weights hardly shrink, and are most of the bytes.
                method = ZIP_STORED if name.endswith(".safetensors") else ZIP_DEFLATED
                archive.write(snapshot.sources[content], _member(name), method)
                if snapshot.changed(content):
                    raise InputError(f"{name} changed while it was being saved. Make the backup again.")
    return snapshot.manifest


def restore_archive(root: Path, file: Path) -> Manifest:
    """`root` is an empty workspace, or a new folder."""
    if not file.is_file():
        raise InputError(f"{file}: there is no such file.")
    try:
        with ZipFile(file) as archive:
            manifest = read_manifest(archive.read(_MANIFEST), str(file))
            restore_state(open_or_create(root), manifest, partial(_unpack, archive, manifest))
    except (BadZipFile, KeyError, EOFError, zlib.error) as error:
        raise InputError(f"{file} is damaged, or is not a backup of Winnow's: {error}.") from error
    return manifest


def _unpack(archive: ZipFile, manifest: Manifest, wanted: Mapping[str, Path]) -> None:
    """Members are only ever read as bytes, so neither their names nor their types decide what is written."""
    names = manifest.distinct_files()
    for content, path in wanted.items():
        with archive.open(_member(names[content])) as member, path.open("wb") as file:
            shutil.copyfileobj(member, file, 2**20)


def _member(name: str) -> str:
    """A file that was copied in from Windows may have a name that is not UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return _MANIFEST in archive.namelist()
    except (BadZipFile, IsADirectoryError):
        return False
