"""A run's result: as the decisions made since amend it, and looked up by sign and by word."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from decipher_tui.workbench.bench import Workbench
from solver import Candidate, Decision, Kind, Lexicon, Mapping, Solution, alignment
from solver.decisions import merged_signs, of_kind
from solver.lexicon import Word, spell
from solver.progress import tracked

SURE = 0.8  # A mapping or a pair with less confidence is doubtful.


def current_result(bench: Workbench) -> Solution:
    with bench.file.reading():
        decisions = bench.decisions().active
        solution = bench.solution(ranks=1)
        # A pair confirmed since the run may be among its lesser candidates, with an alignment.
        found = {(pair.lost, pair.known) for pair in solution.candidates}
        lesser = [
            candidate
            for confirm in of_kind(decisions, Kind.CONFIRM)
            if (confirm.subject, confirm.target) not in found
            for candidate in bench.candidates(confirm.subject)[1:]
        ]
    return as_decided(replace(solution, candidates=[*solution.candidates, *lesser]), decisions)


def as_decided(solution: Solution, decisions: Sequence[Decision]) -> Solution:
    """Only the alphabet and the pairs.

    A sign's pinned values come first, and then the commonest. Merged signs each have those of their group.
    """
    return replace(
        solution, mappings=list(_alphabet(solution, decisions)), candidates=list(_pairs(solution, decisions))
    )


def _alphabet(solution: Solution, decisions: Sequence[Decision]) -> Iterator[Mapping]:
    heads = merged_signs(decisions)

    def decided(kind: Kind) -> dict[tuple[str, str], None]:
        return {(heads.get(one.subject, one.subject), one.target): None for one in of_kind(decisions, kind)}

    pins, bans, locks, ignores = map(decided, (Kind.PIN, Kind.BAN, Kind.LOCK, Kind.IGNORE))
    mappings: dict[tuple[str, str], Mapping] = {}
    for mapping in solution.mappings:
        sign = heads.get(mapping.sign, mapping.sign)
        key = sign, mapping.value
        if key in pins or (
            mapping.chosen and not (key in bans or (sign, "") in locks or (sign, "sign") in ignores)
        ):
            mappings.setdefault(key, mapping)
    for key in pins:
        mappings[key] = Mapping(*key, mappings[key].support if key in mappings else 0, 1.0, True)
    groups: dict[str, list[Mapping]] = {head: [] for head, _ in mappings}
    for key in sorted(mappings, key=lambda key: (key not in pins, -mappings[key].support)):
        groups[key[0]].append(mappings[key])
    for head, values in groups.items():
        for sign in [sign for sign in heads if heads[sign] == head] or [head]:
            yield from (mapping._replace(sign=sign) for mapping in values)


def _pairs(solution: Solution, decisions: Sequence[Decision]) -> Iterator[Candidate]:
    confirms = {confirm.subject: confirm.target for confirm in of_kind(decisions, Kind.CONFIRM)}
    rejects = {(reject.subject, reject.target) for reject in of_kind(decisions, Kind.REJECT)}
    ignores = {(ignore.target, ignore.subject) for ignore in of_kind(decisions, Kind.IGNORE)}
    pairs = {}
    for candidate in solution.candidates:
        lost, known = candidate.lost, candidate.known
        ruled_out = (lost, known) in rejects or ("lost", lost) in ignores or ("known", known) in ignores
        if confirms[lost] == known if lost in confirms else candidate.accepted and not ruled_out:
            pairs[lost] = candidate
    for lost, known in confirms.items():
        pair = pairs.get(lost, Candidate(lost, known, 1, 0.0, 1.0, True, ""))
        pairs[lost] = pair._replace(rank=1, confidence=1.0, accepted=True)
    yield from pairs.values()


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
        for column in set(alignment(each, lost.by_text[each.lost], known.by_text[each.known])):
            users[each.accepted][column].append(each)
    return [{column: pairs for column, pairs in found.items() if all(column)} for found in users.values()]
