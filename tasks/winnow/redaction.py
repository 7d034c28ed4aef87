"""Keeps secrets out of records and alerts. They come from the environment only, but a library's error may quote one."""

import os
import re

_SECRET_NAME = re.compile("KEY|SECRET|TOKEN|PASSWORD|WEBHOOK|DATABASE_URL")
_LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]+(?=@)")
# Hiding every "1" or "false" would leave nothing to read.
_SHORTEST = 6


def redact(text: str) -> str:
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name) and len(value) >= _SHORTEST]
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return _LOGIN_IN_URL.sub("***", text)
