"""From each language's own vectors to ones that compare across the two, by way of the seeds."""

import numpy as np

from solver.coding import Array
from solver.evidence.scores import Correlation, unit

DIRECTIONS = 48
FEW_SEEDS = 100  # Too few to choose the directions, for which the known side's widest then count as much.


def whitened(vectors: Array) -> Array:
    """Centred, with their dimensions made alike. The mean variance damps that, so as not to blow up noise."""
    present = vectors.any(axis=1, keepdims=True)
    centred = (vectors - vectors.sum(axis=0) / np.float32(present.sum() or 1)) * present
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return np.asarray(centred @ (axes / np.sqrt(variances.clip(0) + max(variances.mean(), 1e-6))))


def bridged(lost: Array, known: Array, seeds: Array) -> Correlation:
    """How well each known vector fits the one that a lost vector predicts, by reduced-rank ridge regression.

    The vectors [entry, dimension] are `whitened`, and the seeds [2, pair] are its examples.
    """
    ours, theirs = lost[seeds[0]], known[seeds[1]]
    spread = ours.T @ ours
    ridge = max(np.trace(spread) / min(ours.shape), 1e-6) * np.eye(len(spread), dtype=np.float32)
    influence = np.linalg.solve(spread + ridge, ours.T)
    slopes = influence @ theirs
    fitted = ours @ slopes
    _, axes = np.linalg.eigh(fitted.T @ fitted + FEW_SEEDS / len(known) * (known.T @ known))
    directions = axes[:, -DIRECTIONS:]
    predicted = lost @ (slopes @ directions)
    # Each seed is predicted from the others alone, or a wrong one would vouch for itself.
    predicted[seeds[0]] -= np.vecdot(ours, influence.T)[:, None] * (theirs @ directions)
    return Correlation(unit(predicted), unit(known @ directions))
