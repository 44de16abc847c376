"""The counts that a climb starts from."""

import numpy as np

from solver.coding import Array
from solver.soft.channel import Channel
from solver.soft.task import Task

# Shares of one letter, two letters, insertion and dropping, where signs are open syllables.
_VOWEL = [0.8, 0.03, 0.02, 0.2]
_ONSET = [0.03, 1.0, 0.02, 0.03]
_CODA = [0.5, 0.03, 0.02, 0.5]


def fresh_start(task: Task, channel: Channel, number: int, words: int, random: np.random.Generator) -> Array:
    """Nearly uniform counts. Starts take turns at each assumption, so that a wrong one costs only time."""
    total = words * float(task.coded.lost.lengths.mean())
    contexts = channel.contexts
    vowel, vowel_next = task.known_vowels[contexts.letter, None], task.known_vowels[contexts.following, None]
    if channel.script == "syllabary" and number % 4 != 3:
        # Knowing where syllables begin turns one crack in twenty into nine in ten.
        counts = channel.chance_counts(total, np.where(vowel, _VOWEL, np.where(vowel_next, _ONSET, _CODA)))
        counts *= np.where(vowel, np.float32(0.3), np.float32(1))  # Most vowels are inside a syllable.
    else:
        counts = channel.chance_counts(total)
    if channel.script == "alphabet" and number % 4 in (1, 2):
        counts[:, : channel.codes] *= np.where(vowel == task.lost_vowels[: channel.codes], 1.7, 0.3)
    counts *= channel.leanings
    counts *= random.lognormal(0, 0.3, (contexts.edge + 1, channel.outcomes))[contexts.letter]
    if number % 2 == 0:
        counts += channel.as_counts(task.claim(task.hunches, 2.0, words))
    return counts
