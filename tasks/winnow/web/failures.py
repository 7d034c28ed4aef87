"""What a visitor is told of a failure."""

import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from winnow.errors import InputError, NoLiveModelError

_log = logging.getLogger("uvicorn.error")


def status_and_message(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return 422, f"The value of {fault['loc'][-1]} cannot be used: {fault['msg']}."
    if isinstance(error, InputError | NoLiveModelError):
        return 422 if isinstance(error, InputError) else 503, str(error)
    # These name paths and hosts, which are for the administrator.
    _log.error("%s", error)
    return 503, "The site cannot reach its data just now. The administrator will find why in its log."
