"""Each task brings one stage of `dvc.yaml` up to date. An unchanged stage does no work, and succeeds.

- **The run's note** says what was redone, what failed and why, and where the run's report is.
- **A pink `…_verdict`** means that the gate refused the candidate. Nothing crashed, and the live model stays.
- **A red task** gives its cause at the top of its page. Mend that, then trigger the DAG again.

Schedules, time limits and retries are under `schedule` in the workspace's `params.yaml`.
"""

# Airflow shows the text above on each DAG's page. Winnow replaces a workspace's copy of this file when it is upgraded.

import os
from pathlib import Path

from winnow.operations.airflow.dags import build_dags

workspace = Path(os.environ.get("WINNOW_WORKSPACE") or Path(__file__).resolve().parents[1])
globals().update({dag.dag_id: dag for dag in build_dags(workspace, __doc__)})
