"""The weights of equation 8, learned from pairs that are believed against pairs that are not."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from solver.coding import Array
from solver.evidence.names import ScoreName

RIDGE = 1.0
RIVAL_RIDGE = 5.0


def logistic(features: Array, believed: Array) -> Array:
    """Regression weights for `features` [pair, feature], none of them negative."""
    count = features.shape[1]
    design = np.column_stack([features - features.mean(axis=0), np.ones(len(features))])
    ridge = np.append(np.full(count, RIDGE), 0)

    def loss(weights: Array) -> tuple[float, Array]:
        logits = design @ weights
        misfit = np.logaddexp(0, logits).sum() - logits @ believed
        return misfit + ridge @ weights**2 / 2, (expit(logits) - believed) @ design + ridge * weights

    bounds = [(0, None)] * count + [(None, None)]
    return np.asarray(minimize(loss, np.zeros(count + 1), jac=True, bounds=bounds).x[:-1])


def among_rivals(features: Array, present: Array, belief: Array, start: Array) -> Array:
    """Weights under which each row's softmax over `features` [row, k, feature] comes nearest to `belief`.

    A ridge holds them near `start` where the rows are few.
    """
    scale, wanted = features[present].std(axis=0) + 1e-3, belief / belief.sum(axis=1, keepdims=True)
    flat, first = features.reshape(-1, len(start)) / scale, np.where(present, features @ start, -1e4)

    def loss(change: Array) -> tuple[float, Array]:
        logs = log_softmax(first + (flat @ change).reshape(first.shape), axis=1)
        slope = (np.exp(logs) - wanted).ravel() @ flat + RIVAL_RIDGE * change
        return RIVAL_RIDGE * change @ change / 2 - np.vdot(wanted, logs), slope

    return np.asarray(start + minimize(loss, 0 * start, jac=True, method="L-BFGS-B", tol=1e-5).x / scale)


def shares(learned: Mapping[ScoreName, float], chosen: Mapping[ScoreName, float]) -> dict[ScoreName, float]:
    """Weights that add up to 1. The chosen ones stand, and the learned ones divide what is left."""
    fixed = {name: chosen[name] for name in learned if name in chosen}
    free = {name: weight for name, weight in learned.items() if name not in chosen}
    left = max(1 - sum(fixed.values()), 0)
    weights = fixed | {name: left * share for name, share in _normalised(free).items()}
    return _normalised({name: weights[name] for name in learned})


def _normalised(weights: dict[ScoreName, float]) -> dict[ScoreName, float]:
    total = sum(weights.values())
    return {name: weight / total if total else 1 / len(weights) for name, weight in weights.items()}
