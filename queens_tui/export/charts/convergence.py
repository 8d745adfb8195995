"""The curve of attacks against work: the median trial, in a band of the middle half."""

from collections.abc import Sequence
from math import ceil, inf

from queens_tui.engine.trials.experiment import Trial
from queens_tui.export.charts.model import DataPoint

_POINTS = 120


def convergence(trials: Sequence[Trial], counter: str, longest: int) -> list[DataPoint]:
    """A trial that has ended keeps its last value. It starts once most boards have been full."""
    changes = sorted(
        (max(getattr(one, counter), 1), index, -one.attacks)
        for index, trial in enumerate(trials)
        for one in trial.improvements
    )
    if not changes:
        return []
    first = changes[0][0]
    works = {round(first * (longest / first) ** (at / _POINTS)) for at in range(_POINTS + 1)}
    fewest, points = [inf] * len(trials), []
    changes.reverse()
    for work in sorted(works):
        while changes and changes[-1][0] <= work:
            _, index, negated = changes.pop()
            fewest[index] = -negated
        ranked = sorted(fewest)
        low, median, high = (ranked[ceil(len(ranked) * share) - 1] for share in (0.25, 0.5, 0.75))
        if median < inf:
            band = (low, high) if high < inf and len(trials) > 1 else None
            points.append(DataPoint(work, median, band))
    return points
