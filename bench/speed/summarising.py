"""The live summariser, beside transformers' `generate` with the same weights and 4 beams."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import httpx
import torch
from safetensors.torch import load_file
from transformers import BartForConditionalGeneration

from bench.timing import command, show, site, timed
from winnow import Project
from winnow.files import read_records
from winnow.learning.backbones import fetch_backbone
from winnow.learning.device import pick_device
from winnow.learning.weights import FILE
from winnow.news.evaluation import rouge
from winnow.news.neutraliser import Neutraliser
from winnow.news.records import Story, Summary
from winnow.news.summariser.inputs import Wording, consensus_order
from winnow.news.summariser.stored import Summariser

_PEERS_BATCH = 8


def run(project: Project, scale: float) -> None:
    workspace, registry = project.workspace, project.registry("summariser")
    folder, sizes = registry.path(registry.require_live()), [max(round(4 * scale), 1), round(40 * scale)]
    stories = read_records(workspace.build / "stories" / "test.jsonl", Story)[: sizes[1]]
    _time_interfaces(project, stories, sizes[0])
    system = Neutraliser(folder, workspace.backbones)
    writing = replace(system.manifest.writing, method="plain", beams=4)
    plain = Summariser(folder / "bart", workspace.backbones, writing, ())
    articles = [story.articles for story in stories]
    system.neutralize(articles[-8:])
    plain.drafts(articles[:1])
    written: dict[str, list[Summary]] = {}
    whole = [timed(lambda size=size: system.neutralize(articles[:size])) for size in sizes]
    beams = [
        timed(lambda size=size: written.update(Winnow=[own[0] for own in plain.drafts(articles[:size])]))
        for size in sizes
    ]

    plan = plain.manifest.plan
    backbone = fetch_backbone(plan.backbone, workspace.backbones)
    peer, wording = BartForConditionalGeneration.from_pretrained(backbone).to(pick_device()), Wording(backbone, plan)
    peer.model.load_state_dict(load_file(folder / "bart" / FILE), strict=False)

    def generate(size: int) -> None:
        written["generate"] = []
        for at in range(0, size, _PEERS_BATCH):
            sources = [
                wording.source([own[n] for n in consensus_order(own)])
                for own in articles[:size][at : at + _PEERS_BATCH]
            ]
            ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(each.ids) for each in sources], True, 1).to(peer.device)
            found = peer.generate(
                ids,
                attention_mask=ids != 1,
                num_beams=4,
                early_stopping=True,
                no_repeat_ngram_size=3,
                length_penalty=writing.length_penalty,
                min_length=writing.min_tokens + 1,
                max_new_tokens=plan.max_summary_tokens,
            )
            written["generate"] += [wording.summary([token for token in row if token > 2]) for row in found.tolist()]

    for size, ours, same_search in zip(sizes, whole, beams, strict=True):
        theirs = timed(lambda size=size: generate(size))
        show("Summarise, the same search", "Python", size, same_search, "`generate`", theirs)
        show("Summarise, the whole system", "Python", size, ours, "`generate`", theirs)
    for name, summaries in written.items():
        scores = [rouge(str(summary), str(story.reference)) for summary, story in zip(summaries, stories, strict=True)]
        print(
            f"ROUGE of {name}'s beam search:",
            *(f"{100 * fmean(each[key] for each in scores):.2f}" for key in scores[0]),
        )


def _time_interfaces(project: Project, stories: list[Story], size: int) -> None:
    def unseen(story: Story, mark: str) -> dict[str, object]:
        """The outlet is part of the key of the cache of summaries."""
        return {"articles": [{"title": each.title, "text": each.text, "source": mark} for each in story.articles]}

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "stories.jsonl")
        file.write_text("".join(json.dumps(unseen(story, folder)) + "\n" for story in stories[:size]))
        timing = timed(lambda: command(project.workspace.root, "neutralize", "--file", file))
        show("Summarise, with loading", "command", size, timing)
        with site(project.workspace.root) as address, httpx.Client(base_url=address, timeout=120) as client:
            in_turn = iter(stories * 6)

            def ask() -> None:
                client.post("/api/neutralize", json=unseen(next(in_turn), f"{folder} site")).raise_for_status()

            ask()
            show("Summarise, warm", "HTTP", 1, timed(ask, 5))
