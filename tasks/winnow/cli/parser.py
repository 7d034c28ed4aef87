"""Builds the parser of the `winnow` command."""

import argparse
from pathlib import Path

from winnow.cli.arguments import graph, keeping, models, operations, site, stage, workspace


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="winnow", description="Pest reports in, a weighted causal graph out.")
    parser.add_argument("-C", dest="workspace", metavar="DIR", type=Path, default=Path(), help="the workspace to use")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, handler: str, *, json: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(handler=handler)
        if json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    for subject in (workspace, graph, site, models, keeping, operations, stage):
        subject.add(command)
    return parser
