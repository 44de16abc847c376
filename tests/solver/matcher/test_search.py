"""The matcher method, through `solve`."""

import json
import random
import threading
from collections import Counter
from dataclasses import replace
from itertools import groupby, product

import pytest

from solver import DecipherError, Decision, Entry, Kind, Lexicon, Problem, Settings, alignment, solve
from solver.matcher import costs, exact, search
from solver.measures import alphabet_accuracy, measure
from tests.benchmarks import datasets
from tests.projects import LATIN, random_words
from tests.solver.planted import plant


def matcher(**settings):
    return Settings("matcher", **{"restarts": 4, **settings})


def pairs_of(solution):
    return {(pair.lost, pair.known) for pair in solution.pairs}


def alphabet_of(solution):
    return {(mapping.sign, mapping.value) for mapping in solution.alphabet}


def restarts_made(problem, settings, resume):
    events = []
    solution = solve(problem, settings, resume=resume, listener=events.append)
    return solution, 4 * (sum(len(event.trace) for event in events) - 1)


@pytest.fixture(scope="module")
def planted():
    return plant(150, signs=14, cognates=0.8, variants=0.2)


@pytest.fixture(scope="module")
def solved(planted):
    return solve(planted.problem, Settings("matcher", tau=0.8))


def test_it_recovers_a_planted_alphabet_and_its_pairs(planted, solved):
    assert alphabet_accuracy(solved, planted.alphabet) == 1
    assert measure(solved, planted.gold).f1 > 0.95


def test_the_objective_is_the_sum_of_the_pairs_normalised_edit_distances(planted, solved):
    lost, known, alphabet = planted.problem.lost.by_text, planted.problem.known.by_text, alphabet_of(solved)
    total = 0
    for pair in solved.pairs:
        columns = alignment(pair, lost[pair.lost], known[pair.known])
        edits = sum((sign, "".join(value)) not in alphabet for sign, value in columns)
        total += edits / sum(bool(sign) + len(value) for sign, value in columns)
    assert solved.objective == pytest.approx(total)


def test_every_lost_entry_has_ten_candidates_with_its_pair_first(planted, solved):
    groups = [list(group) for _, group in groupby(solved.candidates, lambda candidate: candidate.lost)]
    assert len(groups) == len(planted.problem.lost.entries)
    for group in groups:
        assert [candidate.rank for candidate in group] == list(range(1, 11))
        assert len({candidate.known for candidate in group}) == 10
        assert not any(candidate.accepted for candidate in group[1:])
        scores = [candidate.score for candidate in group if not candidate.accepted]
        assert scores == sorted(scores, reverse=True)


def test_confidence_is_earned_against_decoys_and_shared_among_equals():
    words = [word for word in random_words(100) if len(word) > 4]
    pins = [Decision(Kind.PIN, letter.upper(), letter) for letter in LATIN]
    lost = Lexicon.of([*map(str.upper, words), "DDKKLLMMA"])
    solution = solve(Problem(lost, Lexicon.of([*words, "ddkkllmmb", "ddkkllmme"]), pins), matcher())
    found = {(each.lost, each.known): each.confidence for each in solution.candidates}

    assert all(0.95 < found[word.upper(), word] < 1 for word in words)
    assert 0.4 < found["DDKKLLMMA", "ddkkllmmb"] == found["DDKKLLMMA", "ddkkllmme"] < 0.5
    assert all(found.get(("DDKKLLMMA", word), 0) == 0 for word in words)


def test_unrelated_lists_get_the_whole_matching_with_confidences_near_0():
    solution = solve(Problem(plant(60, seed=1).problem.lost, plant(60, seed=2).problem.known), matcher())

    assert len(solution.pairs) == 60 and not solution.check.related
    assert max(each.confidence for each in [*solution.candidates, *solution.mappings]) <= 0.1


@pytest.mark.parametrize("seed", range(24))
def test_every_solution_obeys_every_constraint_and_decision(seed):
    draw = random.Random(seed)
    made = plant(
        draw.randint(12, 40), draw.randint(12, 40), signs=draw.randint(5, 12), variants=0.2, seed=seed
    )
    lost, known = made.problem.lost, made.problem.known
    bans = set(draw.sample(made.alphabet, 2))
    pins = set(draw.sample(sorted(product(lost.signs, known.signs)), 4)) - bans
    locked = min(pins)[0]
    rejects = set(made.gold[:3])
    confirms = {(made.gold[3][0], made.gold[4][1]), made.gold[5]}
    kinds = {
        Kind.PIN: pins,
        Kind.BAN: bans,
        Kind.LOCK: [[locked]],
        Kind.CONFIRM: confirms,
        Kind.REJECT: rejects,
    }
    problem = made.deciding(*(Decision(kind, *each) for kind, all_of in kinds.items() for each in all_of))
    tau, matching = draw.choice([0.3, 0.7, 1]), draw.choice(["exact", "greedy"])

    solution = solve(
        problem, matcher(tau=tau, matching=matching, restarts=1, start=["informed", "uniform"][seed % 2])
    )

    alphabet, pairs = alphabet_of(solution), pairs_of(solution)
    assert pins <= alphabet
    assert not bans & {(mapping.sign, mapping.value) for mapping in solution.mappings}
    assert len(alphabet) == max(len(lost.signs), len(known.signs))
    signs, values = (Counter(mapping[side] for mapping in alphabet) for side in (0, 1))
    assert all(sign != locked and signs[sign] <= 2 and values[value] <= 2 for sign, value in alphabet - pins)
    assert confirms <= pairs
    assert not rejects & {(candidate.lost, candidate.known) for candidate in solution.candidates}
    assert len(dict(pairs)) == len({cognate for _, cognate in pairs}) == len(pairs)
    assert len(pairs) == round(tau * min(len(lost.entries), len(known.entries)))
    assert all(0 <= each.confidence <= 1 for each in [*solution.mappings, *solution.candidates])


def test_a_seed_gives_one_result_at_any_thread_count_and_row_order(planted):
    problem = planted.problem
    backwards = Problem(Lexicon(problem.lost.entries[::-1]), Lexicon(problem.known.entries[::-1]))
    assert solve(problem, matcher(restarts=16, threads=1)) == solve(
        backwards, matcher(restarts=16, threads=3)
    )


def test_a_resumed_run_is_short_and_survives_added_words(planted, solved):
    lost, known = planted.problem.lost, planted.problem.known
    # A new sign, so common that all the others are numbered anew.
    added = [Entry("#" * length, (("#",) * length,)) for length in range(20, 40)]
    grown = Problem(Lexicon([*lost.entries, *added]), known)

    again, made = restarts_made(grown, Settings("matcher", tau=0.8), json.loads(json.dumps(solved.memory)))
    alone = solve(grown, matcher(tau=0.8, restarts=1, start="uniform"), resume=solved.memory)

    assert made == 4
    assert measure(again, planted.gold).f1 > 0.95
    assert measure(alone, planted.gold).f1 > 0.95


def test_resuming_from_an_alphabet_that_had_not_cracked_searches_afresh(planted):
    failed = solve(planted.problem, matcher(restarts=1, start="uniform"))
    assert measure(failed, planted.gold).f1 < 0.3

    solution, made = restarts_made(planted.problem, Settings("matcher"), failed.memory | {"settled": True})

    assert made > 4
    assert measure(solution, planted.gold).recall > 0.9


def test_a_stop_keeps_the_best_so_far(planted):
    stop = threading.Event()

    def stop_at_first_result(progress):
        if progress.trace:
            stop.set()

    solution = solve(planted.problem, matcher(restarts=10**6), listener=stop_at_first_result, stop=stop)

    assert not solution.finished
    assert not solution.memory["settled"]
    assert len(solution.pairs) == 150


def test_a_time_limit_ends_the_search_and_still_finishes(planted):
    solution = solve(planted.problem, matcher(restarts=10**6, seconds=0.01))
    assert solution.finished
    assert len(solution.candidates) == 1500


def test_long_lists_are_learned_on_a_batch_and_matched_in_strips(monkeypatch):
    monkeypatch.setattr(search, "SMALLEST_BATCH", 150)
    for module, name in (
        (search, "BATCH_CELLS"),
        (search, "STRIP_CELLS"),
        (costs, "STRIP_CELLS"),
        (exact, "DENSE_CELLS"),
    ):
        monkeypatch.setattr(module, name, 20_000)
    made = plant(500, signs=14, variants=0.1)
    confirm = Decision(Kind.CONFIRM, made.gold[0][0], made.gold[1][1])

    solution = solve(made.deciding(confirm), matcher())

    assert (confirm.subject, confirm.target) in pairs_of(solution)
    assert len(solution.pairs) == 500
    assert measure(solution, made.gold).f1 > 0.95


def test_an_illegible_sign_matches_anything_and_teaches_nothing():
    lost = replace(Lexicon.of(["AB", "BAA", "A?B?"]), illegible=frozenset("?"))
    solution = solve(Problem(lost, Lexicon.of(["ab", "baa", "axby"])), matcher())

    assert solution.objective == 0
    assert ("A?B?", "axby") in pairs_of(solution)
    assert {(m.sign, m.value) for m in solution.mappings if m.support} == {("A", "a"), ("B", "b")}


def test_with_over_twice_as_many_signs_as_letters_the_alphabet_is_as_large_as_it_can_be():
    problem = plant(100, script="syllabary", signs=45).problem
    assert len(problem.lost.signs) > 2 * len(problem.known.signs)
    assert len(solve(problem, matcher(restarts=1)).alphabet) == 2 * len(problem.known.signs)


@pytest.mark.parametrize("matching", ["exact", "greedy"])
@pytest.mark.parametrize(("kind", "pairs"), [(Kind.REJECT, set()), (Kind.CONFIRM, {("A", "a")})])
def test_decisions_may_leave_nothing_to_search(kind, pairs, matching):
    problem = Problem(Lexicon.of(["A"]), Lexicon.of(["a"]), [Decision(kind, "A", "a")])
    assert pairs_of(solve(problem, matcher(matching=matching))) == pairs


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ([Decision(Kind.PIN, "A", "ab")], "one letter.*“pin A ab”"),
        (
            [Decision(Kind.CONFIRM, "AB", "ab"), Decision(Kind.CONFIRM, "BA", "ab")],
            "“confirm .. ab” and “confirm",
        ),
    ],
)
def test_a_decision_that_it_cannot_express_is_named(decisions, message):
    with pytest.raises(DecipherError, match=message):
        solve(Problem(Lexicon.of(["AB", "BA"]), Lexicon.of(["ab", "ba"]), decisions), matcher())


def test_it_deciphers_ugaritic_as_well_as_the_paper(benchmark_data):
    ugaritic = datasets.cog("ancient/ugaritic", by_row=True)
    assert ugaritic.measure(solve(ugaritic.problem, matcher(restarts=8))).recall > 0.89
