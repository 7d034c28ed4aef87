"""Signing in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from winnow.web.guard import SIGN_IN, check_form, check_password
from winnow.web.rendering import render
from winnow.web.site import site_of

Field = Annotated[str, Form(max_length=4000)]
router = APIRouter(include_in_schema=False)


def own_address(address: str) -> str:
    """Browsers take //host and /\\host for another site."""
    return address if re.fullmatch(r"/(?![/\\])[!-~]*", address) else "/"


@router.get(SIGN_IN)
def form(request: Request, back: str = "/") -> Response:
    if request.state.visitor:
        return RedirectResponse(own_address(back), 303)
    return render(request, "sign_in", back=back, name="", failed=False)


@router.post(SIGN_IN, dependencies=[Depends(check_form)])
def sign_in(request: Request, name: Field = "", password: Field = "", back: Field = "/") -> Response:
    account = check_password(request, name.strip(), password)
    if account is None:
        return render(request, "sign_in", 403, back=back, name=name, failed=True)
    request.state.token = site_of(request).sessions.start(account)
    return RedirectResponse(own_address(back), 303)


@router.post("/sign-out", dependencies=[Depends(check_form)])
def sign_out(request: Request) -> Response:
    site_of(request).sessions.end(request.state.token)
    return RedirectResponse(SIGN_IN, 303)
