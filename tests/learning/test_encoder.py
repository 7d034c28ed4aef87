import subprocess
import sys

import pytest
import torch
from tests.miniature import make_backbone
from transformers import AutoTokenizer

from winnow.causal.scorer import Scorer
from winnow.errors import SettingsError
from winnow.learning import int8, products
from winnow.learning.backbones import check_reads, fetch_backbone
from winnow.learning.device import pick_device
from winnow.learning.families import SUPPORTED
from winnow.learning.int8 import drift, runs_int8
from winnow.learning.plan import Plan
from winnow.learning.weights import save_weights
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
    scorer.encoder.prepare_to_serve()
    assert scorer.logits(CLAIMS) == pytest.approx(theirs.tolist(), abs=1e-4)


def test_a_score_does_not_depend_on_the_rest_of_its_batch(backbone):
    scorer = Scorer(backbone, Plan(backbone="tiny")).eval()
    assert scorer.logits(CLAIMS[:1])[0] == pytest.approx(scorer.logits(CLAIMS)[0], abs=0.01)


@pytest.mark.skipif(not runs_int8(pick_device()), reason="8-bit products need an x86 CPU")
@pytest.mark.parametrize("vnni", sorted({False, torch.cpu._is_vnni_supported()}))
def test_integer_products_stay_close_despite_outliers_and_ignore_the_rest_of_the_batch(monkeypatch, vnni):
    monkeypatch.setattr(products, "_WEIGHT_STEPS", 127 if vnni else 63)
    torch.manual_seed(0)
    linears, inputs = (torch.nn.Linear(64, 32), torch.nn.Linear(64, 16)), torch.randn(50, 64)
    inputs[:, 3] *= 60
    product = products.Int8Product(linears, inputs.abs().amax(0))
    for linear, together, alone in zip(linears, product(inputs), product(inputs[:1]), strict=True):
        assert drift(together, linear(inputs).detach()) < 0.02
        assert torch.equal(together[:1], alone)


@pytest.mark.skipif(not runs_int8(pick_device()), reason="8-bit products need an x86 CPU")
def test_a_stored_model_serves_in_integers_only_if_it_bore_them(backbone, tmp_path, monkeypatch):
    def served():
        scorer = Scorer(backbone, Plan(backbone="tiny"))
        scorer.encoder.serve(scorer, tmp_path)
        return scorer

    save_weights(Scorer(backbone, Plan(backbone="tiny")), tmp_path)
    in_floats = served().logits(CLAIMS)
    with monkeypatch.context() as patch:
        patch.setattr(int8, "_MOST_DRIFT", 0)
        assert not served().try_int8(CLAIMS, tmp_path)
    assert served().logits(CLAIMS) == in_floats
    assert served().try_int8(CLAIMS, tmp_path)
    assert in_floats != served().logits(CLAIMS) == pytest.approx(in_floats, abs=0.05)


def test_a_backbone_that_cannot_read_the_data_is_refused(backbone):
    tokenizer = Scorer(backbone, Plan(backbone="tiny")).encoder.tokenizer
    check_reads(tokenizer, ["粮仓湿度上升"], "tiny")
    with pytest.raises(SettingsError, match="cannot read"):
        check_reads(tokenizer, ["粮仓 humidity rises"], "tiny")


def test_a_backbone_with_only_pickled_weights_is_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(b"pickle")
    with pytest.raises(SettingsError, match="safetensors"):
        fetch_backbone(str(tmp_path), tmp_path / "store")


def test_a_backbone_that_was_cut_short_is_fetched_again(backbone, tmp_path):
    weights = fetch_backbone(str(backbone), tmp_path) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:100])
    fetch_backbone(str(backbone), tmp_path)
    assert weights.read_bytes() == (backbone / "model.safetensors").read_bytes()


def test_the_model_code_imports_nothing_of_the_pipeline():
    code = (
        "import sys, winnow.causal.training, winnow.graph.extraction.training\n"
        "assert not {'dvc', 'psycopg2', 'great_expectations', 'winnow.settings', 'winnow.files'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
