"""Takes in a public data set, from its publisher or from a local copy, and checks that it is the pinned one."""

import hashlib
import shutil
import tarfile
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

import yaml

from winnow.errors import InputError
from winnow.files import adapter, replacing, visible_files

ARCHIVE = "https://codeload.github.com/{repository}/tar.gz/{commit}"


@dataclass(frozen=True)
class Source:
    """The `files` in the repository's `folder` go to the data set's folder `into`."""

    repository: str
    commit: str
    folder: str
    files: tuple[str, ...]
    into: str = ""


@dataclass(frozen=True)
class DataSet:
    """`extras` are files that only a local copy has, and that the checksum leaves out."""

    credit: str
    checksum: str | None
    sources: tuple[Source, ...]
    extras: tuple[str, ...] = ()


def catalogue() -> dict[str, DataSet]:
    listed = yaml.safe_load(Path(__file__).with_name("catalogue.yaml").read_bytes())
    data_sets: dict[str, DataSet] = adapter(dict[str, DataSet]).validate_python(listed)
    return data_sets


def checksum(folder: Path) -> str:
    digests = sorted(hashlib.sha256(path.read_bytes()).digest() for path in visible_files(folder))
    return hashlib.sha256(b"".join(digests)).hexdigest()


def take_data_set(data_set: DataSet, target: Path, local: Path | None) -> None:
    wanted = [str(PurePosixPath(source.into, pattern)) for source in data_set.sources for pattern in source.files]
    with replacing(target) as partial:
        partial.mkdir()
        if local:
            _copy(wanted, local, partial)
        else:
            for source in data_set.sources:
                _download(source, partial / source.into)
        as_published = data_set.checksum in (None, checksum(partial))
        if local:
            _copy(data_set.extras, local, partial)
        if not (as_published and visible_files(partial)):
            raise InputError(
                f"The files of {target.name} in {local or 'the download'} are not the published ones: "
                f"some are missing or changed. It takes {', '.join(wanted)}."
            )


def _copy(patterns: Sequence[str], local: Path, target: Path) -> None:
    for path in (path for pattern in patterns for path in local.glob(pattern)):
        (target / path.relative_to(local)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target / path.relative_to(local))


def _download(source: Source, target: Path) -> None:
    url = ARCHIVE.format(repository=source.repository, commit=source.commit)
    patterns = [str(PurePosixPath(source.folder, pattern)) for pattern in source.files]
    try:
        with urllib.request.urlopen(url, timeout=60) as reply, tarfile.open(fileobj=reply, mode="r|gz") as archive:
            for member in archive:
                inner = member.name.partition("/")[2]
                if member.isfile() and any(fnmatchcase(inner, pattern) for pattern in patterns):
                    name = str(PurePosixPath(inner).relative_to(source.folder))
                    archive.extract(member.replace(name=name), target, filter="data")
    except (OSError, EOFError, tarfile.TarError) as error:
        raise InputError(f"{url} could not be downloaded ({error}). Give a local copy with --from.") from error
