"""The published graph as a run left it, and how its links differ from an earlier run's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from winnow.database.connections import Database
from winnow.errors import DatabaseError
from winnow.graph.queries import summary
from winnow.text import HAN
from winnow.workspace import Workspace

# For each aspect of the data, such as the language, how many rows fall in each class.
Mixes = dict[str, dict[str, int]]


class LinkState(NamedTuple):
    cause_id: int
    effect_id: int
    sign: str
    cause: str
    effect: str
    strength: float | None
    reports: int
    example: bool


@dataclass(frozen=True)
class GraphSize:
    reports: int
    events: int
    links: int
    example: bool


@dataclass(frozen=True)
class GraphLook:
    """With no `size`, `fault` says why there was no graph to look at."""

    size: GraphSize | None = None
    links: Sequence[LinkState] = ()
    mixes: Mixes = field(default_factory=dict)
    fault: str = "No graph has been published yet."


class Move(NamedTuple):
    before: LinkState
    after: LinkState

    @property
    def change(self) -> float:
        if self.before.strength is None or self.after.strength is None:
            return 0
        return self.after.strength - self.before.strength


@dataclass(frozen=True)
class Movement:
    """Each list starts with what matters most."""

    moved: list[Move]
    new: list[LinkState]
    gone: list[LinkState]


def look_at_graph(workspace: Workspace) -> GraphLook:
    database = Database(workspace.state)
    if not database.exists:
        return GraphLook()
    try:
        with database.transaction(snapshot=True) as connection, connection.cursor() as rows:
            if not (published := summary(connection)):
                return GraphLook()
            rows.execute(f"SELECT {', '.join(LinkState._fields)} FROM public.causal_links ORDER BY 1, 2, 3")
            links = [LinkState(*row) for row in rows]
            rows.execute(Path(__file__).with_name("mixes.sql").read_text(encoding="utf-8"), {"han": f"[{HAN}]"})
            mixes: Mixes = {}
            for aspect, name, count in rows:
                mixes.setdefault(aspect, {})[name] = count
    except DatabaseError as error:
        return GraphLook(fault=f"The graph could not be read. {error}")
    return GraphLook(GraphSize(published.reports, published.events, len(links), published.example), links, mixes, "")


def movement(before: Sequence[LinkState], after: Sequence[LinkState]) -> Movement:
    old, new = ({link[:3]: link for link in links} for links in (before, after))
    moves = (Move(old[key], link) for key, link in new.items() if key in old)
    return Movement(
        moved=sorted(
            (m for m in moves if (m.before.strength, m.before.reports) != (m.after.strength, m.after.reports)),
            key=lambda move: (-abs(move.change), -abs(move.after.reports - move.before.reports)),
        ),
        new=sorted((link for key, link in new.items() if key not in old), key=_best_attested),
        gone=sorted((link for key, link in old.items() if key not in new), key=_best_attested),
    )


def _best_attested(link: LinkState) -> tuple[int, float]:
    return -link.reports, -(link.strength or 0)
