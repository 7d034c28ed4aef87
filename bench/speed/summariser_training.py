"""Training with the full loss, beside the equations written out on transformers' own BART."""

import random
from dataclasses import replace

import torch
from torch import Tensor
from transformers import BartForConditionalGeneration

from bench.timing import show, timed
from winnow import Project
from winnow.files import read_records
from winnow.learning.backbones import fetch_backbone
from winnow.learning.packing import Packing
from winnow.news.detector.stored import Detector
from winnow.news.records import Story
from winnow.news.summariser.inputs import Source, Wording
from winnow.news.summariser.network import Bart
from winnow.news.summariser.training import bias_loss, lessons, tie_loss, train_summariser


def run(project: Project, scale: float) -> None:
    workspace = project.workspace
    plan = replace(workspace.settings.summariser, epochs=1)
    stories = read_records(workspace.build / "edited_stories.jsonl", Story)[: round(24 * scale)]
    backbone = fetch_backbone(plan.backbone, workspace.backbones)
    wording = Wording(backbone, plan)
    detector = Detector.load(workspace.build / "detectors" / "detector", workspace.backbones).model.soft_logits
    ours = {}
    for name, own in (
        ("as by default", plan),
        ("every layer and story", replace(plan, tuned_layers=None, tie_share=1)),
    ):
        bart = Bart(backbone, own)
        ours[name] = timed(lambda bart=bart: train_summariser(bart, wording, stories, detector))
    epoch, device = lessons(stories, bart, wording, random.Random(0)), bart.device
    peer = BartForConditionalGeneration.from_pretrained(backbone).train().to(device)
    optimiser = torch.optim.AdamW(peer.parameters(), plan.learning_rate)

    def padded(rows: list[tuple[int, ...]], filler: int) -> Tensor:
        return torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, filler).to(device)

    def encoded(sources: list[Source]) -> Tensor:
        ids = padded([source.ids for source in sources], 1)
        words = peer.model.shared(ids)
        for row, source in enumerate(sources):
            words[row, slice(*source.zeroed)] = 0
        states = peer.model.encoder(inputs_embeds=words, attention_mask=ids != 1).last_hidden_state
        return (states * (ids != 1)[..., None]).sum(1) / (ids != 1).sum(1, keepdim=True)

    def directly() -> None:
        for batch in (epoch[at : at + plan.batch_size] for at in range(0, len(epoch), plan.batch_size)):
            ids, labels = padded([each.source.ids for each in batch], 1), padded([each.target for each in batch], -100)
            output, worlds = peer(ids, ids != 1, labels=labels), [each.worlds for each in batch if each.worlds]
            tie = tie_loss(
                encoded([each.without_center for each in worlds]), encoded([each.center_only for each in worlds])
            )
            chances = output.logits.softmax(-1)[labels >= 0]
            leanings = detector(
                chances, torch.arange(chances.shape[1]), Packing([each.target for each in batch], device)
            )
            (output.loss + plan.tie_weight * tie.mean() + plan.bias_weight * bias_loss(leanings)).backward()
            optimiser.step()
            optimiser.zero_grad()

    theirs = timed(directly)
    for name, timing in ours.items():
        show(f"Train the summariser, {name}", "Python", len(stories), timing, "The equations, directly", theirs)
