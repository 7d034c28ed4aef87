"""A page's tables as an Excel workbook, in the visitor's language."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response

from winnow.graph.corrections import Correction
from winnow.graph.details import Publication, PublishedEvent, PublishedReport, Quote, Wording
from winnow.graph.queries import Chain, Filters, Link
from winnow.graph.trends import Trend
from winnow.spreadsheets import Sheet, write_workbook
from winnow.web.language import Language, language_of
from winnow.web.pages import Score
from winnow.web.parameters import MOST_EXPORTED, Rows
from winnow.web.site import site_of

_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LINK = "cause sign effect strength reports contrary_reports forecast_reports first_seen last_seen sentence source"
_COLUMNS: dict[type, list[str]] = {
    Link: [*_LINK.split(), "confirmed", "example"],
    Trend: ["trend", *(f"link.{name}" for name in _LINK.split()), "monthly_reports_before", "link.example"],
    Quote: [
        "cause",
        "sign",
        "effect",
        "kind",
        "sentence",
        "strength",
        "date",
        "region",
        "source",
        "verdict",
        "example",
    ],
    Chain: ["events", "last_sign", "strength", "example"],
    PublishedEvent: ["id", "name", "category", "pests", "other_wordings"],
    PublishedReport: ["text", "date", "region", "source", "example"],
    Wording: ["wording", "uses"],
    Correction: ["action", "event", "sign", "other", "texts", "note", "made_by", "made_at", "undone_by", "undone_at"],
    Score: ["cause", "sign", "effect", "strength", "reversed_strength"],
}
_TRANSLATED = {"sign", "last_sign", "kind", "category", "verdict", "action", "trend"}
_TABLES = {
    "home": ["links"],
    "search": ["events"],
    "event": ["causes", "effects", "controls", "chains_to", "chains_from", "unlinked"],
    "wordings": ["wordings", "corrections"],
    "links": ["links"],
    "link": ["evidence", "corrections"],
    "report": ["report", "evidence"],
    "trends": ["trends"],
    "score": ["score"],
    "corrections": ["corrections"],
}


def page_workbook(request: Request, page: str, data: object, publication: Publication | None) -> Response:
    t = language_of(request)
    tables: dict[str, Any] = {name: getattr(data, name, data) for name in _TABLES[page]}
    notes = list(_notes(request, publication, t))
    if any(isinstance(table, Rows) and table.more for table in tables.values()):
        notes.append(t("export.cut", count=MOST_EXPORTED))
    sheets = [_sheet(request, name, table, t) for name, table in tables.items()]
    subject = getattr(getattr(data, "event", None), "name", "") or t(f"title.{page}")
    name = f"{subject[:40]}{t('export.example') if publication and publication.example else ''}"
    return download(name, [*sheets, Sheet(t("table.notes"), [t("table.notes")], [[note] for note in notes])])


def download(name: str, sheets: Sequence[Sheet]) -> Response:
    content = io.BytesIO()
    write_workbook(content, sheets)
    disposition = f"attachment; filename=winnow.xlsx; filename*=UTF-8''{quote(name, safe='')}.xlsx"
    return Response(content.getvalue(), media_type=_MEDIA_TYPE, headers={"Content-Disposition": disposition})


def _sheet(request: Request, name: str, table: Any, t: Language) -> Sheet:
    records = table.rows if isinstance(table, Rows) else table if isinstance(table, list) else [table]
    if not records:
        return Sheet(t(f"table.{name}"), [t("none")], [])
    paths = _COLUMNS[type(records[0])]
    columns = [path.rpartition(".")[2] for path in paths]

    def cell(column: str, value: Any) -> object:
        if isinstance(value, bool):
            return t("yes" if value else "no")
        if isinstance(value, datetime):
            return value.astimezone(site_of(request).timezone).replace(tzinfo=None, microsecond=0)
        if column == "events":
            return " → ".join(value)
        return t(f"value.{value}") if value and column in _TRANSLATED else value

    rows = (list(map(cell, columns, attrgetter(*paths)(record))) for record in records)
    return Sheet(t(f"table.{name}"), [t(f"column.{column}") for column in columns], rows)


def _notes(request: Request, publication: Publication | None, t: Language) -> Iterator[str]:
    if publication and publication.example:
        yield t("example.notice")
    yield t("strength.meaning")
    if publication and publication.checked_on:
        yield t("strength.checked", data=t.message(publication.checked_on))
    for name in (*(field.name for field in fields(Filters)), "month"):
        if value := request.query_params.get(name):
            yield f"{t('filter.title')}: {t(f'filter.{name}')} = {value}"
