"""The user's own glossary: a table of terms, each with its aliases and its kind."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from winnow.errors import InputError
from winnow.files import visible_files
from winnow.graph.merging.glossary import KINDS, Glossary, GlossaryEntry, load_glossary
from winnow.intake.names import file_name
from winnow.intake.raw import TABLES, check_file
from winnow.intake.tables import Layout, read_table
from winnow.settings import IntakeSettings

_LAYOUT = Layout(("term", "aliases", "kind"), (("term", "aliases", "kind"),))
_loaded = lru_cache(maxsize=1)(load_glossary)


def glossary_with(folder: Path, settings: IntakeSettings) -> Glossary:
    """The packaged terms, and those of the files in `folder`."""
    return _loaded(tuple(read_glossary(visible_files(folder), settings)))


def read_glossary(paths: Sequence[Path], settings: IntakeSettings) -> list[GlossaryEntry]:
    """One bad row refuses the file: half a glossary would merge some events and not others."""
    entries = []
    for path in paths:
        try:
            check_file(path, TABLES, settings.max_file_megabytes)
            rows = read_table(path, _LAYOUT)
        except InputError as error:
            raise InputError(f"{file_name(path)}: {error}") from None
        for row in rows:
            if row.fault or not row.text("term") or row.text("kind").lower() not in KINDS:
                fault = row.fault or f"it needs a term, and a kind out of {', '.join(KINDS)}."
                raise InputError(f"{file_name(path)}, {row.place}: {fault}")
            listed = map(str.strip, re.split("[;；、|，,]", row.text("aliases")))
            aliases = tuple(alias for alias in listed if any(map(str.isalnum, alias)) and alias != "无")
            entries.append(GlossaryEntry(row.text("term"), aliases, row.text("kind").lower()))
    return entries
