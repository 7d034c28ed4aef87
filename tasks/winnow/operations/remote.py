"""Live state on the workspace's DVC remote.

It lies under winnow/, where `dvc gc --cloud` does not look: each content once in objects/, and a numbered
manifest for each push in pushes/. Nothing there is ever overwritten. As in git, a workspace may push only
if it made the remote's latest push or was restored from it.
"""

import io
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from winnow.errors import InputError, WinnowError
from winnow.files import write_text
from winnow.operations.backup.live_state import PUSHES, Manifest, read_manifest, take_snapshot
from winnow.operations.backup.restoring import open_or_create, restore_state
from winnow.pipeline.repository import repository
from winnow.progress import say
from winnow.redaction import redact
from winnow.workspace import Workspace

_DEFAULT_REMOTE = re.compile(r"^\s*remote\s*=\s*\S", re.MULTILINE)
_PUSH_NAME = re.compile(r"\d{6}-[0-9a-f]{12}\.json")


class RemoteError(WinnowError):
    """The remote cannot be reached, or refused a request."""


def push(workspace: Workspace) -> bool:
    """Upload what changed of live state and stage outputs. False if there is no remote. Takes the workspace's lock."""
    configs = (workspace.root / ".dvc" / name for name in ("config", "config.local"))
    if not any(path.is_file() and _DEFAULT_REMOTE.search(path.read_text(encoding="utf-8")) for path in configs):
        return False
    with workspace.lock(), _explained("The push"), repository(workspace) as dvc:
        store = _Store(dvc.cloud.get_remote())
        name = _claim_next_push(workspace, store)
        with take_snapshot(workspace) as snapshot:
            for content in store.upload(snapshot.sources):
                if snapshot.changed(content):
                    store.objects.delete(content)
                    raise InputError(f"{snapshot.sources[content]} changed during the push. Push again.")
        store.files.put_file(io.BytesIO(snapshot.manifest.encode()), store.files.join(store.pushes, name))
        dvc.push()
    return True


def restore_remote(root: Path, url: str, number: int | None = None) -> Manifest:
    """Restore the latest push, after which the workspace pushes to this remote, or else the push with that number."""
    if urlsplit(url).password or urlsplit(url).query:
        raise InputError("The remote's URL is saved in .dvc/config, so it may hold no secret. Use the environment.")
    url = url.rstrip("/") if "://" in url else str(Path(url).expanduser().resolve())
    workspace = open_or_create(root)
    with _explained("The restore"), repository(workspace) as dvc:
        # A remote that the workspace already knows brings its options, such as the endpoint.
        known = {options["url"].rstrip("/"): name for name, options in dvc.config["remote"].items()}
        remote = known.get(url, "backup")
        if url not in known:
            dvc.config["remote"][remote] = {"url": url}
        store = _Store(dvc.cloud.get_remote(remote))
        names = [name for name in store.push_names() if number in (None, _number(name))]
        if not names:
            raise InputError(f"{url} holds no push{f' number {number}' if number else ''} of Winnow's. Check the URL.")
        manifest = read_manifest(store.files.read_bytes(store.files.join(store.pushes, names[-1])), url)
        restore_state(workspace, manifest, store.download)
        if number is None:
            with dvc.config.edit() as config:
                config["core"]["remote"] = remote
                if url not in known:
                    config["remote"][remote] = {"url": url}
    return manifest


class _Store:
    def __init__(self, remote: Any) -> None:
        from dvc_objects.db import ObjectDB

        self.name, self.files = remote.name, remote.fs
        self.pushes = self.files.join(remote.path, "winnow", "pushes")
        self.objects = ObjectDB(self.files, self.files.join(remote.path, "winnow", "objects"))

    def push_names(self) -> list[str]:
        """Oldest first."""
        self.files.fs.invalidate_cache()
        if not self.files.exists(self.pushes):
            return []
        return sorted(filter(_PUSH_NAME.fullmatch, map(self.files.name, self.files.ls(self.pushes))))

    def upload(self, sources: Mapping[str, Path]) -> list[str]:
        """Returns the contents that were not there yet."""
        from dvc.fs import localfs

        missing = sorted(sources.keys() - set(self.objects.oids_exist(sources)))
        megabytes = sum(sources[content].stat().st_size for content in missing) / 1e6
        say(f"  Uploading {len(missing):,} new files ({megabytes:,.1f} MB)")
        self.objects.add([str(sources[content]) for content in missing], localfs, missing, check_exists=False)
        return missing

    def download(self, wanted: Mapping[str, Path]) -> None:
        from dvc.fs import generic, localfs

        generic.copy(self.files, list(map(self.objects.oid_to_path, wanted)), localfs, list(map(str, wanted.values())))


def _claim_next_push(workspace: Workspace, store: _Store) -> str:
    """The name is noted first, so that a push which is cut short at any point never locks its own workspace out."""
    record = workspace.root / PUSHES
    own = record.read_text(encoding="utf-8").split() if record.exists() else []
    latest = next(reversed(store.push_names()), None)
    if latest and latest not in own:
        raise RemoteError(
            f"Nothing was pushed: the latest push on the remote {store.name!r} (number {_number(latest)}) is another "
            "workspace's. Give this one a URL of its own with `dvc remote modify`, or carry on from that push "
            "with `winnow -C NEW restore --remote URL`."
        )
    name = f"{_number(latest) + 1 if latest else 1:06d}-{uuid.uuid4().hex[:12]}.json"
    write_text(record, "".join(f"{each}\n" for each in (*own, name)))
    return name


def _number(name: str) -> int:
    return int(name.partition("-")[0])


@contextmanager
def _explained(action: str) -> Iterator[None]:
    try:
        yield
    except WinnowError:
        raise
    except Exception as error:
        # Each kind of storage has exceptions of its own.
        cause = redact(str(error) or type(error).__name__).rstrip(".")
        raise RemoteError(f"{action} failed: {cause}. Check the remote's URL, endpoint and keys.") from None
