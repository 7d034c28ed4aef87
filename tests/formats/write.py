"""Keeps a miniature workspace as this release writes it: python -m tests.formats.write

Run it once for each new format. An archive that is committed is never written again.
"""

import json
import shutil
import subprocess
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.miniature import command, make_backbone, make_project
from tests.news_world import make_backbones, make_news_project

from winnow.database.server import find_programs
from winnow.graph.corrections import judge
from winnow.web.accounts import Accounts
from winnow.workspace import FORMAT

VIEWS = {
    "reports": "id, text, date::text, region, source",
    "events": "id, name, category, pests",
    "event_wordings": "event_id, wording",
    "causal_links": "cause_id, effect_id, sign, strength, reports, model_version",
    "evidence": "cause_id, effect_id, sign, kind, report_id, sentence",
    "corrections": "action, made_by",
}
CLAIMS = [("粮堆湿度上升", "米象大量繁殖"), ("粮堆湿度下降", "米象大量繁殖")]
PASSWORD = "a long password"
_REBUILT = ("state/postgres", ".dvc/cache", ".dvc/tmp", ".winnow/run", "state/work")


def views(project):
    tables = {name: project.sql(f"SELECT {columns} FROM {name}").rows for name, columns in VIEWS.items()}
    return {name: sorted(json.dumps(row, ensure_ascii=False) for row in rows) for name, rows in tables.items()}


def client(program, project, *arguments):
    socket = project.database.server.start()
    subprocess.run([find_programs() / program, "-h", socket, "-U", "winnow", *arguments], check=True)


def use(root):
    """Backbones are named relative to the workspace, so that no path of this machine is kept."""
    root.mkdir()
    with chdir(root):
        make_backbone(Path("tiny"))
        project = make_project(root, Path("tiny"))
        make_news_project(root, *make_backbones(Path()))
    for name, text in (("july.csv", "库房湿度上升导致谷蠹大量繁殖。"), ("wrong.csv", "墙边低温抑制麦蛾大量繁殖。")):
        (root.parent / name).write_text(f"日期,地点,事件\n2024-07-03,郑州市,{text}\n", encoding="utf-8")
        project.add([root.parent / name])
    project.withdraw("wrong.csv")
    for line in ("grain", "news"):
        command("-C", root, "run", line)
    with project.database.transaction() as connection:
        judge(connection, project.causes("谷蠹大量繁殖")[0].id, "confirm", "甲")
    Accounts(project.database).add("甲", "editor", PASSWORD)
    for name in ("tiny", "bart", "roberta"):
        shutil.rmtree(root / name)
    return project


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return None if member.name.startswith(tuple(f"./workspace/{name}" for name in _REBUILT)) else member


if __name__ == "__main__":
    folder = Path(tempfile.mkdtemp())
    project = use(folder / "workspace")
    project.backup(folder / "backup.zip")
    client("pg_dumpall", project, "--no-role-passwords", "--file", folder / "database.sql")
    (folder / "expected.json").write_text(json.dumps({"views": views(project), "strengths": project.score(CLAIMS)}))
    project.database.server.stop()
    with tarfile.open(Path(__file__).with_name(f"{FORMAT}.tar.xz"), "x:xz") as archive:
        archive.add(folder, ".", filter=anonymous)
    shutil.rmtree(folder)
