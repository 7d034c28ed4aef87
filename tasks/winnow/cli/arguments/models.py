"""Commands that use or manage the models."""

from pathlib import Path

from winnow.cli.arguments import AddCommand, positive


def add(command: AddCommand) -> None:
    score = command("score", "Weigh cause and effect pairs, and print JSON lines.", "models:score")
    score.add_argument("cause", metavar="CAUSE", nargs="?", help="an event")
    score.add_argument("effect", metavar="EFFECT", nargs="?", help="another event")
    score.add_argument("--sign", default="promotes", help="promotes (default) or suppresses")
    score.add_argument("--file", metavar="F", type=Path, help="a table with cause, effect and optionally sign")

    extract = command("extract", "Find the causes and effects in text, and print JSON lines.", "models:extract")
    extract.add_argument("text", metavar="TEXT", nargs="?", help="a sentence or a report")
    extract.add_argument("--file", metavar="F", type=Path, help="a table with a text column, or a document")

    neutralize = command("neutralize", "Write neutral summaries of news, and print JSON lines.", "models:neutralize")
    neutralize.add_argument(
        "--file", metavar="F", type=Path, required=True, help="JSON lines, each a story with its `articles`"
    )

    models = command("models", "List model versions, promote one or roll back.", "models:models", json=True)
    models.add_argument(
        "action", nargs="?", choices=("list", "promote", "rollback"), default="list", help="default: list"
    )
    models.add_argument("version", metavar="VERSION", nargs="?", help="the version to promote (default: the newest)")
    models.add_argument(
        "--model", choices=("scorer", "extractor", "summariser"), help="default: the scorer; for list, all"
    )
    models.add_argument("--reason", default="", help="kept with the decision; promote needs one")

    tables = command("tables", "Reproduce the causal-strength paper's Tables 4 to 6.", "research:tables", json=True)
    tables.add_argument("--table", type=int, choices=(4, 5, 6), action="append", help="only this table")
    tables.add_argument("--epochs", metavar="N", type=positive, help="for every model (default: the paper's)")
    tables.add_argument("--pairs", metavar="N", type=positive, help="training pairs for every row (default: all)")
    tables.add_argument(
        "--light", action="store_true", help="tune only the top layers of the workspace's own backbones, for one epoch"
    )

    news = command("news-tables", "Reproduce the news paper's Tables 5 to 7.", "research:news_tables", json=True)
    news.add_argument("--table", type=int, choices=(5, 6, 7), action="append", help="only this table")
    news.add_argument("--stories", metavar="N", type=positive, help="training stories for every row of Tables 5 and 7")
    news.add_argument("--measured", metavar="N", type=positive, help="validation stories to measure them on")
