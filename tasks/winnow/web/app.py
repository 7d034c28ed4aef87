"""Puts the site together: the guard, the routes, and how a failure is told."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from urllib.parse import quote, urlencode

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from winnow.api import Project
from winnow.errors import WinnowError
from winnow.web import editing, news, reading, sign_in, uploads
from winnow.web.failures import status_and_message
from winnow.web.guard import HEADERS, SIGN_IN, admit, is_api
from winnow.web.language import LANGUAGE_COOKIE, language_of
from winnow.web.rendering import render
from winnow.web.sessions import new_token
from winnow.web.site import Site, site_of

_YEAR = 365 * 24 * 3600


def create_app(project: Project, address: str = "127.0.0.1", names: Sequence[str] = ()) -> FastAPI:
    """`address` is where it will listen, and `names` are further host names that it answers to."""
    # FastAPI's own documentation pages load their scripts from outside.
    app = FastAPI(title="Winnow", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    app.state.site = Site(project, address, names)
    for router in (reading.router, editing.api, editing.forms, uploads.router, news.router, sign_in.router):
        app.include_router(router)
    app.add_api_route("/health", _health, name="health")
    app.mount("/static", GZipMiddleware(StaticFiles(directory=Path(__file__).parent / "static")))
    for failure in (HTTPException, RequestValidationError, WinnowError):
        app.add_exception_handler(failure, _explain)
    app.middleware("http")(_guarded)
    return app


async def _health() -> dict[str, str]:
    """Says that the site is running. It needs no sign-in, and tells nothing of the data."""
    return {"status": "ok"}


async def _guarded(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    site = site_of(request)
    sent = request.cookies.get(site.cookie)
    request.state.token, request.state.visitor = sent or new_token(), None
    try:
        await run_in_threadpool(admit, request)
    except (HTTPException, WinnowError) as refusal:
        response = _explain(request, refusal)
    else:
        response = await proceed(request)
    response.headers.update(HEADERS)
    if request.scope["path"].startswith("/static/"):
        response.headers["Cache-Control"] = "no-cache"
        return response
    response.headers["Cache-Control"] = "no-store"
    if request.state.token != sent and not is_api(request):
        response.set_cookie(site.cookie, request.state.token, httponly=True, secure=request.scope["scheme"] == "https")
    if "lang" in request.query_params:
        response.set_cookie(LANGUAGE_COOKIE, language_of(request).code, max_age=_YEAR)
    return response


def _explain(request: Request, error: Exception) -> Response:
    status, message = status_and_message(error)
    headers = error.headers if isinstance(error, HTTPException) else None
    if is_api(request):
        return JSONResponse({"error": message}, status, headers)
    if status == 401:
        back = f"{quote(request.scope['path'])}?{request.query_params}".rstrip("?") if request.method == "GET" else "/"
        return RedirectResponse(f"{SIGN_IN}?{urlencode({'back': back})}", 303)
    response = render(request, "error", status, message=message)
    response.headers.update(headers or {})
    return response
