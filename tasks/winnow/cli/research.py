"""`data` and `tables`."""

from argparse import Namespace
from itertools import groupby

from winnow.cli.printing import print_json, print_table
from winnow.intake.public.catalogue import catalogue, take_data_set
from winnow.research.tables import Row, reproduce_tables
from winnow.workspace import Workspace


def data(options: Namespace) -> None:
    workspace, data_set = Workspace.open(options.workspace), catalogue()[options.name]
    with workspace.lock():
        take_data_set(data_set, workspace.data / "public" / options.name, options.local)
    use = "`winnow run news`" if options.name in ("neus", "baly") else "profile full"
    print(f"{options.name} is ready for {use}. By {data_set.credit}")


def tables(options: Namespace) -> None:
    numbers = sorted(set(options.table or (4, 5, 6)))
    rows = list(reproduce_tables(Workspace.open(options.workspace), numbers, options.epochs, options.pairs))
    if options.json:
        print_json(rows)
        return
    print("Accuracy in %, with 95% confidence intervals.", end=" ")
    print(f"Epochs: {options.epochs or 'as published'}. Training pairs: {options.pairs or 'all'}.")
    for (number, title), own in groupby(rows, lambda row: (row.table, row.title)):
        members = list(own)
        print(f"\nTable {number}: {title}")
        print_table(["Method", *members[0].result.figures, "Paper", "Generator"], map(_cells, members))


def _cells(row: Row) -> list[str]:
    figures = (f"{100 * f.accuracy:.1f} ({100 * f.low:.1f} to {100 * f.high:.1f})" for f in row.result.figures.values())
    return [row.method, *figures, " / ".join(map(str, row.paper or ())), row.result.generator]
