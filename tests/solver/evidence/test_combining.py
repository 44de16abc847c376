import json
from dataclasses import replace

import numpy as np
import pytest

from solver import (
    Candidate,
    Decision,
    Entry,
    Kind,
    Lexicon,
    Mapping,
    Problem,
    Settings,
    Solution,
    alignment,
    solve,
)
from solver.coding import encode
from solver.evidence.combining import _accepted, combine
from solver.evidence.names import RESCORINGS
from solver.evidence.ranking import Ranking
from solver.evidence.scores.corpus import shared_periods
from solver.evidence.scores.features import Features, Sources
from solver.evidence.scores.meaning import meanings
from solver.evidence.scores.phonetic import Phonetic
from solver.evidence.uncombined import uncombined
from solver.evidence.weighted_sum import Evidence
from solver.evidence.weights import shares
from solver.measures import measure
from solver.verdict import belief
from tests.corpora import usage
from tests.projects import CHANCE, RELATED
from tests.solver.planted import plant

# Short and noisy words, among which spelling alone often errs.
PLANTED = plant(400, length=(4, 6), noise=0.2, cognates=0.8)


@pytest.fixture(scope="module")
def sources():
    return Sources(usage(PLANTED, "lost"), usage(PLANTED, "known"))


@pytest.fixture(scope="module")
def solution():
    return solve(PLANTED.problem, Settings(threads=1, restarts=2, hunches=tuple(PLANTED.alphabet)))


@pytest.fixture(scope="module")
def by_matcher():
    pins = [Decision(Kind.PIN, *mapping) for mapping in PLANTED.alphabet]
    return solve(PLANTED.deciding(*pins), Settings("matcher", tau=0.8, threads=1, restarts=1))


def weighed(problem, solution, sources):
    return Evidence(Features(problem, sources), solution)


def whole(score, lost, known):
    total = np.zeros((known, lost), np.float32)
    score.adder(np.arange(lost), np.float32(1))(np.arange(known), total)
    return total.T


def combined(solution, sources, problem=PLANTED.problem, method="soft"):
    return combine(Features(problem, sources), solution, method)


def errors(solution):
    return 1 - measure(solution, PLANTED.gold).accuracy


def test_corpora_mend_most_errors_and_every_candidate_is_aligned(solution, sources):
    better, problem = combined(solution, sources), PLANTED.problem
    assert errors(better) < errors(solution) / 2
    missed = {one[:2] for one in solution.pairs[:40]}
    poorer = replace(solution, candidates=[one for one in solution.candidates if one[:2] not in missed])
    better = combined(poorer, replace(sources, weights={"phonetic": 0.0}))
    assert missed & {one[:2] for one in better.candidates}
    for one in better.candidates:
        assert alignment(one, problem.lost.by_text[one.lost], problem.known.by_text[one.known])
        assert one.rank == 1 or not one.accepted


def test_corpora_that_tell_nothing_do_no_harm(solution, sources):
    shuffled = replace(
        sources.known, words=np.random.default_rng(0).permutation(sources.known.words).tolist()
    )
    assert errors(combined(solution, replace(sources, known=shuffled))) < errors(solution) + 0.02


def test_evidence_gives_lists_that_did_not_beat_chance_no_pair_but_the_confirmed(solution, sources):
    doubted = [
        one._replace(confidence=belief(CHANCE) * one.confidence, accepted=False)
        for one in solution.candidates
    ]
    confirmed = set(PLANTED.gold[:30])  # Enough to learn the evidence's weights from.
    problem = PLANTED.deciding(*(Decision(Kind.CONFIRM, *pair) for pair in confirmed))
    better = combined(replace(solution, candidates=doubted, check=CHANCE), sources, problem)
    surest = max(one.confidence for one in better.candidates if one[:2] not in confirmed)
    assert 0.95 * belief(CHANCE) < surest <= belief(CHANCE)
    assert {pair[:2] for pair in better.pairs} == confirmed


def test_evidence_leaves_related_lists_a_pair_however_faint():
    known, confidence = np.array([[0, 1], [2, -1]]), np.array([[0.1, 0.3], [0.2, 0.4]])
    accepted = _accepted(confidence, known >= 0, known < -1, RELATED)
    assert accepted.tolist() == [[False, True], [False, False]]


def test_glosses_mend_the_matcher_which_keeps_its_number_of_pairs_one_to_one(by_matcher):
    concepts = {word: f"to c{number // 2}" for number, pair in enumerate(PLANTED.gold) for word in pair}
    sides = (
        Lexicon([entry._replace(glosses=(concepts.get(entry.text, entry.text),)) for entry in side.entries])
        for side in (PLANTED.problem.lost, PLANTED.problem.known)
    )
    better = combined(by_matcher, Sources(), Problem(*sides), "matcher")
    assert errors(better) < errors(by_matcher) / 2
    assert len({pair.known for pair in better.pairs}) == len(better.pairs) == len(by_matcher.pairs)


def test_each_score_is_the_same_by_cell_and_by_block_and_favours_right_pairs(solution, sources):
    evidence = weighed(PLANTED.problem, solution, sources)
    ours, theirs = evidence.features.numbers
    lost, known = np.array([(ours[a], theirs[b]) for a, b in PLANTED.gold]).T
    assert list(evidence.left_out) == ["meaning"]
    for score in evidence.scores.values():
        matrix = whole(score, 400, 400)
        assert 0 <= matrix.min() <= matrix.max() <= 1.0001
        assert score.cells(lost, known) == pytest.approx(matrix[lost, known], abs=1e-5)
        assert matrix[lost, known].mean() > matrix.mean() + 0.1


def test_a_wrong_seed_does_not_vouch_for_itself(sources):
    wrong = np.array([np.arange(40), np.arange(40, 80)])
    assert Features(PLANTED.problem, sources).context(wrong).cells(*wrong).mean() < 0.2


def test_the_combination_can_be_taken_back_exactly(solution, sources):
    poorer = replace(solution, candidates=solution.candidates[400:])
    better = combined(poorer, replace(sources, weights={"phonetic": 0.0}))
    assert {one[:2] for one in better.candidates} != {one[:2] for one in poorer.candidates}
    assert (
        uncombined(replace(better, memory=json.loads(json.dumps(better.memory)))).candidates
        == poorer.candidates
    )


def test_among_sure_pairs_the_commonest_come_first(solution, sources):
    ranking = Ranking(weighed(PLANTED.problem, combined(solution, sources), sources))
    pairs = ranking.pairs("combined")
    lost, known = (dict(zip(one.words, one.counts, strict=True)) for one in (sources.lost, sources.known))
    uses = [min(lost.get(a, 0), known.get(b, 0)) for a, b, score, _ in pairs if score == pairs[0].score]
    assert len(uses) > 20
    assert uses == sorted(uses, reverse=True)


def test_scores_without_data_are_left_out_with_the_reason(solution, sources):
    undated = weighed(PLANTED.problem, solution, replace(sources, lost=usage(PLANTED, "lost", dated=False)))
    assert list(undated.weights) == ["context", "frequency", "phonetic"]
    assert "dates" in undated.left_out["temporal"]
    assert weighed(PLANTED.problem, solution, Sources()).weights == {"phonetic": 1}


def test_a_dictionary_seeds_the_context_where_the_run_has_no_pairs(solution, sources):
    empty = replace(solution, candidates=[])
    assert "context" in weighed(PLANTED.problem, empty, sources).left_out
    seeded = replace(sources, dictionary=PLANTED.gold[:160], weights={"context": 1})
    curves = Ranking(weighed(PLANTED.problem, empty, seeded)).curves(PLANTED.gold[160:], "small")
    assert curves["2step"].max_f1 > 0.2


def test_corpora_on_different_days_are_compared_by_longer_periods(sources):
    weeks = np.arange(30) * 7
    unit, periods = shared_periods(replace(sources.lost, days=weeks), replace(sources.known, days=weeks + 1))
    assert (unit, len(periods)) == ("W", 30)
    assert not shared_periods(sources.lost, replace(sources.known, days=weeks + 5000))


def test_the_phonetic_score_reads_syllables_variants_and_illegible_signs():
    lost = Lexicon(
        [*Lexicon.of(["AB", "BBB|BA"]).entries, Entry("A?", (("A", "?"),))], illegible=frozenset("?")
    )
    coded = encode(Problem(lost, Lexicon.of(["kato", "toka", "katos|otak"])))
    score = Phonetic(coded, [Mapping("A", "ka", 9, 1, True), Mapping("B", "to", 9, 1, True)])
    matrix = whole(score, 3, 3)
    assert score.cells(*np.indices((3, 3)).reshape(2, -1)) == pytest.approx(matrix.ravel())
    found = {
        (ours.text, theirs.text): value
        for ours, row in zip(coded.lost.entries, matrix.tolist(), strict=True)
        for theirs, value in zip(coded.known.entries, row, strict=True)
    }
    assert found["AB", "kato"] == found["BBB|BA", "toka"] == found["A?", "kato"] == 1
    assert found["AB", "katos|otak"] == pytest.approx(0.8)


def test_set_weights_stand_and_the_learned_ones_divide_the_rest():
    found = shares({"context": 3, "temporal": 5, "phonetic": 1}, {"temporal": 0.2, "meaning": 0.5})
    assert found == pytest.approx({"context": 0.6, "temporal": 0.2, "phonetic": 0.2})


def test_the_users_weights_reach_the_combination(solution, sources):
    spelling_only = combined(solution, replace(sources, weights={"phonetic": 1}))
    assert errors(spelling_only) > 1.5 * errors(combined(solution, sources))


def test_rescoring_beats_the_baseline_and_contributions_add_up(solution, sources):
    ranking = Ranking(weighed(PLANTED.problem, solution, sources))
    large, small = (ranking.curves(PLANTED.gold, condition) for condition in ("large", "small"))
    assert large["none"].max_f1 < large["2step"].max_f1 < small["2step"].max_f1
    explanation = ranking.explanation("1step")
    for pair in ranking.pairs("1step"):
        terms, reverse, forward = explanation[pair[:2]]
        assert pair.score == pytest.approx(sum(terms.values()) / reverse / forward, abs=1e-5)


@pytest.mark.parametrize("rescoring", RESCORINGS)
def test_decisions_made_since_the_run_hold_in_every_ranking(solution, sources, rescoring):
    (a, _), (_, b), rejected, (ignored, _) = (pair[:2] for pair in solution.pairs[:4])
    decisions = (
        Decision(Kind.CONFIRM, a, b),
        Decision(Kind.REJECT, *rejected),
        Decision(Kind.IGNORE, ignored, "lost"),
    )
    pairs = Ranking(weighed(PLANTED.deciding(*decisions), solution, sources)).pairs(rescoring)
    assert pairs[0] == (a, b, 1, 1)
    assert pairs[1].score < 1
    assert rejected not in {pair[:2] for pair in pairs}
    assert ignored not in {pair.lost for pair in pairs}


@pytest.mark.parametrize("method", ["soft", "matcher"])
def test_decisions_hold_against_the_evidence(solution, by_matcher, sources, method):
    (a, _), (_, b), rejected = PLANTED.gold[:3]
    problem = PLANTED.deciding(Decision(Kind.CONFIRM, a, b), Decision(Kind.REJECT, *rejected))
    better = combined(solution if method == "soft" else by_matcher, sources, problem, method)
    assert (a, b) in {pair[:2] for pair in better.pairs}
    assert rejected not in {one[:2] for one in better.candidates}


def test_a_run_with_nothing_to_learn_from_is_left_as_it_is(sources):
    nothing = Solution(0, [], [])
    assert combined(nothing, sources) is nothing


def test_new_pairs_are_aligned_by_values_of_any_length():
    problem = Problem(
        Lexicon.of(["ABC*D", "CC"]), Lexicon.of(["kastrons"]), [Decision(Kind.IGNORE, "*", "sign")]
    )
    coded, values = encode(problem), {"A": "ka", "B": "str", "C": "∅", "D": "o"}
    score = Phonetic(coded, [Mapping(sign, value, 9, 1, True) for sign, value in values.items()])
    found = {pair.lost: pair for pair in score.candidates(np.arange(2), np.zeros(2, int), np.zeros(2))}
    assert found["ABC*D"].steps == "23001--"
    assert alignment(found["CC"], problem.lost.by_text["CC"], problem.known.entries[0])


def test_the_curves_judge_a_pair_as_the_measures_do():
    problem = Problem(Lexicon.of(["AB"]), Lexicon.of(["ka|ko", "ko|ku"]))
    solution, gold = Solution(0, [], [Candidate("AB", "ko|ku", 1, 1, 0.9, True, "11")]), [("AB", "ka|ko")]
    ranking = Ranking(Evidence(Features(problem, Sources()), solution))
    assert ranking.curves(gold, "large")["combined"].precision == [measure(solution, gold).precision] == [1]


def test_the_meaning_score_compares_senses_and_counts_a_rare_one_for_more():
    lost, known = (
        [Entry("a", (), (gloss,)) for gloss in glosses]
        for glosses in (["hand, arm", "to eat"], ["Hand", "arm", "arm", "eat (v.)", "to go"])
    )
    ours, theirs = meanings(lost, known)
    (hand, arm, _, *others), eating = (ours @ theirs.T).toarray()
    assert hand > arm > 0 and others == [0, 0]
    assert list(eating > 0) == [False, False, False, True, False]
