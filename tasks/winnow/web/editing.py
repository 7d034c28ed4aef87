"""Corrections, from a form or as JSON. The guard has let only editors this far."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from winnow.graph import corrections, details
from winnow.graph.corrections import Correction, Verdict
from winnow.web.guard import check_form
from winnow.web.parameters import LINK_PATH, Id, ThisLink, unbroken
from winnow.web.sign_in import own_address
from winnow.web.site import site_of

_NO_NUL = r"^[^\x00]*$"
api = APIRouter(prefix="/api")
forms = APIRouter(dependencies=[Depends(check_form)], include_in_schema=False)


class Noted(BaseModel):
    note: str = Field("", max_length=500, pattern=_NO_NUL)


class Judgement(Noted):
    verdict: Verdict
    sentence_id: str = Field("", pattern="^[0-9a-f]{0,12}$")


class Merge(Noted):
    into: int = Field(ge=1, lt=2**63)


class Split(Noted):
    wordings: list[str] = []


@api.post(f"{LINK_PATH}/verdict", status_code=201)
def judge(request: Request, link: ThisLink, body: Judgement) -> Correction:
    """Confirm, reject or reverse a link, or mark its sentences as misread."""
    with site_of(request).project.database.transaction() as database:
        return corrections.judge(database, link, body.verdict, request.state.visitor.name, body.note, body.sentence_id)


@api.post("/events/{event_id}/merge", status_code=201)
def merge(request: Request, event_id: Id, body: Merge) -> Correction:
    """Merge this event into another."""
    with site_of(request).project.database.transaction() as database:
        return corrections.merge(database, event_id, body.into, request.state.visitor.name, body.note)


@api.post("/events/{event_id}/split", status_code=201)
def split(request: Request, event_id: Id, body: Split) -> Correction:
    """Move some of this event's wordings to a new event."""
    site = site_of(request)
    with site.project.database.transaction() as database:
        glossary = site.vocabulary(database).glossary
        known = {unbroken(each.wording): each.wording for each in details.wordings(database, event_id)}
        chosen = [known.get(unbroken(wording), wording) for wording in body.wordings]
        return corrections.split(database, event_id, chosen, glossary, request.state.visitor.name, body.note)


@api.post("/corrections/{correction_id}/undo")
def undo(request: Request, correction_id: Id) -> Correction:
    """Undo a correction."""
    with site_of(request).project.database.transaction() as database:
        return corrections.undo(database, correction_id, request.state.visitor.name)


@forms.post(f"{LINK_PATH}/verdict")
def judge_by_form(request: Request, link: ThisLink, body: Annotated[Judgement, Form()]) -> RedirectResponse:
    judge(request, link, body)
    cause, effect = (link.effect_id, link.cause_id) if body.verdict == "reverse" else link[:2]
    return _saved(f"/links/{cause}/{effect}/{link.sign}")


@forms.post("/events/{event_id}/merge")
def merge_by_form(request: Request, event_id: Id, body: Annotated[Merge, Form()]) -> RedirectResponse:
    return _saved(f"/events/{merge(request, event_id, body).other_id}/wordings")


@forms.post("/events/{event_id}/split")
def split_by_form(request: Request, event_id: Id, body: Annotated[Split, Form()]) -> RedirectResponse:
    return _saved(f"/events/{split(request, event_id, body).event_id}/wordings")


@forms.post("/corrections/{correction_id}/undo")
def undo_by_form(request: Request, correction_id: Id, back: Annotated[str, Form()] = "") -> RedirectResponse:
    undone = undo(request, correction_id)
    if back != "/corrections" and undone.action == "reverse":
        back = f"/links/{undone.event_id}/{undone.other_id}/{undone.sign}"
    elif back != "/corrections" and undone.action == "split":
        back = f"/events/{undone.event_id}/wordings"
    return RedirectResponse(f"{own_address(back)}?done=undone", 303)


def _saved(path: str) -> RedirectResponse:
    return RedirectResponse(f"{path}?done=saved", 303)
