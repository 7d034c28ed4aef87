"""`causes`, `effects`, `controls`, `chains`, `sql` and `export`."""

import csv
import sys
from argparse import Namespace

from winnow.api import Project
from winnow.cli.printing import EXAMPLE_NOTICE, print_json, print_links, print_table, strength_text
from winnow.graph.queries import Chain
from winnow.progress import say
from winnow.spreadsheets import csv_cell


def links(options: Namespace) -> None:
    found = getattr(Project(options.workspace), options.command)(options.event, options.limit)
    if options.json:
        print_json(found)
    elif found:
        print_links(found)
    else:
        print(f"No report states any {options.command} of this event.")


def chains(options: Namespace) -> None:
    found = Project(options.workspace).chains(options.event, options.end, steps=options.steps, limit=options.limit)
    if options.json:
        print_json(found)
    elif found:
        print_table(["Strength", "Chain"], ([strength_text(chain.strength), _arrows(chain)] for chain in found))
        if found[0].example:
            print(EXAMPLE_NOTICE)
    else:
        print(f"No chain of up to {options.steps} steps was found.")


def _arrows(chain: Chain) -> str:
    last = " → " if chain.last_sign == "promotes" else " ⊣ (suppresses) "
    return " → ".join(chain.events[:-1]) + last + chain.events[-1]


def sql(options: Namespace) -> None:
    table = Project(options.workspace).sql(options.query)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerows(map(csv_cell, row) for row in [table.columns, *table.rows])


def export(options: Namespace) -> None:
    Project(options.workspace).export(options.file)
    say(f"Wrote {options.file}.")
