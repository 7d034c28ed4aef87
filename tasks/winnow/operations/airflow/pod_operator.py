"""Training as a pod, for `training.runner: kubernetes`."""

from typing import Any

from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.sdk import Context
from kubernetes.client import ApiException
from kubernetes.config import ConfigException

from winnow.operations.airflow.operators import StageTask
from winnow.operations.airflow.policy import StageFailedError
from winnow.operations.pods import needs_training
from winnow.pipeline.failures import Failure, forget_failure, noted_failure

# Invalid or unauthorised. A full quota is a 403 and an evicted pod a 404, so those are retried.
_REFUSALS = (400, 401, 422)


class TrainInPod(StageTask, KubernetesPodOperator):
    """An unchanged stage starts no pod."""

    _last_seen: Any = None

    def execute(self, context: Context) -> None:
        name = self.stage.name
        with self.reporting(context) as report:
            if not needs_training(self.workspace, name):
                self.log.info("%s: nothing to train, so no pod is started.", name)
                report("unchanged")
                return
            forget_failure(self.workspace, name)
            try:
                KubernetesPodOperator.execute(self, context)
            except Exception as error:
                failure = noted_failure(self.workspace, name) or pod_failure(error, self._last_seen)
                raise StageFailedError(failure) from error
            report("ran")

    def cleanup(self, pod: Any, remote_pod: Any, *arguments: Any, **options: Any) -> None:
        self._last_seen = remote_pod
        super().cleanup(pod, remote_pod, *arguments, **options)


def pod_failure(error: Exception, pod: Any) -> Failure:
    """What can be told from outside. A pod that was killed, evicted or never placed may pass next time."""
    statuses = (pod.status.container_statuses if pod and pod.status else None) or ()
    for ended in filter(None, (status.state.terminated for status in statuses if status.state)):
        if 0 < ended.exit_code < 128 and (ended.message or "").strip():
            return Failure(ended.message.strip().splitlines()[-1].removeprefix("winnow: "))
        if ended.exit_code:
            return Failure(f"The pod ended with status {ended.exit_code} ({ended.reason}).", ended.exit_code >= 128)
    refused = isinstance(error, ConfigException) or (isinstance(error, ApiException) and error.status in _REFUSALS)
    said = error.body if isinstance(error, ApiException) and error.body else error
    return Failure(f"Kubernetes: {' '.join(str(said).split())[:400]}", retryable=not refused)
