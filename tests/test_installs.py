"""The main job from a wheel and from git, with no extras: outside the checkout, not as root, offline, under LANG=C.

It downloads the packages, so it needs WINNOW_TEST_INSTALL=PYTHON, an interpreter that every user may run.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.hooks import switches
from tests.miniature import make_project

PYTHON = os.environ.get("WINNOW_TEST_INSTALL")
CHECKOUT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(not PYTHON, reason="set WINNOW_TEST_INSTALL=PYTHON")


def uv(*arguments):
    """uv does not read pip's settings, so a mirror or a folder of wheels is passed on."""
    names = {"PIP_INDEX_URL": "UV_DEFAULT_INDEX", "PIP_FIND_LINKS": "UV_FIND_LINKS"}
    passed = {own: os.environ[pips] for pips, own in names.items() if pips in os.environ}
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], env=os.environ | passed, check=True)


@pytest.fixture
def home():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_ordinary_user_gets_a_graph(source, home, backbone):
    uv("venv", "--python", PYTHON, home / "venv")
    uv("build", "--wheel", "--out-dir", home, CHECKOUT)
    package = next(home.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    uv("pip", "install", "--python", home / "venv", "--constraint", CHECKOUT / "constraints.txt", package)

    own = home / "粮库 甲"
    prepared = make_project(own / "prepared", shutil.copytree(backbone, own / "backbone")).workspace
    (own / "七月 报告.csv").write_text("事件\n库房湿度上升导致谷蠹大量繁殖。\n", encoding="gb18030")
    hooks = shutil.copytree(switches.FOLDER, own / "hooks")
    user = pwd.getpwuid(os.geteuid() or pwd.getpwnam("nobody").pw_uid)
    for path in [own, *own.rglob("*")]:
        os.chown(path, user.pw_uid, user.pw_gid)
    environment = {"PATH": os.defpath, "HOME": str(own), "LANG": "C", "PYTHONPYCACHEPREFIX": str(own / "bytecode")}
    environment |= switches.offline(own / "network.log") | {"PYTHONPATH": str(hooks)}

    def winnow(*arguments):
        words = [home / "venv" / "bin" / "winnow", *arguments]
        done = subprocess.run(words, cwd=own, env=environment, user=user.pw_uid, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    winnow("init", "工作 区", "--empty")
    assert list((own / "工作 区" / "data" / "pairs" / "starter").iterdir())
    for name in ("params.yaml", "data"):
        (own / "工作 区" / name).rename(own / f"starter {name}")
        (prepared.root / name).rename(own / "工作 区" / name)
    try:
        winnow("-C", "工作 区", "add", "七月 报告.csv")
        winnow("-C", "工作 区", "run")
        [link] = json.loads(winnow("-C", "工作 区", "causes", "谷蠹大量繁殖", "--json"))
        winnow("-C", "工作 区", "export", "图.xlsx")
    finally:
        winnow("-C", "工作 区", "db", "stop")
    assert (link["source"], link["strength"] > 0.5) == ("七月 报告.csv", True)
    assert not (own / "network.log").exists()
