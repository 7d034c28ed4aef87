"""Pretrained models. Each is copied into the workspace once, so later runs need no network."""

import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from winnow.errors import SettingsError
from winnow.files import replacing
from winnow.progress import say
from winnow.text import digest

# No pickles and no code: only weights, configuration and vocabulary.
_FILES = ("config.json", "*token*.json", "model*.safetensors*", "*.model", "vocab.*", "merges.txt")
_SIZES = ".sizes.json"
_MOST_UNKNOWN = 0.1


def fetch_backbone(name: str, store: Path) -> Path:
    """`name` is a model on the Hugging Face Hub, or a folder."""
    kept = store / f"{re.sub(r'[^A-Za-z0-9.-]+', '-', Path(name).name)}-{digest(name)[:8]}"
    if not _is_whole(kept):
        store.mkdir(parents=True, exist_ok=True)
        # The processes of one training, and the pods of two, all ask at once.
        with FileLock(store / ".lock"):
            if not _is_whole(kept):
                _copy(name, kept)
    return kept


def _is_whole(kept: Path) -> bool:
    """Whether each file still has the size that it was copied with. A restored copy has no list, and was checked."""
    try:
        sizes = json.loads((kept / _SIZES).read_bytes()) if (kept / _SIZES).exists() else {}
        return kept.is_dir() and all((kept / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def _copy(name: str, kept: Path) -> None:
    source = Path(name).expanduser()
    if not source.is_dir():
        source = _download(name)
    if not any(source.glob("model*.safetensors")):
        raise SettingsError(f"The backbone {name} has no safetensors weights. Winnow loads no other kind.")
    with replacing(kept) as partial:
        partial.mkdir()
        for path in {path for pattern in _FILES for path in source.glob(pattern)}:
            shutil.copyfile(path, partial / path.name)
        sizes = {path.name: path.stat().st_size for path in partial.iterdir()}
        (partial / _SIZES).write_text(json.dumps(sizes))


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    disable_progress_bars()
    say(f"  Fetching {name}")
    try:
        return Path(snapshot_download(name, allow_patterns=list(_FILES), ignore_patterns=["*/*"]))
    except Exception as error:
        raise SettingsError(
            f"The backbone {name} is not a folder and could not be downloaded: {str(error).strip().splitlines()[0]} "
            "Check the name, set HF_ENDPOINT to a mirror, or name a folder in params.yaml."
        ) from error


def check_reads(tokenizer: Any, texts: Sequence[str], name: str) -> None:
    """Refuse a backbone that would turn the training text into unknown tokens, which no library reports."""
    encoded = tokenizer(list(texts), return_offsets_mapping=True, add_special_tokens=False)
    tokens = [
        (token, end - start)
        for ids, offsets in zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)
        for token, (start, end) in zip(ids, offsets, strict=True)
    ]
    unknown_ids = {tokenizer.backend_tokenizer.token_to_id(token) for token in ("[UNK]", "<unk>")}
    unknown = sum(size for token, size in tokens if token in unknown_ids) / sum(size for _, size in tokens)
    if unknown > _MOST_UNKNOWN:
        raise SettingsError(
            f"The backbone {name} cannot read {unknown:.0%} of the training text. Choose one that knows its language."
        )
