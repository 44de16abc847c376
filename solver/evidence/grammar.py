"""Whether two words are of one grammatical kind, learned from the seeds with no tagger.

Spelling and topic cannot choose among *organiser*, *organisé* and *organisation*. A word's ending and
the common words right beside it can, once canonical correlation has lined up the two languages.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from solver.coding import Array, Words
from solver.evidence.corpus import Profile

NEIGHBOURS = 150
ENDINGS = 60  # Of each length.
ENDING_LENGTHS = (1, 2, 3)
DIRECTIONS = 40
MIN_SEEDS = 200


def traits(profile: Profile, words: Words) -> csr_array:
    """[entry, trait], with neighbours and endings counting alike."""
    rows = words.by_entry.first_rows
    codes, lengths = words.codes[rows], words.lengths[rows]
    ends = [
        np.take_along_axis(codes, np.maximum(lengths[:, None] - 1 - np.arange(n), 0), 1)
        for n in ENDING_LENGTHS
    ]
    return hstack(
        [_scaled(profile.neighbours(NEIGHBOURS)), _scaled(hstack([*map(_common, ends)], "csr"))], "csr"
    )


def _common(endings: Array) -> csr_array:
    _, kinds, counts = np.unique(endings, axis=0, return_inverse=True, return_counts=True)
    marks = csr_array((np.ones(len(kinds), np.float32), (np.arange(len(kinds)), kinds.ravel())))
    return marks[:, np.argsort(-counts, kind="stable")[:ENDINGS]]


def _scaled(table: csr_array) -> csr_array:
    variance = (table * table).sum() / table.shape[0] - (table.mean(axis=0) ** 2).sum()
    return table / np.float32(np.sqrt(max(variance, 1e-6)))


def kinds(lost: csr_array, known: csr_array, seeds: Array) -> tuple[Array, Array]:
    """Unit vectors [entry, direction] for each side's traits. The two entries of a seed point alike."""
    examples = [table[rows].toarray() for table, rows in zip((lost, known), seeds, strict=True)]
    means = [table.mean(axis=0) for table in examples]
    ours, theirs = (table - mean for table, mean in zip(examples, means, strict=True))
    our_basis, their_basis = _whitening(ours), _whitening(theirs)
    left, strengths, right = np.linalg.svd(our_basis.T @ (ours.T @ theirs) @ their_basis, full_matrices=False)
    maps = (
        our_basis @ (left * strengths)[:, :DIRECTIONS],
        their_basis @ (right.T * strengths)[:, :DIRECTIONS],
    )
    vectors = [table @ to - mean @ to for table, mean, to in zip((lost, known), means, maps, strict=True)]
    first, second = (one / np.maximum(np.linalg.norm(one, axis=1, keepdims=True), 1e-9) for one in vectors)
    return first, second


def _whitening(table: Array) -> Array:
    """Damped by the mean variance, so that rare traits are not blown up."""
    variances, axes = np.linalg.eigh(table.T @ table)
    return np.asarray(axes / np.sqrt(variances.clip(0) + max(variances.mean(), 1e-6)))
