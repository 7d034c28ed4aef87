"""Pages as HTML. Everything that a user wrote is escaped."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from winnow.graph.extraction.spans import Span, locate
from winnow.graph.queries import Filters
from winnow.news.records import Change
from winnow.records import Mention
from winnow.web.guard import NEUTRALIZE
from winnow.web.language import language_of
from winnow.web.site import site_of

_AROUND = 120


def marked(sentence: str, cause: str, effect: str) -> list[tuple[str, str]]:
    """The sentence in pieces, each with its role: cause, effect or none. A very long piece between is shortened."""
    # A row that spells out its cause and effect need not have both in its text.
    places = locate(Mention(cause, effect), sentence) or [
        Span(start := sentence.find(text), start + len(text)) for text in (cause, effect)
    ]
    spans = [(*place, role) for place, role in zip(places, ("cause", "effect"), strict=True) if place.start >= 0]
    pieces, done = [], 0
    for start, end, role in sorted(spans):
        pieces += [(sentence[done:start], ""), (sentence[max(start, done) : end], role)]
        done = max(end, done)
    return [
        (text if role or len(text) < 3 * _AROUND else f"{text[:_AROUND]}……{text[-_AROUND:]}", role)
        for text, role in [*pieces, (sentence[done:], "")]
        if text
    ]


def changed(text: str, changes: Sequence[Change]) -> Iterator[tuple[str, Change | None]]:
    """The text in pieces that were kept, each with the change that follows it."""
    done = 0
    for change in sorted(changes, key=lambda change: change.start):
        yield text[done : change.start], change
        done = change.end
    yield text[done:], None


_TEMPLATES = Environment(
    loader=PackageLoader("winnow.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
)
_TEMPLATES.globals.update(marked=marked, changed=changed)
_TEMPLATES.filters["plain_data"] = to_jsonable_python


def render(request: Request, template: str, status: int = 200, **values: Any) -> HTMLResponse:
    site = site_of(request)
    asked = {name: value for name, value in request.query_params.items() if value and name not in ("done", "lang")}
    filters = {field.name: asked[field.name] for field in fields(Filters) if field.name in asked}

    def address(path: str, **query: object) -> str:
        """Filters stay on as a person moves from page to page."""
        kept = urlencode({name: value for name, value in (filters | query).items() if value is not None})
        return f"{path}?{kept}" if kept else path

    def here(**changes: object) -> str:
        path = request.scope["path"]
        return address(quote(path) if request.method == "GET" or path == NEUTRALIZE else "/", **asked | changes)

    def moment(at: datetime) -> str:
        return at.astimezone(site.timezone).strftime("%Y-%m-%d %H:%M")

    context = {
        "t": language_of(request),
        "path": request.scope["path"],
        "asked": asked,
        "filters": filters,
        "done": request.query_params.get("done"),
        "visitor": request.state.visitor,
        "form_token": site.sessions.form_token(request.state.token),
        "address": address,
        "here": here,
        "moment": moment,
        "publication": None,
    }
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(context | values), status)
