"""The news line in miniature: a BART with random weights, and stories simple enough for it to learn in seconds."""

import json
from itertools import product

import winnow
from winnow.news.records import Article, Story, Summary
from winnow.news.starter.reader import starter_stories

from .miniature import configure

WHO = ["governor", "mayor", "senator", "judge", "union", "council", "sheriff", "agency"]
WHAT = ["tax plan", "school bill", "border order", "health rule", "water deal", "wage law", "farm budget"]
DAYS = ["Monday", "Tuesday", "Friday"]
SPLITS = ["train"] * 7 + ["gate", "test", "validation"]


def stories():
    return [
        Story(
            (
                Article(f"The {who} slams {what}", f"The {who} blasted the cruel {what} on {day}. Workers fear poverty.", "left"),
                Article(f"The {who} opposes {what}", f"The {who} criticized the {what} on {day}. Officials plan a vote.", "center"),
                Article(f"The {who} rejects {what}", f"The {who} assailed the radical {what} on {day}. Taxpayers want freedom.", "right"),
            ),
            Summary(f"The {who} opposes {what}", f"The {who} criticized the {what} on {day}."),
            SPLITS[number % len(SPLITS)],
        )
        for number, (who, what, day) in enumerate(product(WHO, WHAT, DAYS))
    ]  # fmt: skip


def as_json(story):
    articles = [{"title": each.title, "text": each.text, "stance": each.stance} for each in story.articles]
    return {"articles": articles, "title": story.reference.title, "summary": story.reference.text, "split": story.split}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def make_backbones(folder):
    """A BART, and a RoBERTa with its vocabulary that stands in for the sentiment model and the paper's detector."""
    import torch
    from tokenizers import ByteLevelBPETokenizer
    from tokenizers.processors import RobertaProcessing
    from transformers import BartConfig, BartForConditionalGeneration, RobertaConfig, RobertaForSequenceClassification

    tokenizer = ByteLevelBPETokenizer()
    texts = [f" TITLE=> {each.title} ARTICLE=> {each.text}" for story in stories() + starter_stories() for each in story.articles]  # fmt: skip
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator(texts, vocab_size=2000, special_tokens=special, show_progress=False)
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
    torch.manual_seed(0)
    sizes = {"layers": 2, "attention_heads": 4, "ffn_dim": 96}
    stacks = {f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()}
    bart = BartForConditionalGeneration(BartConfig(vocab_size=2000, d_model=64, init_std=0.1, **stacks))
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    labels = {0: "negative", 1: "positive"}
    config = RobertaConfig(vocab_size=2000, max_position_embeddings=514, id2label=labels, **sizes)
    for name, model in (("bart", bart), ("roberta", RobertaForSequenceClassification(config))):
        model.save_pretrained(folder / name)
        tokenizer.save(str(folder / name / "tokenizer.json"))
    return folder / "bart", folder / "roberta"


def make_news_project(folder, bart, roberta):
    """A workspace with these stories and the starter's stance corpus, not yet run."""
    project = winnow.init(folder, empty=True)
    write_lines(project.workspace.data / "stories" / "stories.jsonl", map(as_json, stories()))
    configure(
        project,
        lexicon={"min_count": 4},
        replacement={"backbone": str(bart), "sentiment": str(roberta), "judge": None, "max_surprise": 100},
        detector={"backbone": str(bart)},
        summariser={"backbone": str(bart), "epochs": 6, "batch_size": 8, "learning_rate": 0.004, "max_summary_tokens": 40},
        writing={"min_tokens": 0, "drafts": 6},
        summariser_gate={"floors": {"rouge": 0.5}, "tolerance": 0.2},
    )  # fmt: skip
    return project
