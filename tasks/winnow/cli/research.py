"""`data`, `tables` and `news-tables`."""

from argparse import Namespace
from dataclasses import astuple
from itertools import groupby

from winnow.api import Project
from winnow.cli.printing import print_json, print_table
from winnow.intake.public.catalogue import catalogue
from winnow.news.evaluation import Figure
from winnow.research.news_tables import reproduce_news_tables
from winnow.research.tables import Row, reproduce_tables
from winnow.workspace import Workspace

# Each measure's heading, scale and decimals.
_NEWS_COLUMNS = {
    "polarity_rmse": ("RMSE", 1, 4),
    "polarity_mae": ("MAE", 1, 4),
    "rouge1": ("R-1", 100, 2),
    "rouge2": ("R-2", 100, 2),
    "rougeL": ("R-L", 100, 2),
    "loaded_words": ("Loaded words", 1, 2),
    "unsupported": ("Unsupported", 1, 2),
}


def data(options: Namespace) -> None:
    Project(options.workspace).get_data(options.name, options.local)
    use = "`winnow run news`" if options.name in ("neus", "baly") else "profile full"
    print(f"{options.name} is ready for {use}. By {catalogue()[options.name].credit}")


def tables(options: Namespace) -> None:
    workspace, numbers = Workspace.open(options.workspace), sorted(set(options.table or (4, 5, 6)))
    rows = list(reproduce_tables(workspace, numbers, options.epochs, options.pairs, light=options.light))
    if options.json:
        print_json(rows)
        return
    print("Accuracy in %, with 95% confidence intervals.", end=" ")
    epochs = options.epochs or (1 if options.light else "as published")
    print(f"Epochs: {epochs}. Training pairs: {options.pairs or 'all'}.")
    if options.light:
        print(f"Rows that name no model tune the top layers of {workspace.settings.scorer.backbone}.")
    for (number, title), own in groupby(rows, lambda row: (row.table, row.title)):
        members = list(own)
        print(f"\nTable {number}: {title}")
        print_table(["Method", *members[0].result.figures, "Paper", "Generator"], map(_cells, members))


def _cells(row: Row) -> list[str]:
    figures = (f"{100 * f.accuracy:.1f} ({100 * f.low:.1f} to {100 * f.high:.1f})" for f in row.result.figures.values())
    return [row.method, *figures, " / ".join(map(str, row.paper or ())), row.result.generator]


def news_tables(options: Namespace) -> None:
    workspace, numbers = Workspace.open(options.workspace), sorted(set(options.table or (5, 6, 7)))
    rows = list(reproduce_news_tables(workspace, numbers, options.stories, options.measured))
    if options.json:
        print_json(rows)
        return
    plan = workspace.settings.summariser
    print(f"With 95% confidence intervals. {plan.backbone}, epochs: {plan.epochs:g}.", end=" ")
    print(f"Training stories in Tables 5 and 7: {options.stories or plan.max_stories or 'all'}.")
    for (number, title), own in groupby(rows, lambda row: (row.table, row.title)):
        print(f"\nTable {number}: {title}")
        print_table(
            ["Method", *(heading for heading, _, _ in _NEWS_COLUMNS.values()), "Paper"],
            ([row.method, *_news_cells(row.figures), " / ".join(map(str, row.paper or ()))] for row in own),
        )


def _news_cells(figures: dict[str, Figure]) -> list[str]:
    return [
        "{} ({} to {})".format(*(f"{scale * value:.{decimals}f}" for value in astuple(figures[name])))
        for name, (_, scale, decimals) in _NEWS_COLUMNS.items()
    ]
