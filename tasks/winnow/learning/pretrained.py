"""Loads a backbone's model and tokenizer from its folder."""

import threading
from pathlib import Path
from typing import Any

from transformers import AutoTokenizer, PreTrainedTokenizerFast
from transformers.utils import logging

_LOADING = threading.Lock()


def load_pretrained(kind: Any, backbone: Path, **options: Any) -> Any:
    """While it loads a model, transformers patches its own classes, so two threads must not do so at once."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    with _LOADING:
        return kind.from_pretrained(backbone, use_safetensors=True, **options)


def load_tokenizer(backbone: Path) -> Any:
    """AutoTokenizer rebuilds a large vocabulary in 2 s. The finished file, where there is one, loads in 0.5 s."""
    finished = backbone / "tokenizer.json"
    return (
        PreTrainedTokenizerFast(tokenizer_file=str(finished))
        if finished.exists()
        else AutoTokenizer.from_pretrained(backbone)
    )
