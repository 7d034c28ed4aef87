"""Commands that make, fill and run a workspace."""

from pathlib import Path

from winnow.cli.arguments import AddCommand


def add(command: AddCommand) -> None:
    init = command("init", "Make a workspace with the starter data.", "workspace:init")
    init.add_argument("folder", metavar="DIR", type=Path, help="a new folder, or a workspace to upgrade")
    init.add_argument("--empty", action="store_true", help="leave out the example reports")

    add = command("add", "Check files and take them in.", "workspace:add")
    add.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a table, a document or a folder of them")
    kinds = ("reports", "pairs", "sentences", "documents", "glossary", "stories", "stances")
    add.add_argument("--as", dest="kind", choices=kinds, default="reports", help="what they hold (default: reports)")

    withdraw = command("withdraw", "Take an added file out again.", "workspace:withdraw")
    withdraw.add_argument("file", metavar="FILE", help="the file, its name or its hash")
    withdraw.add_argument("--dry-run", action="store_true", help="only show which links would go")

    data = command("data", "Take in a public data set.", "research:data")
    data.add_argument("action", choices=("get",), help="get checks the files against a pinned checksum")
    names = ("copa", "e-care", "xcopa-zh", "delta-causal", "cec", "neus", "baly")
    data.add_argument("name", metavar="NAME", choices=names, help=", ".join(names))
    data.add_argument("--from", dest="local", metavar="DIR", type=Path, help="a local copy, in place of a download")

    run = command("run", "Bring the pipeline up to date.", "running:run")
    run.add_argument(
        "line", nargs="?", choices=("grain", "news"), default="grain", help="the line to run (default: grain)"
    )
    run.add_argument("--profile", metavar="P", help="quick, full or paper; it is saved for later runs")
    run.add_argument("--stage", dest="stages", metavar="NAME", action="append", default=[], help="run only this stage")

    command("status", "Show the last run, the live models and the size of the graph.", "running:status", json=True)

    database = command("db", "Show the read-only connection string, or stop the private server.", "workspace:database")
    database.add_argument("action", choices=("url", "stop"), help="url starts the server if need be")
