"""A backbone is weights, a configuration and a vocabulary: never a pickle or code."""

import json
import shutil

import pytest

from winnow.causal.scorer import Scorer
from winnow.errors import SettingsError
from winnow.learning.backbones import fetch_backbone
from winnow.learning.plan import Plan


@pytest.fixture
def source(backbone, tmp_path):
    return shutil.copytree(backbone, tmp_path / "source")


def test_pickled_weights_are_refused(source, tmp_path):
    (source / "model.safetensors").rename(source / "pytorch_model.bin")
    with pytest.raises(SettingsError, match="no safetensors"):
        fetch_backbone(str(source), tmp_path / "store")


def test_a_models_own_code_is_neither_copied_nor_offered_to_run(source, tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: pytest.fail("the user was asked"))
    (source / "own.py").write_text("raise SystemExit")
    (source / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    kept = fetch_backbone(str(source), tmp_path / "store")
    assert not list(kept.glob("*.py"))
    with pytest.raises(SettingsError, match="runs no model's own code"):
        Scorer(kept, Plan(backbone="own"))


def test_a_kept_backbone_needs_its_source_only_to_mend_a_file_that_was_cut_short(source, tmp_path):
    kept = fetch_backbone(str(source), tmp_path / "store")
    (kept / "model.safetensors").write_bytes(b"cut")
    fetch_backbone(str(source), tmp_path / "store")
    weights = (source / "model.safetensors").read_bytes()
    shutil.rmtree(source)
    assert (fetch_backbone(str(source), tmp_path / "store") / "model.safetensors").read_bytes() == weights
