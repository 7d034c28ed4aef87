"""A night's push to a real S3-compatible server on loopback. Opt in with WINNOW_TEST_WEED=<SeaweedFS's `weed`>."""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest
from tests.miniature import command
from tests.operations.test_remote import check_restores, point_at, with_report

import winnow
from winnow.operations.remote import RemoteError, push

WEED = os.environ.get("WINNOW_TEST_WEED")
KEY, SECRET = "winnow-test-key", "winnow-test-secret"
URL = "s3://nights/depot"

pytestmark = pytest.mark.skipif(not WEED, reason="set WINNOW_TEST_WEED to the path of SeaweedFS's `weed`")


@pytest.fixture
def bucket(tmp_path, monkeypatch):
    from s3fs import S3FileSystem

    names = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    with ExitStack() as held:
        ports = {name: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for name in names}
    folder = tmp_path / "weed"
    folder.mkdir()
    identity = {"name": "winnow", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = ports | {
        "ip": "127.0.0.1",
        "dir": ".",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 1000,
        "volume.max": 32,
        "s3.config": "s3.json",
        "s3.port.iceberg": 0,
        "s3.localSocket": "s3.sock",
        "filer.localSocket": "filer.sock",
    }
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{ports['s3.port']}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", KEY)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    arguments = [WEED, "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
    with (folder / "log").open("w") as log, subprocess.Popen(arguments, cwd=folder, stdout=log, stderr=log) as server:
        try:
            wait_for(ports["s3.port"], server)
            files = S3FileSystem(skip_instance_cache=True, use_listings_cache=False)
            files.mkdir("nights")
            yield files
        finally:
            server.kill()


def wait_for(port, server):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.2)
    pytest.fail("SeaweedFS did not start")


def test_what_a_night_pushes_to_s3_restores_the_data_and_the_live_model(project, bucket, tmp_path, monkeypatch):
    with_report(point_at(project, URL), "库房湿度上升导致谷蠹大量繁殖。")
    command("-C", project.workspace.root, "run")
    first = bucket.find(URL, detail=True)
    assert any("/files/md5/" in path for path in first)
    assert not any(secret.encode() in bucket.cat_file(path) for path in first for secret in (KEY, SECRET))

    push(project.workspace)
    second = bucket.find(URL, detail=True)
    assert len(second) == len(first) + 2 and all(second[path] == first[path] for path in first)

    check_restores(project, URL, tmp_path / "restored")
    restored = winnow.Project(tmp_path / "restored")
    try:
        assert push(restored.workspace)
    finally:
        restored.database.server.stop()
    assert SECRET not in (tmp_path / "restored" / ".dvc" / "config").read_text()
    with pytest.raises(RemoteError, match="another workspace's"):
        push(point_at(winnow.init(tmp_path / "fresh"), URL).workspace)

    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "not-the-secret")
    refused = command("-C", tmp_path / "other", "restore", "--remote", URL, check=False)
    assert refused.returncode == 1 and "The restore failed" in refused.stderr
