"""Serves each page three ways: as HTML, as JSON under /api, and with `format=xlsx` as a workbook."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar, get_type_hints

from fastapi import APIRouter, Depends, Request, Response

from winnow.graph.details import Publication
from winnow.web import pages
from winnow.web.parameters import LINK_PATH, Format, Known
from winnow.web.rendering import render
from winnow.web.workbooks import page_workbook

Data = TypeVar("Data")
router = APIRouter()


@dataclass(frozen=True)
class Answer(Generic[Data]):
    """`publication` says whether the reports are examples, and what the scorer was checked on."""

    publication: Publication | None
    data: Data


def _serve(path: str, template: str, load: Callable[..., object]) -> None:
    def page(request: Request, known: Known, data: Annotated[Any, Depends(load)], format: Format = None) -> Response:
        if format:
            return page_workbook(request, template, data, known.publication)
        return render(request, template, page=data, publication=known.publication, choices=known.choices)

    def api(request: Request, known: Known, data: Annotated[Any, Depends(load)], format: Format = None) -> object:
        return page(request, known, data, format) if format else Answer(known.publication, data)

    router.add_api_route(path, page, include_in_schema=False)
    router.add_api_route(
        f"/api{path}",
        api,
        name=template,
        description=load.__doc__,
        response_model=Answer[get_type_hints(load)["return"]],  # type: ignore[misc]
    )


_serve("/", "home", pages.home)
_serve("/search", "search", pages.found)
_serve("/events/{event_id}", "event", pages.event)
_serve("/events/{event_id}/wordings", "wordings", pages.wordings)
_serve("/links", "links", pages.links)
_serve(LINK_PATH, "link", pages.link)
_serve("/reports/{report_id}", "report", pages.report)
_serve("/trends", "trends", pages.moving)
_serve("/score", "score", pages.score)
_serve("/corrections", "corrections", pages.history)
