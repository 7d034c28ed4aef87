"""The files that commands answer row by row. One bad row refuses the file, or answers would shift."""

from pathlib import Path
from typing import cast, get_args

from winnow.errors import InputError
from winnow.intake import values
from winnow.intake.documents import read_table_or_document
from winnow.intake.names import file_name
from winnow.intake.news import checked_articles
from winnow.intake.raw import DOCUMENTS, JSON_LINES, TABLES, check_file
from winnow.intake.tables import Layout, Row
from winnow.news.records import Article
from winnow.records import LONGEST_EVENT, Claim, Sign
from winnow.settings import IntakeSettings


def checked_claim(cause: str, effect: str, sign: str = "") -> Claim:
    for name, text in (("cause", cause), ("effect", effect)):
        if not 0 < len(text.strip()) <= LONGEST_EVENT:
            raise InputError(f"the {name} must be 1 to {LONGEST_EVENT} characters long.")
    if values.sign(sign) not in get_args(Sign):
        raise InputError("the sign must be promotes (促进) or suppresses (抑制).")
    return Claim(cause, effect, cast(Sign, values.sign(sign)))


def read_claims(path: Path, settings: IntakeSettings) -> list[Claim]:
    claims = []
    for row in _rows(path, Layout(("cause", "effect", "sign"), (("cause", "effect"),)), TABLES, settings):
        try:
            claims.append(checked_claim(row.text("cause"), row.text("effect"), row.text("sign")))
        except InputError as error:
            raise InputError(f"{file_name(path)}, {row.place}: {error}") from None
    return claims


def read_texts(path: Path, settings: IntakeSettings) -> list[str]:
    rows = _rows(path, Layout(("text",), (("text",),)), TABLES + DOCUMENTS, settings)
    return [cell if isinstance(cell := row.cells.get("text"), str) else row.text("text") for row in rows]


def read_stories(path: Path, settings: IntakeSettings) -> list[tuple[Article, ...]]:
    stories = []
    for row in _rows(path, Layout(("articles",), (("articles",),)), JSON_LINES, settings):
        try:
            stories.append(checked_articles(row.cells["articles"]))
        except InputError as error:
            raise InputError(f"{file_name(path)}, {row.place}: {error}") from None
    return stories


def _rows(path: Path, layout: Layout, suffixes: tuple[str, ...], settings: IntakeSettings) -> list[Row]:
    try:
        check_file(path, suffixes, settings.max_file_megabytes)
        rows = read_table_or_document(path, layout, settings.max_report_characters)
    except InputError as error:
        raise InputError(f"{file_name(path)}: {error}") from None
    for row in rows:
        if row.fault:
            raise InputError(f"{file_name(path)}, {row.place}: {row.fault}")
    return rows
