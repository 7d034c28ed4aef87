"""The one rule by which any trained model goes live."""

from collections.abc import Iterator, Mapping

import numpy

from winnow.release.bootstrap import paired_bootstrap
from winnow.release.measurement import Measurement
from winnow.settings import GateSettings

_FEWEST_GROUPS_IN_A_SLICE = 10


def objections(
    candidate: Measurement, live: Measurement | None, best: float | None, settings: GateSettings
) -> list[str]:
    """Why the candidate may not go live. `best` is the best headline figure that a live model had on this data."""
    figures = candidate.figures()
    headline = next(iter(candidate.ratios), "")
    reasons = list(_outside_limits(figures, settings))
    if not numpy.isfinite(figures.get(headline, numpy.nan)):
        return [*reasons, "the headline figure could not be measured"]
    if best is not None and figures[headline] < best - settings.max_decline:
        reasons.append(
            f"{headline} {figures[headline]:.3f} is more than {settings.max_decline} below the best ever, {best:.3f}"
        )
    return reasons + (list(_regressions(candidate, live, headline, settings)) if live else [])


def _outside_limits(figures: Mapping[str, float], settings: GateSettings) -> Iterator[str]:
    for limits, side, word in ((settings.floors, -1, "below its floor"), (settings.ceilings, 1, "above its ceiling")):
        for name, limit in limits.items():
            value = figures.get(name, numpy.nan)
            if not numpy.isfinite(value):
                yield f"{name} could not be measured"
            elif side * (value - limit) > 0:
                yield f"{name} {value:.3f} is {word} of {limit}"


def _regressions(candidate: Measurement, live: Measurement, headline: str, settings: GateSettings) -> Iterator[str]:
    """The headline must be shown to be within the tolerance. A slice must be shown to be outside it."""
    new, old = candidate.figures(), live.figures()
    doubt = 1 - settings.confidence
    slices = [
        name
        for name, groups in candidate.ratios.items()
        if name != headline and name in new and name in old and len(groups) >= _FEWEST_GROUPS_IN_A_SLICE
    ]
    if headline in old:
        gains = paired_bootstrap(candidate.ratios[headline], live.ratios[headline])
        if (worst := numpy.quantile(gains, doubt)) < -settings.tolerance:
            yield (
                f"{headline} is {new[headline]:.3f} against the live model's {old[headline]:.3f}, "
                f"and may be worse by {-worst:.3f}; the tolerance is {settings.tolerance}"
            )
    for name in slices:
        # Among many slices, one looks worse by chance. Bonferroni's correction allows for that.
        gains = paired_bootstrap(candidate.ratios[name], live.ratios[name])
        if numpy.quantile(gains, 1 - doubt / len(slices)) < -settings.tolerance:
            yield f"{name} fell from the live model's {old[name]:.3f} to {new[name]:.3f}"
