"""The counts that EM starts from: a key's, or nearly flat ones."""

from collections import defaultdict
from collections.abc import Container

import numpy as np

from solver.coding import Array, CodedMapping
from solver.settings import Script
from solver.soft import constants as const
from solver.soft.channel import ONE, TWO, UNWRITTEN, Channel, Tally
from solver.soft.contexts import Value
from solver.soft.keys import Key, View
from solver.soft.task import Task
from solver.soft.values import by_sign


def flat_start(task: Task, script: Script, turn: int, random: np.random.Generator) -> Array:
    """Starts take turns at each assumption, so that a wrong one costs only time."""
    channel = task.coarse(script).channel
    letter = channel.contexts.letter
    # Knowing where syllables begin turns one crack in twenty into nine in ten.
    counts = (
        _syllabic(task, channel) if script == "syllabary" and turn % 4 != 3 else _by_chance(task, channel)
    )
    if script == "alphabet":
        singles = counts[:, channel.codes : 2 * channel.codes]
        if turn % 4 in (1, 2):
            singles *= 1 + np.where(_vowels(task, letter) == task.lost.vowels, 1, -1) * const.VOWEL_BIAS
        singles[channel.inner, :-1] *= task.leanings[letter[channel.inner]]
    counts *= random.lognormal(0, const.JITTER, (channel.contexts.edge + 1, len(channel.kinds)))[letter]
    if turn % 2 == 0:
        counts += channel.as_counts(task.tally_of(task.hunches, const.HUNCH_START, task.batch_size))
    return counts


def key_start(task: Task, key: Key) -> Array:
    """Most of each unit's uses go to the signs that the key gives it."""
    channel, (onsets, nuclei) = task.coarse(key.view.script).channel, key.units.T
    groups = getattr(task.letters, key.view.grouping)
    letter, following = (np.append(groups, [-2, -2])[each, None] for each in channel.contexts.ahead[:2])
    if key.view.script == "syllabary":
        counts, bare = _syllabic(task, channel), (nuclei < 0) | (key.view.units == "open")
        after_glide = (onsets >= len(groups)) & (letter == nuclei)
        fitting = {
            ONE: (letter == onsets) & bare | after_glide,
            TWO: (letter == onsets) & (following == nuclei),
        }
    else:
        vowel = _vowels(task, channel.contexts.letter)
        shares = np.where(vowel & (key.view.units == "abjad"), const.UNWRITTEN_VOWEL, channel.shares)
        counts, vowels = (
            _by_chance(task, channel, shares),
            vowel & np.isin(onsets, groups[task.letters.vowel]),
        )
        fitting = {ONE: (letter == onsets) + const.OTHER_VOWELS * vowels}
    for kind, fits in fitting.items():
        part = counts[:, kind * channel.codes : (kind + 1) * channel.codes - 1]
        keyed = part * fits
        scale = part.sum(axis=1, keepdims=True) / np.maximum(keyed.sum(axis=1, keepdims=True), 1e-9)
        part += const.KEY_SHARE * (keyed * scale - part)
    return counts


def mended(task: Task, tally: Tally, view: View) -> Tally:
    """As a key's start, for each sign that EM has given one clear value. Its lesser values are often
    prefixes and endings in disguise, which the full model would never unlearn."""
    groups, by_unit = getattr(task.letters, view.grouping).tolist(), defaultdict[CodedMapping, float](float)
    for (sign, value), count in tally.items():
        by_unit[sign, tuple(groups[letter] for letter in value[-2:])] += count
    units, clear = np.full((len(task.coded.lost.signs), 2), -1), {UNWRITTEN}
    for sign, values in by_sign(by_unit).items():
        unit = next((unit for _, unit in values if unit), ())
        units[sign, : len(unit)] = unit
        if by_unit[sign, unit] >= const.CLEAR_VALUE * sum(by_unit[each] for each in values):
            clear.add(sign)
    return _replaced(task, tally, key_start(task, Key(view, 0, units)), view.script, clear)


def own_values(task: Task, tally: Tally, script: Script) -> Tally:
    """Each sign keeps the values that are most its own, by n(sign, value)² / n(sign) n(value).

    A flat start lets signs share the letters that are common where they stand, and EM does not part them.
    """
    groups, written = task.groups(script).tolist(), [m for m in tally if m[0] != UNWRITTEN and m[1]]
    sounds = {(sign, value): (sign, tuple(groups[letter] for letter in value)) for sign, value in written}
    joint, of_value = defaultdict[CodedMapping, float](float), defaultdict[Value, float](float)
    for mapping, (sign, sound) in sounds.items():
        joint[sign, sound] += tally[mapping]
        of_value[sound] += tally[mapping]
    bond = {(sign, sound): n**2 / (of_value[sound] + const.BOND_COUNT) for (sign, sound), n in joint.items()}
    mended = dict(tally)
    for values in by_sign({mapping: bond[sound] for mapping, sound in sounds.items()}).values():
        counts = np.array([tally[each] for each in values])
        bonds = np.array([bond[sounds[each]] for each in values])
        kept = counts * (bonds / bonds[0]) ** const.BOND
        mended |= zip(values, (kept * counts.sum() / kept.sum()).tolist(), strict=True)
    return mended


def unheeded_hunches(task: Task, tally: Tally) -> set[int]:
    """The signs whose best value is none of their hunches."""
    hunches, values = set(task.hunches), by_sign(tally)
    return {sign for sign, _ in hunches if hunches.isdisjoint(values[sign][:1])}


def with_hunches(task: Task, tally: Tally, script: Script) -> Tally:
    """Those signs start anew from their hunches, each with the letters that sound like its own."""
    view = View("letters", "sound", "whole") if script == "alphabet" else View("open", "sound_class", "whole")
    groups, hunches = getattr(task.letters, view.grouping), by_sign(dict.fromkeys(task.hunches, 1.0))
    starts = []
    for turn in range(max(map(len, hunches.values()))):
        units = np.full((len(task.coded.lost.signs), 2), -1)
        for sign, values in hunches.items():
            value = list(values[turn % len(values)][1][-2:])
            units[sign, : len(value)] = groups[value]
        starts.append(key_start(task, Key(view, 0, units)))
    return _replaced(task, tally, np.mean(starts, axis=0), script, unheeded_hunches(task, tally))


def _replaced(task: Task, tally: Tally, counts: Array, script: Script, signs: Container[int]) -> Tally:
    """The tally, with the `counts` for these signs."""
    new = task.coarse(script).channel.as_tally(counts)
    scale = sum(new.values()) / max(sum(tally.values()), 1e-9)
    kept = {mapping: scale * count for mapping, count in tally.items() if mapping[0] not in signs}
    return kept | {mapping: count for mapping, count in new.items() if mapping[0] in signs}


def _by_chance(task: Task, channel: Channel, shares: Array | None = None) -> Array:
    return channel.chance_counts(task.batch_size * float(task.coded.lost.lengths.mean()), shares)


def _vowels(task: Task, letters: Array) -> Array:
    return np.asarray(np.append(task.letters.vowel, [False, False, False])[letters, None])


def _syllabic(task: Task, channel: Channel) -> Array:
    vowel, vowel_next = _vowels(task, channel.contexts.letter), _vowels(task, channel.contexts.following)
    shares = np.where(vowel, const.VOWEL, np.where(vowel_next, const.ONSET, const.CODA))
    return np.asarray(_by_chance(task, channel, shares) * np.where(vowel, const.LONE_VOWELS, 1), np.float32)
