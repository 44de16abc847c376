"""From the odds of single pairs to confidences, when lost words compete for known words."""

import numpy as np

from solver.coding import Array
from solver.jit import kernel

# Larger odds change no confidence, and would swamp their rivals' in a sum.
_SURE = 1e12


@kernel
def _propagate(odds: Array, known: Array, sharing: float, sweeps: int, free: Array, taken: Array) -> None:
    """Belief propagation. `free` [lost, k] is how available each candidate is, given the other lost words."""
    claims = np.zeros(odds.shape)
    for _ in range(sweeps):
        for u in range(odds.shape[0]):
            total = 1.0
            for c in range(odds.shape[1]):
                if odds[u, c] > 0:
                    rivals = max(taken[known[u, c]] / (1 + sharing * claims[u, c]), 1.0)
                    free[u, c] = rivals / (1 + (rivals - 1) / sharing)
                    total += odds[u, c] * free[u, c]
            for c in range(odds.shape[1]):
                if odds[u, c] > 0:
                    claim = odds[u, c] / max(total - odds[u, c] * free[u, c], 1.0)
                    change = (1 + sharing * claim) / (1 + sharing * claims[u, c])
                    taken[known[u, c]] = min(taken[known[u, c]] * change, 1e200)
                    claims[u, c] = claim


def availability(
    odds: Array, known: Array, known_count: int, sweeps: int, sharing: float
) -> tuple[Array, Array]:
    """How free each candidate is of rival claims, and the chance that each known word is unclaimed.

    `odds` [lost, k] are against having no cognate, 0 for padding. `sharing`, above 0 and up to 1, is
    how readily a known word takes a second lost word.
    """
    largest = np.maximum(odds.max(axis=1, keepdims=True), _SURE)
    free, taken = np.ones(odds.shape), np.ones(known_count)
    _propagate(odds * (_SURE / largest), np.ascontiguousarray(known, np.int32), sharing, sweeps, free, taken)
    return free, 1 / (1 + np.maximum(taken - 1, 0) / sharing)


def compete(odds: Array, known: Array, known_count: int, sweeps: int, sharing: float = 0.01) -> Array:
    """Each candidate's confidence. A row adds up to the chance that its lost word has a cognate."""
    weights = odds * availability(odds, known, known_count, sweeps, sharing)[0]
    return np.asarray(weights / (1 + weights.sum(axis=1, keepdims=True)))
