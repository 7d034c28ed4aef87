"""Airflow policies that fit the DAGs to the test's cluster."""

import json
from datetime import timedelta
from pathlib import Path


def task_policy(task):
    task.retry_delay = timedelta(seconds=1)


def pod_mutation_hook(pod):
    """Keeps each pod as Winnow asked for it. The cluster has no pod network."""
    from kubernetes.client import ApiClient

    Path("/workspace/pods", pod.metadata.name).write_text(json.dumps(ApiClient().sanitize_for_serialization(pod)))
    pod.spec.host_network = True
