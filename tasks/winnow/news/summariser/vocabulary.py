"""Which tokens BART may write next: a shortlist and the story's own words, but no name or number from elsewhere."""

from collections.abc import Collection, Sequence

import torch
from torch import Tensor

from winnow.news.english import WORD
from winnow.news.faithfulness import is_name_or_number
from winnow.news.summariser.inputs import Source, Wording

_NO_REPEATS_OF = 3


class Shortlist:
    def __init__(self, wording: Wording, tokens: Sequence[int], names: Collection[str] | None) -> None:
        """With no `names`, every token of the shortlist is allowed everywhere."""
        self._wording = wording
        pieces = dict(zip(tokens, wording.pieces(tokens), strict=True))

        def allowed(always_capital: bool) -> set[int]:
            return {
                token
                for token, piece in pieces.items()
                if names is None
                or not (word := WORD.search(piece))
                or not is_name_or_number(word[0], names, always_capital=always_capital)
            } | {wording.start, wording.end, wording.line_break}

        self._within, self._opening = allowed(False), allowed(True)
        self._stops = [token for token, piece in pieces.items() if piece.rstrip("\"'”’)").endswith((".", "?", "!"))]

    def choices(self, sources: Sequence[Source], shortest: int, device: torch.device) -> "Choices":
        own = [{*source.ids, *self._spellings(source)} for source in sources]
        tokens = torch.tensor(sorted(self._opening.union(*own)))
        masks = [
            torch.stack([_among(tokens, general | each) for each in own]) for general in (self._within, self._opening)
        ]
        stops = torch.tensor([*self._stops, self._wording.line_break])
        return Choices(self._wording, tokens.to(device), torch.stack(masks).to(device), stops.to(device), shortest)

    def _spellings(self, source: Source) -> list[int]:
        """A word of the story may come back in a headline's capitals, without them, or at the start of a line."""
        words = set(WORD.findall(" ".join(self._wording.summary(source.ids))))
        cased = {spelling for word in words for spelling in (word, word.lower(), word.capitalize())}
        return [token for part in self._wording.tokens([*cased, *(f" {word}" for word in cased)]) for token in part]


def _among(tokens: Tensor, members: set[int]) -> Tensor:
    return torch.isin(tokens, torch.tensor(list(members)))


class Choices:
    """The output layer of one batch. What a story may write never depends on the other stories in it."""

    def __init__(self, wording: Wording, tokens: Tensor, allowed: Tensor, stops: Tensor, shortest: int) -> None:
        self.tokens, self._stops, self._shortest, self._line_break = tokens, stops, shortest, wording.line_break
        self._barred = torch.where(allowed, 0, -torch.inf)
        marks = tokens.new_tensor([wording.start, wording.end, wording.line_break])
        self._start, self.end, self._break = torch.searchsorted(tokens, marks).tolist()

    def restrict(self, logits: Tensor, written: Tensor, stories: Tensor) -> Tensor:
        length = written.shape[1]
        if length == 1:
            return torch.full_like(logits, -torch.inf).index_fill_(1, written.new_tensor([self._start]), 0)
        in_title = (written != self._line_break).all(1)
        logits += self._barred[(in_title | torch.isin(written[:, -1], self._stops)).long(), stories]
        logits[:, self._start] = -torch.inf
        logits[~in_title, self._break] = -torch.inf
        logits[in_title | (length <= self._shortest), self.end] = -torch.inf
        if length > _NO_REPEATS_OF:
            runs = written.unfold(1, _NO_REPEATS_OF, 1)
            repeats = (runs[:, :, :-1] == written[:, None, 1 - _NO_REPEATS_OF :]).all(-1)
            # A summary says again what its headline said, so only runs in the same part count.
            parts = (written == self._line_break).cumsum(1)
            rows, places = (repeats & (parts[:, : runs.shape[1]] == parts[:, -1:])).nonzero().T
            logits[rows, torch.searchsorted(self.tokens, runs[rows, places, -1])] = -torch.inf
        return logits
