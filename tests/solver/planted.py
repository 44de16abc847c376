"""Pairs of lexicons with a known answer: invented words, and the same words in an invented script."""

import random
from dataclasses import dataclass, replace
from itertools import accumulate, product

from solver import Entry, Lexicon, Problem

VOWELS = "aeiou"
CONSONANTS = "tnsrklmdpgbvfhzjwcxq"
FIRST_EXTRA_LETTER = 0x4E00
FIRST_SIGN = 0xE000


@dataclass(frozen=True)
class Planted:
    problem: Problem
    gold: list[tuple[str, str]]  # (lost entry, known entry)
    alphabet: list[tuple[str, str]]  # (sign, value)

    def deciding(self, *decisions):
        return replace(self.problem, decisions=decisions)


def plant(
    lost=200,
    known=None,
    *,
    script="alphabet",
    signs=None,
    length=(4, 9),
    noise=0.05,
    cognates=1.0,
    variants=0.0,
    seed=0,
):
    """Lists of `lost` and `known` entries, in which the share `cognates` of the shorter list has a pair.

    A word has from `length[0]` to `length[1]` signs, before `noise`, the chance that a sign is changed,
    dropped or joined by a stray one. `variants` is the share of entries with a second spelling.
    A syllabary has a sign for each vowel and each consonant with a vowel, so `signs` is a multiple of 5.
    """
    draw = random.Random(seed)
    known = known or lost
    values = _values(script, signs or (20 if script == "alphabet" else 45))
    marks = [chr(FIRST_SIGN + number) for number in draw.sample(range(len(values)), len(values))]
    # Values differ in frequency, and each favours some followers, as in a real language.
    followers = [
        list(accumulate(draw.lognormvariate(0, 0.7) / (rank + 3) for rank in range(len(values))))
        for _ in range(len(values) + 1)
    ]

    def invent():
        word = [len(values)]
        for _ in range(draw.randint(*length)):
            word += draw.choices(range(len(values)), cum_weights=followers[word[-1]])
        return word[1:]

    def garble(word, chance):
        def slip(unit):
            stray = draw.randrange(len(values))
            return draw.choice([[stray], [], [unit, stray]])

        return [new for unit in word for new in (slip(unit) if draw.random() < chance else [unit])] or word

    def entry(word, writing):
        forms = [word, garble(word, 0.3)] if draw.random() < variants else [word]
        spellings = dict.fromkeys("".join(writing[unit] for unit in form) for form in forms)
        return Entry("|".join(spellings), tuple(map(tuple, spellings)))

    lost_entries, known_entries, gold = {}, {}, []
    for _ in range(50 * (lost + known)):
        word = invent()
        ours, theirs = entry(garble(word, noise), marks), entry(word, values)
        if ours.text in lost_entries or theirs.text in known_entries:
            continue
        if len(gold) < round(cognates * min(lost, known)):
            lost_entries[ours.text], known_entries[theirs.text] = ours, theirs
            gold.append((ours.text, theirs.text))
        elif len(lost_entries) < lost:
            lost_entries[ours.text] = ours
        elif len(known_entries) < known:
            known_entries[theirs.text] = theirs
        else:
            sides = ([*entries.values()] for entries in (lost_entries, known_entries))
            problem = Problem(*(Lexicon(draw.sample(side, len(side))) for side in sides))
            used = [
                (sign, value) for sign, value in zip(marks, values, strict=True) if sign in problem.lost.signs
            ]
            return Planted(problem, gold, used)
    raise ValueError("There are too few distinct words of that length in so few signs.")


def inflected_text(stems=500, known=2500, *, cognates=0.4, script="alphabet", seed=0):
    """A text whose stems take a prefix and several endings, and a dictionary of lemmas with other endings."""
    length = (4, 6) if script == "alphabet" else (3, 4)
    plain, draw = (
        plant(stems, known, script=script, length=length, cognates=cognates, seed=seed),
        random.Random(seed),
    )
    a, b, c, d, e = (sign for sign, _ in plain.problem.lost.signs.most_common(5))
    lemmas = {
        entry.text: entry.text + draw.choice(["", "", "", "os", "kin", "ia"])
        for entry in plain.problem.known.entries
    }
    forms = {
        draw.choice(["", "", "", e + a]) + entry.text + ending: entry.text
        for entry in plain.problem.lost.entries
        for ending in draw.sample([a, b + c, d + a, c], draw.randint(1, 4))
    }
    partners = dict(plain.gold)
    gold = [(form, lemmas[partners[stem]]) for form, stem in forms.items() if stem in partners]
    return Planted(Problem(Lexicon.of(forms), Lexicon.of(lemmas.values())), gold, plain.alphabet), forms


def _values(script, count):
    if script == "syllabary":
        return [consonant + vowel for consonant, vowel in product(["", *CONSONANTS], VOWELS)][:count]
    extra = (chr(FIRST_EXTRA_LETTER + number) for number in range(count))
    return [*VOWELS, *CONSONANTS, *extra][:count]
