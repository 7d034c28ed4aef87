"""How much of a figure is noise. Related rows are resampled together, as one group."""

from collections.abc import Mapping, Sequence

import numpy

_RESAMPLES = 4000
Groups = Mapping[str, tuple[float, float]]


def paired_bootstrap(candidate: Groups, live: Groups) -> numpy.ndarray:
    """The candidate's gain over the live model, on each of many resamplings of the same groups."""
    groups = sorted(candidate.keys() | live.keys())
    return numpy.asarray(_resampled(candidate, groups) - _resampled(live, groups))


def interval(outcomes: Groups) -> tuple[float, float]:
    """The 95% confidence interval of a ratio."""
    low, high = numpy.quantile(_resampled(outcomes, sorted(outcomes)), [0.025, 0.975])
    return float(low), float(high)


def _resampled(outcomes: Groups, groups: Sequence[str]) -> numpy.ndarray:
    """The seed is fixed, so two calls with the same groups draw the same resamplings."""
    draws = numpy.random.default_rng(0).multinomial(len(groups), [1 / len(groups)] * len(groups), _RESAMPLES)
    above, below = (draws @ numpy.array([outcomes.get(group, (0, 0)) for group in groups], dtype=float)).T
    return numpy.asarray(above / below.clip(min=1e-9))
