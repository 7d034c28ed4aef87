"""The references stay true."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NAMED_BY_THE_USER = {"floors", "ceilings", "negatives", "pairs_per_epoch", "node_selector", "pin"}


def keys(values):
    for key, value in values.items():
        yield key
        if isinstance(value, dict) and key not in NAMED_BY_THE_USER:
            yield from keys(value)


def test_the_command_reference_is_the_parsers():
    assert (
        subprocess.run(
            [sys.executable, ROOT / "scripts" / "write-command-reference.py", "--check"], check=False
        ).returncode
        == 0
    )


def test_every_setting_and_variable_is_documented(settings):
    quoted = re.findall("`([^`]+)`", (ROOT / "docs" / "settings.md").read_text(encoding="utf-8"))
    documented = {word for text in quoted for word in text.split(".")}
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tasks").rglob("*.py"))
    variables = set(re.findall(r'environ(?:\.get\(|\[)"(WINNOW_\w+)', source))
    assert {*keys(settings.model_dump()), *variables} - documented == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
