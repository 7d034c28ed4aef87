"""Passes each extracted claim through the screens."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from winnow.graph.extraction.screening.edges import trim, with_subject
from winnow.graph.extraction.screening.prose import is_garbled, why_not_prose
from winnow.graph.extraction.screening.readings import is_ruled_out, with_enemy_sign
from winnow.graph.extraction.spans import locate
from winnow.graph.merging.glossary import Glossary
from winnow.graph.merging.vagueness import is_vague
from winnow.records import Evidence, Mention


def screen(evidence: Iterable[Evidence], glossary: Glossary) -> tuple[list[Evidence], Counter[str]]:
    """The evidence that enters the graph, and how much was left out for each reason."""
    kept: list[Evidence] = []
    left_out: Counter[str] = Counter()
    for each in evidence:
        mention = _repaired(each.mention, each.sentence, glossary)
        if reason := why_not_prose(each.sentence) or _fault(mention, glossary):
            left_out[reason] += 1
        else:
            kept.append(replace(each, mention=mention))
    return list(dict.fromkeys(kept)), left_out


def _repaired(mention: Mention, sentence: str, glossary: Glossary) -> Mention:
    mention = replace(mention, cause=trim(mention.cause), effect=trim(mention.effect))
    if not (mention.cause and mention.effect and (places := locate(mention, sentence))):
        return mention
    cause, effect = places
    mention = with_enemy_sign(mention, cause, effect, sentence)
    if is_ruled_out(cause, sentence):
        mention = replace(mention, kind="contrary")
    if is_vague(mention.cause, glossary):
        mention = replace(mention, cause=with_subject(cause, effect, sentence, glossary) or mention.cause)
    if is_vague(mention.effect, glossary):
        mention = replace(mention, effect=with_subject(effect, cause, sentence, glossary) or mention.effect)
    return mention


def _fault(mention: Mention, glossary: Glossary) -> str | None:
    spans = mention.cause, mention.effect
    if any(map(is_garbled, spans)):
        return "garbled"
    if mention.cause == mention.effect or any(is_vague(span, glossary) for span in spans):
        return "vague"
    return None
