"""Starts node.sh inside private namespaces, and does by hand what a controller manager would."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

SYSCTLS = ("vm/overcommit_memory", "kernel/panic", "kernel/panic_on_oops")
_UNSHARE = "unshare --net --mount --pid --cgroup --uts --ipc --fork --kill-child --mount-proc"


def wait_for(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s."
        time.sleep(2)
    return found


class Cluster:
    def __init__(self, folder, process):
        self._folder, self._process = folder, process

    def run(self, *command, given="", check=True):
        """Within the cluster's namespaces, so that whatever it leaves running ends with them."""
        spaces = f"/proc/{self._process.pid}/ns"
        enter = ["nsenter", f"--net={spaces}/net", f"--mount={spaces}/mnt", f"--pid={spaces}/pid_for_children"]
        done = subprocess.run([*enter, *command], input=given, capture_output=True, text=True, check=False)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def kubectl(self, *arguments, **options):
        files = [f"--kubeconfig={self._folder}/admin.conf", f"--cache-dir={self._folder}/cache"]
        return self.run("kubectl", *files, "--namespace=winnow", *arguments, **options)

    def create(self, kind, name, *options, **body):
        resource = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | body
        return self.kubectl("create", "--filename=-", *options, given=json.dumps(resource))

    def set_status(self, kind, name, **status):
        patch = json.dumps({"status": status})
        self.kubectl("patch", kind, name, "--subresource=status", "--type=merge", f"--patch={patch}")

    def load(self, images, name):
        command = ["ctr", "--namespace=k8s.io", "images"]
        listed = self.run(*command, "list", "--quiet").split()
        if name not in listed or images.identity(name) not in listed:
            archive = images.export(name, self._folder / "image.tar")
            self.run(*command, "import", archive)
            archive.unlink()

    def kill(self, pod):
        """As the kernel does when memory runs out."""
        asked = ("get", "pod", pod, "--output=jsonpath={.status.containerStatuses[0].containerID}")
        container = wait_for(lambda: self.kubectl(*asked)).removeprefix("containerd://")
        self.run("ctr", "--namespace=k8s.io", "tasks", "kill", "--signal=SIGKILL", container)

    def bind(self, claim, folder):
        """Back a claim with a folder."""
        spec = {"capacity": {"storage": "1Ti"}, "accessModes": ["ReadWriteMany"]}
        uid = self.kubectl("get", "pvc", claim, "--output=jsonpath={.metadata.uid}")
        own = {"hostPath": {"path": str(folder)}, "claimRef": {"namespace": "winnow", "name": claim, "uid": uid}}
        self.create("PersistentVolume", claim, spec=spec | own)
        done = {"metadata": {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}}, "spec": {"volumeName": claim}}
        self.kubectl("patch", "pvc", claim, f"--patch={json.dumps(done)}")
        self.set_status("pvc", claim, phase="Bound", **spec)

    def publish_certificate(self):
        self.create("ConfigMap", "kube-root-ca.crt", data={"ca.crt": (self._folder / "pki/apiserver.crt").read_text()})

    def wait_until_ready(self):
        def registered():
            assert self._process.poll() is None, f"The cluster has stopped. Its logs are in {self._folder}."
            return (self._folder / "kubelet.log").exists() and self.kubectl("get", "nodes", "--output=name")

        wait_for(registered)
        self.kubectl("taint", "node", "node", "node.kubernetes.io/not-ready-")
        # Only a count: no GPU stands behind it.
        self.set_status("node", "node", capacity={"nvidia.com/gpu": "1"}, allocatable={"nvidia.com/gpu": "1"})


@contextmanager
def running_cluster(folder, store):
    """`store` keeps the images that were loaded."""
    before = [Path("/proc/sys", name).read_text() for name in SYSCTLS]
    with _child_cgroups() as groups:
        join = "".join(f"echo $$ >{group}/cgroup.procs; " for group in groups)
        script = Path(__file__).with_name("node.sh")
        command = ["sh", "-ec", f'{join}exec {_UNSHARE} "$@"', "sh", script, folder, store]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            try:
                cluster = Cluster(folder, process)
                cluster.wait_until_ready()
                yield cluster
            finally:
                process.kill()
    assert [Path("/proc/sys", name).read_text() for name in SYSCTLS] == before


@contextmanager
def _child_cgroups():
    """In each hierarchy a new cgroup under this process's own, whose limits therefore still hold."""
    groups = []
    try:
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            _, controllers, own = line.split(":", 2)
            parent = Path("/sys/fs/cgroup", controllers.removeprefix("name=") or "unified", own.lstrip("/"))
            group = parent / f"winnow-cluster-{os.getpid()}"
            group.mkdir()
            groups.append(group)
            for name in ("cpuset.cpus", "cpuset.mems") if controllers == "cpuset" else ():
                (group / name).write_text((parent / name).read_text())
        yield groups
    finally:
        for group in groups:
            wait_for(lambda group=group: not any(path.read_text() for path in group.rglob("cgroup.procs")))
            for member, _, _ in os.walk(group, topdown=False):
                Path(member).rmdir()
