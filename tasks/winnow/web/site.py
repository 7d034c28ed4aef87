"""What all requests to one running site share."""

import ipaddress
import socket
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import Request
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from psycopg2.extensions import connection

from winnow.api import Project
from winnow.errors import InputError
from winnow.graph import details
from winnow.graph.merging.glossary import Glossary
from winnow.text import digest
from winnow.web.accounts import Accounts
from winnow.web.sessions import Sessions

MOST_STORIES_IN_HAND = 4


@dataclass(frozen=True)
class Vocabulary:
    """What is slow to work out and changes only with a publication."""

    publication: details.Publication | None
    choices: details.Choices
    glossary: Glossary


class Site:
    def __init__(self, project: Project, address: str, names: Sequence[str]) -> None:
        workspace = project.workspace
        self.project, self.settings = project, workspace.settings
        self.accounts = Accounts(project.database)
        self.sessions = Sessions(self.accounts, self.settings.site.session_hours)
        self.limiter = MovingWindowRateLimiter(MemoryStorage())
        # Browsers share cookies between the ports of one machine.
        self.cookie = f"winnow_{digest(str(workspace.root))[:8]}"
        # Neither the models nor the intake checks are safe to enter from two threads.
        self.scoring, self.uploading = threading.Lock(), threading.Lock()
        self.neutralizing, self.stories_in_hand = threading.Lock(), threading.BoundedSemaphore(MOST_STORIES_IN_HAND)
        self._names = {name.lower() for name in names}
        self._shared = bool(names) or not is_loopback(address)
        self._vocabulary: Vocabulary | None = None
        self.timezone = self.settings.schedule.zone()
        if self._shared:
            self._names |= {socket.gethostname().lower(), address.lower()}
            if not self.accounts.all():
                raise InputError(
                    "Other machines may reach the site only with sign-in, and there is no user yet. "
                    "Run `winnow users add NAME --role editor` first."
                )

    @property
    def needs_sign_in(self) -> bool:
        """Removing the last user does not open the site to all."""
        return self._shared or self.accounts.were_ever_used()

    def answers_to(self, host: str) -> bool:
        """DNS rebinding needs a name of the attacker's own, so an address is safe and an unknown name is not."""
        return is_loopback(host) or host in self._names or (self._shared and _address(host) is not None)

    def vocabulary(self, database: connection) -> Vocabulary:
        publication = details.publication(database)
        if self._vocabulary is None or self._vocabulary.publication != publication:
            glossary = self.project.glossary
            self._vocabulary = Vocabulary(publication, details.choices(database), glossary)
        return self._vocabulary


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" if address is None else address.is_loopback


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
