"""docker/kubernetes, deployed around the miniature workspace."""

import json
import secrets
import shutil
import subprocess
from pathlib import Path

from winnow.database.server import find_programs
from winnow.operations.airflow.layout import PLANS

from ...miniature import configure, make_project
from .images import ROOT
from .node import wait_for

SERVER = "winnow-server"
ENFORCE = "pod-security.kubernetes.io/enforce"
_OWNER = "10001:10001"
_DATA = "/var/lib/postgresql"
_ON_A_BUSY_MACHINE = {
    "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "600",
    "AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": "600",
    "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
    "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "60",
}


class Deployment:
    def __init__(self, cluster, folder, backbone, images):
        self.cluster, self._images = cluster, images
        self.project = make_project(folder, "backbone")
        self.root = root = self.project.workspace.root
        shutil.copytree(backbone, root / "backbone")
        for name in ("pods", "hooks", "state/airflow/config"):
            (root / name).mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("sitecustomize.py"), root / "hooks")
        shutil.copy(Path(__file__).with_name("airflow_local_settings.py"), root / "state/airflow/config")
        pod = {"image": images["train"], "cpu": "500m", "memory": "4Gi", "secrets": ["hooks"]}
        configure(
            self.project,
            schedule={"graph": None, "training": None},
            training={"runner": "kubernetes", "kubernetes": pod | {"node_selector": {"pool": "gpu"}}},
        )
        subprocess.run(["chown", "--recursive", _OWNER, root], check=True)

    def start(self):
        cluster = self.cluster
        cluster.kubectl("apply", f"--kustomize={ROOT}/docker/kubernetes")
        cluster.bind("winnow-workspace", self.root)
        cluster.publish_certificate()
        cluster.kubectl("label", "node", "node", "pool=gpu")
        cluster.create("Secret", "hooks", stringData={"PYTHONPATH": "/workspace/hooks"})
        cluster.create("Secret", "winnow-databases", stringData=self._start_postgresql())
        # With no service network, the worker is told where the cluster's API is.
        address = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": "6443"}
        cluster.create("Secret", "winnow-worker", stringData=address | _ON_A_BUSY_MACHINE)

        # A test runs the liveness checks itself.
        spec = self.template()
        for container in (*spec["initContainers"], *spec["containers"]):
            container |= {"image": self._images["app"], "imagePullPolicy": "Never", "livenessProbe": None}
        cluster.kubectl("label", "namespace", "winnow", f"{ENFORCE}-")
        cluster.create("Pod", SERVER, spec=spec | {"hostNetwork": True})
        wait_for(lambda: self.execute("echo", "running", check=False))
        self.execute("winnow", "users", "add", "keeper", given=secrets.token_hex(16))
        wait_for(lambda: self.query("SELECT count(*) FROM dag") == str(len(PLANS)))
        wait_for(lambda: self.fetch("8080/api/v2/monitor/health", check=False))

    def template(self):
        deployment = json.loads(self.cluster.kubectl("get", "deployment", "winnow", "--output=json"))
        return deployment["spec"]["template"]["spec"]

    def execute(self, *command, container="scheduler", **options):
        return self.cluster.kubectl("exec", "--stdin", SERVER, f"--container={container}", "--", *command, **options)

    def fetch(self, address, *arguments, **options):
        url = f"http://127.0.0.1:{address}"
        return self.cluster.run("curl", "--fail", "--silent", "--noproxy", "*", url, *arguments, **options)

    def query(self, query):
        """On Airflow's database."""
        return self._as_postgres("psql", "--host=/run", "--no-align", "--tuples-only", "airflow", f"--command={query}")

    def trigger(self, run):
        self.execute("airflow", "dags", "trigger", "winnow_training", "--run-id", run)

    def wait(self, run):
        """The state of the run, and the state and number of tries of each task."""
        ended = f"SELECT state FROM dag_run WHERE run_id = '{run}' AND state IN ('success', 'failed')"
        state = wait_for(lambda: self.query(ended), 1800)
        rows = self.query(f"SELECT task_id, state, try_number FROM task_instance WHERE run_id = '{run}'")
        tasks = (row.split("|") for row in rows.splitlines())
        return state, {name.rpartition(".")[2]: (outcome, int(tries)) for name, outcome, tries in tasks}

    def log(self, run, task, attempt=1):
        [path] = self.root.glob(f"state/airflow/logs/*/run_id={run}/task_id=*.{task}/attempt={attempt}.log")
        return path.read_text()

    def pods(self):
        """Every training pod that was asked for."""
        return {path.name: json.loads(path.read_bytes()) for path in (self.root / "pods").iterdir()}

    def _start_postgresql(self):
        self.cluster.run("install", "--directory", "--owner=nobody", _DATA)
        self._as_postgres("initdb", "--auth-host=scram-sha-256", "--auth-local=peer", _DATA)
        self._as_postgres("pg_ctl", "start", f"--pgdata={_DATA}", f"--log={_DATA}/log", "--options=-k /run")
        passwords = {name: secrets.token_hex(16) for name in ("winnow", "airflow")}
        self._as_postgres(
            "psql", "--host=/run", "--set=ON_ERROR_STOP=1", "postgres",
            given=(ROOT / "docker" / "databases.sql").read_text(),
            variables=[f"{name.upper()}_DATABASE_PASSWORD={password}" for name, password in passwords.items()],
        )  # fmt: skip
        return {
            "winnow": f"postgresql://winnow:{passwords['winnow']}@127.0.0.1/winnow",
            "airflow": f"postgresql+psycopg2://airflow:{passwords['airflow']}@127.0.0.1/airflow",
        }

    def _as_postgres(self, program, *arguments, variables=(), **options):
        nobody = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "env", *variables]
        return self.cluster.run(*nobody, find_programs() / program, *arguments, **options)
