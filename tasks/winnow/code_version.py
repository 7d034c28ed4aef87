"""A hash of the code and data files behind a module, because DVC does not follow imports."""

import re
from functools import cache
from pathlib import Path

from winnow.bundled_files import PACKAGE
from winnow.files import content_hash

_IMPORT = re.compile(r"^\s*from winnow\.?([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
# These decide where things are kept and how they are shown, never what a stage computes.
_PLUMBING = {"bundled_files", "cache", "code_version", "errors", "files", "progress", "settings", "workspace"}


def code_version(module: str) -> str:
    """`module` is a dotted name within the package, such as "stages.score"."""
    return content_hash(*sorted(sources(module)))


def sources(module: str) -> set[Path]:
    seen: set[str] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in seen and name not in _PLUMBING and _path(name).is_file():
            seen.add(name)
            waiting += _imports(name)
    paths = {_path(name) for name in seen}
    folders = {path.parent for path in paths} - {PACKAGE}
    data = {
        path
        for folder in folders
        for path in (*folder.iterdir(), *folder.glob("data/**/*"))
        if path.is_file() and path.suffix != ".py" and not path.name.startswith(".")
    }
    return paths | data


def _path(module: str) -> Path:
    return PACKAGE / f"{module.replace('.', '/')}.py"


@cache
def _imports(module: str) -> list[str]:
    found = _IMPORT.findall(_path(module).read_text(encoding="utf-8"))
    members = [f"{source}.{name}".lstrip(".") for source, names in found for name in re.findall(r"\w+", names)]
    return [source for source, _ in found] + members
