"""The laws that the pairs support."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log
from typing import NamedTuple

from solver.decisions import Decision
from solver.laws.outcomes import CONSONANT, VOWEL, Outcome, Speller, outcomes
from solver.letters import Sounds
from solver.lexicon import SILENT, Lexicon, Word, letters_of
from solver.progress import tracked
from solver.solution import EDGE, Candidate, Solution, alignment

FEWEST_WORDS = 4
_LEAST_SHARE = 0.6  # Of the words in its environment, a law holds in this many.
_LEAST_GAIN = 6.0  # In log-likelihood, after the cost of choosing among environments.
_NEARLY_ALL = 0.85
_SECOND_SIDE = 3.0  # What a condition on both sides must gain over one.


class Side(NamedTuple):
    """What stands on one side: any of some letters, a class, or anything."""

    letters: tuple[str, ...] = ()
    group: str = ""

    def __str__(self) -> str:
        return self.group or (
            "{" + ",".join(self.letters) + "}" if self.letters[1:] else "".join(self.letters)
        )


ANYTHING = Side()
_END, _CONSONANT = Side((EDGE,)), Side(group=CONSONANT)
_CODA = Side(group="C or #")  # It is found as one environment, and listed as two.
Environment = tuple[Side, Side]


@dataclass(frozen=True)
class Law:
    """Known letters on the left, and what the lost script has for them on the right.

    The environment is in known letters. One pair stands for each known word.
    """

    source: Word
    result: Word
    before: Side
    after: Side
    pairs: Sequence[Candidate]
    exceptions: Sequence[Candidate]
    expected: float = 0  # The model's own count, over all candidates and not only the pairs.

    @property
    def environment(self) -> str:
        return f"{self.before}_{self.after}" if (self.before, self.after) != (ANYTHING, ANYTHING) else ""

    @property
    def share(self) -> float:
        return len(self.pairs) / (len(self.pairs) + len(self.exceptions))

    def __str__(self) -> str:
        change = " > ".join("".join(side) or SILENT for side in (self.source, self.result))
        return f"{change} / {self.environment}" if self.environment else change


class _Rule(NamedTuple):
    result: Word
    before: Side
    after: Side


class _Case(NamedTuple):
    result: Word
    before: str
    after: str
    pair: Candidate


def find_laws(
    solution: Solution, lost: Lexicon, known: Lexicon, decisions: Iterable[Decision] = ()
) -> list[Law]:
    """The best supported first. What only repeats a sign's main value is no law."""
    # Against a silent value, every letter that the sign does write would count as lost.
    main = {
        sign: letters_of(max(values, key=lambda one: (one.value != SILENT, one.support)).value, known.signs)
        or ()
        for sign, values in solution.values().items()
    }
    syllabary = solution.script == "syllabary"
    sounds = Sounds(known, decisions)
    # The forms of one word are one piece of evidence.
    pairs = {
        pair.known: pair
        for pair in sorted(solution.pairs, key=lambda pair: (not pair.has_affixes, pair.confidence))
        if pair.lost in lost.by_text and pair.known in known.by_text
    }
    words = [(pair, lost.by_text[pair.lost], known.by_text[pair.known]) for pair in pairs.values()]
    uses = (column for each in words for column in alignment(*each))
    speller, finder = Speller(main if syllabary else None, sounds, uses), _Finder(sounds.vowels)
    aligned = [(each[0], speller.columns(*each)) for each in tracked(words, "aligning the pairs")]
    clusters = {source for _, columns in aligned for source, result in columns if source[1:] and result}
    found = [(one, pair) for pair, columns in aligned if columns for one in outcomes(columns, clusters)]
    cases = defaultdict(list)
    for one, pair in found:
        cases[one.source].append(_Case(speller.result(one), one.before, one.after, pair))
    usual = {
        source: Counter(case.result for case in each).most_common(1)[0][0] for source, each in cases.items()
    }
    kept = sum(len(cases[source]) for source in usual if source and usual[source] == source)
    one_script = syllabary or 2 * kept > sum(len(each) for source, each in cases.items() if source)

    def unchanged(source: Word) -> Word:
        """What the source gives where no law applies."""
        if one_script or not source:
            return source
        if source[1:]:
            return tuple(sign for letter in source for sign in usual.get((letter,), ()))
        return next(
            (case.result for case in cases[source] if [source] == [*map(main.get, case.result)]), source
        )

    laws = [
        law
        for source, each in tracked(sorted(cases.items()), "looking for laws")
        for law in finder.laws(source, each, unchanged(source))
        if len(law.result) < len(source) or not source[1:]  # Else it only repeats the laws of its letters.
    ]
    learned = defaultdict(list)
    for sign, value, before, after, support in solution.contexts:
        if (letters := letters_of(value, known.signs)) is not None:
            columns = [((before,), None), *speller.spelt([(sign, letters)]), ((after,), ())]
            for one in [*outcomes(columns, ())][:-2]:  # The last two are of the letter after it.
                learned[one.source, speller.result(one)].append((one, support))
    laws = [replace(law, expected=finder.expected(law, learned[law.source, law.result])) for law in laws]
    return sorted(laws, key=lambda law: (-len(law.pairs) * law.share, str(law)))


class _Finder:
    def __init__(self, vowels: Container[str]) -> None:
        self._vowels = vowels

    def _sides(self, letter: str, following: bool = False) -> list[Side]:
        """Each way to describe a neighbour, the most general first."""
        group = VOWEL if letter in self._vowels else CONSONANT
        return [
            ANYTHING,
            *[_CODA] * (following and group == CONSONANT and letter != ""),
            *[Side(group=group)] * (letter not in (EDGE, "")),
            *[Side((letter,))] * bool(letter),
        ]

    def _fits(self, case: _Case | Outcome, before: Side, after: Side) -> bool:
        return all(
            letter in side.letters or side in self._sides(letter, True)
            for side, letter in ((before, case.before), (after, case.after))
        )

    def expected(self, law: Law, learned: Sequence[tuple[Outcome, float]]) -> float:
        return sum(support for one, support in learned if self._fits(one, law.before, law.after))

    def laws(self, source: Word, cases: list[_Case], unchanged: Word) -> Iterator[Law]:
        """A decision list: the best condition takes its cases away, and what is left follows the default."""
        rules: dict[_Rule, list[_Case]] = {}
        while rule := self._best(cases, unchanged):
            taken = [case for case in cases if self._fits(case, rule.before, rule.after)]
            cases = [case for case in cases if not self._fits(case, rule.before, rule.after)]
            self._add(rules, rule, taken)
        if cases:
            usual = Counter(case.result for case in cases).most_common(1)[0][0]
            self._add(rules, _Rule(usual, ANYTHING, ANYTHING), cases)
        for (result, before, after), taken in _as_listed(rules):
            pairs = {case.pair: None for case in taken if case.result == result}
            exceptions = {case.pair: None for case in taken if case.pair not in pairs}
            before = _narrowed(before, {case.before for case in taken})
            after = _narrowed(after, {case.after for case in taken})
            law = Law(
                source, result, before, after, sorted(pairs, key=_clearest), sorted(exceptions, key=_clearest)
            )
            if result != unchanged and len(pairs) >= FEWEST_WORDS and law.share >= _LEAST_SHARE:
                yield law

    def _add(self, rules: dict[_Rule, list[_Case]], rule: _Rule, cases: list[_Case]) -> None:
        """It absorbs narrower rules with its result, if it holds alone. `_e` and `_i` make `_{e,i}`."""
        holds = sum(case.result == rule.result for case in cases) >= _LEAST_SHARE * len(cases)
        for other in [other for other in rules if other.result == rule.result]:
            if holds and all(self._fits(case, rule.before, rule.after) for case in rules[other]):
                cases += rules.pop(other)
            elif rule.before == other.before and rule.after.letters and other.after.letters:
                rule = rule._replace(after=Side(tuple(sorted(rule.after.letters + other.after.letters))))
                cases += rules.pop(other)
            elif rule.after == other.after and rule.before.letters and other.before.letters:
                rule = rule._replace(before=Side(tuple(sorted(rule.before.letters + other.before.letters))))
                cases += rules.pop(other)
        rules[rule] = cases

    def _best(self, cases: list[_Case], unchanged: Word) -> _Rule | None:
        within: dict[Environment, Counter[Word]] = defaultdict(Counter)
        for (result, left, right), count in Counter(case[:3] for case in cases).items():
            for before in self._sides(left):
                for after in self._sides(right, True):
                    within[before, after][result] += count
        everywhere = within.pop((ANYTHING, ANYTHING), Counter())
        gains = {}
        for (before, after), counts in within.items():
            result, count = counts.most_common(1)[0]
            if result != unchanged and count >= max(FEWEST_WORDS, _LEAST_SHARE * counts.total()):
                cost = log(len(within)) + _SECOND_SIDE * (ANYTHING not in (before, after))
                gains[_Rule(result, before, after)] = _gain(result, counts, everywhere) - cost
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] >= _LEAST_GAIN - log(len(within)) / 2 else None


def _as_listed(rules: Mapping[_Rule, list[_Case]]) -> Iterator[tuple[_Rule, list[_Case]]]:
    for rule, cases in rules.items():
        final = [case for case in cases if case.after == EDGE]
        if rule.after == _CODA:
            yield rule._replace(after=_END), final
            yield rule._replace(after=_CONSONANT), [case for case in cases if case.after != EDGE]
        elif rule.after == ANYTHING and len(final) >= _NEARLY_ALL * len(cases):  # As for ς.
            yield rule._replace(after=_END), final
        else:
            yield rule, cases


def _narrowed(side: Side, letters: set[str]) -> Side:
    """A class of which the words show only one letter would claim too much."""
    return Side(tuple(letters)) if side.group and len(letters) == 1 else side


def _clearest(pair: Candidate) -> tuple[float, int, str]:
    return -round(pair.confidence, 1), sum(step not in "12" for step in pair.steps), pair.known


def _gain(result: Word, inside: Counter[Word], everywhere: Mapping[Word, int]) -> float:
    """The log-likelihood gained by giving the result one rate inside the environment, and a lower outside."""

    def fit(hits: int, total: int) -> float:
        return sum(count * log(count / total) for count in (hits, total - hits) if count)

    hits, total, all_hits, all_total = (
        inside[result],
        inside.total(),
        everywhere[result],
        sum(everywhere.values()),
    )
    if hits * all_total <= all_hits * total:
        return 0
    return fit(hits, total) + fit(all_hits - hits, all_total - total) - fit(all_hits, all_total)
