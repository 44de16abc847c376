import random
from itertools import combinations

import pytest

from solver import Decision, Entry, Kind, Lexicon, script
from solver.script.grid import SignGrid
from solver.script.sample import GAP, surprise

CONSONANTS, VOWELS = "ptkmnsrw", "aeiou"
SYLLABLES = [consonant + vowel for consonant in CONSONANTS for vowel in VOWELS]


def lexicon(words):
    return Lexicon([Entry("-".join(word), (tuple(word),)) for word in dict.fromkeys(words)])


def random_words(count, seed=0):
    draw = random.Random(seed)
    return [tuple(draw.choices(SYLLABLES, k=draw.randint(3, 4))) for _ in range(count)]


@pytest.fixture(scope="module")
def inflected():
    """Each stem ends in a consonant and takes three vowels. A third also take the ending `qe`."""
    draw, words = random.Random(0), []
    for place, stem in enumerate(random_words(300)):
        consonant = draw.choice(CONSONANTS)
        forms = [(*stem[:2], consonant + vowel) for vowel in draw.sample(VOWELS, 3)]
        words += forms + [(*forms[0], "qe")] * (place % 3 == 0)
    return script.Sample.of(lexicon(words))


def test_positions_count_tokens_and_leave_a_sign_beside_a_break_unplaced():
    sample = script.Sample({("a", "b", "a"): {"aba": 3}, ("a",): {"a": 2}, ("b", "a", GAP): {"ba[": 1}})
    assert script.positions(sample) == [("a", 9, 3, 3, 0, 3, 2, 1), ("b", 4, 2, 1, 3, 0, 0, 0)]


def test_a_sample_obeys_merges_and_leaves_out_what_is_ignored():
    decided = [
        Decision(Kind.MERGE, "c", "b"),
        Decision(Kind.IGNORE, "x", "sign"),
        Decision(Kind.IGNORE, "dd", "lost"),
    ]
    [(word, entries)] = script.Sample.of(Lexicon.of(["ab", "ac", "axb", "dd"]), decided).words.items()
    assert len(word) == 2 and entries.keys() == {"ab", "ac", "axb"}


def test_the_estimate_of_unseen_signs_covers_the_truth():
    signs, covered = [f"s{number}" for number in range(150)], 0
    for seed in range(20):
        draw = random.Random(seed)
        sample = script.Sample.of(lexicon(tuple(draw.choices(signs, k=3)) for _ in range(80)))
        _, low, high, _ = script.unseen_signs(sample)
        covered += low <= len(signs) - len(sample.signs) <= high
    assert covered >= 17


def test_neighbours_attract_and_avoid():
    words = [word for word in random_words(1500) if not any(a[0] == b[0] for a, b in combinations(word, 2))]
    words += [("pa", "ti", *word) for word in random_words(60, 1)]
    found = script.neighbours(script.Sample.of(lexicon(words)))
    assert found[0][:2] == ("pa", "ti") and found[0].observed > 4 * found[0].expected
    assert surprise(0, 5) == -5 and surprise(5, 5) == 0


def test_a_planted_ending_comes_first_with_its_stems_and_its_paradigm(inflected):
    likely = script.affixes(inflected)
    assert likely[0][:2] == ("ending", ("qe",)) and len(likely[0].stems) >= 99
    assert any({(), ("qe",)} <= set(paradigm.affixes) for paradigm in script.paradigms(inflected, likely))


def test_random_words_have_next_to_no_affixes_and_no_paradigms():
    sample = script.Sample.of(lexicon(random_words(900)))
    likely = script.affixes(sample)
    assert len(likely) <= 3 and script.paradigms(sample, likely) == []


def test_signs_that_alternate_share_a_consonant_and_a_row(inflected):
    found = script.alternations(inflected)
    assert all(one.sign[0] == one.other[0] for one in found[:60])
    assert len({frozenset(one[:2]) for one in found}) == len(found)
    assert all(word in inflected.words for word in found[0].words)
    rows = script.propose_grid(inflected, script.affixes(inflected)).rows.values()
    assert sorted(map(sorted, rows)) == sorted([c + v for v in VOWELS] for c in CONSONANTS)


def test_signs_that_the_same_signs_follow_share_a_column():
    draw, words = random.Random(0), []
    for _ in range(1500):
        word = [draw.choice(SYLLABLES)]
        for _ in range(3):  # Vowel harmony.
            word.append(draw.choice(CONSONANTS) + draw.choice(word[-1][1] * 5 + VOWELS))
        words.append(tuple(word))
    columns = script.propose_grid(script.Sample.of(lexicon(words)), []).columns.values()
    assert sorted("".join({sign[1] for sign in column}) for column in columns) == list(VOWELS)


def test_ones_own_rows_take_their_signs_out_of_the_proposal():
    proposed = SignGrid({"C1": ["a", "b"], "C2": ["c", "d"]}, {"V1": ["a", "c"]})
    assert proposed.around({"t": ["a", "b"], "?": ["d"]}, {}).rows == {"t": ["a", "b"], "C2": ["c"]}


def test_a_second_shape_of_a_sign_is_proposed_as_its_variant():
    words = random_words(900)
    words += [tuple(sign.replace("ka", "KA") for sign in word) for word in words[:300]]
    assert script.variants(script.Sample.of(lexicon(words)))[0][:2] == ("KA", "ka")
