"""Loads a backbone's model and tokenizer from its folder."""

import threading
from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoTokenizer, PreTrainedTokenizerFast
from transformers.utils import logging

from winnow.errors import SettingsError

_LOADING = threading.Lock()


def load_config(backbone: Path) -> Any:
    """Unless it is told not to, transformers offers to run the code that a configuration names."""
    try:
        return AutoConfig.from_pretrained(backbone, trust_remote_code=False)
    except ValueError:
        raise SettingsError(
            f"The backbone in {backbone} is of no kind that transformers knows. Winnow runs no model's own code."
        ) from None


def load_pretrained(kind: Any, backbone: Path, **options: Any) -> Any:
    """While it loads a model, transformers patches its own classes, so two threads must not do so at once."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    with _LOADING:
        return kind.from_pretrained(backbone, use_safetensors=True, trust_remote_code=False, **options)


def load_tokenizer(backbone: Path) -> Any:
    """AutoTokenizer rebuilds a large vocabulary in 2 s. The finished file, where there is one, loads in 0.5 s."""
    finished = backbone / "tokenizer.json"
    return (
        PreTrainedTokenizerFast(tokenizer_file=str(finished))
        if finished.exists()
        else AutoTokenizer.from_pretrained(backbone, trust_remote_code=False)
    )
