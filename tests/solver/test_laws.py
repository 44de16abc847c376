"""Pairs are made by known laws, and aligned by hand, so that nothing here depends on a solve."""

import random
import re
from collections import Counter

from solver import Candidate, Context, Entry, Lexicon, Mapping, Solution
from solver.laws import find_laws

SYLLABLES = [consonant + vowel for consonant in "ptkmnrl" for vowel in "aeiou"]


def known_words(extras=("",), count=400):
    draw = random.Random(0)
    syllables = ([draw.choice(extras) + draw.choice(SYLLABLES) for _ in range(3)] for _ in range(count))
    return list(dict.fromkeys("".join(word) + draw.choice(["", "s"]) for word in syllables))


def laws(columns_of, words, script="alphabet", contexts=()):
    """`columns_of` gives a known word's alignment: each sign, or none, over its letters."""
    aligned = {word: columns_of(word) for word in words}
    lost = {word: tuple(sign for sign, _ in columns if sign) for word, columns in aligned.items()}
    pairs = [
        Candidate(
            "-".join(lost[word]), word, 1, 1, 1, True, "".join(str(len(v)) if s else "-" for s, v in one)
        )
        for word, one in aligned.items()
    ]
    uses = Counter(column for columns in aligned.values() for column in columns if column[0])
    mappings = [Mapping(sign, value, count, 1, True) for (sign, value), count in uses.items()]
    lexicon = Lexicon([Entry("-".join(signs), (signs,)) for signs in dict.fromkeys(lost.values())])
    return {
        str(law): law
        for law in find_laws(
            Solution(0, mappings, pairs, script, contexts=contexts), lexicon, Lexicon.of(words)
        )
    }


def palatalised(word):
    return list(zip(["" if one == "s" else one for one in re.sub("k(?=[ei])", "č", word)], word, strict=True))


def test_planted_laws_are_found_with_their_environments_and_exceptions():
    def with_a_loan(word):
        return list(zip(word, word, strict=True)) if word == "kilo" else palatalised(word)

    found = laws(with_a_loan, [*known_words(), "kilo"])
    assert list(found) == ["s > ∅ / _#", "k > č / _{e,i}"]
    law = found["k > č / _{e,i}"]
    assert [pair.known for pair in law.exceptions] == ["kilo"]
    assert {pair.known for pair in law.pairs} == {word for word in known_words() if re.search("k[ei]", word)}


def test_a_law_has_the_models_own_count_in_its_environment():
    learned = [
        ("č", "k", "a", "e", 3),
        ("č", "k", "#", "a", 5),
        ("", "s", "a", "#", 2),
        ("a", "a", "k", "s", 7),
    ]
    found = laws(palatalised, known_words(), contexts=[Context(*each) for each in learned])
    assert [law.expected for law in found.values()] == [2, 3]


def test_an_environment_claims_no_class_for_one_letter():
    def assimilated(word):
        return list(zip(word.replace("kt", "tt"), word, strict=True))

    words = [*known_words(), *(f"{start}akta" for start in SYLLABLES[:12])]
    assert list(laws(assimilated, words)) == ["k > t / _t"]


def test_changes_at_random_make_no_law():
    draw = random.Random(1)

    def noisy(word):
        return [(draw.choice("ptkaeiou") if draw.random() < 0.15 else one, one) for one in word]

    assert laws(noisy, known_words()) == {}


def test_three_words_make_no_law():
    assert laws(palatalised, ["kina", "kito", "kile", "kana", "kota", "pumo"]) == {}


def test_another_script_is_no_law():
    assert list(laws(lambda word: [(s.upper(), v) for s, v in palatalised(word)], known_words())) == [
        "s > ∅ / _#",
        "k > Č / _{e,i}",
    ]


def test_a_syllabarys_spelling_rules_do_not_depend_on_how_a_cluster_is_parted():
    draw = random.Random(2)

    def spelt(word):
        columns = []
        for first, second, vowel in re.findall("([db]?)([^aeiou])([aeiou]?)", word):
            sign = (second + vowel).replace("l", "r").upper() * bool(vowel)
            if not first:
                columns.append((sign, second + vowel))
            elif draw.random() < 0.3:
                columns += [((first + vowel).upper(), first + second), (sign, vowel)]
            else:
                columns += [((first + vowel).upper(), first), (sign, second + vowel)]
        return columns

    plain = [consonant + vowel + other for consonant in "db" for vowel in "aeiou" for other in SYLLABLES]
    found = laws(spelt, [*known_words([""] * 8 + ["d", "b"]), *plain], "syllabary")
    assert {re.sub("r > l", "l > r", law) for law in found} == {"s > ∅ / _#", "l > r", "∅ > V / C_C"}
