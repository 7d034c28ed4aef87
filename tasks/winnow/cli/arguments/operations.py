"""Commands that keep Winnow running."""

from winnow.cli.arguments import AddCommand, positive


def add(command: AddCommand) -> None:
    up = command("up", "Run Airflow, PostgreSQL and the site on this machine, until Ctrl-C.", "operations:up")
    up.add_argument("--port", metavar="N", type=positive, default=8000, help="the site's port (default: 8000)")
    up.add_argument("--airflow-port", metavar="N", type=positive, default=8080, help="Airflow's (default: 8080)")
