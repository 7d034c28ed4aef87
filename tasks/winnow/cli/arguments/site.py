"""Commands for the staff site."""

from winnow.cli.arguments import AddCommand


def add(command: AddCommand) -> None:
    serve = command("serve", "Serve the staff site and the JSON API, until Ctrl-C.", "site:serve")
    serve.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1; any other machine needs sign-in")
    serve.add_argument("--port", metavar="N", type=int, default=8000, help="default: 8000; 0 takes any free one")
    serve.add_argument(
        "--allow-host", metavar="NAME", action="append", default=[], help="a name that people reach the site by"
    )

    users = command("users", "List or change who may sign in to the site.", "site:users", json=True)
    actions = ("list", "add", "password", "role", "remove")
    users.add_argument("action", nargs="?", choices=actions, default="list", help="default: list")
    users.add_argument("name", metavar="NAME", nargs="?", help="the password is asked for, or read from a pipe")
    users.add_argument("--role", choices=("reader", "editor"), help="editors also correct and upload (default: reader)")
