"""Clears what a killed process or a full disk leaves behind. Call these with the workspace locked."""

import shutil
import time

import yaml

from winnow.progress import say
from winnow.workspace import Workspace

# A training or an upload may be writing a younger one, without the lock.
_ABANDONED_AFTER_SECONDS = 24 * 3600


def mend_dvc_state(workspace: Workspace) -> None:
    """DVC rewrites two of its files in place, and trusts the process ids in one of them."""
    from dvc.schema import COMPILED_LOCKFILE_SCHEMA
    from voluptuous import Invalid

    (workspace.root / ".dvc" / "tmp" / "rwlock").unlink(missing_ok=True)
    record = workspace.root / "dvc.lock"
    try:
        COMPILED_LOCKFILE_SCHEMA(yaml.load(record.read_bytes(), yaml.CSafeLoader))
    except FileNotFoundError:
        pass
    except (yaml.YAMLError, Invalid):
        say("  dvc.lock is damaged, so every stage runs again. Finished trainings and cached rows are reused.")
        record.unlink()


def remove_partial_files(workspace: Workspace) -> None:
    folders = (workspace.models, workspace.build, workspace.data, workspace.inbox)
    for path in [path for folder in folders for depth in ("", "*/") for path in folder.glob(f"{depth}.*.partial")]:
        if path.exists() and time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
