from pathlib import Path

import numpy as np
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from winnow.graph.merging.embedding import embed


def test_vectors_are_the_mean_of_the_backbones_token_states_at_unit_length(tmp_path: Path) -> None:
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"粮温升高霉变"]
    tokenizer = BertTokenizer(vocab={token: number for number, token in enumerate(vocabulary)})
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).eval()
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    texts = ["粮温升高", "霉变"]

    with torch.no_grad():
        means = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0) for text in texts]

    np.testing.assert_allclose(embed(texts, tmp_path), [(mean / mean.norm()).numpy() for mean in means], atol=0.01)
