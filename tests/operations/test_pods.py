import subprocess
import sys

import pytest

from winnow.errors import InputError
from winnow.operations.pods import needs_training, pod_arguments
from winnow.pipeline.definition import read_stages
from winnow.pipeline.training import train_work_only, work_folder

from ..miniature import configure, pairs
from .prepared import prepared_project, write_training_pairs


@pytest.fixture
def prepared(tmp_path, backbone):
    return prepared_project(tmp_path / "workspace", backbone)


@pytest.fixture(scope="module")
def operator_type(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIRFLOW_HOME", str(tmp_path_factory.mktemp("airflow")))
        from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
    return KubernetesPodOperator


@pytest.fixture
def build(prepared, operator_type):
    """The operator, and the pod that it would send to the cluster."""

    def build(stage="train_scorer", **cluster):
        configure(prepared, training={"kubernetes": cluster})
        operator = operator_type(task_id=stage, **pod_arguments(prepared.workspace, stage))
        return operator, operator.build_pod_request_obj(dry_run=True)

    return build


def test_every_training_stage_and_no_other_has_a_pod(prepared, build):
    for stage in read_stages(prepared.workspace.pipeline).values():
        if stage.trains:
            [container] = build(stage.name)[1].spec.containers
            assert container.command + container.args == [
                "winnow",
                "-C",
                "/workspace",
                "stage",
                stage.name,
                "--work-only",
            ]
        else:
            with pytest.raises(InputError, match="not a training stage"):
                build(stage.name)


def test_the_pod_is_placed_and_sized_by_the_settings(build):
    operator, pod = build(
        image="trainer:7",
        namespace="grain",
        connection="gpu_cluster",
        gpus=2,
        cpu="8",
        memory="32Gi",
        node_selector={"pool": "gpu"},
        tolerations=[{"key": "spot", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 60}],
        image_pull_secrets=["pull"],
        scheduling_minutes=15,
    )
    [container] = pod.spec.containers
    assert (container.image, pod.metadata.namespace, operator.kubernetes_conn_id) == (
        "trainer:7",
        "grain",
        "gpu_cluster",
    )
    assert container.resources.limits == {"nvidia.com/gpu": "2", "memory": "32Gi"}
    assert container.resources.requests == {"cpu": "8", "memory": "32Gi"}
    assert pod.spec.node_selector == {"pool": "gpu"}
    assert [(each.key, each.toleration_seconds) for each in pod.spec.tolerations] == [("spot", 60)]
    assert [each.name for each in pod.spec.image_pull_secrets] == ["pull"]
    assert operator.schedule_timeout_seconds == operator.startup_timeout_seconds == 900


def test_a_pod_without_gpus_asks_for_none(build):
    assert "nvidia.com/gpu" not in build(gpus=0)[1].spec.containers[0].resources.limits


def test_the_pod_mounts_the_workspace_and_shared_memory(build):
    spec = build(volume_claim="depots", volume_sub_path="north", shared_memory="4Gi")[1].spec
    volumes = {volume.name: volume for volume in spec.volumes}
    mounts = {mount.mount_path: mount for mount in spec.containers[0].volume_mounts}
    assert volumes[mounts["/workspace"].name].persistent_volume_claim.claim_name == "depots"
    assert mounts["/workspace"].sub_path == "north"
    memory = volumes[mounts["/dev/shm"].name].empty_dir
    assert (memory.medium, memory.size_limit) == ("Memory", "4Gi")


def test_secrets_reach_the_pod_by_reference_only(build, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_not_for_logs")
    pod = build(secrets=["hub"])[1]
    assert [source.secret_ref.name for source in pod.spec.containers[0].env_from] == ["hub"]
    assert "hf_not_for_logs" not in str(pod.to_dict())


def test_the_pod_runs_as_the_workspaces_owner_with_no_privileges(prepared, build):
    spec = build()[1].spec
    limits = spec.containers[0].security_context
    assert spec.security_context.run_as_user == prepared.workspace.state.stat().st_uid
    assert (spec.automount_service_account_token, spec.host_network) == (False, False)
    assert (limits.allow_privilege_escalation, limits.read_only_root_filesystem) == (False, True)
    assert limits.capabilities.drop == ["ALL"]


def test_a_dag_file_can_describe_the_pod_without_heavy_imports(prepared):
    script = (
        "import sys, pathlib; from winnow.operations.pods import Workspace, pod_arguments;"
        "pod_arguments(Workspace(pathlib.Path(sys.argv[1])), 'train_scorer'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, prepared.workspace.root], text=True).split()
    assert "winnow.operations.pods" in loaded
    assert not {"torch", "dvc", "kubernetes", "airflow", "psycopg2", "numpy"} & set(loaded)


def test_a_pod_is_needed_until_its_result_is_there_and_dvc_takes_that_result(prepared, capfd):
    workspace, stage = prepared.workspace, "train_scorer"
    assert needs_training(workspace, stage)
    result = train_work_only(workspace, stage)
    assert not needs_training(workspace, stage)

    capfd.readouterr()
    assert [each.outcome for each in prepared.run(stages=[stage]).stages] == ["ran"]
    assert "Taking the finished result" in capfd.readouterr().err
    weights = workspace.build / "scorer" / "checkpoint" / "weights.safetensors"
    assert weights.read_bytes() == (result / "model" / weights.name).read_bytes()

    work_folder(workspace, stage).rename(workspace.state / "gone")
    assert not needs_training(workspace, stage)
    write_training_pairs(workspace, pairs()[:20])
    assert needs_training(workspace, stage)
