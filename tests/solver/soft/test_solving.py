"""The `soft` method, through the library's door."""

import json
import random
import threading
from dataclasses import replace
from statistics import median

import pytest

from solver import DecipherError, Decision, Entry, Kind, Lexicon, Problem, Settings, alignment, solve
from solver.measures import alphabet_accuracy, measure
from solver.methods import run
from solver.progress import Monitor
from solver.verdict import Hindsight
from tests.benchmarks import datasets
from tests.solver.planted import plant

QUICK = Settings(restarts=2)


def mapped(solution):
    return {(mapping.sign, mapping.value) for mapping in solution.alphabet}


def paired(solution):
    return {(pair.lost, pair.known) for pair in solution.pairs}


@pytest.fixture(scope="module")
def planted():
    return plant(200, cognates=0.7, variants=0.1)


@pytest.fixture(scope="module")
def solution(planted):
    return solve(planted.problem)


def test_it_finds_an_alphabet_and_which_words_have_cognates(planted, solution):
    measures = measure(solution, planted.gold)
    assert solution.script == "alphabet"
    assert alphabet_accuracy(solution, planted.alphabet) == 1
    assert min(measures.accuracy, measures.precision, measures.recall) > 0.9


def test_it_finds_out_that_signs_are_syllables():
    planted = plant(400, script="syllabary", length=(3, 5))
    solution = solve(planted.problem)
    assert solution.script == "syllabary"
    assert measure(solution, planted.gold).accuracy > 0.9
    assert alphabet_accuracy(solution, planted.alphabet) > 0.9


def test_every_entry_has_ten_candidates_with_alignments(planted, solution):
    lost, known = planted.problem.lost.by_text, planted.problem.known.by_text
    assert [candidate.rank for candidate in solution.candidates] == [*range(1, 11)] * len(lost)
    assert len({candidate[:2] for candidate in solution.candidates}) == 10 * len(lost)
    assert all(alignment(each, lost[each.lost], known[each.known]) for each in solution.candidates)
    assert all(pair.rank == 1 and 0 < pair.confidence <= 1 for pair in solution.pairs)
    assert all(each.accepted for each in solution.candidates if each.confidence > 0.5)


def test_rare_signs_are_less_sure(solution):
    by_support = sorted(solution.alphabet, key=lambda mapping: mapping.support)
    assert by_support[0].confidence < 0.93 < by_support[-1].confidence


def test_unrelated_lists_get_no_pairs():
    solution = solve(Problem(plant(150, seed=1).problem.lost, plant(150, seed=2).problem.known))
    assert not solution.pairs and not solution.check.related
    assert max(each.confidence for each in [*solution.mappings, *solution.candidates]) <= 0.1


def test_neither_threads_nor_the_order_of_rows_change_the_result(planted):
    problem = planted.problem
    backwards = Problem(Lexicon(problem.lost.entries[::-1]), Lexicon(problem.known.entries[::-1]))
    assert solve(problem, replace(QUICK, threads=1)) == solve(backwards, replace(QUICK, threads=3))


@pytest.mark.parametrize("seed", range(4))
def test_wrong_decisions_hold(planted, solution, seed):
    draw = random.Random(seed)
    (pinned, _), banned, (locked, _), (_, value), (ignored, _) = draw.sample(planted.alphabet, 5)
    (confirmed, _), (_, partner), rejected, (left_out, _) = draw.sample(planted.gold, 4)
    problem = planted.deciding(
        Decision(Kind.PIN, pinned, value + value),
        Decision(Kind.BAN, *banned),
        Decision(Kind.PIN, locked, value),
        Decision(Kind.LOCK, locked),
        Decision(Kind.CONFIRM, confirmed, partner),
        Decision(Kind.REJECT, *rejected),
        Decision(Kind.IGNORE, ignored, "sign"),
        Decision(Kind.IGNORE, left_out, "lost"),
    )
    rerun = solve(problem, QUICK, resume=solution.memory if seed % 2 else None)
    assert (pinned, value + value) in mapped(rerun)
    assert banned not in {mapping[:2] for mapping in rerun.mappings}
    assert {mapping for mapping in mapped(rerun) if mapping[0] in (locked, ignored)} == {(locked, value)}
    assert (confirmed, partner) in paired(rerun)
    assert not any(each[:2] == rejected or each.lost == left_out for each in rerun.candidates)
    lost, known = problem.lost.by_text, problem.known.by_text
    assert all(alignment(pair, lost[pair.lost], known[pair.known]) for pair in rerun.pairs)


def test_a_banned_mapping_makes_no_pair_look_better(planted, solution):
    sign, value = max(solution.alphabet, key=lambda mapping: mapping.support)[:2]
    rerun = solve(planted.deciding(Decision(Kind.BAN, sign, value)), resume=solution.memory)
    lost, known = planted.problem.lost.by_text, planted.problem.known.by_text

    def using_it(candidates):
        return [c for c in candidates if (sign, (value,)) in alignment(c, lost[c.lost], known[c.known])]

    after = {candidate[:2]: candidate.score for candidate in rerun.candidates}
    losses = [pair.score - after.get(pair[:2], 0) for pair in using_it(solution.pairs)]
    assert len(losses) > 50
    assert median(losses) > 2
    assert len(using_it(rerun.pairs)) < 5  # Shown as a mismatch, where nothing else aligns.


def test_merged_signs_share_their_values(planted):
    (first, one), (second, other) = planted.alphabet[:2]
    alphabet = mapped(solve(planted.deciding(Decision(Kind.MERGE, first, second)), QUICK))
    assert {(sign, value) for sign in (first, second) for value in (one, other)} <= alphabet


def test_a_rerun_reuses_the_decoys_and_keeps_the_result(planted, solution):
    phases, memory = [], json.loads(json.dumps(solution.memory))
    monitor = Monitor()
    monitor.report = lambda phase, *_: phases.append(phase)
    rerun = run(planted.problem, Settings(seed=5), Hindsight(), memory, monitor)
    assert rerun.check == solution.check and "searching decoys" not in phases and "refining" in phases
    assert len(paired(rerun) ^ paired(solution)) <= 3
    assert monitor.best is None  # A snapshot would be less than the saved solution.


def test_a_method_that_does_not_exist_is_an_error():
    with pytest.raises(DecipherError, match="soft or matcher, not “sotf”"):
        Settings(method="sotf")


def test_a_rerun_searches_afresh_if_nothing_had_cracked(planted):
    strangers = Problem(planted.problem.lost, plant(200, seed=9).problem.known)
    rerun = solve(planted.problem, QUICK, resume=solve(strangers, QUICK).memory)
    assert measure(rerun, planted.gold).accuracy > 0.9


@pytest.fixture(scope="module")
def hard():
    """Too few and too noisy to crack unaided."""
    return plant(40, signs=25, length=(3, 5), noise=0.3, cognates=0.5)


def test_right_hunches_crack_a_hard_list(hard):
    hunched = solve(hard.problem, replace(QUICK, hunches=tuple(hard.alphabet)))
    assert (
        measure(hunched, hard.gold).accuracy > measure(solve(hard.problem, QUICK), hard.gold).accuracy + 0.3
    )


def test_wrong_hunches_are_overruled(planted):
    signs, values = zip(*planted.alphabet, strict=True)
    wrong = tuple(zip(signs, values[1:] + values[:1], strict=True))
    assert alphabet_accuracy(solve(planted.problem, Settings(hunches=wrong)), planted.alphabet) == 1


def with_glosses(problem, pairs):
    meanings = {text: (f"meaning {number}",) for number, pair in enumerate(pairs) for text in pair}

    def glossed(lexicon):
        return Lexicon([entry._replace(glosses=meanings.get(entry.text, ())) for entry in lexicon.entries])

    return Problem(glossed(problem.lost), glossed(problem.known))


def test_shared_glosses_teach_the_alphabet(hard):
    assert measure(solve(with_glosses(hard.problem, hard.gold), QUICK), hard.gold).accuracy > 0.9


def test_glosses_find_nearly_every_pair(planted):
    solution = solve(with_glosses(planted.problem, planted.gold))
    assert measure(solution, planted.gold).recall > 0.95


def test_wrong_glosses_do_not_hide_the_cognates(planted):
    lost, known = zip(*planted.gold, strict=True)
    solution = solve(with_glosses(planted.problem, zip(lost, known[1:] + known[:1], strict=True)))
    assert measure(solution, planted.gold).recall > 0.8


def test_a_time_limit_cuts_the_restarts_short(planted):
    hurried = solve(planted.problem, Settings(restarts=100_000, seconds=1e-9))
    assert hurried.candidates == solve(planted.problem, Settings(restarts=2)).candidates


def test_a_stop_keeps_the_best_so_far():
    planted, stop = plant(1500), threading.Event()
    confirm = Decision(Kind.CONFIRM, planted.gold[0][0], planted.gold[1][1])

    def stop_at_first_result(progress):
        if progress.best:
            stop.set()

    partial = solve(
        planted.deciding(confirm), Settings(restarts=999), listener=stop_at_first_result, stop=stop
    )
    assert not partial.finished
    assert partial.alphabet
    assert (confirm.subject, confirm.target) in paired(partial)


@pytest.mark.parametrize(
    ("lost", "known"),
    [
        (["a"], ["b"]),
        (["a", "b", "c"], ["xyzxyzxyz"]),
        (["ab" * 32, "ba"], ["x" * 64, "y"]),
        (["aaa"], ["x", "xx"]),
    ],
)
def test_odd_lists_give_numbers(lost, known):
    solution = solve(Problem(Lexicon.of(lost), Lexicon.of(known)), Settings(restarts=1))
    assert {candidate.lost for candidate in solution.candidates} == set(lost)
    assert all(0 <= each.confidence <= 1 for each in [*solution.candidates, *solution.mappings])
    json.dumps([solution.objective, solution.memory, solution.candidates], allow_nan=False)


def test_the_longest_words_in_a_large_script_stay_in_range():
    planted = plant(20, signs=60, length=(50, 56), noise=0.02)
    solution = solve(planted.problem, Settings(restarts=1, hunches=tuple(planted.alphabet)))
    assert measure(solution, planted.gold).recall >= 0.95


def test_an_illegible_sign_matches_anything(planted, solution):
    word, partner = next((lost, known) for lost, known in paired(solution) if len(lost) == len(known) == 8)
    damaged = Entry("damaged", ((*word[:3], "?", *word[4:]),))
    entries = [damaged, *(entry for entry in planted.problem.lost.entries if entry.text != word)]
    problem = Problem(Lexicon(entries, illegible=frozenset("?")), planted.problem.known)
    rerun = solve(problem, resume=solution.memory)
    assert ("damaged", partner) in paired(rerun)
    assert "?" not in {mapping.sign for mapping in rerun.mappings}


@pytest.mark.usefixtures("benchmark_data")
def test_linear_b_names():
    task = datasets.cog("ancient/linear-b-names")
    assert task.measure(solve(task.problem)).accuracy > 0.95


def test_scripts_of_many_hundred_signs_are_read_and_resumed():
    planted = plant(1200, signs=650, cognates=0.8)
    first = solve(planted.problem)
    rerun = solve(
        planted.deciding(Decision(Kind.PIN, *planted.alphabet[0], after_run=True)), resume=first.memory
    )
    for solution in first, rerun:
        assert len({pair[:2] for pair in solution.pairs} & set(planted.gold)) > 0.85 * len(planted.gold)
