"""What every reader does first: refuse what is too large or of the wrong kind, and decode text."""

import zipfile
from pathlib import Path

from charset_normalizer import from_bytes

from winnow.errors import InputError

JSON_LINES = (".jsonl", ".ndjson")
TABLES = (".csv", ".tsv", ".xlsx", *JSON_LINES)
DOCUMENTS = (".txt", ".md", ".markdown", ".docx", ".pdf")
_SAVE_AS = {".doc": ".docx", ".wps": ".docx", ".rtf": ".docx", ".odt": ".docx", ".xls": ".xlsx", ".et": ".xlsx"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNPACKED_TO_PACKED = 10


def check_file(path: Path, suffixes: tuple[str, ...], max_megabytes: float) -> None:
    suffix, limit = path.suffix.lower(), max_megabytes * 2**20
    if not path.is_file():
        raise InputError("there is no such file.")
    if suffix not in suffixes:
        if _SAVE_AS.get(suffix) in suffixes:
            raise InputError(
                f"the old {suffix} format cannot be read. Open the file and save it as {_SAVE_AS[suffix]}."
            )
        raise InputError(f"this kind of file cannot be read here. Save it as one of {', '.join(suffixes)}.")
    if (size := path.stat().st_size) > limit:
        raise InputError(f"it is larger than the limit of {max_megabytes:g} MB (intake.max_file_megabytes). Split it.")
    if not size:
        raise InputError("the file is empty.")
    with path.open("rb") as file:
        start = file.read(4)
    if start == _OLD_OFFICE:
        raise InputError("it has a password, or is an old .doc or .xls under another name. Save it as .docx or .xlsx.")
    if suffix not in (".xlsx", ".docx"):
        if start == b"PK\x03\x04":
            raise InputError(f"it is a Word or Excel file named {suffix}. Rename it to .docx or .xlsx.")
        return
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(f"it is damaged, or not really a {suffix} file. Open it and save it again.") from None
    if unpacked > _UNPACKED_TO_PACKED * limit:
        raise InputError(f"it unpacks to more than the limit of {_UNPACKED_TO_PACKED * max_megabytes:g} MB. Split it.")


def read_text(path: Path) -> str:
    matches = from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"], threshold=1)
    # Valid UTF-8 is no accident, even where it would also pass for GB18030, as "35°C" does.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    if match is None:
        raise InputError(
            "it mixes different encodings, or its encoding is not UTF-8, UTF-16, GB18030 or Windows-1252. "
            "Save it as UTF-8."
        )
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
