"""From a method's arrays back to the signs and entries that the user knows."""

from collections.abc import Container, Iterable

import numpy as np

from solver.coding import Array, Coded, CodedMapping, Words
from solver.lexicon import Word, spell
from solver.solution import TAKES, Candidate, Mapping, Step, as_candidates

# How kernels write the steps of an alignment: as their characters' bytes, padded with zeros.
INSERT, ONE, TWO, DROP = (ord(step) for step in (Step.INSERT, Step.ONE, Step.TWO, Step.DROP))
PREFIX, ENDING, DROPPED = (ord(step) for step in (Step.PREFIX, Step.ENDING, Step.DROPPED))


def mappings(coded: Coded, found: Iterable[tuple[CodedMapping, float, float, bool]]) -> list[Mapping]:
    """From (mapping, support, confidence, chosen). Merged signs each get their group's mappings."""
    members: dict[int, list[str]] = {}
    for sign, number in sorted(coded.lost.numbers.items()):
        members.setdefault(number, []).append(sign)
    letters = coded.known.signs
    return [
        Mapping(sign, spell(tuple(letters[j] for j in value), coded.known.numbers), support, sureness, chosen)
        for (number, value), support, sureness, chosen in sorted(found, key=lambda f: (f[0][0], -f[1], f[0]))
        for sign in members[number]
    ]


def candidates(
    coded: Coded,
    rows: Array,
    columns: Array,
    score: Array,
    confidence: Array,
    accepted: Array,
    steps: Array,
    *,
    lost: Words | None = None,
) -> list[Candidate]:
    """From lost and known rows, grouped by lost entry, best first. `steps` is uint8 [pair, step].

    The rows are those of `lost`, or else of the whole lost words.
    """
    if not len(rows):
        return []
    lost, known = lost or coded.lost, coded.known
    owners = lost.entry[rows]
    places = np.arange(len(rows))
    ranks = places - np.maximum.accumulate(np.where(np.diff(owners, prepend=-1) != 0, places, 0)) + 1
    variants = lost.variant[rows].tolist()
    texts = steps.astype(np.uint32, order="C").view(f"U{steps.shape[1]}").ravel().tolist()
    if coded.ignored_signs:
        words = (lost.entries[e].variants[v] for e, v in zip(owners.tolist(), variants, strict=True))
        texts = [_with_ignored(t, word, coded.ignored_signs) for t, word in zip(texts, words, strict=True)]
    fields = (
        lost.texts[owners].tolist(),
        known.texts[known.entry[columns]].tolist(),
        ranks.tolist(),
        score.tolist(),
        confidence.tolist(),
        accepted.tolist(),
        texts,
        variants,
        known.variant[columns].tolist(),
    )
    return as_candidates(zip(*fields, strict=True))


def _with_ignored(steps: str, word: Word, ignored: Container[str]) -> str:
    """The method never saw the ignored signs: give each a column of its own."""
    remaining, whole = iter(steps), ""
    for sign in word:
        if sign in ignored:
            whole += Step.INSERT
            continue
        for step in remaining:
            whole += step
            if TAKES[step][0]:
                break
    # One that stands within an affix is part of it.
    start, end = whole.rfind(Step.PREFIX) + 1, len(whole.partition(Step.ENDING)[0])
    return Step.PREFIX * start + whole[start:end] + Step.ENDING * (len(whole) - end) + "".join(remaining)
