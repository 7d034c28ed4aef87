import re

import pytest

from winnow.bundled_files import BUNDLED, PACKAGE
from winnow.code_version import sources
from winnow.pipeline.definition import read_stages, upstream
from winnow.pipeline.runner import needs

STAGES = read_stages(BUNDLED / "dvc.yaml")


def test_every_stage_comes_after_those_that_it_reads_from():
    order = list(STAGES)
    assert all(order.index(other) < order.index(name) for name, others in upstream(STAGES).items() for other in others)


def test_every_stage_has_its_module_and_no_module_is_left_over():
    assert {path.stem for path in (PACKAGE / "stages").glob("[!_]*.py")} == set(STAGES)


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_declares_the_settings_that_it_reads(name):
    source = (PACKAGE / "stages" / f"{name}.py").read_text(encoding="utf-8")
    assert set(re.findall(r"workspace\.settings\.(?!model_dump)(\w+)", source)) == set(STAGES[name].settings)


def test_the_graph_never_needs_training_to_succeed():
    needed = needs(STAGES)
    groups = {STAGES[other].group for name in STAGES if STAGES[name].group == "graph" for other in needed[name]}
    assert groups == {"graph", "prepare"}


def test_a_stage_reruns_for_the_code_and_word_lists_that_it_uses_and_no_others():
    def names(stage):
        return {path.name for path in sources(f"stages.{stage}")}

    assert {"encoder.py", "families.py", "contrasts.py"} <= names("train_scorer")
    assert "headers.yaml" in names("validate_reports")
    assert not names("train_scorer") & {"publishing.py", "tables.py", "headers.yaml"}
