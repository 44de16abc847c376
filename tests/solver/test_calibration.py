"""Confidences mean what they say: of scores with a known law, of lists, and of texts."""

import numpy as np
import pytest

from solver import Lexicon, Problem, Settings, solve
from solver.calibration import Scores, calibrate, share_without
from solver.coding import encode
from solver.decoys import decoy_words, splice, splice_distinct
from solver.progress import Monitor
from solver.soft import constants
from solver.soft.run import Run
from solver.soft.search import search
from solver.soft.shortlist import Effort
from solver.soft.task import Task
from solver.verdict import Check
from tests.solver.planted import inflected_text, plant


def assert_calibrated(confidence, right):
    for low in np.arange(0, 1, 0.2):
        band = (confidence > low) & (confidence <= low + 0.2)
        assert band.sum() > 100 and abs(right[band].mean() - confidence[band].mean()) < 0.1


def first_candidates(problems):
    rated = []
    for planted in problems:
        found, gold = solve(planted.problem, Settings(hunches=tuple(planted.alphabet))), set(planted.gold)
        rated += [(each.confidence, each[:2] in gold) for each in found.candidates if each.rank == 1]
    return np.array(rated).T


@pytest.mark.parametrize("none", [0.2, 0.7, 1])
def test_the_share_of_words_with_no_cognate_is_found(none):
    random = np.random.default_rng(0)
    scores = random.normal(size=4000) + 6 * (np.arange(4000) >= 4000 * none)
    assert share_without(scores, random.normal(size=2000)) == pytest.approx(none, abs=0.05)


@pytest.mark.parametrize("scale", [0.05, 1, 20])
def test_it_finds_the_odds_of_a_mixture_in_any_unit(scale):
    random = np.random.default_rng(0)
    cognate = random.random(8000) < 0.3
    real, false = (Scores.plain(scale * (random.normal(size=8000) + lead)) for lead in (2.5 * cognate, 0))
    assert_calibrated(calibrate(real, false).real(real), cognate)


def test_common_words_are_believed_sooner_where_they_have_more_cognates():
    random = np.random.default_rng(0)
    counts = random.choice([1, 50], 8000)
    cognate = random.random(8000) < np.where(counts > 1, 0.5, 0.1)
    real, false = (
        Scores(random.normal(size=8000) + lead, counts, np.ones(8000)) for lead in (2.5 * cognate, 0)
    )
    rare, common = calibrate(real, false).real(Scores(np.full(2, 1.5), np.array([1, 50]), np.ones(2)))
    assert rare < 0.3 and common > 0.5


def test_a_decoy_that_holds_pieces_of_cognates_does_not_hide_them():
    random = np.random.default_rng(0)
    cognate = random.random(8000) < 0.4
    pieces = cognate & (random.random(8000) < 0.3)
    real, false = (Scores.plain(random.normal(size=8000) + 4 * each) for each in (cognate, pieces))
    assert calibrate(real, false).real(real)[cognate].mean() < 0.8
    assert calibrate(real, false, real.best).real(real)[cognate].mean() > 0.9


@pytest.mark.parametrize("scores", [[], [0.0], [1.0] * 50, [-69.0] * 40 + [700.0] * 3])
def test_odd_scores_give_probabilities(scores):
    words = Scores.plain(np.array(scores))
    real = calibrate(words, words, words.best).real(Scores.plain(np.array([-69.0, 0, 1])))
    assert np.all((real >= 0) & (real < 0.5))


def test_a_match_far_beyond_every_decoy_is_not_certain():
    noise = np.random.default_rng(0).normal(size=(2, 500))
    real = Scores.plain(noise[0] + 50)
    assert 0.99 < calibrate(real, Scores.plain(noise[1])).real(Scores.plain(np.array([700.0]))) < 1


def test_a_distinct_decoy_repeats_fewer_words_and_keeps_their_lengths():
    task = Task(encode(plant(50, 4000, length=(3, 5)).problem), Settings())
    known = task.coded.known
    plain, distinct = (
        decoy_words(known, make(task.coded, task.letters.vowel, np.random.default_rng(0))).codes
        for make in (splice, splice_distinct)
    )
    repeats = [len(each) - len(np.unique(each, axis=0)) for each in (plain, distinct)]
    assert repeats[0] > 300 and repeats[1] < repeats[0] / 2
    assert np.array_equal((distinct >= 0).sum(axis=1), known.lengths)


def test_a_common_word_expects_a_common_cognate():
    lost, known = (
        Lexicon(
            [
                entry._replace(frequency=count)
                for entry, count in zip(Lexicon.of(words).entries, counts, strict=True)
            ]
        )
        for words, counts in ((["ab", "ba"], [1, 500]), (["ka", "ak", "kak"], [1, 1, 900]))
    )
    task = Task(encode(Problem(lost, known)), Settings())
    rare, common = task.alike_in_count(np.argsort(task.lost.counts), np.tile(np.arange(3), (2, 1)))
    assert rare == pytest.approx(1)
    assert common[task.known.counts.argmax()] > 10 * common[task.known.counts.argmin()]
    assert np.mean(common * task.known_weights) == pytest.approx(1)


def test_what_the_model_has_learned_from_chance_pairs_does_not_vouch_for_them(monkeypatch):
    lost, known = (plant(1000, 3000, script="syllabary", length=(3, 4), seed=seed).problem for seed in (0, 1))
    task, effort = (
        Task(encode(Problem(lost.lost, known.known)), Settings(script="syllabary")),
        Effort(Monitor()),
    )
    fit = Run(task, effort).refine(search(task, (0,), effort), Check(), fresh=True).fit

    def believed():
        return np.sum(fit.calibration().real(fit.matching.words) > 0.5)

    taught = believed()
    monkeypatch.setattr(constants, "TAUGHT_STEPS", 0)
    assert believed() > max(100, 3 * taught)


def test_confidences_in_lists_are_the_shares_that_are_right():
    shape = {"length": (3, 6), "noise": 0.15, "cognates": 0.5}
    assert_calibrated(*first_candidates(plant(1200, 3000, **shape, seed=seed) for seed in range(3)))


def test_confidences_in_texts_are_the_shares_that_are_right():
    assert_calibrated(*first_candidates(inflected_text(cognates=0.3, seed=seed)[0] for seed in range(5)))
