"""`serve` and `users`."""

import getpass
import socket
import sys
from argparse import Namespace

from winnow.api import Project
from winnow.cli.printing import print_json, print_table
from winnow.errors import InputError
from winnow.progress import say
from winnow.web.accounts import Accounts


def serve(options: Namespace) -> None:
    import uvicorn

    from winnow.web.app import create_app

    app = create_app(Project(options.workspace), options.host, options.allow_host)
    is_ipv6 = ":" in options.host
    try:
        listener = socket.create_server(
            (options.host, options.port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {options.host}, port {options.port}: {error}. Try another --port."
        ) from None
    with listener:
        host = f"[{options.host}]" if is_ipv6 else options.host
        print(f"The site is at http://{host}:{listener.getsockname()[1]}/", flush=True)
        if not app.state.site.needs_sign_in:
            say("There are no users, so anyone on this machine can read and edit. `winnow users add` turns sign-in on.")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", server_header=False)).run([listener])


def users(options: Namespace) -> None:
    accounts, name = Accounts(Project(options.workspace).database), options.name
    if options.action != "list" and not name:
        raise InputError(f"Name the user: winnow users {options.action} NAME")
    if options.action == "add":
        accounts.add(name, options.role or "reader", _password())
    elif options.action == "password":
        accounts.set_password(name, _password())
    elif options.action == "role":
        if not options.role:
            raise InputError("Give the role with --role reader or --role editor.")
        accounts.set_role(name, options.role)
    elif options.action == "remove":
        accounts.remove(name)
    roles = [{"name": account.name, "role": account.role} for account in accounts.all().values()]
    if options.json:
        print_json(roles)
    elif roles:
        print_table(["Name", "Role"], (list(each.values()) for each in roles))
    else:
        print("There are no users. Add one with `winnow users add NAME --role editor`.")


def _password() -> str:
    """Never an argument, which other users of the machine could see."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass.getpass("Password: ")
    if getpass.getpass("The same again: ") != password:
        raise InputError("The two passwords differ. Nothing was changed.")
    return password
