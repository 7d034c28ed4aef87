"""`score`, `extract`, `neutralize` and `models`."""

from argparse import Namespace
from dataclasses import asdict
from typing import get_args

from winnow.api import Project
from winnow.cli.printing import print_json, print_table
from winnow.cli.running import conclude
from winnow.errors import InputError
from winnow.intake.requests import checked_claim, read_claims, read_stories, read_texts
from winnow.release.registry import MODELS, ModelKind


def score(options: Namespace) -> None:
    project = Project(options.workspace)
    if options.file and options.cause is None:
        claims = read_claims(options.file, project.workspace.settings.intake)
    elif options.effect is not None and not options.file:
        claims = [checked_claim(options.cause, options.effect, options.sign)]
    else:
        raise InputError("Give a cause and an effect, or --file.")
    for claim, strength in zip(claims, project.score(claims), strict=True):
        print_json({"cause": claim.cause, "effect": claim.effect, "strength": strength})


def extract(options: Namespace) -> None:
    project = Project(options.workspace)
    if (options.text is None) == (options.file is None):
        raise InputError("Give a text, or --file.")
    texts = read_texts(options.file, project.workspace.settings.intake) if options.file else [options.text]
    for text, mentions in zip(texts, project.extract(texts), strict=True):
        # Only what is stated makes a link. Forecasts and denials stand beside the pairs, with their kind.
        pairs = [mention.claim._asdict() for mention in mentions if mention.kind == "stated"]
        others = [mention for mention in mentions if mention.kind != "stated"]
        print_json({"text": text, "pairs": pairs} | ({"other_evidence": others} if others else {}))


def neutralize(options: Namespace) -> None:
    project = Project(options.workspace)
    for result in project.neutralize(read_stories(options.file, project.workspace.settings.intake)):
        print_json(result.as_json())


def models(options: Namespace) -> int:
    project = Project(options.workspace)
    kind: ModelKind = options.model or "scorer"
    line = next(line for line, kinds in MODELS.items() if kind in kinds)
    if options.action == "promote":
        judged = [each.version for each in project.registry(kind).decisions() if each.by == "gate"]
        return conclude(project, project.promote(options.version or "".join(judged[-1:]), options.reason, kind), line)
    if options.action == "rollback":
        return conclude(project, project.rollback(options.reason, kind), line)
    _list(project, [options.model] if options.model else list(get_args(ModelKind)), as_json=options.json)
    return 0


def _list(project: Project, kinds: list[ModelKind], *, as_json: bool) -> None:
    rows = [
        {"model": kind, "live": decision in registry.promotions()[-1:], **asdict(decision)}
        for kind in kinds
        for registry in [project.registry(kind)]
        for decision in registry.decisions()
    ]
    if as_json:
        print_json(rows)
        return
    print_table(
        ["Model", "Version", "When", "Verdict", "By", "Reasons"],
        (
            [
                row["model"],
                row["version"],
                row["at"],
                "live" if row["live"] else row["verdict"],
                row["by"],
                "; ".join(row["reasons"]),
            ]
            for row in rows
        ),
    )
