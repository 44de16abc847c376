"""A relative made to order, to learn whether the search could find one in lists of this shape."""

from collections import Counter
from dataclasses import replace

import numpy as np

from solver.soft.control import control
from solver.soft.task import Task

Value = tuple[int, ...]

# The share of a cognate's signs that follow no rule.
_IRREGULAR = 0.1


def with_relative(task: Task, cognates: float, random: np.random.Generator) -> Task:
    """The task with a control for its known list, in which some words have given way to cognates.

    `cognates` is their share of the shorter list. Each is no longer than the word whose place it takes,
    and has its lost word's meanings, as far as the known list has them at all.
    """
    lost, known = task.coded.lost, control(task, random).coded.known
    values, entries = _alphabet(task), list(known.entries)
    count = max(1, round(cognates * min(task.lost_count, task.known_count)))
    sources, places = (
        sorted(
            random.choice(np.unique(side.entry, return_index=True)[1], count, False), key=side.lengths.item
        )
        for side in (lost, known)
    )
    meanings = {gloss.casefold() for entry in entries for gloss in entry.glosses}
    codes = known.codes.copy()
    for source, place in zip(sources, places, strict=True):
        signs = lost.codes[source, : lost.lengths[source]]
        irregular = (random.random(len(signs)) < _IRREGULAR) | (signs >= len(values))
        signs = np.where(irregular, random.integers(len(values), size=len(signs)), signs)
        letters = [letter for sign in signs for letter in values[sign]][: known.lengths[place]]
        codes[place] = letters + [-1] * (codes.shape[1] - len(letters))
        glosses = tuple(g for g in lost.entries[lost.entry[source]].glosses if g.casefold() in meanings)
        entries[known.entry[place]] = entries[known.entry[place]]._replace(glosses=glosses)
    known = replace(known, entries=entries, codes=codes, lengths=(codes >= 0).sum(axis=1, dtype=np.int32))
    constraints = replace(task.coded.constraints, confirms=frozenset(), rejects=frozenset())
    coded = replace(task.coded, known=known, constraints=constraints)
    return Task(coded, task.settings, task.background)


def _alphabet(task: Task) -> list[Value]:
    """A value for each sign, common ones for common ones. Hunches and pins are taken to be right."""
    uses: Counter[Value] = Counter()
    vowels, syllabic = task.known_vowels, task.settings.script == "syllabary"
    for word in task.coded.known.codes[:: 1 + task.known_count // 3000].tolist():
        letters = [letter for letter in word if letter >= 0]
        while letters:
            syllable = syllabic and vowels[letters[:2]].tolist() == [False, True]
            uses[tuple(letters[: 1 + syllable])] += 1
            del letters[: 1 + syllable]
    ranked = [value for value, _ in uses.most_common()]
    if syllabic:  # It has no signs for bare consonants.
        ranked = [value for value in ranked if vowels[value[-1]]] or ranked
    given = dict([*task.hunches, *sorted(task.coded.constraints.pins)])
    free = [value for value in ranked if value not in given.values()] or ranked
    signs = range(len(task.coded.lost.signs))
    open_signs = [sign for sign in signs if sign not in given]
    chosen = given | {sign: free[rank % len(free)] for rank, sign in enumerate(open_signs)}
    return [chosen[sign] for sign in signs]
