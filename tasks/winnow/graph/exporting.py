"""The graph as a file: a workbook, a table of links, GraphML or a picture."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import networkx
from psycopg2.extensions import connection

from winnow.errors import InputError
from winnow.files import replacing
from winnow.graph import details, queries
from winnow.graph.drawing import draw
from winnow.graph.queries import Summary
from winnow.spreadsheets import Sheet, write_csv, write_workbook, xml_text

LINKS_DRAWN = 60
_VIEWS = {
    "causal_links": "reports DESC, strength DESC NULLS LAST, cause_id, effect_id, sign",
    "events": "id",
    "event_wordings": "event_id, wording",
    "evidence": "cause_id, effect_id, sign, kind, report_id, sentence",
    "reports": "date, id",
}
_EXAMPLES = "来自模型编写的示例报告，并非真实证据。From model-written example reports: not real evidence."
_STRENGTH = (
    "强度是模型认为该说法成立的把握，不是效果大小或发生频率。"
    "Strength is the model's belief in a claim, not an effect size or a frequency."
)


def export(database: connection, path: Path) -> None:
    """The name's ending chooses the format. The file appears whole or not at all."""
    writers: dict[str, Callable[[connection, Summary, Path], None]] = {
        ".xlsx": _workbook,
        ".csv": _table,
        ".graphml": _graphml,
        ".svg": _picture,
    }
    if path.suffix.lower() not in writers or path.is_dir():
        raise InputError(f"{path}: name a file that ends in one of {', '.join(writers)}.")
    summary = queries.summary(database)
    if summary is None:
        raise InputError("No graph has been published yet. Run `winnow run`.")
    with replacing(path) as partial:
        writers[path.suffix.lower()](database, summary, partial)


def _notes(summary: Summary) -> list[str]:
    checked = f"The scorer was checked on {summary.checked_on}." if summary.scorer_version else "No link is scored."
    return [*([_EXAMPLES] if summary.example else []), _STRENGTH, checked]


def _view(database: connection, name: str) -> Sheet:
    with database.cursor() as cursor:
        cursor.execute(f"SELECT * FROM public.{name} ORDER BY {_VIEWS[name]}")
        return Sheet(name, [column.name for column in cursor.description or ()], cursor.fetchall())


def _workbook(database: connection, summary: Summary, path: Path) -> None:
    notes = Sheet("notes", ["note"], [[note] for note in _notes(summary)])
    write_workbook(path, [*(_view(database, name) for name in _VIEWS), notes])


def _table(database: connection, _: Summary, path: Path) -> None:
    links = _view(database, "causal_links")
    write_csv(path, [links.columns, *links.rows])


def _graphml(database: connection, summary: Summary, path: Path) -> None:
    graph = networkx.MultiDiGraph(notes=" ".join(_notes(summary)))
    for event in _attributes(_view(database, "events")):
        graph.add_node(event.pop("id"), label=event["name"], example=summary.example, **event)
    for number, link in enumerate(_attributes(_view(database, "causal_links"))):
        graph.add_edge(link.pop("cause_id"), link.pop("effect_id"), key=number, **link)
    networkx.write_graphml(graph, path, named_key_ids=True)


def _attributes(sheet: Sheet) -> list[dict[str, object]]:
    def written(value: object) -> object:
        text = "、".join(value) if isinstance(value, list) else str(value) if isinstance(value, date) else value
        return xml_text(text) if isinstance(text, str) else text

    return [
        {name: written(value) for name, value in zip(sheet.columns, row, strict=True) if value is not None}
        for row in sheet.rows
    ]


def _picture(database: connection, summary: Summary, path: Path) -> None:
    links = queries.all_links(database, LINKS_DRAWN)
    events = details.events(database, sorted({end for link in links for end in (link.cause_id, link.effect_id)}))
    shown = (
        f"报告最多的 {len(links)} 条关系，共 {summary.links:,} 条。线越粗强度越高，虚线表示抑制。"
        f"The {len(links)} best attested of {summary.links:,} links. Wider is stronger; dashed suppresses."
    )
    path.write_text(draw(events, links, [shown, *_notes(summary)]), encoding="utf-8")
