"""Builds docker/Dockerfile with buildah, on a Debian base made here, so that no registry is needed."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[3]
BASE, PAUSE = "localhost/winnow-base", "localhost/winnow-pause"


class Images:
    """`folder` keeps the base and the layers from one run to the next."""

    def __init__(self, folder):
        self._folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def build(self, target):
        """Returns the image's name."""
        name, options = f"localhost/winnow-{target}:test", []
        if wheels := os.environ.get("PIP_FIND_LINKS"):
            options = [f"--volume={wheels}:{wheels}:ro", "--build-arg=TORCH_BACKEND="]
        if BASE not in self._buildah("images"):
            self._make_base(wheels)
        self._buildah(
            "build", "--layers", "--isolation=chroot", "--pull-never", f"--build-arg=BASE={BASE}", *options,
            f"--target={target}", f"--tag={name}", f"--file={ROOT}/docker/Dockerfile", ROOT,
        )  # fmt: skip
        return name

    def build_pause(self):
        container = self._buildah("from", "scratch")
        self._buildah("copy", container, shutil.which("busybox"), "/sleep")
        self._buildah("config", '--entrypoint=["/sleep", "2147483647"]', container)
        self._buildah("commit", "--rm", container, f"{PAUSE}:test")
        return f"{PAUSE}:test"

    def identity(self, name):
        return self._buildah("images", "--quiet", "--no-trunc", name)

    def export(self, name, archive):
        self._buildah("push", name, f"docker-archive:{archive}:{name}")
        return archive

    def _make_base(self, wheels):
        """It is given this machine's certificates and package sources, as a site's own base would be."""
        tree = self._folder / "debian"
        if not (tree / "usr" / "bin" / "apt-get").exists():
            subprocess.run(["unshare", "--mount", "debootstrap", "--variant=minbase", "bookworm", tree], check=True)
        container = self._buildah("from", "scratch")
        self._buildah("copy", container, tree, "/")
        variables = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "UV_FIND_LINKS": wheels}
        variables |= dict.fromkeys(("PIP_INDEX_URL", "UV_DEFAULT_INDEX"), os.environ.get("PIP_INDEX_URL"))
        if certificates := os.environ.get("SSL_CERT_FILE"):
            self._buildah("copy", container, certificates, "/etc/site.pem")
            variables |= dict.fromkeys(("SSL_CERT_FILE", "PIP_CERT"), "/etc/site.pem")
        self._buildah("config", *(f"--env={name}={value}" for name, value in variables.items() if value), container)
        self._buildah("commit", "--rm", container, BASE)

    def _buildah(self, *arguments):
        store = [f"--root={self._folder}/layers", f"--runroot={self._folder}/run", "--storage-driver=overlay"]
        done = subprocess.run(
            ["unshare", "--mount", "buildah", *store, *arguments], capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout.strip()
