import subprocess
import sys

import pytest
import torch
from tests.miniature import make_backbone
from transformers import AutoTokenizer

from winnow.causal.scorer import Scorer
from winnow.errors import SettingsError
from winnow.learning.backbones import check_reads, fetch_backbone
from winnow.learning.families import SUPPORTED
from winnow.learning.plan import Plan
from winnow.records import Claim

# The long claim reaches beyond the relative positions that DeBERTa tells apart one by one.
CLAIMS = [Claim("低温", "米象全部死亡"), Claim("连续阴雨导致粮仓湿度上升" * 3, "玉米象大量繁殖")]


@pytest.mark.parametrize("tuned_layers", [0, 1, None])
@pytest.mark.parametrize("family", SUPPORTED)
def test_results_and_gradients_equal_those_of_transformers(tmp_path, monkeypatch, family, tuned_layers):
    monkeypatch.setenv("WINNOW_PRECISION", "float32")
    scorer = Scorer(make_backbone(tmp_path, family), Plan(backbone=family, tuned_layers=tuned_layers)).eval()
    causes, effects, _ = map(list, zip(*CLAIMS, strict=True))
    inputs = AutoTokenizer.from_pretrained(tmp_path)(causes, effects, padding=True, return_tensors="pt").to(
        scorer.encoder.device
    )
    weights = [weight for weight in scorer.parameters() if weight.requires_grad]

    theirs = scorer.encoder.model(**inputs).logits @ scorer.readout
    ours = scorer(scorer.tokenize(CLAIMS))
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(
        *(torch.autograd.grad(each.sum(), weights) for each in (ours, theirs)), atol=1e-3, rtol=1e-3
    )


def test_a_score_does_not_depend_on_the_rest_of_its_batch(backbone):
    scorer = Scorer(backbone, Plan(backbone="tiny")).eval()
    assert scorer.logits(CLAIMS[:1])[0] == pytest.approx(scorer.logits(CLAIMS)[0], abs=0.01)


def test_a_backbone_that_cannot_read_the_data_is_refused(backbone):
    tokenizer = Scorer(backbone, Plan(backbone="tiny")).encoder.tokenizer
    check_reads(tokenizer, ["粮仓湿度上升"], "tiny")
    with pytest.raises(SettingsError, match="cannot read"):
        check_reads(tokenizer, ["粮仓 humidity rises"], "tiny")


def test_a_backbone_with_only_pickled_weights_is_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(b"pickle")
    with pytest.raises(SettingsError, match="safetensors"):
        fetch_backbone(str(tmp_path), tmp_path / "store")


def test_the_model_code_imports_nothing_of_the_pipeline():
    code = (
        "import sys, winnow.causal.training, winnow.graph.extraction.training\n"
        "assert not {'dvc', 'psycopg2', 'great_expectations', 'winnow.settings', 'winnow.files'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
