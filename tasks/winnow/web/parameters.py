"""What pages ask for: a snapshot of the graph, the filters, and which rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, Path, Query, Request
from psycopg2.extensions import connection
from pydantic import BeforeValidator, Field

from winnow.graph.queries import Filters, LinkId
from winnow.graph.search import named_pest
from winnow.records import LONGEST_EVENT, Category, Sign
from winnow.web.site import Site, Vocabulary, site_of

Row = TypeVar("Row")
MOST_EXPORTED = 50_000
# A form sends the fields that were left empty, too.
Blankable = BeforeValidator(lambda value: (value.strip() or None) if isinstance(value, str) else value)
Id = Annotated[int, Path(ge=1, lt=2**63)]
Words = Annotated[str, Query(max_length=LONGEST_EVENT)]
Format = Annotated[Literal["xlsx"] | None, Query(description="xlsx gives the page's tables as a workbook")]
ThisSite = Annotated[Site, Depends(site_of)]


def unbroken(text: str) -> str:
    """A browser sends every line break as CR LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _snapshot(request: Request) -> Iterator[connection]:
    site = site_of(request)
    with site.project.database.questions(site.settings.database.query_seconds) as database:
        yield database


Snapshot = Annotated[connection, Depends(_snapshot)]


def _vocabulary(site: ThisSite, database: Snapshot) -> Vocabulary:
    return site.vocabulary(database)


Known = Annotated[Vocabulary, Depends(_vocabulary)]


def _filters(
    known: Known,
    since: Annotated[date | None, Blankable] = None,
    until: Annotated[date | None, Blankable] = None,
    region: Words = "",
    source: Words = "",
    pest: Words = "",
    category: Annotated[Category | None, Blankable] = None,
    min_strength: Annotated[Annotated[float, Field(ge=0, le=1)] | None, Blankable] = None,
) -> Filters:
    name = named_pest(pest, known.glossary) or pest if pest.strip() else None
    return Filters(since, until, region.strip() or None, source or None, name, category, min_strength or None)


Chosen = Annotated[Filters, Depends(_filters)]


@dataclass(frozen=True)
class Rows(Generic[Row]):
    """One page of a table. `more` says that another follows."""

    rows: list[Row]
    page: int
    more: bool


@dataclass(frozen=True)
class Window:
    page: int
    size: int

    @property
    def limit(self) -> int:
        """One row too many, which tells whether there are more."""
        return self.size + 1

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.size

    def of(self, rows: list[Row]) -> Rows[Row]:
        return Rows(rows[: self.size], self.page, len(rows) > self.size)


def _window(
    page: Annotated[int, Query(ge=1, le=100_000)] = 1,
    limit: Annotated[int, Query(ge=1, le=1000)] = 20,
    format: Format = None,
) -> Window:
    return Window(1, MOST_EXPORTED) if format else Window(page, limit)


Paged = Annotated[Window, Depends(_window)]


def _link(cause_id: Id, effect_id: Id, sign: Sign) -> LinkId:
    return LinkId(cause_id, effect_id, sign)


ThisLink = Annotated[LinkId, Depends(_link)]
LINK_PATH = "/links/{cause_id}/{effect_id}/{sign}"
