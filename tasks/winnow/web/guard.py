"""What a request must pass before its body is read: host, rate, origin, sign-in, role and size."""

import getpass
import hmac
import re
from base64 import b64decode
from dataclasses import dataclass
from typing import Annotated

from fastapi import Form, HTTPException, Request
from limits import RateLimitItemPerMinute

from winnow.web.accounts import Account, Role
from winnow.web.site import site_of

SIGN_IN = "/sign-in"
NEUTRALIZE = "/neutralize"
HEADERS = {
    "Content-Security-Policy": (
        # The hash is of the one style rule that Cytoscape.js adds to the page.
        "default-src 'self'; style-src 'self' 'sha256-pgvDUBa4IjFA2yuSJ2cqcyxmNYJMborsd0ORcRv9vw8='; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)]|([\w.-]+))(?::\d{1,5})?")
_FAILED_SIGN_INS = RateLimitItemPerMinute(10)
_FORM_BYTES = 2**20
_OPEN_TO_READERS = ("/sign-out", NEUTRALIZE, f"/api{NEUTRALIZE}")
_CROSS_SITE = "This request did not come from a current page of this site. Go back, reload the page and try again."


@dataclass(frozen=True)
class Visitor:
    name: str
    role: Role
    signed_in: bool


def is_api(request: Request) -> bool:
    return _path(request).startswith("/api/")


def admit(request: Request) -> None:
    """Sets `request.state.visitor`, or raises the refusal."""
    site, path = site_of(request), _path(request)
    if path == "/health":
        return
    host = _HOST.fullmatch(request.headers.get("host", "").lower())
    if not host or not site.answers_to(host[1] or host[2]):
        raise HTTPException(400, "The site does not answer to this name. Start it with `--allow-host NAME`.")
    if "\0" in path or any("\0" in value for _, value in request.query_params.multi_items()):
        raise HTTPException(400, "The address holds a character that cannot be used.")
    if path.startswith("/static/"):
        return
    if not site.limiter.hit(RateLimitItemPerMinute(site.settings.site.requests_per_minute), "all", _client(request)):
        raise HTTPException(429, "Too many requests. Try again in a minute.", {"Retry-After": "60"})
    writes = request.method not in ("GET", "HEAD")
    if writes:
        _check_origin(request)
    request.state.visitor = visitor = _identify(request)
    if path != SIGN_IN:
        if visitor is None:
            raise HTTPException(401, "Sign in first.")
        if writes and visitor.role != "editor" and path not in _OPEN_TO_READERS:
            raise HTTPException(403, "Only editors can change things. Ask the administrator for the editor role.")
    if writes:
        _check_size(request)


def check_form(request: Request, form_token: Annotated[str, Form()] = "") -> None:
    if not hmac.compare_digest(form_token.encode(), site_of(request).sessions.form_token(request.state.token).encode()):
        raise HTTPException(403, _CROSS_SITE)


def check_password(request: Request, name: str, password: str) -> Account | None:
    site, client = site_of(request), _client(request)
    if not site.limiter.test(_FAILED_SIGN_INS, "sign-in", client):
        raise HTTPException(429, "Too many wrong passwords. Try again in a minute.", {"Retry-After": "60"})
    account = site.accounts.verify(name, password)
    if account is None:
        site.limiter.hit(_FAILED_SIGN_INS, "sign-in", client)
    return account


def _path(request: Request) -> str:
    # `request.url` is built from the Host header, which the sender controls.
    return str(request.scope["path"])


def _client(request: Request) -> str:
    return request.client.host if request.client else ""


def _identify(request: Request) -> Visitor | None:
    site = site_of(request)
    if not site.needs_sign_in:
        return Visitor(_own_name(), "editor", signed_in=False)
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    if is_api(request) and scheme.lower() == "basic":
        try:
            name, _, password = b64decode(encoded).decode().partition(":")
        except ValueError:
            return None
        account = check_password(request, name, password)
    else:
        account = site.sessions.account(request.state.token)
    return Visitor(account.name, account.role, signed_in=True) if account else None


def _own_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "local"


def _check_origin(request: Request) -> None:
    """Forms also carry a token. The API needs none: no other site can make a browser send JSON or a PUT."""
    headers = request.headers
    if fetched_from := headers.get("sec-fetch-site"):
        foreign = fetched_from not in ("same-origin", "none")
    else:
        foreign = "origin" in headers and headers["origin"].partition("://")[2].lower() != headers["host"].lower()
    if foreign:
        raise HTTPException(403, _CROSS_SITE)
    media_type = headers.get("content-type", "").partition(";")[0].strip().lower()
    if is_api(request) and request.method == "POST" and media_type != "application/json":
        raise HTTPException(415, "Send JSON, with Content-Type: application/json.")


def _check_size(request: Request) -> None:
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "Send the request with a Content-Length.")
    is_upload = _path(request).removeprefix("/api").startswith("/upload")
    megabytes = site_of(request).settings.intake.max_file_megabytes if is_upload else 0
    if int(request.headers.get("content-length", 0)) > megabytes * 2**20 + _FORM_BYTES:
        raise HTTPException(413, f"The request is larger than the limit of {megabytes or 1:g} MB. Send less at a time.")
