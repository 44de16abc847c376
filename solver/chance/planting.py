"""A relative made to order, to learn whether the search could find one in lists of this shape."""

from dataclasses import replace

import numpy as np

from solver.coding import Constraints
from solver.decoys import decoy_words, splice
from solver.settings import Script, Settings
from solver.soft.keys import VIEWS, KeySearch, spell_in_units
from solver.soft.task import Task

_IRREGULAR = 0.1  # The share of a stem's signs that follow no rule.
_ENDING = 0.25  # The share of each word that keeps the signs it has in the real text.


def with_relative(task: Task, script: Script, cognates: float, random: np.random.Generator) -> Task:
    """The same dictionary, and a text of the same shape in which a share of the stems have `cognates`.

    Those stems are the dictionary's, and the others a decoy's, all in an invented script. Each has as many
    forms as a stem of the real text, with their lengths and endings.
    """
    lost, known, families = task.coded.lost, task.coded.known, task.lost.families
    count, chances = families.max() + 1, task.known_weights[known.entry]
    related = random.permutation(count) < cognates * min(count, task.known_count)
    donors = random.choice(len(chances), count, count > len(chances), chances / chances.sum())
    decoy = decoy_words(known, splice(task.coded, task.letters.vowel, random))
    views = [view for view in VIEWS if view.script == script]
    view = min(views, key=lambda each: KeySearch(task.coded, task.letters, each).misfit)
    sources = np.where(related[:, None], known.codes[donors], decoy.codes[donors])
    stems = spell_in_units(sources, task.letters, view)[1]  # Numbered by frequency, as signs are.
    strays = random.choice(lost.codes[lost.codes >= 0], stems.shape)
    stems = np.where(
        stems < 0, -1, np.where(random.random(stems.shape) < _IRREGULAR, strays, stems % len(lost.signs))
    )
    # The longest stems go to the longest words.
    longest = np.zeros(count)
    np.maximum.at(longest, families, task.lost.lengths)
    chosen = np.argsort((stems >= 0).sum(axis=1), kind="stable")[
        np.argsort(np.argsort(longest, kind="stable"))
    ]
    width = lost.codes.shape[1]
    stems = np.pad(stems, ((0, 0), (0, width)), constant_values=-1)[chosen[families[lost.entry]], :width]
    in_stem = (np.arange(width) < (1 - _ENDING) * lost.lengths[:, None]) & (stems >= 0)
    codes = np.where(in_stem, stems, lost.codes).astype(np.int16)
    meant = known.entry[donors[chosen[families]]].tolist()
    entries = [
        entry._replace(glosses=known.entries[donor].glosses) if entry.glosses else entry
        for entry, donor in zip(lost.entries, meant, strict=True)
    ]
    order = np.lexsort(codes.T[::-1])
    rows = {name: getattr(lost, name)[order] for name in ("lengths", "entry", "variant")}
    planted = replace(lost, entries=entries, codes=codes[order], **rows)
    return Task(replace(task.coded, lost=planted, constraints=Constraints()), Settings(script=script))
