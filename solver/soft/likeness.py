"""What the use of a sign says of its value, before any word is matched."""

import numpy as np

from solver.coding import Array, Words


def likeness(lost: Words, known: Words) -> Array:
    """[letter, sign], up to 1: high where the two are about as common, and begin words about as often."""
    signs, letters = _profiles(lost), _profiles(known)
    return np.asarray(np.exp(-np.square(letters[:, None] - signs).sum(axis=2) / 3))


def _profiles(words: Words) -> Array:
    """Smoothed, since the figures of a rare sign are mostly luck."""
    uses, openings = (
        np.bincount(codes[codes >= 0], minlength=len(words.signs))[: len(words.signs)]
        for codes in (words.codes, words.codes[:, 0])
    )
    return np.log([uses / uses.sum() + 0.003, (openings + 1) / (uses + 5)]).T.astype(np.float32)
