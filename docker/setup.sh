#!/bin/sh
# Runs before the services start. Makes the workspace, or upgrades it, and Airflow's password and tables.
set -eu
winnow init /workspace >/dev/null
python - <<'PYTHON'
from pathlib import Path

from winnow.operations.airflow.home import AirflowHome
from winnow.workspace import Workspace

AirflowHome(Workspace.open(Path("/workspace"))).password()
PYTHON
airflow db migrate
