from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.stats import rankdata

from solver.evidence import rescoring
from solver.evidence.assignment import sparse_assignment
from solver.evidence.curves import curve
from solver.evidence.kernels import ranks
from solver.evidence.rescoring import Matrix, ranked, rescored


def streamed(scores, method):
    """The rescored matrix, with NaN for the cells that were not kept."""
    scores = np.asarray(scores, np.float32)
    matrix = Matrix(*scores.shape, lambda known: scores.T[known].copy())
    cells = ranked(matrix, np.empty((len(scores), 0), int))
    values, found = rescored(cells, method), np.full(scores.shape, np.nan)
    lost, place = np.nonzero(values >= 0)
    found[lost, cells.known[lost, place]] = values[lost, place]
    return found


def by_the_equations(scores, method):
    def reverse(s):
        return (s[None, :, :] >= s[:, None, :]).sum(axis=1)

    def forward(s):
        return reverse(s.T).T

    s = scores.astype(np.float32).astype(float)
    return {
        "none": s,
        "rr": s / reverse(s),
        "fr": s / forward(s),
        "1step": s / (reverse(s) * forward(s)),
        "2step": s / reverse(s) / forward(s / reverse(s)),
    }[method]


def test_the_posters_worked_example():
    # Rows are caminar and cocinar. Columns are cozinhar and andar.
    scores = [[0.80, 0.70], [0.99, 0.20]]
    assert streamed(scores, "rr") == pytest.approx(np.array([[0.40, 0.70], [0.99, 0.10]]))
    assert streamed(scores, "2step") == pytest.approx(np.array([[0.20, 0.70], [0.99, 0.05]]))


@pytest.mark.parametrize("width", [1, 7, 3000])
def test_ranks_count_ties_as_scipy_does_and_skip_only_cells_below_their_floors(width):
    draw = np.random.default_rng(width)
    scores = np.vstack([draw.normal(0, 1e3, (2, width)), draw.normal(0.5, 0.3, (6, width))]).astype("f")
    scores[-3:] = scores[-3:].round(1)
    expected, floors = rankdata(-scores, "max", axis=1), draw.random(width) - 0.1
    assert (ranks(scores, np.ones(scores.shape, bool), floors) == expected).all()
    found = ranks(scores, np.zeros(scores.shape, bool), floors)
    needed = (scores / expected >= floors) | (found > 0)
    assert (found[needed] == expected[needed]).all()
    assert width < 3000 or needed.mean() < 0.5


@pytest.mark.parametrize("method", ["none", "rr", "fr", "1step", "2step"])
@pytest.mark.parametrize("levels", [3, 20, 10**6])
def test_blocks_give_the_ten_best_of_the_whole_matrix(method, levels):
    scores = np.random.default_rng(levels).integers(1, levels + 1, (60, 150)) / levels
    found, expected = streamed(scores, method), by_the_equations(scores, method)
    kept = ~np.isnan(found)
    assert not kept.all()
    assert found[kept] == pytest.approx(expected[kept])
    assert np.sort(np.nan_to_num(found))[:, -10:] == pytest.approx(np.sort(expected)[:, -10:])


@pytest.mark.parametrize("dense_cells", [0, 100])
@pytest.mark.parametrize("shape", [(6, 4), (4, 6)])
def test_the_assignment_is_the_best_one(monkeypatch, dense_cells, shape):
    monkeypatch.setattr(rescoring, "DENSE_CELLS", dense_cells)
    scores = np.random.default_rng(0).random(shape)
    found, wide = streamed(scores, "assignment"), scores if shape[0] < shape[1] else scores.T
    assert max((found > 0).sum(axis=0).max(), (found > 0).sum(axis=1).max()) == 1
    assert found.sum() == pytest.approx(
        max(wide[range(4), order].sum() for order in permutations(range(6), 4))
    )


@pytest.mark.parametrize("levels", [2, 10, 10**6])
@pytest.mark.parametrize("shape", [(40, 25), (30, 30), (25, 40)])
def test_the_sparse_assignment_gains_what_scipy_does(shape, levels):
    draw = np.random.default_rng(levels)
    for density in (0, 0.05, 0.2, 1):
        scores = np.where(draw.random(shape) < density, draw.integers(levels, size=shape) / levels, -1)
        marks = sparse_assignment(np.indices(shape)[1], scores)
        assert max(marks.sum(axis=0).max(), marks.sum(axis=1).max()) <= 1
        best = linear_sum_assignment(scores.clip(0), maximize=True)
        assert scores[marks].sum() == pytest.approx(scores.clip(0)[best].sum())


def test_a_curve_worked_by_hand():
    found = curve(np.array([0.9, 0.8, 0.5, 0.5, 0.1]), np.array([True, False, True, False, False]), gold=4)
    assert (found.recall, found.precision) == ([0.25, 0.5], [1.0, 0.5])  # The tie passes as one.
    assert found.max_f1 == 0.5
    assert found.average_precision == pytest.approx((3 * 1.0 + 3 * 0.5) / 11)


def test_a_curve_with_no_right_pair():
    assert curve(np.array([0.5]), np.array([False]), gold=1).max_f1 == 0
