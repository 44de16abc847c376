"""How good a ranking of pairs is: its precision-recall curve, Max F1 and interpolated average precision."""

from dataclasses import dataclass

import numpy as np

from solver.coding import Array


@dataclass(frozen=True)
class Curve:
    """Shares from 0 to 1, with a point for each threshold that takes in a right pair."""

    recall: list[float]
    precision: list[float]
    max_f1: float
    average_precision: float  # Interpolated at recall 0, 0.1, … 1.


def curve(scores: Array, right: Array, gold: int) -> Curve:
    """From each pair's score and whether it is right, out of `gold` right pairs. Ties pass together."""
    order = np.argsort(-scores)
    ends = np.flatnonzero(np.diff(scores[order], append=-np.inf))
    hits = np.cumsum(right[order])[ends]
    gains = np.diff(hits, prepend=0) > 0
    hits, taken = np.minimum(hits[gains], gold), ends[gains] + 1
    precision = hits / taken
    interpolated = [precision[10 * hits >= tenths * gold].max(initial=0) for tenths in range(11)]
    max_f1 = (2 * hits / (taken + gold)).max(initial=0)
    return Curve((hits / gold).tolist(), precision.tolist(), float(max_f1), float(np.mean(interpolated)))
