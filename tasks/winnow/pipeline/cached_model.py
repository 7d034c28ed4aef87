"""A stored model behind the row cache: an input that a version has seen is never computed again."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from winnow.cache import Cache
from winnow.code_version import code_version
from winnow.files import content_hash
from winnow.release.registry import ModelKind, Registry
from winnow.workspace import Workspace

Stored = TypeVar("Stored")
Result = TypeVar("Result")


class CachedModel(Generic[Stored, Result]):
    def __init__(
        self,
        workspace: Workspace,
        model: Path | str,
        kind: ModelKind,
        load: Callable[[Path, Path], Stored],
        result: Any,
    ) -> None:
        """`model` is a folder, or a version in the workspace's registry."""
        self._workspace, self._model, self._kind, self._load = workspace, model, kind, load
        version = content_hash(model) if isinstance(model, Path) else model
        code = code_version(load.__module__.removeprefix("winnow."))
        self.cache: Cache[Result] = Cache(workspace.cache, f"{kind} {version} {code}", result)

    @cached_property
    def stored(self) -> Stored:
        workspace, folder = self._workspace, self._model
        if isinstance(folder, str):
            candidate = workspace.build / self._kind / "candidate"
            folder = Registry(workspace.models, self._kind).checked_path(folder, candidate)
        return self._load(folder, workspace.backbones)
