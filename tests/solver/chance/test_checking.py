import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from solver import Decision, Entry, Kind, Lexicon, Problem, Settings, Stopped, solve
from solver.chance.checking import Trial
from solver.chance.comparing import compare, decoy_task
from solver.chance.planting import with_relative
from solver.chance.workers import Workers
from solver.coding import encode
from solver.progress import Monitor
from solver.soft.task import Task
from solver.verdict import Check, Hindsight, Verdict
from tests.solver.planted import plant

RELATIVES = plant(100, cognates=0.8)
STRANGERS = Problem(RELATIVES.problem.lost, plant(100, seed=1).problem.known)


def checked(problem, executor=None, **settings):
    return Trial(problem, Settings(**settings), Hindsight()).check(Workers(Monitor(), executor))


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
    rerun = solve(replace(STRANGERS, decisions=[each for each in late if each.kind in (Kind.PIN, Kind.LOCK)]))
    assert not rerun.check.related and not rerun.pairs


def test_right_pins_that_crack_a_hard_list_make_it_related():
    hard = plant(200, 400, script="syllabary", signs=100, length=(3, 4), cognates=0.15)
    first = solve(hard.problem)
    assert not first.check.related
    pins = [Decision(Kind.PIN, *each, after_run=True) for each in hard.alphabet]
    rerun = solve(hard.deciding(*pins), resume=first.memory)
    assert rerun.check.related and rerun.check.claim
    assert len({pair[:2] for pair in rerun.pairs} & set(hard.gold)) > 10


@pytest.mark.parametrize("method", ["soft", "matcher"])
def test_a_solve_has_the_verdict_of_the_check(strangers, method):
    related, unrelated = (solve(each, Settings(method, seed=3)) for each in (RELATIVES.problem, STRANGERS))
    assert (related.check, unrelated.check) == (checked(RELATIVES.problem), strangers)
    assert related.pairs and bool(unrelated.pairs) == (method == "matcher")
    assert max(each.confidence for each in unrelated.candidates) <= 0.1


@pytest.mark.parametrize("forms", [2, 5])
def test_strangers_stay_strangers_when_each_stem_has_several_endings(forms):
    def inflected(lexicon):
        stems = [entry.text for entry in lexicon.entries]
        endings = ["", *(word[-2:] for word in stems[: forms - 1])]
        return Lexicon.of(stem + ending for stem in stems[: 300 // forms] for ending in endings)

    problem = Problem(inflected(plant(150, seed=4).problem.lost), inflected(plant(150, seed=5).problem.known))
    assert Trial(problem, Settings(), Hindsight()).stems.lost_count <= 300 // forms + 5
    assert not solve(problem).pairs


def test_variants_do_not_take_pairs_away():
    planted = plant(200, cognates=0.6)
    first, *others = planted.problem.lost.entries
    varied = [
        entry._replace(variants=(*entry.variants, (*entry.variants[0], first.text[0]))) for entry in others
    ]
    hoard = Entry("hoard", tuple(entry.variants[0] for entry in plant(400, seed=7).problem.lost.entries))
    plain, found = (
        solve(planted.problem),
        solve(Problem(Lexicon([first, *varied, hoard]), planted.problem.known)),
    )
    assert len({pair[:2] for pair in found.pairs} & set(planted.gold)) >= 0.9 * len(plain.pairs)
    assert "hoard" not in {pair.lost for pair in found.pairs}


def test_a_lock_goes_with_pins_that_came_after_a_run():
    ban, lock = Decision(Kind.BAN, "b", "y"), Decision(Kind.LOCK, "a")
    made = [ban, lock, Decision(Kind.PIN, "a", "x", after_run=True)]
    assert Problem(Lexicon.of(["ab"]), Lexicon.of(["xy"]), made).impartial().decisions == [ban]


def test_hunches_and_early_decisions_lift_a_small_list_over_the_bar():
    few = plant(14, noise=0.2, length=(2, 4), seed=1)
    pins = [
        Decision(Kind.PIN, sign, value) for sign, value in few.alphabet if value in few.problem.known.signs
    ]
    unaided = checked(few.problem)
    assert not unaided.related
    for aided in checked(few.problem, hunches=tuple(few.alphabet)), checked(few.deciding(*pins)):
        assert aided.verdict is Verdict.RELATED and aided.margin > unaided.margin + 1


def test_early_decisions_bind_the_decoys_too_and_prove_nothing():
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
        Trial(STRANGERS, Settings(), Hindsight()).check(Workers(Monitor(stop), pool))


def test_a_decoy_keeps_the_shape_and_the_confirmed_words_but_not_the_rest():
    planted = plant(600)
    meanings = {text: f"sense {number}" for number, pair in enumerate(planted.gold) for text in pair}
    problem = replace(
        glossed(planted.problem, meanings), decisions=[Decision(Kind.CONFIRM, *planted.gold[0])]
    )
    task = Task(encode(problem), Settings())
    real, made_up = task.coded.known, decoy_task(task, 0).coded.known

    def bigrams(side):
        return Counter(pair for word in words_of(side) for pair in zip((-1, *word), (*word, -1), strict=True))

    assert bigrams(made_up) == bigrams(real) and list(map(len, words_of(made_up))) == list(real.lengths)
    assert len(set(words_of(real)) & set(words_of(made_up))) < 150
    # An entry keeps its gloss, and no more of its spelling than by chance.
    assert sum(a[:2] == b[:2] for a, b in zip(words_of(real), words_of(made_up), strict=True)) < 30
    confirmed = task.links.confirmed.max()
    row = list(real.entry).index(confirmed)
    assert words_of(made_up)[row] == words_of(real)[row]


def test_a_planted_relative_has_the_dictionary_and_the_shape_of_the_text():
    task = Task(encode(STRANGERS), Settings())
    planted, real = with_relative(task, "alphabet", 0.5, np.random.default_rng(0)).coded, task.coded.lost
    assert planted.known is task.coded.known

    def endings(side):
        return Counter((len(word), word[-1]) for word in words_of(side))

    assert (
        endings(planted.lost) == endings(real) and len(set(words_of(planted.lost)) & set(words_of(real))) < 5
    )


def test_more_candidates_raise_the_bar():
    alone = Check((0.0,), (-1.0, 1.0), both_ways=True)
    close = replace(alone, real=(alone.bar + 0.5,))
    among_many = replace(close, tried=100)
    assert close.verdict is Verdict.RELATED
    assert among_many.verdict is Verdict.UNDECIDED and not among_many.complete
    assert replace(among_many, planted=20.0).verdict is Verdict.CHANCE


def test_a_long_list_must_lead_by_both_measures():
    trial = Trial(plant(500, 600, cognates=0).problem, Settings(), Hindsight())
    workers = Workers(Monitor())
    reading = trial.search(workers)[0]

    def related(**lucky):
        return compare(trial.task, reading._replace(**lucky), trial.blank, workers, "").related

    assert not related(evidence=1e4) and not related(objective=1e4)
    assert related(evidence=1e4, objective=1e4)
