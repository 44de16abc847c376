"""A run's result: as the decisions made since amend it, and looked up by sign and by word."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance.shares import at_share
from solver import Candidate, Entry, Kind, Lexicon, Mapping, Solution, alignment
from solver.decisions import DecisionIndex
from solver.lexicon import Word, spell
from solver.progress import tracked
from solver.solution import AFFIX_STEPS

SURE = 0.8  # A mapping or a pair with less confidence is doubtful.


def current_result(bench: Workbench, share: float | None = None) -> Solution:
    """With the run's own pairs, or those within a `share` of chance."""
    with bench.file.reading():
        decisions, solution = bench.decisions(), at_share(bench.solution(ranks=1), bench.solved_run(), share)
        # A pair confirmed since the run may be among its lesser candidates, with an alignment.
        displaced = decisions.partners.items() - {pair[:2] for pair in solution.candidates}
        lesser = [candidate for lost, _ in sorted(displaced) for candidate in bench.candidates(lost)[1:]]
    return as_decided(replace(solution, candidates=[*solution.candidates, *lesser]), decisions)


def as_decided(solution: Solution, decisions: DecisionIndex) -> Solution:
    """Only the alphabet and the pairs.

    A sign's pinned values come first, and then the commonest. Merged signs each have those of their group.
    """
    return replace(solution, mappings=_alphabet(solution, decisions), candidates=_pairs(solution, decisions))


def _alphabet(solution: Solution, decisions: DecisionIndex) -> list[Mapping]:
    groups: dict[str, dict[str, Mapping]] = defaultdict(dict)
    for mapping in solution.mappings:
        sign, state = decisions.head(mapping.sign), decisions.mapping_state(mapping.sign, mapping.value)
        closed = decisions.targets(Kind.LOCK, sign) or sign in decisions.ignored["sign"]
        if state != "banned" and (state or (mapping.chosen and not closed)):
            groups[sign].setdefault(mapping.value, mapping)
    for pin in decisions.of_kind(Kind.PIN):
        values = groups[decisions.head(pin.subject)]
        support = values[pin.target].support if pin.target in values else 0
        values[pin.target] = Mapping(pin.subject, pin.target, support, 1.0, True)
    return [
        mapping._replace(sign=sign)
        for head, values in groups.items()
        for sign in decisions.group(head)
        for mapping in sorted(
            values.values(), key=lambda m: (not decisions.mapping_state(*m[:2]), -m.support)
        )
    ]


def _pairs(solution: Solution, decisions: DecisionIndex) -> list[Candidate]:
    pairs = {
        each.lost: each
        for each in solution.candidates
        if decisions.partners.get(each.lost) == each.known or (each.accepted and decisions.is_open(*each[:2]))
    }
    for lost, known in decisions.partners.items():
        pair = pairs.get(lost, Candidate(lost, known, 1, 0.0, 1.0, True, ""))
        pairs[lost] = pair._replace(rank=1, confidence=1.0, accepted=True)
    return list(pairs.values())


def stem_columns(candidate: Candidate, lost: Entry, known: Entry) -> list[tuple[str, Word]]:
    """The alignment without its affixes."""
    columns = alignment(candidate, lost, known)
    if not candidate.has_affixes:
        return columns
    return [column for column, step in zip(columns, candidate.steps, strict=False) if step not in AFFIX_STEPS]


NO_WORDS = Lexicon(())


class IndexedResult:
    """With the pairs behind each mapping, the surest first."""

    def __init__(self, solution: Solution, lost: Lexicon = NO_WORDS, known: Lexicon = NO_WORDS) -> None:
        self.solution = solution
        self.mappings: dict[str, list[Mapping]] = {}
        for mapping in solution.mappings:
            self.mappings.setdefault(mapping.sign, []).append(mapping)
        # The words may have changed since the run.
        self.best = {
            c.lost: c for c in solution.candidates if c.lost in lost.by_text and c.known in known.by_text
        }
        self.aligned, guessed = _by_column(self.best.values(), lost, known)
        # A guess is a word's best candidate, where that was not accepted.
        self.uses, self.guesses = (
            {(sign, spell(value, known.signs)): pairs for (sign, value), pairs in columns.items()}
            for columns in (self.aligned, guessed)
        )


_Users = dict[tuple[str, Word], list[Candidate]]


def _by_column(candidates: Iterable[Candidate], lost: Lexicon, known: Lexicon) -> list[_Users]:
    """The accepted candidates that have each sign over each value, and then the others."""
    users: dict[bool, _Users] = {True: defaultdict(list), False: defaultdict(list)}
    for each in tracked(sorted(candidates, key=lambda c: (-c.confidence, -c.score)), "aligning the pairs"):
        for column in set(stem_columns(each, lost.by_text[each.lost], known.by_text[each.known])):
            users[each.accepted][column].append(each)
    return [{column: pairs for column, pairs in found.items() if column[0]} for found in users.values()]
