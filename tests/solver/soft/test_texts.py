"""`soft` on inflected texts against dictionaries, and on values of other lengths than one letter."""

from collections import Counter

import numpy as np
import pytest

from solver import Decision, Entry, Kind, Lexicon, Problem, Settings, solve
from solver.coding import encode
from solver.measures import alphabet_accuracy, measure
from solver.soft.families import find_families, inflected_forms
from solver.soft.keys import VIEWS, KeySearch
from solver.soft.task import Task
from tests.benchmarks import datasets
from tests.solver.planted import inflected_text, plant

TEXT, STEMS = inflected_text()


@pytest.fixture(scope="module")
def solution():
    return solve(TEXT.problem)


def test_it_reads_an_inflected_text_with_few_cognates(solution):
    measures = measure(solution, TEXT.gold)
    assert solution.check.related and alphabet_accuracy(solution, TEXT.alphabet) > 0.9
    assert measures.accuracy > 0.75 and measures.precision > 0.75 and measures.recall > 0.5


def test_many_forms_share_a_lemma_and_show_their_affixes(solution):
    lost, known = TEXT.problem.lost.by_text, TEXT.problem.known.by_text
    right = [pair for pair in solution.pairs if pair[:2] in set(TEXT.gold)]
    assert max(Counter(pair.known for pair in right).values()) == 4
    parts = [pair.parts(lost[pair.lost], known[pair.known]) for pair in right]
    with_prefix = [
        each for pair, each in zip(right, parts, strict=True) if not pair.lost.startswith(STEMS[pair.lost])
    ]
    assert np.mean([len(each.prefix) == 2 for each in with_prefix]) > 0.9
    stems = [STEMS[pair.lost] == "".join(each.stem) for pair, each in zip(right, parts, strict=True)]
    assert np.mean(stems) > 0.6
    assert Counter("".join(each.dropped) for each in parts)["kin"] > 10


def test_a_rerun_after_a_right_pin_loses_nothing_and_does_not_drift(solution):
    problem = TEXT.deciding(Decision(Kind.PIN, *TEXT.alphabet[0], after_run=True))
    rerun = solve(problem, resume=solution.memory)
    assert measure(rerun, TEXT.gold).accuracy > measure(solution, TEXT.gold).accuracy - 0.02
    assert solve(problem, resume=rerun.memory) == rerun


def test_it_needs_no_sounds():
    silent = Lexicon(TEXT.problem.known.entries, sounds=dict.fromkeys(TEXT.problem.known.signs, ""))
    assert measure(solve(Problem(TEXT.problem.lost, silent)), TEXT.gold).accuracy > 0.75


def test_a_key_is_found_with_no_cognate_at_all():
    planted = plant(1500, cognates=0)
    task = Task(encode(planted.problem), Settings())
    key = KeySearch(task.coded, task.letters, VIEWS[0]).find([], np.random.default_rng(0))
    found = {
        (sign, task.coded.known.signs[unit])
        for sign, unit in zip(task.coded.lost.signs, key.units[:, 0], strict=True)
    }
    assert len(found & set(planted.alphabet)) >= 18


def test_decisions_bind_the_keys():
    planted = plant(1500, cognates=0)
    (pinned, _), (_, wrong), banned = planted.alphabet[:3]
    task = Task(
        encode(planted.deciding(Decision(Kind.PIN, pinned, wrong), Decision(Kind.BAN, *banned))), Settings()
    )
    units = KeySearch(task.coded, task.letters, VIEWS[0]).find([], np.random.default_rng(0)).units[:, 0]
    signs, letters = task.coded.lost.numbers, task.coded.known.numbers
    assert units[signs[pinned]] == letters[wrong] and units[signs[banned[0]]] != letters[banned[1]]


def test_a_sign_may_be_silent_or_stand_for_three_letters():
    planted = plant(600, script="syllabary", length=(3, 5), noise=0.02)
    sign, value = planted.alphabet[12]
    known = Lexicon.of(
        entry.text.replace(value, value[0] + "w" + value[1]) for entry in planted.problem.known.entries
    )
    words = (entry.text for entry in planted.problem.lost.entries)
    lost = Lexicon.of(word[:1] + "!" * (number % 4 == 0) + word[1:] for number, word in enumerate(words))
    values = solve(Problem(lost, known)).values()
    assert (values["!"][0].value, values[sign][0].value) == ("∅", value[0] + "w" + value[1])


def test_a_locked_syllable_keeps_its_words():
    planted = plant(600, script="syllabary", length=(3, 5), cognates=0.6)
    made = [
        each
        for sign, value in planted.alphabet
        for each in (Decision(Kind.PIN, sign, value), Decision(Kind.LOCK, sign))
    ]
    free, locked = (
        {each[:2]: each.score for each in solve(p).pairs} for p in (planted.problem, planted.deciding(*made))
    )
    assert np.median([locked.get(pair, 0) - score for pair, score in free.items()]) > -0.5


def test_contexts_say_where_a_value_is_used():
    planted = plant(600, noise=0)
    sign = {value: sign for sign, value in planted.alphabet}["t"]
    known = Lexicon.of(entry.text.replace("ti", "çi") for entry in planted.problem.known.entries)
    contexts = [each for each in solve(Problem(planted.problem.lost, known)).contexts if each.sign == sign]
    assert {each.after for each in contexts if each.value == "ç"} == {"i"}
    assert sum(each.support for each in contexts if each.value == "t" and each.after != "i") > 100
    assert any(each.before == "#" for each in contexts)


def test_a_fragment_gets_candidates_and_teaches_nothing():
    planted = plant(600, length=(7, 9), noise=0)
    (first, one), (second, other) = planted.gold[:2]
    fragments = [
        Entry("start[", (tuple(first[:6]),), fragment=True, intact="start"),
        Entry("]end", (tuple(second[-6:]),), fragment=True, intact="end"),
    ]
    whole = solve(planted.problem)
    found = solve(Problem(Lexicon([*planted.problem.lost.entries, *fragments]), planted.problem.known))
    best = {each.lost: each for each in found.candidates if each.rank == 1}
    assert (best["start["].known, best["]end"].known) == (one, other)
    assert (found.mappings, found.pairs) == (whole.mappings, whole.pairs)


def test_forms_of_one_stem_are_one_family():
    words = encode(TEXT.problem).lost
    families, by_stem = find_families(words, 1), {}
    for entry, family in zip(words.entries, families, strict=True):
        if entry.text.startswith(STEMS[entry.text]):
            by_stem.setdefault(STEMS[entry.text], set()).add(family)
    assert np.mean([len(each) == 1 for each in by_stem.values()]) > 0.95
    assert len(set.union(*by_stem.values())) > 0.7 * len(by_stem)
    assert not inflected_forms(encode(plant(300).problem).lost)


@pytest.mark.usefixtures("benchmark_data")
def test_gothic_against_old_english():
    task = datasets.text("gothic", "old-english")
    solution = solve(task.problem)
    assert task.signs(solution) > 0.95 and task.measure(solution).accuracy > 0.4
