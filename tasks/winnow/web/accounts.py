"""Who may sign in to the site. Only salted scrypt hashes of their passwords are kept."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Literal

from winnow.database.connections import Database
from winnow.database.rows import fetch
from winnow.errors import InputError

Role = Literal["reader", "editor"]
SHORTEST_PASSWORD = 8
_SCRYPT_COST = 2**14
_NAME = re.compile(r"[\w.@-]{1,64}")
_ADD = """
    INSERT INTO winnow.users VALUES (%s, %s, %s)
    ON CONFLICT (name) DO UPDATE SET role = excluded.role, password_hash = excluded.password_hash
    WHERE users.role IS NULL
"""


@dataclass(frozen=True)
class Account:
    name: str
    role: Role
    password_hash: str


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Account]:
        with self._database.transaction(snapshot=True) as database:
            accounts = fetch(database, Account, "SELECT * FROM winnow.users WHERE role IS NOT NULL ORDER BY name", {})
        return {account.name: account for account in accounts}

    def were_ever_used(self) -> bool:
        return self._touches("SELECT FROM winnow.users LIMIT 1")

    def verify(self, name: str, password: str) -> Account | None:
        """Takes as long for an unknown name as for a known one."""
        account = self.all().get(name)
        stored = account.password_hash if account else ""
        return account if hmac.compare_digest(_hash(password, stored.partition("$")[0]), stored) else None

    def add(self, name: str, role: Role, password: str) -> None:
        if not _NAME.fullmatch(name):
            raise InputError("A name has 1 to 64 letters, Chinese characters, digits or . _ @ - and no spaces.")
        if not self._touches(_ADD, name, role, _new_hash(password)):
            raise InputError(f"There is a user {name} already. Use `winnow users password` or `winnow users role`.")

    def set_password(self, name: str, password: str) -> None:
        self._change(name, "password_hash = %s", _new_hash(password))

    def set_role(self, name: str, role: Role) -> None:
        self._change(name, "role = %s", role)

    def remove(self, name: str) -> None:
        self._change(name, "role = NULL, password_hash = ''")

    def _change(self, name: str, setting: str, *values: str) -> None:
        if not self._touches(f"UPDATE winnow.users SET {setting} WHERE name = %s AND role IS NOT NULL", *values, name):
            raise InputError(f"There is no user {name!r}. `winnow users list` shows them.")

    def _touches(self, statement: str, *values: str) -> bool:
        with self._database.transaction() as database, database.cursor() as cursor:
            cursor.execute(statement, values)
            return cursor.rowcount > 0


def _new_hash(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise InputError(f"A password has at least {SHORTEST_PASSWORD} characters.")
    return _hash(password, secrets.token_hex(16))


def _hash(password: str, salt: str) -> str:
    key = hashlib.scrypt(password.encode(errors="replace"), salt=salt.encode(), n=_SCRYPT_COST, r=8, p=5)
    return f"{salt}${key.hex()}"
