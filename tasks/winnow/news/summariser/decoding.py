"""Writes for many stories at once: by beam search, or by drawing samples.

A story's hypotheses share one copy of its keys and values, and a finished one costs nothing more.
"""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from winnow.news.summariser.inputs import Source
from winnow.news.summariser.network import Bart
from winnow.news.summariser.past import Past
from winnow.news.summariser.vocabulary import Choices

_LIKELIEST = 24


class Hypotheses:
    """The unfinished texts of a batch. Row i has place `places[i]` in a grid of stories by `width`."""

    def __init__(self, bart: Bart, sources: Sequence[Source], choices: Choices, width: int) -> None:
        self._bart, self._choices, self._width = bart, choices, width
        memory, packing = bart.encode(sources)
        self._padding = torch.where(packing.mask, 0, -torch.inf)[:, None, None, :].to(bart.matmul_type)
        self._source = {
            attention: [
                bart.heads(attention, packing.pad(part)).contiguous()
                for part in bart.project(memory, attention.k_proj, attention.v_proj)
            ]
            for attention in (layer.encoder_attn for layer in bart.decoder.layers)
        }
        self._slots = torch.arange(len(sources), device=bart.device)
        self._past: dict[Any, Past] = {}
        self._output = bart.output_layer(choices.tokens)
        self.places = torch.arange(len(sources), device=bart.device) * width
        self.tokens = torch.full((len(sources), 1), bart.config.decoder_start_token_id, device=bart.device)

    @property
    def stories(self) -> Tensor:
        return self.places // self._width

    def chances(self) -> Tensor:
        """Each row's log-probabilities of the next token, among `choices.tokens`."""
        position = self.tokens.new_tensor([self.tokens.shape[1] - 1])
        states = self._bart.decode(self.tokens[:, -1], position, self._attend_self, self._attend_source)
        return self._choices.restrict(self._output(states), self.tokens, self.stories).log_softmax(-1)

    def advance(self, parents: Tensor, chosen: Tensor, places: Tensor) -> None:
        """The new rows continue `parents` with the `chosen` columns of `chances`."""
        moved = (parents != _count(parents)).nonzero()[:, 0]
        for past in self._past.values():
            past.follow(parents, moved)
        self.tokens = torch.cat([self.tokens[parents], self._choices.tokens[chosen, None]], 1)
        self.places = places
        self._drop_finished_stories()

    def _drop_finished_stories(self) -> None:
        """Every step reads all the sources' keys and values. The last ones move into the finished stories' slots."""
        slots = self._slots[self.stories]
        alive = torch.zeros(len(self._padding), dtype=torch.bool, device=slots.device).index_fill_(0, slots, True)
        if not alive.all():
            order = _fill_gaps(alive)
            gaps = (~alive[: len(order)]).nonzero()[:, 0]
            self._padding = self._padding[order]
            for parts in self._source.values():
                parts[:] = [part.index_copy_(0, gaps, part[order[gaps]])[: len(order)] for part in parts]
            self._slots[self.stories] = slots.new_zeros(len(alive)).index_put_((order,), _count(order))[slots]

    def _attend_self(self, attention: Any, states: Tensor) -> Tensor:
        parts = self._bart.project(states, attention.q_proj, attention.k_proj, attention.v_proj)
        query, key, value = (torch.unflatten(part, 1, (attention.num_heads, -1)) for part in parts)
        if attention not in self._past:
            self._past[attention] = Past(key)
        return self._past[attention].attend(query, key, value)

    def _attend_source(self, attention: Any, states: Tensor) -> Tensor:
        key, value = self._source[attention]
        (query,) = self._bart.project(states, attention.q_proj)
        cells = self._slots[self.stories] * self._width + self.places % self._width
        grid = query.new_zeros(len(key) * self._width, query.shape[1]).index_copy_(0, cells, query)
        asking = self._bart.heads(attention, torch.unflatten(grid, 0, (len(key), -1)))
        found: Tensor = (asking * attention.scaling @ key.mT + self._padding).softmax(-1) @ value
        return found.transpose(1, 2).reshape(len(grid), -1)[cells]


def _count(rows: Tensor) -> Tensor:
    return torch.arange(len(rows), device=rows.device)


def _fill_gaps(alive: Tensor) -> Tensor:
    """The living rows, in the order that moves the fewest of them."""
    order = torch.arange(int(alive.sum()), device=alive.device)
    order[~alive[: len(order)]] = alive[len(order) :].nonzero()[:, 0] + len(order)
    return order


@torch.inference_mode()
def draw_samples(
    bart: Bart, sources: Sequence[Source], choices: Choices, count: int, temperature: float
) -> list[list[list[int]]]:
    """`count` texts for each source. Every story gets the same evenly spread draws, so its samples never vary."""
    steps, seed = bart.plan.max_summary_tokens, torch.Generator().manual_seed(0)
    strata = torch.rand(steps, count, generator=seed).argsort() + torch.rand(steps, count, generator=seed)
    draws = (strata / count).to(bart.device)
    rows = Hypotheses(bart, sources, choices, count)
    texts: dict[int, list[int]] = {}
    for step in range(steps):
        chances, places = rows.chances(), rows.places
        parents = _count(places)
        if step == 0:
            parents, places = parents.repeat_interleave(count), torch.arange(len(sources) * count, device=bart.device)
        best, columns = chances[parents].topk(min(_LIKELIEST, chances.shape[1]))
        reach = (best / temperature).softmax(-1).cumsum(-1)
        picks = (reach < draws[step, places % count, None] * reach[:, -1:]).sum(-1, keepdim=True)
        chosen = columns.gather(1, picks)[:, 0]
        alive = (chosen != choices.end) & (step < steps - 1)
        texts.update(zip(places[~alive].tolist(), rows.tokens[parents[~alive], 2:].tolist(), strict=True))
        if not len(order := _fill_gaps(alive)):
            break
        rows.advance(parents[order], chosen[order], places[order])
    return [[texts[story * count + at] for at in range(count)] for story in range(len(sources))]


@torch.inference_mode()
def beam_search(
    bart: Bart, sources: Sequence[Source], choices: Choices, width: int, length_penalty: float
) -> list[list[int]]:
    """The best text for each source. A story's search ends when `width` texts have finished."""
    rows = Hypotheses(bart, sources, choices, width)
    totals = torch.zeros(len(sources), device=bart.device)
    finished: list[list[tuple[float, list[int]]]] = [[] for _ in sources]
    steps = bart.plan.max_summary_tokens
    for step in range(steps):
        best, columns = (rows.chances() + totals[:, None]).topk(min(2 * width, len(choices.tokens)))
        offers: dict[int, list[tuple[float, int, int]]] = {}
        for row, (story, *own) in enumerate(zip(rows.stories.tolist(), best.tolist(), columns.tolist(), strict=True)):
            offers.setdefault(story, []).extend((total, row, column) for total, column in zip(*own, strict=True))
        kept: list[tuple[float, int, int, int]] = []
        for story, offered in offers.items():
            going_on = []
            for rank, (total, row, column) in enumerate(sorted(offered, reverse=True)[: 2 * width]):
                if total == -math.inf:
                    break
                if column != choices.end and step < steps - 1:
                    going_on.append((total, row, column))
                elif rank < width:
                    finished[story].append((total / (step + 1) ** length_penalty, rows.tokens[row, 2:].tolist()))
            if len(finished[story]) < width:
                kept += [(*offer, story * width + at) for at, offer in enumerate(going_on[:width])]
        if not kept:
            break
        kept = _stay_in_place(kept)
        totals = totals.new_tensor([offer[0] for offer in kept])
        rows.advance(*rows.places.new_tensor([offer[1:] for offer in kept]).T)
    return [max(own, default=(0, []))[1] for own in finished]


def _stay_in_place(kept: list[tuple[float, int, int, int]]) -> list[tuple[float, int, int, int]]:
    """A hypothesis takes its parent's row where it can, which saves copying the parent's past."""
    staying = {offer[1]: offer for offer in reversed(kept) if offer[1] < len(kept)}
    moving = (offer for offer in kept if staying.get(offer[1]) is not offer)
    return [staying.get(row) or next(moving) for row in range(len(kept))]
