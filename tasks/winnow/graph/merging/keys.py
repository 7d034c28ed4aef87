"""The canonical key of a wording. Wordings with equal keys are one event."""

from winnow.graph.merging.glossary import KINDS, Glossary
from winnow.graph.merging.reading import Reading, read

_RANKS = {kind: rank for rank, kind in enumerate((*KINDS, "number"))}
# Around a transitive term, two of one kind can swap roles: 新粮感染陈粮.
_TRANSITIVE = frozenset({"危害", "扩散", "迁移", "侵入", "蛀食", "死亡", "污染", "受抑"})
_ROLES = frozenset({"pest", "organism", "grain", "site", "stage", "thing"})


def event_key(wording: str, glossary: Glossary) -> str:
    return key_of(read(wording, glossary), glossary)


def key_of(reading: Reading, glossary: Glossary) -> str:
    key = " ".join((*ordered_terms(reading, glossary), *reading.exact))
    return f"{key} | {' '.join(reading.unknown)}" if reading.unknown else key


def ordered_terms(reading: Reading, glossary: Glossary) -> list[str]:
    """Each term once, by kind. Within a kind, the written order stays wherever it may carry meaning."""
    kinds = {term: glossary.kinds.get(term, "number") for term in reading.terms}
    present = list(kinds.values())
    # 温度高湿度低 pairs each direction with a quantity by order alone.
    paired = present.count("direction") > 1 and len(present) > 3
    keep_order = paired or "relation" in present or present.count("number") > 1
    acts = bool(reading.unknown) or not _TRANSITIVE.isdisjoint(kinds)

    def position(term: str) -> tuple[int, str]:
        kind = kinds[term]
        return _RANKS[kind], "" if keep_order or (acts and kind in _ROLES) else term

    return sorted(kinds, key=position)
