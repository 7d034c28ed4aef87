from pathlib import Path

import pytest
import torch
from transformers import BertConfig, BertForSequenceClassification, BertTokenizer

from winnow.errors import SettingsError
from winnow.learning.entailment import Judge


def save_model(folder: Path, labels: list[str]) -> tuple[BertTokenizer, BertForSequenceClassification]:
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"粮温升高霉变"]
    tokenizer = BertTokenizer(vocab={token: number for number, token in enumerate(vocabulary)})
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(vocabulary), id2label=dict(enumerate(labels)), initializer_range=0.4, **sizes)
    model = BertForSequenceClassification(config).eval()
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return tokenizer, model


def test_the_judge_gives_the_backbones_own_probability_of_entailment(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("WINNOW_PRECISION", "float32")
    tokenizer, model = save_model(tmp_path, ["CONTRADICTION", "NEUTRAL", "ENTAILMENT"])
    pairs = [("粮温升高", "霉变"), ("霉变", "粮温升高"), ("高", "温")]

    with torch.no_grad():
        expected = [float(model(**tokenizer(*pair, return_tensors="pt")).logits.softmax(-1)[0, 2]) for pair in pairs]

    assert Judge(tmp_path)(pairs) == pytest.approx(expected, abs=1e-4)


def test_a_model_with_no_entailment_label_is_refused(tmp_path: Path) -> None:
    save_model(tmp_path, ["bad", "good"])
    with pytest.raises(SettingsError, match="inference model"):
        Judge(tmp_path)
