"""File names as text. A zip from Windows can leave names whose bytes are not UTF-8."""

from pathlib import Path

_MOST_BYTES = 255


def file_name(path: Path) -> str:
    """A valid name is unchanged. Escapes make another one longer, so it is cut to what a disk can store."""
    name = valid_text(path.name)
    if name == path.name:
        return name
    suffix = path.suffix if path.suffix.isascii() else ""
    return name.removesuffix(suffix).encode()[: _MOST_BYTES - len(suffix)].decode(errors="ignore") + suffix


def valid_text(text: str) -> str:
    return text.encode(errors="surrogateescape").decode(errors="backslashreplace")
