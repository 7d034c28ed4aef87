"""Nights under the real scheduler on a real one-node cluster, from images built by docker/Dockerfile.

Opt-in: WINNOW_TEST_CLUSTER names a folder in which image layers are kept. docs/deployment.md lists what it needs.
"""

import json
import os
from pathlib import Path

import pytest
import yaml

from winnow.files import content_hash
from winnow.pipeline.training import work_folder

from ..miniature import configure
from .cluster.deployment import ENFORCE, Deployment
from .cluster.images import Images
from .cluster.node import running_cluster, wait_for

pytestmark = pytest.mark.skipif(not os.environ.get("WINNOW_TEST_CLUSTER"), reason="set WINNOW_TEST_CLUSTER to a folder")
TRAINERS = "--selector=app.kubernetes.io/component=trainer"


@pytest.fixture(scope="module")
def deployed(tmp_path_factory, backbone):
    folder = tmp_path_factory.mktemp("cluster")
    kept = Path(os.environ["WINNOW_TEST_CLUSTER"]).resolve()
    images = Images(kept)
    names = {"pause": images.build_pause(), "train": images.build("train"), "app": images.build("app")}
    with running_cluster(folder, kept / "containerd") as cluster:
        for name in names.values():
            cluster.load(images, name)
        deployment = Deployment(cluster, folder / "workspace", backbone, names)
        deployment.start()
        yield deployment


@pytest.fixture(scope="module")
def first_night(deployed):
    """The scorer's first pod is killed once it has written a checkpoint."""
    (deployed.root / "hold").touch()
    deployed.trigger("first")
    wait_for(lambda: list(deployed.root.glob("state/work/train_scorer/*/checkpoint.safetensors")), 1200)
    [pod] = (name for name in deployed.pods() if "scorer" in name)
    deployed.cluster.kill(pod)
    (deployed.root / "hold").unlink()
    return deployed.wait("first")


def test_a_pods_checkpoint_comes_back_through_dvc_and_is_promoted(deployed, first_night):
    state, tasks = first_night
    assert state == "success", tasks
    workspace = deployed.project.workspace
    locked = yaml.safe_load((deployed.root / "dvc.lock").read_bytes())["stages"]
    for kind in ("extractor", "scorer"):
        stage, registry = f"train_{kind}", deployed.project.registry(kind)
        assert "Training on the CPU" in deployed.log("first", f"{stage}_work")
        assert "Taking the finished result" in deployed.log("first", stage)
        trained = work_folder(workspace, stage) / "result" / "model"
        assert content_hash(deployed.root / locked[stage]["outs"][0]["path"]) == content_hash(trained)
        live = registry.path(registry.require_live())
        assert content_hash(live / "weights.safetensors") == content_hash(trained / "weights.safetensors")
    assert deployed.cluster.kubectl("get", "pods", TRAINERS, "--output=name") == ""


def test_a_killed_pod_resumes_from_its_checkpoint(deployed, first_night):
    assert first_night[1]["train_scorer_work"] == ("success", 2)
    assert "Resuming after step 20" in deployed.log("first", "train_scorer_work", attempt=2)


def test_the_promotions_reach_the_graph(deployed, first_night):
    wait_for(lambda: deployed.query("SELECT count(*) FROM asset_dag_run_queue") == "0")
    runs = "SELECT string_agg(DISTINCT state, ',') FROM dag_run WHERE dag_id = 'winnow_graph'"
    assert wait_for(lambda: (states := deployed.query(runs)) in ("success", "failed") and states, 1200) == "success"
    versions = deployed.execute("winnow", "sql", "SELECT DISTINCT model_version FROM causal_links", container="site")
    assert versions.split() == ["model_version", deployed.project.registry("scorer").require_live()]


def test_a_night_without_changes_starts_no_pod(deployed, first_night):
    before = deployed.pods().keys()
    deployed.trigger("quiet")
    assert deployed.wait("quiet")[0] == "success"
    assert deployed.pods().keys() == before


def test_a_failing_pod_fails_its_task_with_the_cause_and_the_live_model_stays(deployed, first_night):
    live, before = deployed.project.registry("scorer").require_live(), deployed.pods().keys()
    (deployed.root / "empty").mkdir()
    configure(deployed.project, scorer={"backbone": "empty"})
    try:
        deployed.trigger("failing")
        state, tasks = deployed.wait("failing")
    finally:
        configure(deployed.project, scorer={"backbone": "backbone"})
    assert (state, tasks["train_scorer_work"], tasks["gate_scorer"][0]) == ("failed", ("failed", 1), "upstream_failed")
    assert len(deployed.pods().keys() - before) == 1
    assert "The backbone empty has no safetensors weights" in deployed.log("failing", "train_scorer_work")
    assert deployed.project.registry("scorer").require_live() == live


def test_every_pod_meets_the_restricted_standard_but_for_this_clusters_network(deployed, first_night):
    cluster, specs = deployed.cluster, [deployed.template(), *(pod["spec"] for pod in deployed.pods().values())]
    cluster.kubectl("label", "namespace", "winnow", f"{ENFORCE}=restricted")
    try:
        for spec in specs:
            assert "created" in cluster.create("Pod", "trial", "--dry-run=server", spec=spec)
        with pytest.raises(AssertionError, match="violates PodSecurity"):
            cluster.create("Pod", "trial", "--dry-run=server", spec=specs[0] | {"hostNetwork": True})
    finally:
        cluster.kubectl("label", "namespace", "winnow", f"{ENFORCE}-")


def test_the_health_checks_pass_and_airflow_takes_the_password_that_was_made(deployed):
    for container in deployed.template()["containers"]:
        if check := container["livenessProbe"].get("exec"):
            deployed.execute(*check["command"], container=container["name"])
    assert json.loads(wait_for(lambda: deployed.fetch("8000/health", check=False), 400)) == {"status": "ok"}
    password = json.loads(deployed.execute("cat", "state/airflow/passwords.json"))["admin"]
    login = json.dumps({"username": "admin", "password": password})
    assert "access_token" in deployed.fetch("8080/auth/token", "--json", "@-", given=login)
