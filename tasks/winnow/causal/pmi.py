"""The paper's PMI baseline: how much more often than by chance a cause's words go with an effect's."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from winnow.causal.augmentation.vocabulary import content_words
from winnow.records import Claim


class Pmi:
    def __init__(self, true_claims: Sequence[Claim]) -> None:
        bags = [(set(content_words(claim.cause)), set(content_words(claim.effect))) for claim in true_claims]
        self._claims = len(bags)
        self._causes = Counter(word for cause, _ in bags for word in cause)
        self._effects = Counter(word for _, effect in bags for word in effect)
        self._together = Counter(words for cause, effect in bags for words in product(cause, effect))

    def __call__(self, claims: Sequence[Claim]) -> list[float]:
        """The mean positive PMI over each claim's pairs of words."""
        return [
            fmean([self._pmi(*words) for words in product(content_words(cause), content_words(effect))] or [0])
            for cause, effect, _ in claims
        ]

    def _pmi(self, cause: str, effect: str) -> float:
        together = self._together[cause, effect]
        return (
            max(math.log(together * self._claims / (self._causes[cause] * self._effects[effect])), 0) if together else 0
        )
