"""Neutralises a story's articles, from a form or as JSON. It changes nothing, so the guard lets readers in."""

from dataclasses import asdict, dataclass
from itertools import zip_longest
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from pydantic import BaseModel, SkipValidation

from winnow.errors import WinnowError
from winnow.news.records import MOST_ARTICLES, STANCES, Neutral, Stance
from winnow.web.failures import status_and_message
from winnow.web.guard import NEUTRALIZE, check_form
from winnow.web.parameters import ThisSite, unbroken
from winnow.web.rendering import render
from winnow.web.site import Site, site_of

_FIRST_BOXES = 3
_STALE = "The page was out of date. Send it again."
_BUSY = "Other stories are waiting to be summarised. Try again in a minute."
Column = Annotated[list[str], Form(default_factory=list, max_length=MOST_ARTICLES)]
router = APIRouter()


class GivenArticle(BaseModel):
    title: str = ""
    text: str
    stance: Stance | None = None


class GivenStory(BaseModel):
    # Left to the checks of `winnow neutralize`, whose messages say which article is at fault.
    articles: SkipValidation[list[GivenArticle]]


@dataclass(frozen=True)
class Box:
    """One article, as it was typed."""

    title: str = ""
    text: str = ""
    stance: str = ""


def _boxes(title: Column, text: Column, stance: Column) -> list[Box]:
    return [Box(*map(unbroken, fields)) for fields in zip_longest(title, text, stance, fillvalue="")]


@router.post(f"/api{NEUTRALIZE}")
def neutralize(site: ThisSite, story: GivenStory) -> dict[str, object]:
    """A neutral `title` and `summary`, their `polarity`, each of the `articles`' stance and polarity, and the changed
    words: `replacements` and `title_replacements`, each with `article`, `start`, `end`, `old` and `new`."""
    return _in_turn(site, story.articles).as_json()


@router.get(NEUTRALIZE, include_in_schema=False)
def form(request: Request) -> Response:
    return _page(request, [])


@router.post(NEUTRALIZE, include_in_schema=False)
def neutralize_by_form(
    request: Request,
    boxes: Annotated[list[Box], Depends(_boxes)],
    form_token: Annotated[str, Form()] = "",
    add: bool = False,
) -> Response:
    try:
        check_form(request, form_token)
    except HTTPException as stale:
        return _page(request, boxes, stale.status_code, refusal=_STALE)
    if add:
        return _page(request, [*boxes, Box()][:MOST_ARTICLES], added=True)
    # The empty boxes go last, so that an article has the same number in a message as on the page.
    filled = [box for box in boxes if (box.title + box.text).strip()]
    try:
        result = _in_turn(site_of(request), list(map(asdict, filled)))
    except (HTTPException, WinnowError) as error:
        status, message = status_and_message(error)
        return _page(request, filled, status, refusal=message)
    return _page(request, filled, result=result)


def _in_turn(site: Site, articles: Any) -> Neutral:
    """Each waiting request holds one of the threads that all pages share, so only a few may wait."""
    if not site.stories_in_hand.acquire(blocking=False):
        raise HTTPException(429, _BUSY, {"Retry-After": "60"})
    try:
        with site.neutralizing:
            return site.project.neutralize([articles])[0]
    finally:
        site.stories_in_hand.release()


def _page(
    request: Request,
    boxes: list[Box],
    status: int = 200,
    *,
    result: Neutral | None = None,
    refusal: str = "",
    added: bool = False,
) -> Response:
    return render(
        request,
        "neutralize",
        status,
        boxes=boxes + [Box()] * (_FIRST_BOXES - len(boxes)),
        result=result,
        refusal=refusal,
        added=added,
        live=site_of(request).project.registry("summariser").live(),
        stances=STANCES,
        most=MOST_ARTICLES,
    )
