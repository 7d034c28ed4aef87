"""Word replacement, beside eq. 14 on the same places and candidates, one candidate at a time."""

import torch
from transformers import AutoModel, AutoTokenizer, pipeline

from bench.timing import show, timed
from winnow import Project
from winnow.files import read_json, read_records
from winnow.learning.backbones import fetch_backbone
from winnow.news.records import Story
from winnow.news.replacement.choosing import fused_score
from winnow.news.replacement.replacer import Replacer, SynonymLists
from winnow.news.replacement.sites import Site


def run(project: Project, scale: float) -> None:
    workspace, plan = project.workspace, project.workspace.settings.replacement
    replacer = Replacer(read_json(workspace.build / "synonyms.json", SynonymLists), plan, workspace.backbones)
    stories = read_records(workspace.build / "stories" / "test.jsonl", Story)
    articles = [article for story in stories for article in story.articles]
    backbone = fetch_backbone(plan.backbone, workspace.backbones)
    tokenizer, encoder = AutoTokenizer.from_pretrained(backbone), AutoModel.from_pretrained(backbone).encoder
    sentiment = pipeline("text-classification", str(fetch_backbone(plan.sentiment, workspace.backbones)), device="cpu")

    def read(text: str) -> tuple[torch.Tensor, float]:
        (mood,) = sentiment(text)
        positive = mood["score"] if mood["label"].lower() == "positive" else 1 - mood["score"]
        return encoder(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(0), positive

    @torch.inference_mode()
    def one_at_a_time(found: list[Site]) -> list[str]:
        chosen = []
        for site in found:
            (own, mood), *others = (read(site.with_word(word)) for word in (site.word, *site.candidates))
            scores = [
                fused_score(torch.cosine_similarity(own, other, 0), torch.tensor(mood - its)) for other, its in others
            ]
            chosen.append(site.candidates[scores.index(max(scores))])
        return chosen

    for size in (round(90 * scale), round(900 * scale)):
        some, stances = articles[:size], [article.stance or "right" for article in articles[:size]]
        for choose in (None, one_at_a_time):
            replacer.edit(some[:60], stances[:60], choose)
        ours, theirs = (timed(lambda a=(some, stances, choose): replacer.edit(*a)) for choose in (None, one_at_a_time))
        show("Replace words, by articles", "Python", size, ours, "Eq. 14, one at a time", theirs)
