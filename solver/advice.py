"""Check this next: the sign or pair whose answer would settle the most."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.decisions import Kind
from solver.problem import Problem
from solver.solution import Candidate, Mapping, Solution
from solver.verdict import belief

RANKS = 3  # Later candidates add little.
UNLISTED_COGNATE = 0.75  # The chance that a word has a cognate when no candidate fits it well.
FAINT = 0.05  # A word whose candidates have less than this between them more likely has no cognate at all.
RIGHT_UNRELATED = 0.75  # The chance that a clear winner is right, in a run that did not beat chance.
SIGN_SHARE = 0.15  # Of the doubt that a sign causes, the share that a pin of its main value removes.
AFTER_A_NO = 0.25  # Someone who only rejects or bans has no better answer, so asking again is worth less.
LEAST_WORTH = 0.05

# A search that did not beat chance has found no foothold. A few pins give it one, and more would add little.
FOOTHOLDS = 3


class Advice(NamedTuple):
    """A question, as the decision that would answer it with yes."""

    kind: Kind  # PIN or CONFIRM.
    subject: str
    target: str
    reason: str
    worth: float  # Roughly, how many words the answer would put right.


@dataclass(slots=True)
class _Word:
    candidates: Sequence[Candidate]
    signs: Sequence[str]
    rejections: int
    listed: float = field(init=False)  # The confidence of all its candidates.

    def __post_init__(self) -> None:
        self.listed = sum([candidate.confidence for candidate in self.candidates])

    def doubt(self, believed: float) -> float:
        """The chance that it has a cognate other than its first candidate."""
        listed, first = min(1, self.listed / believed), min(1, self.candidates[0].confidence / believed)
        has_cognate = listed + UNLISTED_COGNATE * (1 - listed) * listed / (listed + FAINT)
        right = first * (believed + RIGHT_UNRELATED * (1 - believed))
        return (has_cognate - right) * AFTER_A_NO**self.rejections


@dataclass
class _Sign:
    values: Sequence[Mapping]
    bans: int
    words: int = 0
    doubt: float = 0  # Its part in the doubts of those words.

    @property
    def stake(self) -> float:
        """The most words that a pin could put right."""
        return self.doubt * AFTER_A_NO**self.bans

    @property
    def lesson(self) -> float:
        """The part of its doubt that one more sure pair would remove."""
        return self.doubt / (2 + sum(value.support for value in self.values))


def advise(problem: Problem, solution: Solution, count: int = 10) -> list[Advice]:
    """The best questions first. What the problem's decisions answer is left out, even if the run is older."""
    words, signs = _open_words(problem, solution), _open_signs(problem, solution)
    # The verdict scales all confidences, but their proportions still tell. Without one, none was scaled.
    believed = belief(solution.check) or 1
    stuck = solution.check is not None and not solution.check.related
    for word in words:
        part = word.doubt(believed) / len(word.signs)
        for name in signs.keys() & word.signs:
            signs[name].words += 1
            signs[name].doubt += part
    lessons = {name: sign.lesson for name, sign in signs.items()}

    def worth(word: _Word) -> float:
        return word.doubt(believed) * (1 + sum(lessons.get(name, 0) for name in word.signs))

    questions = [_about_word(word, worth(word), lessons) for word in heapq.nlargest(count, words, worth)]
    footholds = FOOTHOLDS - len(problem.index.of_kind(Kind.PIN)) if stuck else 0
    by_stake = sorted((sign for sign in signs.values() if sign.values), key=lambda sign: -sign.stake)
    questions += [
        _about_sign(sign, believed, foothold=place < footholds) for place, sign in enumerate(by_stake)
    ]
    best = heapq.nlargest(count, questions, lambda question: question.worth)
    return [question for question in best if question.worth >= LEAST_WORTH]


def _open_words(problem: Problem, solution: Solution) -> list[_Word]:
    decisions, lost, known = problem.index, problem.lost.by_text, problem.known.by_text
    grouped = defaultdict(list)
    for each in solution.candidates:
        if each.rank <= RANKS and each.lost in lost and each.known in known and decisions.is_open(*each[:2]):
            grouped[each.lost].append(each)
    return [
        _Word(
            candidates,
            list(dict.fromkeys(map(decisions.head, lost[text].variants[0]))),
            len(decisions.targets(Kind.REJECT, text)),
        )
        for text, candidates in grouped.items()
    ]


def _open_signs(problem: Problem, solution: Solution) -> dict[str, _Sign]:
    decisions, values = problem.index, defaultdict(list)
    for mapping in sorted(solution.mappings, key=lambda mapping: (not mapping.chosen, -mapping.support)):
        if not decisions.mapping_state(mapping.sign, mapping.value):
            values[mapping.sign].append(mapping)
    return {
        name: _Sign(values[name], len(decisions.targets(Kind.BAN, name)))
        for name in sorted(set(map(decisions.head, problem.lost.signs)) - decisions.ignored["sign"])
        if not decisions.targets(Kind.PIN, name)
    }


def _about_word(word: _Word, worth: float, lessons: dict[str, float]) -> Advice:
    first, *others = word.candidates
    if others and others[0].confidence >= max(first.confidence / 3, 0.05):
        reason = f"{first.lost} may be {first.known} ({first.confidence:.0%}) or {others[0].known}"
        reason += f" ({others[0].confidence:.0%})."
    else:
        reason = f"{first.lost} has no sure match: the best is {first.known} ({first.confidence:.0%})."
    teachable = max(word.signs, key=lambda name: lessons.get(name, 0))
    if lessons.get(teachable, 0) >= LEAST_WORTH:
        reason += f" The answer would also help to read {teachable}."
    return Advice(Kind.CONFIRM, first.lost, first.known, reason, worth)


def _about_sign(sign: _Sign, believed: float, *, foothold: bool) -> Advice:
    first, *others = sign.values
    rival = f" or {others[0].value}" if others else ""
    words = "1 unconfirmed word" if sign.words == 1 else f"{sign.words:,} unconfirmed words"
    reason = f"{first.sign} may be {first.value} ({first.confidence:.0%}){rival}, and stands in {words}."
    if foothold:
        reason += " None of them has a likely match, and a sure value may give the search its start."
    share = 1 if foothold else SIGN_SHARE * (1 - min(1, first.confidence / believed))
    return Advice(Kind.PIN, first.sign, first.value, reason, share * sign.stake)
