"""A workspace: the folder that holds the pipeline, the user's data and all state."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from winnow.bundled_files import BUNDLED, STARTER
from winnow.errors import InputError
from winnow.files import replacing, write_text
from winnow.progress import say
from winnow.settings import Settings, load_settings

if TYPE_CHECKING:
    from filelock import BaseFileLock

DataKind = Literal["reports", "pairs", "sentences", "documents", "glossary", "stories", "stances"]
FORMAT = 1
LOCK_HELD = "WINNOW_LOCK_HELD"
_DVC_CONFIG = "[core]\n    no_scm = true\n    analytics = false\n    check_update = false\n"
_DVC_IGNORE = "/state/\n/inbox/\n/replies/\n/runs/\n/dags/\n.*.partial\n.DS_Store\n~$*\n"


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root = root.resolve()
        self.params = root / "params.yaml"
        self.pipeline = root / "dvc.yaml"
        self.data = root / "data"
        self.inbox = root / "inbox"
        self.build = root / "build"
        self.metrics = root / "metrics"
        self.gates = root / "metrics" / "gates"
        self.models = root / "models"
        self.backbones = root / "models" / "backbones"
        self.replies = root / "replies"
        self.state = root / "state"
        self.cache = root / "state" / "cache.sqlite"
        self.stage_lock = root / "state" / "stage.lock"
        self.launcher = root / ".winnow" / "run"
        self._format = root / ".winnow" / "format"

    @classmethod
    def open(cls, root: Path) -> "Workspace":
        workspace = cls(root)
        if not workspace._format.is_file():
            raise InputError(
                f"{workspace.root} is not a workspace. Use `winnow -C DIR`, or make one with `winnow init DIR`."
            )
        if int(workspace._format.read_bytes()) > FORMAT:
            raise InputError(f"{workspace.root} was made by a newer release of Winnow. Upgrade the package.")
        return workspace

    @classmethod
    def create(cls, root: Path, *, examples: bool = True) -> "Workspace":
        """Make a workspace. One that exists keeps its settings and data."""
        workspace = cls(root)
        if not workspace._format.exists():
            workspace._fill(examples=examples)
        cls.open(root).refresh()
        return workspace

    def _fill(self, *, examples: bool) -> None:
        taken = [path for path in (self.pipeline, self.params, self.root / ".dvc") if path.exists()]
        if taken and not self._format.parent.exists():
            raise InputError(f"{taken[0]} belongs to another project. Make the workspace in a new folder.")
        self._format.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(BUNDLED / "params.yaml", self.params)
        for kind in ("pairs", "sentences", *(["examples"] if examples else [])):
            with replacing(self.data / kind / "starter") as partial:
                shutil.copytree(STARTER / kind, partial, copy_function=shutil.copyfile)
        write_text(self.root / ".dvc" / "config", _DVC_CONFIG)
        write_text(self.root / ".dvcignore", _DVC_IGNORE)
        write_text(self._format, f"{FORMAT}\n")

    def refresh(self) -> None:
        """Bring the pipeline's own files up to date with the installed package."""
        for folder in (*get_args(DataKind), "examples", "public"):
            (self.data / folder).mkdir(parents=True, exist_ok=True)
        self.gates.mkdir(parents=True, exist_ok=True)
        self.state.mkdir(mode=0o700, exist_ok=True)
        for source in (BUNDLED / "dvc.yaml", *BUNDLED.glob("dags/*.py")):
            write_text(self.root / source.relative_to(BUNDLED), source.read_text(encoding="utf-8"))
        # Stages call Winnow through this file, so plain `dvc repro` needs nothing on the PATH.
        write_text(self.launcher, f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m winnow "$@"\n')
        self.launcher.chmod(0o755)

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.params)

    def stage_settings(self, stage: str) -> Path:
        return self.build / "settings" / f"{stage}.json"

    def verdict(self, model: str) -> Path:
        """The graph depends on all of metrics/gates, so the summariser's lies apart."""
        return (self.metrics / "news" / "gates" if model == "summariser" else self.gates) / f"{model}.json"

    def uses_news(self) -> bool:
        added = (folder / kind for folder in (self.data, self.inbox) for kind in ("stories", "stances"))
        own = (self.models / "summariser", self.data / "public" / "neus", self.data / "public" / "baly")
        return any(any(folder.glob("*")) for folder in (*added, *own))

    def set_aside(self, kind: str) -> Path:
        return self.build / "set_aside" / f"{kind}.jsonl"

    def set_aside_lists(self) -> list[Path]:
        return sorted((self.build / "set_aside").glob("*.jsonl"))

    @contextmanager
    def lock(self, *, wait: bool = True) -> Iterator[bool]:
        """Be the only writer. Yields whether the lock was had, which it always is with `wait`.

        A stage that a lock holder started is told so through the environment, and does not wait for it.
        """
        from filelock import FileLock

        if os.environ.get(LOCK_HELD) == str(self.root):
            yield True
            return
        self.state.mkdir(mode=0o700, exist_ok=True)
        # A stage outlives a runner that was killed, and so does its own lock.
        lock, stage = FileLock(self.state / "lock"), FileLock(self.stage_lock)
        try:
            had = _acquire(lock, wait) and _acquire(stage, wait)
            stage.release()
            yield had
        finally:
            lock.release()


def _acquire(lock: "BaseFileLock", wait: bool) -> bool:
    from filelock import Timeout

    try:
        lock.acquire(blocking=False)
    except Timeout:
        if wait:
            say("Waiting for another run in this workspace to finish.")
            lock.acquire()
    return lock.is_locked
