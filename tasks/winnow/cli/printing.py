"""Tables and JSON. Users' text is printed as text: never as markup or as terminal codes."""

import sys
from collections.abc import Iterable, Sequence

from pydantic_core import to_json

from winnow.graph.queries import Link
from winnow.redaction import one_line

EXAMPLE_NOTICE = "From model-written example reports: not real evidence. 来自模型编写的示例报告，并非真实证据。"


def print_json(value: object) -> None:
    print(to_json(value).decode())


def strength_text(strength: float | None) -> str:
    return "unscored" if strength is None else f"{strength:.2f}"


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    # In a pipe each row stays on one line, for grep.
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_links(links: Sequence[Link], *, sentences: bool = True) -> None:
    headers = ["Cause", "Sign", "Effect", "Strength", "Reports", "Source sentence"]
    rows = (
        [
            *(link.cause, link.sign, link.effect, strength_text(link.strength)),
            f"{link.reports} ({link.contrary_reports} against)" if link.contrary_reports else link.reports,
            f"{link.sentence} [{link.source}]",
        ]
        for link in links
    )
    shown = slice(None if sentences else -1)
    print_table(headers[shown], (row[shown] for row in rows))
    if any(link.example for link in links):
        print(EXAMPLE_NOTICE)
