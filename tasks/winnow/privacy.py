"""Stops libraries from reporting on their use. They read these variables when they are imported."""

import os

NO_TELEMETRY = {
    "DVC_NO_ANALYTICS": "1",
    "GX_ANALYTICS_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
}


def switch_off_telemetry() -> None:
    for name, value in NO_TELEMETRY.items():
        os.environ.setdefault(name, value)
