"""`up`."""

import os
import signal
import time
from argparse import Namespace
from contextlib import suppress

from winnow.operations.airflow.home import HOST, USER
from winnow.operations.airflow.services import ServiceError, Services
from winnow.operations.alerts import WEBHOOK, Alert, send
from winnow.progress import say
from winnow.workspace import Workspace

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def up(options: Namespace) -> None:
    workspace = Workspace.open(options.workspace)
    services = Services(workspace, options.port, options.airflow_port)
    for number in _STOP_SIGNALS:
        # Under nohup, a closed terminal stops nothing.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    with suppress(KeyboardInterrupt), services.running():
        print(f"Site       http://{HOST}:{options.port}")
        print(f"Airflow    http://{HOST}:{options.airflow_port}")
        print(f"Login      {USER} / {services.home.password()}")
        print(f"Logs       {services.home.logs}")
        print(f"Alerts     {'go to the webhook' if os.environ.get(WEBHOOK) else f'are off: set {WEBHOOK}'}", flush=True)
        say("Press Ctrl-C to stop.")
        try:
            while True:
                services.check()
                time.sleep(1)
        except ServiceError as error:
            send(workspace, Alert("failed", "winnow up stopped", str(error).splitlines()[0]))
            raise


def _stop(*_: object) -> None:
    # A second Ctrl-C must not cut the shutdown short and leave processes behind.
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
    with suppress(OSError):
        say("Stopping.")
    raise KeyboardInterrupt
