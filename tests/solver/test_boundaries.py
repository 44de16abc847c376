import random
from dataclasses import replace
from itertools import combinations, pairwise
from math import prod

import numpy as np
import pytest

from solver import DecipherError, Decision, Kind, Lexicon, Problem, Settings, solve
from solver.progress import Monitor
from solver.soft import constants
from solver.soft.boundaries import Expected, Known, Lattice, Segmenter, Weights, blocks, first_cut, sweep
from solver.text import BEGINS, MAX_PASSAGE_LENGTH, Passage, Text
from tests.projects import CIPHER, random_words
from tests.undivided import KNOWN, boundaries, f1, sentences


def text_of(lines):
    text = Text([Passage(str(number), 0, tuple("".join(line))) for number, line in enumerate(lines)])
    cut = first_cut(text, Monitor())
    return replace(text, first=cut, cut=cut)


def found(text):
    return {(at, start) for at in range(len(text.passages)) for start, _ in text.spans(at) if start}


def test_the_sweep_sums_over_every_cut():
    size, longest, draw = 7, 3, np.random.default_rng(0)
    spelling, lengths, cut, join = (draw.uniform(0.1, 1, shape) for shape in ((size, 3), longest, size, size))
    listed, chance = (2, 5), 0.3
    spans = np.array([listed[0] * longest + 2, size * longest])
    known = Known(np.zeros(1), spans, np.array([chance, 0]), (np.arange(size) > listed[0]).astype(int), 0.5)
    strings = np.zeros((size, longest), np.int32)
    lattice = Lattice(np.array([0, size]), strings, strings.astype(np.float32), np.zeros(1))
    sums = Expected(np.zeros(size), np.zeros((size, 3)), np.zeros(longest))
    sweep(lattice, Weights(spelling, lengths, 0.7, 0.0, 1.0, cut, join), known, 1.0, sums)

    def word(a, b):
        if b - a > longest:
            return 0
        spelt = lengths[b - a - 1] * prod(spelling[at, at - a] for at in range(a, b))
        return 0.7 * (0.5 * spelt + chance * ((a, b) == listed)) * cut[a] * prod(join[a + 1 : b])

    cuts = [(0, *inner) for count in range(size) for inner in combinations(range(1, size), count)]
    weights = {starts: prod(word(*span) for span in pairwise((*starts, size))) for starts in cuts}
    expected = [sum(weight for starts, weight in weights.items() if at in starts) for at in range(size)]
    assert sums.begins == pytest.approx(np.array(expected) / sum(weights.values()))


def test_the_text_alone_gives_most_boundaries_in_any_order_of_its_lines():
    lines = sentences()
    text = text_of(lines)
    assert f1(found(text), boundaries(lines)) > 0.85
    assert {(len(lines) - 1 - at, start) for at, start in found(text_of(lines[::-1]))} == found(text)


def test_a_long_text_is_cut_in_blocks_that_have_every_sign_and_decision(monkeypatch):
    monkeypatch.setattr(constants, "BLOCK_SIGNS", 6000)
    text = text_of(lines := sentences())
    assert f1(found(text), boundaries(lines)) > 0.8
    parts, fixed = blocks(text, {5: True, 9000: False}), {}
    for part in parts:
        fixed |= {part.places[at]: begins for at, begins in part.fixed.items()}
    assert len(parts) == 3 and fixed == {5: True, 9000: False}


def test_a_text_of_one_long_line_is_cut_too():
    lines = [[word for line in sentences() for word in line]]
    assert f1(found(text_of(lines)), boundaries(lines)) > 0.8


@pytest.mark.parametrize("lines", [["a"], ["ab"], ["a" * 500], ["abc"] * 50])
def test_a_degenerate_text_gets_a_cut(lines):
    text = text_of(lines)
    assert len(text.cut) == sum(map(len, lines)) and all(byte % BEGINS <= 100 for byte in text.cut)


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(DecipherError, match="Line 7 is past the limit of 100,000"):
        Text([Passage("7", 0, ("a",) * (MAX_PASSAGE_LENGTH + 1))])


def test_the_segmenter_obeys_what_is_fixed():
    text = text_of(sentences(100))
    places = random.Random(0).sample(sorted({*range(len(text.cut))} - {*text.offsets}), 30)
    fixed = {place: text.cut[place] < BEGINS for place in places}
    cut = Segmenter(text, fixed, {}, Monitor()).cut()
    assert {place: cut[place] >= BEGINS for place in places} == fixed


@pytest.fixture(scope="module")
def short_text():
    return text_of(sentences(150))


def test_the_known_list_improves_the_cut_and_every_pair_is_a_word_of_it(short_text):
    problem, true = Problem(short_text.words, Lexicon.of(KNOWN), (), short_text), boundaries(sentences(150))
    solution = solve(problem, Settings(threads=1))
    after = problem.recut(solution.cut)
    assert solution.check.related
    assert f1(found(after.text), true) > max(0.9, f1(found(short_text), true))
    assert {each.lost for each in solution.candidates} <= after.lost.by_text.keys()
    assert sum(pair.lost == pair.known.translate(CIPHER) for pair in solution.pairs) > 100


def test_a_stranger_gets_no_pairs_and_leaves_the_cut_alone(short_text):
    strangers = Lexicon.of(random_words(300, seed=1))
    solution = solve(Problem(short_text.words, strangers, (), short_text), Settings(threads=1))
    assert (solution.check.related, solution.pairs, solution.cut) == (False, [], short_text.first)


def test_a_search_goes_by_the_recurring_words_once_there_are_enough(short_text, monkeypatch):
    assert short_text.reliable([]) is short_text.words
    monkeypatch.setattr("solver.text._LEAST_RECURRING", 20)
    once = [entry.text for entry in short_text.words.entries if entry.frequency == 1]
    reliable = short_text.reliable([Decision(Kind.REJECT, once[0], KNOWN[0])])
    assert [word for word in once if word in reliable.by_text] == once[:1]
    assert reliable.signs.keys() == short_text.words.signs.keys()


def test_the_trial_sees_only_the_first_cut_and_the_decisions_made_before_a_run(short_text):
    early, late = (Decision(Kind.CUT, line, short_text.gap(line, 1), after_run=line == "1") for line in "01")
    everywhere = short_text.under(bytes([BEGINS]) * len(short_text.first))
    trial = Problem(everywhere.words, Lexicon.of(KNOWN), [early, late], everywhere).impartial()
    assert (trial.text.cut, trial.decisions) == (short_text.decided(short_text.first, [early]), [early])
