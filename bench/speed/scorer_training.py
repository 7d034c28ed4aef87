"""Time to reach an accuracy on the validation pairs, beside transformers' Trainer with the paper's settings.

Trainer gets the same pairs and negatives. It is checked every few steps, off the clock, until it has caught up.
"""

import random
import tempfile
import time
from dataclasses import replace

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainerCallback, TrainingArguments

from bench.timing import Timing, show, timed
from winnow import Project
from winnow.causal.evaluation import Score, measure, score_all
from winnow.causal.scorer import Scorer, wording
from winnow.causal.training import Ranking, hinge_loss, rankings, train_scorer
from winnow.files import read_records
from winnow.learning.backbones import fetch_backbone
from winnow.records import Claim, LabelledPair

_CHECKED_PAIRS = 150
_CHECKED_EVERY = 8
# Trainer is given up on when it has had this many times as long.
_PATIENCE = 5


def run(project: Project, scale: float) -> None:
    workspace, size = project.workspace, round(400 * scale)
    plan = replace(workspace.settings.scorer, epochs=1, pairs_per_epoch={})
    train, checked = (
        read_records(workspace.build / "pairs" / f"{name}.jsonl", LabelledPair) for name in ("train", "validation")
    )
    train, checked = random.Random(0).sample(train, len(train)), checked[:_CHECKED_PAIRS]
    backbone = fetch_backbone(plan.backbone, workspace.backbones)

    def accuracy(score: Score) -> float:
        return measure(checked, score_all(checked, score)).figures()["accuracy"]

    scorer = Scorer(backbone, plan)
    ours = timed(lambda: train_scorer(scorer, train[:size], plan))
    wanted, tokenizer = accuracy(scorer.logits), AutoTokenizer.from_pretrained(backbone)
    model = AutoModelForSequenceClassification.from_pretrained(backbone, dtype=torch.float32)

    def logits(claims: list[Claim]) -> torch.Tensor:
        texts = map(list, zip(*map(wording, claims), strict=True))
        inputs = tokenizer(*texts, padding=True, truncation=True, max_length=64, return_tensors="pt").to(model.device)
        return model(**inputs).logits.float() @ scorer.readout

    class HingeTrainer(Trainer):
        def compute_loss(self, model: object, inputs: dict[str, list[Ranking]], **_: object) -> torch.Tensor:
            batch = inputs["rankings"]
            claims = [each.true for each in batch] + [random.choice(each.false) for each in batch]
            return hinge_loss(*logits(claims).sigmoid().chunk(2), 0.3).mean()

    class Watch(TrainerCallback):
        spent, reached = 0.0, 0.0

        def on_step_begin(self, *_: object, **__: object) -> None:
            self.started = time.perf_counter()

        @torch.no_grad()
        def on_step_end(self, _: object, state: object, control: object, **__: object) -> None:
            self.spent += time.perf_counter() - self.started
            if state.global_step % _CHECKED_EVERY == 0:
                model.eval()
                self.reached = accuracy(
                    lambda claims: [
                        x for at in range(0, len(claims), 32) for x in logits(claims[at : at + 32]).tolist()
                    ]
                )
                control.should_training_stop = self.reached >= wanted or self.spent > _PATIENCE * ours.seconds

    with tempfile.TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            folder,
            per_device_train_batch_size=32,
            num_train_epochs=20,
            learning_rate=2e-5,
            weight_decay=0.01,
            bf16=scorer.encoder.matmul_type == torch.bfloat16,
            use_cpu=scorer.encoder.device.type == "cpu",
            remove_unused_columns=False,
            save_strategy="no",
            disable_tqdm=True,
        )
        watch, data = Watch(), rankings(train, plan, random.Random(0))
        HingeTrainer(model, arguments, lambda batch: {"rankings": batch}, data, callbacks=[watch]).train()
    peer = "`Trainer`" + ("" if watch.reached >= wanted else f", stopped at {watch.reached:.1%}")
    show(f"Train the scorer to {wanted:.1%}", "Python", size, ours, peer, Timing(watch.spent, 0))
