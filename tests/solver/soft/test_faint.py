"""What `soft` does where most matches are chance: decoys' counts, mending, votes and caution."""

import numpy as np
import pytest

from solver import Lexicon, Problem, Settings, solve
from solver.coding import encode
from solver.measures import measure
from solver.soft import constants
from solver.soft.channel import UNWRITTEN
from solver.soft.direction import excess
from solver.soft.starts import own_values
from solver.soft.task import Task
from tests.benchmarks import datasets
from tests.solver.planted import inflected_text


def test_a_mapping_keeps_what_a_decoy_does_not_give():
    true, common, rare = (0, (0,)), (0, (1,)), (1, (2,))
    factors = excess({true: 1000, common: 1000, rare: 0.1}, {true: 100, common: 900})
    assert factors[true] == pytest.approx(1.8, abs=0.01)
    assert factors[common] == pytest.approx(0.2, abs=0.01)
    assert factors[rare] == pytest.approx(1, abs=0.03)


def test_a_decoy_that_gives_more_than_the_list_leaves_every_mapping_something():
    factors = excess({(0, (0,)): 50, (1, (1,)): 50}, {(0, (0,)): 500, (1, (1,)): 60})
    assert set(factors.values()) == {constants.LEAST_EXCESS}


def test_mending_parts_two_signs_that_share_their_letters():
    task = Task(encode(Problem(Lexicon.of(["123"]), Lexicon.of(["hkst"]))), Settings())
    h, k, s, t = ((task.coded.known.numbers[letter],) for letter in "hkst")
    tally = {
        (0, k): 67,
        (0, h): 22,
        (1, k): 33,
        (1, h): 26,
        (2, s): 60,
        (2, t): 50,
        (UNWRITTEN, h): 9,
        (0, ()): 3,
    }
    mended = own_values(task, tally, "alphabet")
    assert mended[0, k] > 85 and mended[1, h] > mended[1, k]
    assert mended[2, t] > 35  # No other sign has that letter.
    assert mended[1, h] + mended[1, k] == pytest.approx(59)
    assert (mended[UNWRITTEN, h], mended[0, ()]) == (9, 3)


@pytest.fixture(scope="module")
def text():
    planted, _ = inflected_text(cognates=0.6, seed=1)
    return planted, solve(planted.problem).memory


def with_and_without(text, monkeypatch, constant, off=0):
    planted, memory = text
    usual = solve(planted.problem, resume=memory)
    monkeypatch.setattr(constants, constant, off)
    return usual, solve(planted.problem, resume=memory)


def test_forms_vote_for_their_lemma(text, monkeypatch):
    voted, alone = (measure(each, text[0].gold) for each in with_and_without(text, monkeypatch, "VOTE"))
    assert voted.accuracy > alone.accuracy


def test_caution_drops_few_pairs_and_those_are_more_often_chance(text, monkeypatch):
    cautious, bold = (
        set(each.pairs) for each in with_and_without(text, monkeypatch, "CAUTION", ((0, 1), (1, 1)))
    )
    related = {lost for lost, _ in text[0].gold}
    kept, dropped = (
        np.mean([pair.lost not in related for pair in each]) for each in (cautious, bold - cautious)
    )
    assert cautious < bold and dropped > 3 * kept and len(cautious) > 0.8 * len(bold)


@pytest.mark.usefixtures("benchmark_data")
def test_ugaritic_h_is_not_read_as_y():
    task = datasets.text("ugaritic", "hebrew")
    solution = solve(task.problem)
    assert task.signs(solution) > 0.97 and task.measure(solution).accuracy > 0.7
