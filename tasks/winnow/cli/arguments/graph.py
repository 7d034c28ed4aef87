"""Commands that ask the graph."""

from pathlib import Path

from winnow.cli.arguments import AddCommand, positive


def add(command: AddCommand) -> None:
    questions = {
        "causes": "Show what leads to an event.",
        "effects": "Show what follows from an event.",
        "controls": "Show what holds an event back.",
        "chains": "Show the strongest chains from an event, or between two.",
    }
    for name, summary in questions.items():
        question = command(name, summary, "graph:chains" if name == "chains" else "graph:links", json=True)
        question.add_argument("event", metavar="FROM" if name == "chains" else "EVENT", help="its name, or part of it")
        question.add_argument("--limit", metavar="N", type=positive, default=20, help="rows to show (default: 20)")
        if name == "chains":
            question.add_argument("end", metavar="TO", nargs="?", help="the event to reach")
            question.add_argument("--steps", metavar="N", type=positive, default=4, help="up to 8 (default: 4)")

    sql = command("sql", "Run a query as the read-only role, and print CSV.", "graph:sql")
    sql.add_argument("query", metavar="QUERY", help="a SELECT over the staff views")

    export = command("export", "Write the graph to a file.", "graph:export")
    export.add_argument("file", metavar="FILE", type=Path, help="its ending chooses .xlsx, .csv, .graphml or .svg")
