"""Reads whole texts: sentence by sentence, with the LLM if one is to be used, and with the live extractor."""

from collections.abc import Sequence
from pathlib import Path

from winnow.graph.extraction.sentences import sentences
from winnow.pipeline.serving import CachedExtractor
from winnow.records import Mention
from winnow.settings import LlmSettings


def find_mentions(
    texts: Sequence[str], extractor: CachedExtractor, llm: LlmSettings, replies: Path
) -> list[list[tuple[str, Mention]]]:
    """Each text's mentions, with the sentences that hold them."""
    cut = [list(dict.fromkeys(sentences(text))) for text in texts]
    distinct = list(dict.fromkeys(sentence for own in cut for sentence in own))
    found: dict[str, list[Mention]] = {}
    if distinct and llm.extracts:
        from winnow.graph.extraction.llm.reading import mentions_by_llm

        answers = zip(distinct, mentions_by_llm(distinct, llm, replies), strict=True)
        found = {sentence: mentions for sentence, mentions in answers if mentions is not None}
    rest = [sentence for sentence in distinct if sentence not in found]
    found.update(zip(rest, extractor.mentions(rest), strict=True))
    return [[(sentence, mention) for sentence in own for mention in found[sentence]] for own in cut]
