"""Times the scorer beside CrossEncoder and Trainer, on the GPU if there is one, and checks a GPU against the CPU.

    pip install sentence-transformers accelerate
    PYTHONPATH=tasks python bench/gpu.py BACKBONE_FOLDER [--pairs N] [--train N] [--random-weights]

It needs only torch, transformers and the peers. With --random-weights, the folder needs no weights.
"""

import argparse
import csv
import json
import os
import random
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import torch
from sentence_transformers import CrossEncoder
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments

from winnow.bundled_files import STARTER
from winnow.causal.plan import ScorerPlan
from winnow.causal.scorer import Scorer
from winnow.causal.training import hinge_loss, train_scorer
from winnow.graph.extraction.model import Extractor
from winnow.graph.extraction.plan import ExtractorPlan
from winnow.graph.extraction.training import train_extractor
from winnow.learning.device import matmul_type, pick_device
from winnow.records import Claim, LabelledPair, LabelledSentence, Mention

# The paper's batch of 32, each true pair against its wrong effect, for both trainers.
PLAN = ScorerPlan(backbone="bench", tuned_layers=6, batch_size=32, learning_rate=2e-5, negatives={"wrong_effect": 1})
DEVICE = pick_device()
FAST = matmul_type(DEVICE)


def starter_pairs() -> list[LabelledPair]:
    pairs = []
    for path in sorted((STARTER / "pairs").glob("*.tsv")):
        with path.open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            pairs += [
                LabelledPair(r["cause"], r["effect"], wrong_effect=r["wrong_effect"], group=r["group"]) for r in rows
            ]
    return random.Random(0).sample(pairs, len(pairs))


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The fastest of several runs, so that warming up does not count."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        torch.cuda.synchronize() if DEVICE.type == "cuda" else None
        times.append(time.perf_counter() - start)
    return min(times)


def compare(name: str, count: int, ours: float, theirs: float) -> None:
    print(f"{name}: Winnow {count / ours:,.1f}/s, peer {count / theirs:,.1f}/s, {theirs / ours:.2f}x", flush=True)


def time_scoring(backbone: Path, count: int, repeats: int) -> None:
    pairs, chance = starter_pairs(), random.Random(0)
    claims = [Claim(chance.choice(pairs).cause, chance.choice(pairs).effect) for _ in range(count)]
    texts = [claim[:2] for claim in claims]
    ours = Scorer(backbone, PLAN).eval()
    ours.encoder.prepare_to_serve()
    peer = CrossEncoder(str(backbone), model_kwargs={"dtype": FAST})
    our_time = seconds(lambda: ours.logits(claims), repeats)
    for size in (32, 512) if DEVICE.type == "cuda" else (32,):
        peer_time = seconds(lambda size=size: peer.predict(texts, batch_size=size), repeats)
        compare(f"Score {count:,} pairs, peer's batch {size}", count, our_time, peer_time)
    compare(
        "Score one pair", 1, seconds(lambda: ours.logits(claims[:1]), 20), seconds(lambda: peer.predict(texts[:1]), 20)
    )


class HingeTrainer(Trainer):
    def compute_loss(self, model, inputs, **_):
        true, false = model(**inputs).logits[:, 0].sigmoid().chunk(2)
        return hinge_loss(true, false, PLAN.margin).mean()


def time_training(backbone: Path, count: int, repeats: int, scratch: Path) -> None:
    pairs, tokenizer = starter_pairs()[:count], AutoTokenizer.from_pretrained(backbone)

    def collate(batch: list[LabelledPair]) -> object:
        effects = [pair.effect for pair in batch] + [pair.wrong_effect for pair in batch]
        return tokenizer([pair.cause for pair in batch] * 2, effects, padding=True, return_tensors="pt")

    arguments = TrainingArguments(
        str(scratch / "trainer"),
        per_device_train_batch_size=PLAN.batch_size,
        num_train_epochs=1,
        learning_rate=PLAN.learning_rate,
        bf16=torch.bfloat16 == FAST,
        use_cpu=DEVICE.type == "cpu",
        remove_unused_columns=False,
        save_strategy="no",
        disable_tqdm=True,
    )
    model = AutoModelForSequenceClassification.from_pretrained(backbone, dtype=torch.float32)
    peer, ours = HingeTrainer(model, arguments, collate, pairs), Scorer(backbone, PLAN)
    our_time = seconds(lambda: train_scorer(ours, pairs, PLAN), repeats)
    compare(
        f"Train on {len(pairs):,} pairs, top 6 layers against all", len(pairs), our_time, seconds(peer.train, repeats)
    )


def check_against_cpu(backbone: Path) -> None:
    """A few steps of each model on the GPU in bfloat16, and on the CPU in float32."""
    pairs = starter_pairs()[:320]
    lines = (STARTER / "sentences" / "depot.jsonl").read_text(encoding="utf-8").splitlines()[:160]
    sentences = [LabelledSentence(r["text"], tuple(Mention(**p) for p in r["pairs"])) for r in map(json.loads, lines)]

    def results() -> dict[str, list[float]]:
        scorer = Scorer(backbone, PLAN)
        extractor = Extractor(backbone, ExtractorPlan(backbone="bench", layers=8, tuned_layers=2, epochs=2))
        # Each device draws its own dropout masks.
        for module in extractor.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0
        curves = {
            "scorer loss": train_scorer(scorer, pairs, PLAN),
            "extractor loss": train_extractor(extractor, sentences),
        }
        return curves | {"logits": scorer.logits([pair.claim for pair in pairs])}

    gpu = results()
    with (
        patch("winnow.learning.encoder.pick_device", lambda: torch.device("cpu")),
        patch.dict(os.environ, WINNOW_PRECISION="float32"),
    ):
        cpu = results()
    for name, values in cpu.items():
        gap = max(abs(a - b) for a, b in zip(values, gpu[name], strict=True))
        print(f"GPU against CPU, {name}: off by {gap:.4f} at most, in {min(values):.3f} to {max(values):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backbone", type=Path)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--train", type=int, default=128)
    parser.add_argument("--random-weights", action="store_true")
    options = parser.parse_args()
    on_gpu = DEVICE.type == "cuda"
    print(
        torch.cuda.get_device_name() if on_gpu else f"CPU, {torch.get_num_threads()} threads", FAST, torch.__version__
    )
    with tempfile.TemporaryDirectory() as folder:
        backbone = options.backbone
        if options.random_weights:
            backbone = Path(shutil.copytree(backbone, Path(folder, "backbone")))
            AutoModelForSequenceClassification.from_config(AutoConfig.from_pretrained(backbone)).save_pretrained(
                backbone
            )
        time_scoring(backbone, options.pairs, 3 if on_gpu else 1)
        time_training(backbone, options.train, 3 if on_gpu else 1, Path(folder))
        if on_gpu:
            check_against_cpu(backbone)


if __name__ == "__main__":
    main()
