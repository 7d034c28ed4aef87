"""Writes docs/commands.md from the parser. With --check, fails if the page is out of date."""

import argparse
import sys
from pathlib import Path

from winnow.cli.parser import build_parser

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

`winnow -C DIR …` runs a command in that workspace; the default is the current folder. Results go to standard
output, and progress and errors to standard error. Bad input exits with 1 and one message.

In Python, `winnow.init`, `winnow.restore` and the methods of `winnow.Project` do the same. Only the servers, their
users and the papers' tables are left to the command.

    import winnow

    project = winnow.init("depot", empty=True)    # or winnow.Project("depot")
    project.add(["reports.xlsx"])
    project.run()
    for link in project.causes("玉米象大量繁殖"):
        print(link.cause, link.strength, link.sentence)

    project.run(line="news")
    [neutral] = project.neutralize([[{"title": "…", "text": "…"}, {"title": "…", "text": "…", "stance": "left"}]])

`python scripts/write-command-reference.py` writes this page.
"""


def section(name: str, parser: argparse.ArgumentParser) -> str:
    rows = []
    for action in parser._actions[1:]:
        value = "\\|".join(map(str, action.choices)) if action.choices else action.metavar or action.dest.upper()
        spelled = " ".join([*action.option_strings, *([] if action.nargs == 0 else [str(value)])])
        optional = not action.option_strings and action.nargs in ("?", "*")
        rows.append(f"| `{f'[{spelled}]' if optional else spelled}` | {action.help or ''} |\n")
    table = "\n| Argument | |\n|---|---|\n" + "".join(rows) if rows else ""
    return f"\n## `winnow {name}`\n\n{parser.description}\n{table}"


if __name__ == "__main__":
    [commands] = [action for action in build_parser()._actions if isinstance(action, argparse._SubParsersAction)]
    page = INTRODUCTION + "".join(section(name, parser) for name, parser in commands.choices.items())
    if "--check" not in sys.argv:
        PAGE.write_text(page, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page:
        sys.exit(f"{PAGE.name} is out of date. Run python scripts/{Path(__file__).name}.")
