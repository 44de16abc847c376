"""From each language's own vectors to ones that compare across the two, by way of the seeds."""

import numpy as np
from scipy.sparse import csr_array

from solver.coding import Array
from solver.evidence.scores.similarity import Correlation, unit

DIMENSIONS, DIRECTIONS = 128, 48  # Of each language's vectors, and of those that compare.
SAMPLE = 5000
FEW_SEEDS = 100  # Too few to choose the directions, for which the known side's widest then count as much.


def whitened(vectors: Array | csr_array) -> Array:
    """Centred, on their widest axes, which are made alike. The mean variance damps that, against noise."""
    present = abs(vectors).sum(axis=1) > 0
    rows = np.flatnonzero(present)
    sample = csr_array(vectors[rows[:: len(rows) // SAMPLE + 1]]).toarray()
    mean = sample.sum(axis=0) / np.float32(len(sample) or 1)
    sample -= mean
    variances, axes = np.linalg.eigh(sample.T @ sample / (len(sample) or 1))
    basis = (axes / np.sqrt(variances.clip(0) + max(variances.mean(), 1e-6)))[:, -DIMENSIONS:]
    return np.asarray((vectors @ basis - mean @ basis) * present[:, None])


def projected(lost: Array, known: Array, seeds: Array) -> Correlation:
    """How well each known vector fits the one that a lost vector predicts, by reduced-rank ridge regression.

    The vectors [entry, dimension] are `whitened`, and the seeds [2, pair] are its examples.
    """
    ours, theirs = lost[seeds[0]], known[seeds[1]]
    spread = ours.T @ ours
    ridge = max(np.trace(spread) / min(ours.shape), 1e-6) * np.eye(len(spread), dtype=np.float32)
    influence = ours @ np.linalg.inv(spread + ridge)
    slopes = influence.T @ theirs
    _, axes = np.linalg.eigh(slopes.T @ spread @ slopes + FEW_SEEDS * np.diag(known.var(axis=0)))
    directions = axes[:, -DIRECTIONS:]
    predicted = lost @ (slopes @ directions)
    # Each seed is predicted from the others alone, or a wrong one would vouch for itself.
    predicted[seeds[0]] -= np.vecdot(ours, influence)[:, None] * (theirs @ directions)
    return Correlation(unit(predicted), unit(known @ directions))
