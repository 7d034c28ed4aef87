"""Builds the parser of the `winnow` command."""

import argparse
import importlib
import importlib.util
from pathlib import Path

_SUBJECTS = ("workspace", "graph", "site", "models", "keeping", "operations", "stage")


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

    for module in (f"winnow.cli.arguments.{subject}" for subject in _SUBJECTS):
        if importlib.util.find_spec(module):
            importlib.import_module(module).add(command)
    return parser
