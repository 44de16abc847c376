"""The kernels of `soft`, against plain references."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from solver.soft.likeness import likeness

from solver import Lexicon, Problem, Settings
from solver.coding import encode
from solver.competition import compete
from solver.jit import threads
from solver.progress import Monitor
from solver.soft import kernels
from solver.soft.channel import ONE, TWO
from solver.soft.shortlist import Effort, Sampling, shortlist
from solver.soft.task import Task
from solver.vowels import find_vowels
from tests.solver.planted import plant

EFFORT = Effort(Monitor())


def random_channel(problem, script="syllabary", *, coarse=True):
    task = Task(encode(problem), Settings(script=script))
    channel = task.channels[script] if coarse else task.full_channel(script)
    counts = channel.chance_counts(500)
    counts *= np.random.default_rng(1).lognormal(0, 1.5, counts.shape)
    return channel, channel.fit(counts, channel.prior_for(counts), channel.blank(), 3)


def paths(channel, emissions, row, column):
    """Every way to write the known word as the lost one: (odds, steps, the outcomes used)."""
    lost, known, codes = channel.coded.lost, channel.coded.known, channel.codes
    signs = lost.codes[row, : lost.lengths[row]]
    contexts = channel.contexts.of_words[column, : known.lengths[column] + 1]

    @cache
    def onward(i, j):
        if j >= len(contexts):
            return [(1.0, "", ())] * (i == len(signs) and j == len(contexts))
        moves = [("-" * (j + 1 < len(contexts)), 3 * codes, 0, 1, 1.0)]
        if i < len(signs):
            fluency = channel.background.fluency[row, i]
            moves += [("1", signs[i], 1, 1, 1.0), ("0", 2 * codes + signs[i], 1, 0, fluency)]
            moves += [("2", codes + signs[i], 1, 2, 1.0)] * channel.two
        return [
            (
                gain * float(emissions[contexts[j], outcome]) * odds,
                step + steps,
                ((contexts[j], outcome), *used),
            )
            for step, outcome, down, across, gain in moves
            for odds, steps, used in onward(i + down, j + across)
        ]

    return onward(0, 0)


def all_pairs(channel):
    coded = channel.coded
    return np.indices((len(coded.lost.entry), len(coded.known.entry)), np.int32).reshape(2, -1)


@pytest.fixture(scope="module")
def tiny():
    lost = Lexicon.of(["ab", "bca", "c?", "aabc", "b"])
    return Problem(Lexicon(lost.entries, illegible=frozenset("?")), Lexicon.of(["xy", "z", "yzx", "xxzy"]))


@pytest.mark.parametrize("coarse", [True, False])
def test_odds_and_counts_sum_over_every_alignment(tiny, coarse):
    channel, emissions = random_channel(tiny, coarse=coarse)
    rows, columns = all_pairs(channel)
    weights = np.linspace(0.1, 1, len(rows))
    odds, counts = [], np.zeros(emissions.shape)
    for row, column, weight in zip(rows, columns, weights, strict=True):
        ways = paths(channel, emissions, row, column)
        odds.append(sum(way[0] for way in ways))
        for chance, _, used in ways:
            for cell in used:
                counts[cell] += weight * chance / odds[-1]
    assert channel.odds(emissions, rows, columns) == pytest.approx(odds, rel=1e-5)
    assert channel.counts(emissions, rows, columns, weights) == pytest.approx(counts, abs=1e-4)


def test_held_out_odds_lack_each_entry_s_own_counts_and_no_other_s(tiny):
    channel, emissions = random_channel(tiny)
    rows, columns = (part.reshape(5, 4) for part in all_pairs(channel))
    weights = np.random.default_rng(0).random(rows.shape)
    counts, prior = channel.chance_counts(20), np.full_like(emissions, 0.3)
    values = np.isin(channel.kinds, (ONE, TWO))
    expected = []
    for pairs in zip(rows, columns, weights, strict=True):
        own = np.minimum(channel.counts(emissions, *pairs), counts) * values
        expected.append(channel.odds(emissions * (1 - own / (counts + prior)), *pairs[:2]))
    words, fluency = channel._words, channel.background.fluency
    odds = kernels.held_out_odds(
        words, emissions, fluency, rows, columns, (rows, columns, weights), counts, prior
    )
    assert odds == pytest.approx(np.array(expected), rel=1e-4)
    assert (odds.ravel() < channel.odds(emissions, rows.ravel(), columns.ravel())).all()


def test_signs_are_like_the_letters_that_are_used_as_they_are():
    words = ["taa", "tab", "tba", "taaa", "tac"]
    coded = encode(Problem(Lexicon.of(word.upper() for word in words), Lexicon.of(words)))
    nearest = likeness(coded.lost, coded.known).argmax(axis=1)
    assert [coded.lost.signs[sign] for sign in nearest] == [letter.upper() for letter in coded.known.signs]


def test_the_alignment_is_a_likeliest_one(tiny):
    channel, emissions = random_channel(tiny)
    rows, columns = all_pairs(channel)
    for row, column, steps in zip(rows, columns, channel.alignments(emissions, rows, columns), strict=True):
        ways = {way: odds for odds, way, _ in paths(channel, emissions, row, column) if odds}
        assert ways[steps.tobytes().rstrip(b"\0").decode()] == pytest.approx(max(ways.values()))


def test_a_fitted_table_holds_probabilities(tiny):
    channel, emissions = random_channel(tiny, coarse=False)
    by_kind = emissions[:, :-1].reshape(len(emissions), 3, -1)
    shares = by_kind[..., :-1] @ channel.background.frequencies[:-1]
    assert shares.sum(axis=1) + emissions[:, -1] == pytest.approx(1, abs=1e-5)
    assert by_kind[..., -1] == pytest.approx(shares, abs=1e-5)  # The illegible sign may be any.


def odds_by_entry(channel, emissions):
    lost, known = channel.coded.lost, channel.coded.known
    rows, columns = all_pairs(channel)
    channel.background.fluency[:] = 1  # The vector pass does without it.
    best = np.zeros((len(lost.entries), len(known.entries)))
    odds = channel.odds(emissions, rows, columns) / channel.background.lenient[rows]
    np.maximum.at(best, (lost.entry[rows], known.entry[columns]), odds)
    return best


@pytest.mark.parametrize(("length", "count"), [((1, 7), 1), ((3, 9), 3), ((15, 20), 1)])
def test_the_vector_pass_keeps_each_entry_s_best(length, count):
    channel, emissions = random_channel(plant(70, 90, length=length, variants=0.3).problem)
    with threads(count) as spread:
        found = shortlist(channel, emissions, np.arange(70), 6, Effort(Monitor(), spread, count))
    exact = odds_by_entry(channel, emissions)
    assert found.odds == pytest.approx(-np.sort(-exact, axis=1)[:, :6], rel=1e-3)
    assert found.odds == pytest.approx(np.take_along_axis(exact, found.known, axis=1), rel=1e-3)


def test_a_sample_stands_for_all_the_pairs():
    channel, emissions = random_channel(plant(20, 300).problem)
    total = odds_by_entry(channel, emissions).sum(axis=1)
    sampling = Sampling(np.random.default_rng(0), bar=float(total.min()) / 10)
    samples = [shortlist(channel, emissions, np.arange(20), 5, EFFORT, sampling=sampling) for _ in range(300)]
    totals = [np.sum(sample.odds * sample.multiples, axis=1) for sample in samples]
    assert np.mean(totals, axis=0) == pytest.approx(total, rel=0.12)


def test_competition_is_exact_where_claims_form_no_loop():
    odds = np.array([[5.0, 2.0], [30.0, 0.0], [1.0, 4.0], [7.0, 0.0]])
    known = np.array([[0, 1], [0, 0], [1, 2], [0, 0]])
    exact, total, sharing = np.zeros(odds.shape), 0.0, 0.1
    for choice in product([None, 0, 1], repeat=len(odds)):
        cells = [(lost, place) for lost, place in enumerate(choice) if place is not None]
        weight = np.prod([odds[cell] for cell in cells]) * sharing ** (
            len(cells) - len({known[c] for c in cells})
        )
        total += weight
        for cell in cells:
            exact[cell] += weight
    assert compete(odds, known, 3, 20, sharing) == pytest.approx(exact / total)


def test_vowels_are_found_from_alternation():
    words = ["".join(letters) for letters in product("ptkmns", "aiu", "ptkmns", "aiu")]
    assert find_vowels(words) == set("aiu")
    assert find_vowels(["a", "b"]) == set()


def test_rare_vowels_do_not_turn_the_consonants_into_vowels():
    words = ["".join(letters) for letters in product("ptkmns", "aiu", "ptkmns", "aiu")]
    assert find_vowels([*words, "pātī", "kūmē", "nōsã"]) == set("aiuāīūēōã")
