"""The weights of equation 8, learned from pairs that are believed against pairs that are not."""

from collections.abc import Mapping

import numpy as np

from solver.coding import Array
from solver.evidence.names import ScoreName

NEWTON_STEPS = 25
RIDGE = 1.0
RIVAL_RIDGE = 5.0


def logistic(features: Array, believed: Array) -> Array:
    """Regression weights for `features` [pair, feature], none of them negative."""
    weights, used = np.zeros(features.shape[1]), np.arange(features.shape[1])
    while True:
        design = np.column_stack([features[:, used] - features[:, used].mean(axis=0), np.ones(len(features))])
        fitted, penalty = np.zeros(design.shape[1]), np.diag([RIDGE] * len(used) + [1e-6])
        for _ in range(NEWTON_STEPS):
            chances = (1 + np.tanh(design @ fitted / 2)) / 2
            curvature = design.T * (chances * (1 - chances)) @ design + penalty
            step = np.linalg.solve(curvature, design.T @ (believed - chances) - penalty @ fitted)
            fitted += step
            if abs(step).max() < 1e-4:
                break
        if (fitted[:-1] >= 0).all():
            weights[used] = fitted[:-1]
            return weights
        used = np.delete(used, fitted[:-1].argmin())


def among_rivals(features: Array, present: Array, belief: Array, start: Array) -> Array:
    """Weights under which each row's softmax over `features` [row, k, feature] comes nearest to `belief`.

    A ridge holds them near `start` where the rows are few.
    """
    penalty = np.diag(RIVAL_RIDGE * features[present].var(axis=0) + 1e-6)
    flat, wanted = features.reshape(-1, len(start)), belief / belief.sum(axis=1, keepdims=True)

    def loss(weights: Array) -> tuple[float, Array]:
        logits = np.where(present, features @ weights, -1e4)
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return (weights - start) @ penalty @ (weights - start) / 2 - (wanted * logits).sum(), np.exp(logits)

    weights, (lowest, chances) = start, loss(start)
    for _ in range(NEWTON_STEPS):
        means = np.einsum("rk,rkf->rf", chances, features)
        curvature = flat.T * chances.ravel() @ flat - means.T @ means + penalty
        step = np.linalg.solve(curvature, (wanted - chances).ravel() @ flat - penalty @ (weights - start))
        while (tried := loss(weights + step))[0] > lowest + 1e-6:
            step /= 2
        weights, gain, (lowest, chances) = weights + step, lowest - tried[0], tried
        if gain < 1e-4 * len(features):
            break
    return weights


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
