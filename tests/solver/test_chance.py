import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from solver.soft.control import control

from solver import Decision, Kind, Lexicon, Problem, Settings, Stopped, solve
from solver.chance.checking import check, unfitted
from solver.chance.planting import with_relative
from solver.chance.workers import Workers
from solver.coding import encode
from solver.progress import Monitor
from solver.soft.task import Task
from solver.verdict import Check, Verdict
from tests.solver.planted import plant

RELATIVES = plant(100, cognates=0.8)
STRANGERS = Problem(RELATIVES.problem.lost, plant(100, seed=1).problem.known)


def checked(problem, executor=None, **settings):
    return check(problem, Settings(**settings), Workers(Monitor(), executor))


def glossed(problem, meanings):
    """`meanings` has a gloss for each lost entry's text and each known entry's text."""
    sides = (problem.lost, problem.known)
    return Problem(*(Lexicon([e._replace(glosses=(meanings[e.text],)) for e in s.entries]) for s in sides))


def words_of(side):
    return [tuple(word[:length]) for word, length in zip(side.codes.tolist(), side.lengths, strict=True)]


@pytest.fixture(scope="module")
def strangers():
    return checked(STRANGERS)


def test_relatives_are_related_and_strangers_are_chance(strangers):
    assert checked(RELATIVES.problem).verdict is Verdict.RELATED
    assert strangers.verdict is Verdict.CHANCE and strangers.both_ways


def test_a_syllabary_is_related_and_is_tested_one_way():
    found = checked(plant(200, script="syllabary", signs=30, length=(3, 6)).problem)
    assert found.verdict is Verdict.RELATED and not found.both_ways


@pytest.mark.parametrize("shape", [{"lost": 1}, {"lost": 4}, {"lost": 60, "length": (1, 2)}])
def test_lists_too_small_or_words_too_short_are_undecided(shape):
    lost, known = plant(**shape).problem.lost, plant(**shape, seed=1).problem.known
    assert checked(Problem(lost, known)).verdict is Verdict.UNDECIDED


def test_locking_a_fitted_alphabet_changes_nothing(strangers):
    fitted = solve(STRANGERS, Settings(restarts=2, threads=1))
    best = {each.known: each.lost for each in fitted.candidates if each.rank == 1}
    made = [
        *(Decision(Kind.PIN, each.sign, each.value) for each in fitted.alphabet),
        *(Decision(Kind.LOCK, sign) for sign in {each.sign for each in fitted.alphabet}),
        *(Decision(Kind.CONFIRM, lost, known) for known, lost in best.items()),
        *(Decision(Kind.IGNORE, word, "lost") for word in STRANGERS.lost.by_text.keys() - best.values()),
    ]
    assert len(fitted.alphabet) > 10
    late = [replace(decision, after_run=True) for decision in made]
    assert checked(replace(STRANGERS, decisions=late)) == replace(strangers, left_out=len(made))


def test_a_lock_goes_with_pins_that_came_after_a_run():
    ban, lock = Decision(Kind.BAN, "b", "y"), Decision(Kind.LOCK, "a")
    assert unfitted([ban, lock, Decision(Kind.PIN, "a", "x", after_run=True)]) == [ban]


def test_hunches_and_early_decisions_lift_a_small_list_over_the_bar():
    few = plant(14, noise=0.2, length=(2, 4))
    pins = [
        Decision(Kind.PIN, sign, value) for sign, value in few.alphabet if value in few.problem.known.signs
    ]
    unaided = checked(few.problem)
    for aided in checked(few.problem, hunches=tuple(few.alphabet)), checked(few.deciding(*pins)):
        assert aided.verdict is Verdict.RELATED and aided.margin > unaided.margin + 1


def test_early_decisions_bind_the_controls_too_and_prove_nothing():
    lost, known = plant(40, variants=0.3).problem.lost, plant(40, variants=0.3, seed=1).problem.known
    (illegible, a, b, c, d, *_), (x, y, z, *_) = (sorted(side.signs) for side in (lost, known))
    pairs = zip(lost.by_text, known.by_text, strict=True)
    made = [
        *(Decision(Kind.PIN, a, x), Decision(Kind.LOCK, a), Decision(Kind.BAN, b, y)),
        *(Decision(Kind.PIN, b, z), Decision(Kind.MERGE, c, d), Decision(Kind.REJECT, *next(pairs))),
        *(Decision(Kind.CONFIRM, *next(pairs)) for _ in range(10)),
    ]
    found = checked(Problem(replace(lost, illegible=frozenset(illegible)), known, made))
    assert found.verdict is not Verdict.RELATED and found.both_ways and not found.left_out


def test_threads_and_seeds_do_not_change_the_figures(strangers):
    with ThreadPoolExecutor(2) as pool:
        assert checked(STRANGERS, pool, seed=5) == strangers


def test_a_stop_ends_the_check():
    stop = threading.Event()
    stop.set()
    with ThreadPoolExecutor(1) as pool, pytest.raises(Stopped):
        check(STRANGERS, Settings(), Workers(Monitor(stop), pool))


def test_a_control_keeps_the_shape_and_the_confirmed_words_but_not_the_rest():
    planted = plant(600)
    meanings = {text: f"sense {number}" for number, pair in enumerate(planted.gold) for text in pair}
    problem = replace(
        glossed(planted.problem, meanings), decisions=[Decision(Kind.CONFIRM, *planted.gold[0])]
    )
    task = Task(encode(problem), Settings())
    real, made_up = task.coded.known, control(task, np.random.default_rng(0)).coded.known

    def bigrams(side):
        return Counter(pair for word in words_of(side) for pair in zip((-1, *word), (*word, -1), strict=True))

    assert bigrams(made_up) == bigrams(real) and list(map(len, words_of(made_up))) == list(real.lengths)
    assert len(set(words_of(real)) & set(words_of(made_up))) < 150
    assert sum(a.glosses == b.glosses for a, b in zip(real.entries, made_up.entries, strict=True)) < 10
    confirmed = task.links.confirmed.max()
    row = list(real.entry).index(confirmed)
    assert words_of(made_up)[row] == words_of(real)[row]
    assert made_up.entries[confirmed] == real.entries[confirmed]


def test_a_planted_relative_has_the_shape_of_the_known_list():
    task = Task(encode(STRANGERS), Settings())
    known = with_relative(task, 0.7, np.random.default_rng(0)).coded.known
    assert len(known.entries) == task.known_count and (known.lengths <= task.coded.known.lengths).all()
    assert known.lengths.mean() > 0.9 * task.coded.known.lengths.mean()


def test_more_candidates_raise_the_bar():
    alone = Check((0.0,), (-1.0, 1.0), both_ways=True)
    close = replace(alone, real=(alone.bar + 0.5,))
    among_many = replace(close, tried=100)
    assert close.verdict is Verdict.RELATED
    assert among_many.verdict is Verdict.UNDECIDED and not among_many.complete
    assert replace(among_many, planted=20.0).verdict is Verdict.CHANCE
