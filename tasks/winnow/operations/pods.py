"""The pod in which a training stage runs on a GPU node.

The pod mounts the workspace and trains into the stage's work folder. The worker's `dvc repro` then takes
the result from there. A DAG file imports this module, so it loads neither Airflow, Kubernetes, DVC nor torch.
"""

import math
from contextlib import chdir
from typing import Any

from winnow.pipeline.repository import repository
from winnow.pipeline.training import is_trained, training_stage
from winnow.settings import KubernetesSettings
from winnow.workspace import Workspace

MOUNT = "/workspace"


def needs_training(workspace: Workspace, stage_name: str) -> bool:
    """Whether a pod has work to do. Ask once the stages before it have run; it waits for the workspace lock."""
    stage = training_stage(workspace, stage_name)
    with workspace.lock(), chdir(workspace.root):
        if is_trained(workspace, stage.name):
            return False
        with repository(workspace) as dvc:
            return bool(dvc.status([f"{workspace.pipeline}:{stage.name}"]))


def pod_arguments(workspace: Workspace, stage_name: str) -> dict[str, Any]:
    """Keyword arguments for KubernetesPodOperator. The DAG adds the task's id, time-out and retries."""
    stage = training_stage(workspace, stage_name)
    cluster = workspace.settings.training.kubernetes
    waiting = math.ceil(cluster.scheduling_minutes * 60)
    connection = {"kubernetes_conn_id": cluster.connection} if cluster.connection else {}
    return connection | {
        "name": f"winnow-{stage.name.replace('_', '-')}",
        "namespace": cluster.namespace,
        "labels": {"app.kubernetes.io/name": "winnow", "app.kubernetes.io/component": "trainer"},
        "image": cluster.image,
        "cmds": ["winnow"],
        "arguments": ["-C", MOUNT, "stage", stage.name, "--work-only"],
        "pod_template_dict": {"apiVersion": "v1", "kind": "Pod", "metadata": {}, "spec": _spec(workspace, cluster)},
        # The first wait is for a GPU node to come up, and the second for it to pull the image.
        "schedule_timeout_seconds": waiting,
        "startup_timeout_seconds": waiting,
        # A pod that outlives its worker gives its GPUs back by itself.
        "active_deadline_seconds": math.ceil(workspace.settings.schedule.training_minutes * 60),
        "get_logs": True,
        "do_xcom_push": False,
        "on_finish_action": "delete_pod",
        # The task's error is then the end of the pod's log, which names the cause.
        "termination_message_policy": "FallbackToLogsOnError",
        "log_pod_spec_on_failure": False,
        "log_events_on_failure": True,
    }


def _spec(workspace: Workspace, cluster: KubernetesSettings) -> dict[str, Any]:
    # Only the owner can enter the workspace's state folder, and the worker must be able to remove what the pod wrote.
    owner = workspace.state.stat()
    return {
        "containers": [_container(cluster)],
        "serviceAccountName": cluster.service_account,
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "imagePullSecrets": [{"name": name} for name in cluster.image_pull_secrets],
        "nodeSelector": dict(cluster.node_selector),
        "tolerations": [dict(toleration) for toleration in cluster.tolerations],
        "securityContext": {
            "runAsUser": owner.st_uid,
            "runAsGroup": owner.st_gid,
            "runAsNonRoot": owner.st_uid != 0,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "volumes": [
            {"name": "workspace", "persistentVolumeClaim": {"claimName": cluster.volume_claim}},
            {"name": "shared-memory", "emptyDir": {"medium": "Memory", "sizeLimit": cluster.shared_memory}},
            {"name": "scratch", "emptyDir": {}},
        ],
    }


def _container(cluster: KubernetesSettings) -> dict[str, Any]:
    gpus = {"nvidia.com/gpu": str(cluster.gpus)} if cluster.gpus else {}
    return {
        "name": "base",
        "resources": {
            "requests": {"cpu": cluster.cpu, "memory": cluster.memory},
            "limits": {"memory": cluster.memory} | gpus,
        },
        "env": [
            # The workspace's owner may have no account in the image.
            {"name": "HOME", "value": "/tmp"},
            {"name": "USER", "value": "winnow"},
            # torch would start a thread for each core of the node.
            {"name": "OMP_NUM_THREADS", "valueFrom": {"resourceFieldRef": {"resource": "requests.cpu"}}},
        ],
        "envFrom": [{"secretRef": {"name": name}} for name in cluster.secrets],
        "volumeMounts": [
            {"name": "workspace", "mountPath": MOUNT, "subPath": cluster.volume_sub_path},
            {"name": "shared-memory", "mountPath": "/dev/shm"},
            {"name": "scratch", "mountPath": "/tmp"},
        ],
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
    }
