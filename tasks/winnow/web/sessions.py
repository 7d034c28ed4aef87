"""Who is signed in. Sessions live in memory, so a restart ends them all and no secret is ever stored."""

import hmac
import secrets
import time
from dataclasses import dataclass

from winnow.web.accounts import Account, Accounts


@dataclass(frozen=True)
class _Session:
    account: Account
    ends: float


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Sessions:
    def __init__(self, accounts: Accounts, hours: float) -> None:
        self._accounts, self._seconds = accounts, hours * 3600
        self._secret = secrets.token_bytes(32)
        self._open: dict[str, _Session] = {}

    def start(self, account: Account) -> str:
        for token, session in list(self._open.items()):
            if session.ends < time.time():
                self.end(token)
        token = new_token()
        self._open[token] = _Session(account, time.time() + self._seconds)
        return token

    def end(self, token: str) -> None:
        self._open.pop(token, None)

    def account(self, token: str) -> Account | None:
        """As it is now: a new role counts at once, and a new password or a removal ends the session."""
        session = self._open.get(token)
        if session is None or session.ends < time.time():
            return None
        account = self._accounts.all().get(session.account.name)
        return account if account and account.password_hash == session.account.password_hash else None

    def form_token(self, token: str) -> str:
        """What a form must send back. Another site can neither read it nor work it out."""
        return hmac.new(self._secret, token.encode(), "sha256").hexdigest()
