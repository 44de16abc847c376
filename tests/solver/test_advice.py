import pytest

from solver import Candidate, Decision, Kind, Lexicon, Mapping, Problem, Solution
from solver.advice import advise
from solver.verdict import belief
from tests.projects import CHANCE, RELATED

LOST, KNOWN = Lexicon.of(["AB", "BA", "AC", "CC", "BB"]), Lexicon.of(["ab", "ba", "ac", "cc", "bb", "ad"])
SURE_SIGNS = [Mapping(sign, sign.lower(), 50, 1, True) for sign in "ABC"]


def solution(confidences, mappings=SURE_SIGNS):
    """Words that are not in `confidences` are sure of their own spelling."""
    candidates = [
        Candidate(lost, known, rank, 0, confidence, False, "11")
        for lost in LOST.by_text
        for rank, (known, confidence) in enumerate(confidences.get(lost, {lost.lower(): 1}).items(), 1)
    ]
    return Solution(0, mappings, candidates, check=RELATED)


def asked(found, *decisions):
    return [(each.kind, each.subject, each.target) for each in advise(Problem(LOST, KNOWN, decisions), found)]


def test_a_sure_solution_raises_no_question():
    assert asked(solution({})) == []


def test_the_closest_call_comes_first_and_says_why():
    found = solution({"AB": {"ab": 0.8, "ad": 0.2}, "AC": {"ac": 0.5, "ad": 0.4}})
    first, second = advise(Problem(LOST, KNOWN), found)

    assert (first.subject, first.target, second.subject) == ("AC", "ac", "AB")
    assert first.reason == "AC may be ac (50%) or ad (40%)."


def test_of_two_equal_doubts_the_one_that_teaches_a_weak_sign_comes_first():
    doubts = {lost: {lost.lower(): 0.5, "ad": 0.5} for lost in ("AB", "AC", "CC")}
    found = solution(doubts, [*SURE_SIGNS[:2], Mapping("C", "c", 1, 0.3, True)])
    words = [subject for kind, subject, _ in asked(found) if kind is Kind.CONFIRM]
    assert words[-1] == "AB"


def test_a_weak_sign_is_asked_about_until_it_is_pinned():
    doubts = {lost: {lost.lower(): 0.2, "ad": 0.2} for lost in ("AB", "BA", "AC")}
    found = solution(
        doubts, [Mapping("A", "a", 1, 0.3, True), Mapping("A", "d", 0.5, 0.2, False), *SURE_SIGNS[1:]]
    )

    assert (Kind.PIN, "A", "a") in asked(found)
    assert (Kind.PIN, "A", "a") not in asked(found, Decision(Kind.BAN, "A", "a"))
    assert Kind.PIN not in [kind for kind, *_ in asked(found, Decision(Kind.PIN, "A", "a"))]


@pytest.mark.parametrize(
    ("decision", "left"),
    [
        (Decision(Kind.CONFIRM, "AC", "ad"), []),
        (Decision(Kind.IGNORE, "AC", "lost"), []),
        (Decision(Kind.REJECT, "AC", "ac"), [(Kind.CONFIRM, "AC", "ad")]),
        (Decision(Kind.IGNORE, "ac", "known"), [(Kind.CONFIRM, "AC", "ad")]),
    ],
)
def test_what_was_decided_since_the_run_is_not_asked_again(decision, left):
    assert asked(solution({"AC": {"ac": 0.5, "ad": 0.4}}), decision) == left


def test_a_word_goes_down_the_list_once_a_candidate_is_rejected():
    found = solution({"AB": {"ab": 0.6, "ad": 0.4}, "AC": {"ac": 0.3, "ad": 0.3}})
    assert [subject for _, subject, _ in asked(found)] == ["AC", "AB"]
    assert [subject for _, subject, _ in asked(found, Decision(Kind.REJECT, "AC", "bb"))] == ["AB", "AC"]


def test_words_that_have_left_the_lists_are_not_asked_about():
    found = solution({"AC": {"ac": 0.5, "ad": 0.4}})
    assert advise(Problem(Lexicon.of(["AB"]), KNOWN), found) == []


def unrelated(found):
    """As a run reports it that did not beat chance."""
    mappings, candidates = (
        [each._replace(confidence=each.confidence * belief(CHANCE)) for each in part]
        for part in (found.mappings, found.candidates)
    )
    return Solution(0, mappings, candidates, check=CHANCE)


def test_an_unrelated_run_still_ranks_its_words_by_doubt():
    found = unrelated(solution({"BA": {"ba": 0.7, "ad": 0.3}, "BB": {"bb": 0.3, "ad": 0.3}}))
    assert [subject for kind, subject, _ in asked(found) if kind is Kind.CONFIRM][:2] == ["BB", "BA"]


def test_a_stuck_run_asks_for_a_common_sign_until_a_few_are_pinned():
    words = ["AB", "AC", "AD", "AE", "AF", "AG"]
    lists = Lexicon.of(words), Lexicon.of([word.lower() for word in words])
    mappings = [Mapping(sign, sign.lower(), 20, 0.9, True) for sign in "ABCDEFG"]
    candidates = [Candidate(word, word.lower(), 1, 0, 0.9, True, "11") for word in words]
    found = Solution(0, mappings, candidates, check=RELATED)
    pins = tuple(Decision(Kind.PIN, sign, sign.lower()) for sign in "BCD")

    first = advise(Problem(*lists), unrelated(found))[0]
    assert (first.kind, first.subject) == (Kind.PIN, "A")
    assert "give the search its start" in first.reason
    assert advise(Problem(*lists, pins), unrelated(found))[0].kind is Kind.CONFIRM
    assert Kind.PIN not in [each.kind for each in advise(Problem(*lists), found)]


def test_a_related_run_is_not_stuck_however_faint_its_pairs():
    faint = solution({lost: {lost.lower(): 0.3} for lost in LOST.by_text})
    questions = advise(Problem(LOST, KNOWN), faint)
    assert questions and all(each.kind is Kind.CONFIRM for each in questions)
