"""The one definition of what a backup and a push hold: everything that a run could not make again, or not cheaply."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from packaging.version import Version

from winnow.database.connections import Database
from winnow.database.migrations import migration_files
from winnow.errors import InputError
from winnow.files import adapter
from winnow.operations.backup.tables import Dump, dump_tables
from winnow.workspace import FORMAT, Workspace

# The names of the pushes that a workspace made or descends from.
PUSHES = ".winnow/pushes"
FILES = ("params.yaml", "dvc.lock", "state/last_run.json", PUSHES)
# With build/ and metrics/, no stage has to run again. Nothing else is taken: not .dvc/, where a remote's keys may lie.
FOLDERS = ("data", "inbox", "models", "replies", "runs", "build", "metrics")
TABLES = "database"
_CLOCK_SLACK_NS = 60 * 10**9


@dataclass(frozen=True)
class Origin:
    """Every release must be able to read this much of any manifest."""

    release: str
    format: int


@dataclass(frozen=True)
class Manifest(Origin):
    """`files` maps paths to SHA-256. Empty folders count, since one in data/withdrawn records a withdrawal."""

    made_at: str
    files: dict[str, str]
    empty_folders: list[str] = field(default_factory=list)
    database: Dump = field(default_factory=Dump)

    def encode(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode()

    def distinct_files(self) -> dict[str, str]:
        """The first path with each content. The same weights lie in models/ and twice in build/."""
        first: dict[str, str] = {}
        for name, content in self.files.items():
            first.setdefault(content, name)
        return first


@dataclass(frozen=True)
class Snapshot:
    """`sources` says where each distinct content can be read."""

    manifest: Manifest
    sources: dict[str, Path]
    taken_ns: int

    def changed(self, content: str) -> bool:
        """The lock keeps Winnow's own writers away, but not a person with an editor."""
        source = self.sources[content]
        return source.stat().st_ctime_ns >= self.taken_ns - _CLOCK_SLACK_NS and sha256(source) != content


@contextmanager
def take_snapshot(workspace: Workspace) -> Iterator[Snapshot]:
    """Call this with the workspace locked, and keep it locked while the sources are read."""
    with scratch_folder(workspace) as scratch:
        taken_ns, dump, database = time.time_ns(), Dump(), Database(workspace.state)
        if database.exists:
            dump = dump_tables(database, scratch)
        paths, empty_folders = live_paths(workspace)
        paths |= {f"{TABLES}/{path.name}": path for path in sorted(scratch.iterdir())}
        manifest = Manifest(
            release=version("winnow-pipeline"),
            format=FORMAT,
            made_at=datetime.now(UTC).isoformat(timespec="seconds"),
            files={name: sha256(path) for name, path in paths.items()},
            empty_folders=empty_folders,
            database=dump,
        )
        sources = {content: paths[name] for content, name in manifest.distinct_files().items()}
        yield Snapshot(manifest, sources, taken_ns)


def live_paths(workspace: Workspace) -> tuple[dict[str, Path], list[str]]:
    """The files by name, and the empty folders. Links are followed. Hidden files are half written or not ours."""
    paths, empty = [], []
    for top in (workspace.root / name for name in FOLDERS if (workspace.root / name).is_dir()):
        for folder, folders, files in os.walk(top, onerror=_stop, followlinks=True):
            folders[:], files = (sorted(n for n in names if not n.startswith(".")) for names in (folders, files))
            paths += [Path(folder, name) for name in files]
            if not folders and not files:
                empty.append(str(Path(folder).relative_to(workspace.root)))
    paths += [workspace.root / name for name in FILES]
    return {str(path.relative_to(workspace.root)): path for path in paths if path.is_file()}, empty


def read_manifest(content: bytes, source: str) -> Manifest:
    """Checks that this release can restore it, and that it names nothing but live state."""
    try:
        values = json.loads(content)
        origin: Origin = adapter(Origin).validate_python(values)
        newer = origin.format > FORMAT or Version(origin.release) > Version(version("winnow-pipeline"))
        manifest: Manifest | None = None if newer else adapter(Manifest).validate_python(values)
    except ValueError:
        raise InputError(f"{source} is damaged: its manifest cannot be read.") from None
    if not manifest or set(manifest.database.migrations) - migration_files().keys():
        raise InputError(f"{source} was made by a newer release of Winnow ({origin.release}). Upgrade the package.")
    for name in (*(name for name in manifest.files if name not in FILES), *manifest.empty_folders):
        parts = name.split("/")
        hidden = any(not part or part.startswith(".") or "\0" in part for part in parts)
        if hidden or parts[0] not in (*FOLDERS, TABLES) or (name in manifest.files and len(parts) == 1):
            raise InputError(f"{source} names {name!r}, which is no part of a workspace's state. Nothing was restored.")
    return manifest


@contextmanager
def scratch_folder(workspace: Workspace) -> Iterator[Path]:
    """Call this with the workspace locked. It always has one name, so what a killed process left is cleared."""
    folder = workspace.state / "in_transit"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _stop(error: OSError) -> None:
    raise error
