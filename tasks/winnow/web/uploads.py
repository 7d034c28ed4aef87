"""Takes in reports. They pass the same checks as with `winnow add`, and join the graph at the next run."""

import io
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated

from fastapi import APIRouter, Depends, File, Request, Response, UploadFile
from fastapi.concurrency import run_in_threadpool

from winnow.errors import InputError
from winnow.intake.raw import DOCUMENTS, TABLES
from winnow.pipeline.adding import Added
from winnow.spreadsheets import Sheet
from winnow.web.guard import check_form
from winnow.web.language import language_of
from winnow.web.parameters import Known, ThisSite
from winnow.web.rendering import render
from winnow.web.site import Site, site_of
from winnow.web.workbooks import download

# With four bytes to a character, this stays within what file systems allow.
_LONGEST_NAME = 60
router = APIRouter()


@router.get("/upload", include_in_schema=False)
def form(request: Request, known: Known) -> Response:
    return _page(request, known, [])


@router.get("/upload/template", include_in_schema=False)
def template(request: Request) -> Response:
    t = language_of(request)
    columns = [t(f"column.{name}") for name in ("date", "region", "source", "text")]
    return download(t("upload.template_name"), [Sheet(t("table.report"), columns, [])])


@router.post("/upload", dependencies=[Depends(check_form)], include_in_schema=False)
def upload_by_form(request: Request, known: Known, files: Annotated[list[UploadFile], File()]) -> Response:
    return _page(request, known, [_add(site_of(request), file.filename or "", file.file) for file in files])


@router.put("/api/upload/{name}")
async def upload(request: Request, response: Response, site: ThisSite, name: str) -> Added:
    """Add a file of reports, sent as the body. The status is 422 if the whole file was refused."""
    added = await run_in_threadpool(_add, site, name, io.BytesIO(await request.body()))
    response.status_code = {"added": 201, "already added": 200, "refused": 422}[added.outcome]
    return added


def _add(site: Site, name: str, content: IO[bytes]) -> Added:
    with TemporaryDirectory(prefix="winnow-upload-") as folder:
        path = Path(folder, _file_name(name))
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        with site.uploading:
            return site.project.add([path])[0]


def _file_name(sent: str) -> str:
    """Only the last part counts, whatever folders the sender put before it."""
    name = "".join(filter(str.isprintable, re.split(r"[/\\]", sent)[-1])).lstrip(".~$ ")
    if not name:
        raise InputError("Choose a file to upload.")
    suffix = Path(name).suffix[:10]
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - len(suffix)] + suffix


def _page(request: Request, known: Known, results: list[Added]) -> Response:
    size = f"{site_of(request).settings.intake.max_file_megabytes:g}"
    suffixes = TABLES + DOCUMENTS
    return render(request, "upload", results=results, publication=known.publication, suffixes=suffixes, megabytes=size)
