"""A project at one moment, indexed for browsing: what was found, beside what was decided."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from decipher_tui.workbench import projects
from decipher_tui.workbench.bench import Revision, Workbench
from decipher_tui.workbench.chance import shares
from decipher_tui.workbench.projects import Status
from decipher_tui.workbench.runs import history
from decipher_tui.workbench.runs.history import Comparison
from decipher_tui.workbench.runs.result import NO_WORDS, SURE, IndexedResult, as_decided
from solver import Candidate, Kind, Lexicon, Mapping, Solution, alignment
from solver.decisions import DecisionIndex
from solver.lexicon import spell
from solver.measures import Gold
from solver.solution import AFFIX_STEPS
from store import runs
from store.decision_log import Change
from store.gold import gold_pairs
from store.runs import Run, State

_NO_SOLUTION = Solution(0, (), ())
_NO_CHANGES = Comparison({}, Change(), {}, {})


class Glosses:
    def __init__(self, lost: Lexicon = NO_WORDS, known: Lexicon = NO_WORDS) -> None:
        self.lost, self.known = (
            {entry.text: "; ".join(entry.glosses) for entry in side.entries if entry.glosses}
            for side in (lost, known)
        )


@dataclass(frozen=True)
class Review:
    revision: Revision
    status: Status
    signs: dict[str, int]  # With the number of entries that use each, the commonest first.
    letters: dict[str, int]
    decisions: DecisionIndex
    runs: Sequence[Run]
    trace: Sequence[tuple[float, float]]
    result: IndexedResult
    whole: bool = False  # The fields below are slow to load, and are empty until this is set.
    lost: Lexicon = NO_WORDS
    known: Lexicon = NO_WORDS
    gold: Gold = field(default_factory=lambda: Gold(()))
    glosses: Glosses = field(default_factory=Glosses)
    changes: Comparison = _NO_CHANGES  # From the run before the current one.
    share: float | None = None  # Of chance pairs, if the person has asked for one.

    @cached_property
    def by_chance(self) -> str:
        return shares.by_chance(self.status.current, self.pairs.values() if self.whole else None)

    @property
    def running(self) -> bool:
        return any(run.state is State.RUNNING for run in self.runs)

    @cached_property
    def _amended(self) -> Solution:
        return as_decided(
            replace(self.result.solution, candidates=[*self.result.best.values()]),
            self.decisions,
        )

    @cached_property
    def pairs(self) -> dict[str, Candidate]:
        """By lost entry. Like `alphabet`, it follows the decisions at once, ahead of the next run."""
        return {pair.lost: pair for pair in self._amended.candidates}

    @cached_property
    def alphabet(self) -> dict[str, list[Mapping]]:
        """Every sign's values, the pinned first and then the commonest."""
        return self._amended.values()

    @cached_property
    def unrated(self) -> bool:
        """Whether the run has yet to compare its fit with chance. Until then, only pins have a confidence."""
        run, confidences = self.status.current, {each.confidence for each in self.result.solution.mappings}
        return run is not None and run.state is not State.FINISHED and confidences - {1} == {0}

    def values(self, sign: str) -> list[Mapping]:
        """Its alphabet, then the runners-up, then what is banned."""
        bans = self.decisions.targets(Kind.BAN, sign)
        offered = {mapping.value: mapping for mapping in self.alphabet[sign]}
        for mapping in (*self.result.mappings.get(sign, ()), *(Mapping(sign, v, 0, 0, False) for v in bans)):
            offered.setdefault(mapping.value, mapping._replace(chosen=False))
        return sorted(offered.values(), key=lambda mapping: mapping.value in bans)

    def sign_state(self, sign: str) -> str:
        if sign in self.decisions.ignored["sign"]:
            return "ignored"
        if not (alphabet := self.alphabet[sign]):
            return "doubtful" if self.status.current else ""
        first = alphabet[0]
        return self.decisions.mapping_state(sign, first.value) or (
            "doubtful" if first.confidence < SURE else ""
        )

    def word_state(self, lost: str) -> str:
        if pair := self.pairs.get(lost):
            return self.decisions.pair_state(lost, pair.known) or (
                "doubtful" if pair.confidence < SURE else ""
            )
        if lost in self.decisions.ignored["lost"]:
            return "ignored"
        if self.decisions.targets(Kind.REJECT, lost):
            return "rejected"
        return "fragment" if self.lost.by_text[lost].fragment else ""

    def wrong(self, lost: str) -> bool:
        """Whether gold has an answer for the word, and its pair is another or none."""
        if lost not in self.gold.answers:
            return False
        pair = self.pairs.get(lost)
        return not (pair and self.gold.right(lost, pair.known))

    def gloss(self, lost: str = "", known: str = "") -> str:
        """The known word's, or else the lost word's own."""
        return self.glosses.known.get(known) or self.glosses.lost.get(lost, "")

    def columns(self, candidate: Candidate) -> list[tuple[str, str, str]]:
        """Its alignment, as steps, signs and values. Empty for a pair that no run has aligned."""
        lost, known = self.lost.by_text[candidate.lost], self.known.by_text[candidate.known]
        return [
            (step, sign, "" if step in AFFIX_STEPS and sign else spell(value, self.letters))
            for step, (sign, value) in zip(candidate.steps, alignment(candidate, lost, known), strict=False)
        ]


def candidates(bench: Workbench, review: Review, lost: str) -> list[Candidate]:
    """The word's candidates, and whatever other known words were decided on."""
    found = bench.candidates(lost) if review.status.current else []
    offered = {candidate.known: candidate for candidate in found if candidate.known in review.known.by_text}
    confirmed, rejected = (review.decisions.targets(kind, lost) for kind in (Kind.CONFIRM, Kind.REJECT))
    for known in (*confirmed, *rejected):
        offered.setdefault(known, Candidate(lost, known, 0, 0, 0, False, ""))
    return sorted(offered.values(), key=lambda each: (each.known not in confirmed, each.known in rejected))


def overview(bench: Workbench) -> Review:
    """All but the words, so it is quick at any size."""
    revision = bench.revision()
    with bench.file.reading():
        status = projects.status(bench)
        run = status.current
        return Review(
            revision,
            status,
            bench.signs("lost"),
            bench.letters(),
            bench.decisions(),
            runs.history(bench.file),
            runs.trace(bench.file, run.id) if run else (),
            IndexedResult(bench.solution(ranks=0) if run else _NO_SOLUTION),
        )


def update(bench: Workbench, earlier: Review, share: float | None = None) -> Review:
    """The whole review. It loads only what has changed, and is `earlier` itself if nothing has."""
    # Stamped before the reading, so that a write in between is noticed next time.
    revision = bench.revision()
    if earlier.whole and (revision, share) == (earlier.revision, earlier.share):
        return earlier
    with bench.file.reading():
        review, lost, known = overview(bench), bench.lexicon("lost"), bench.known()
        run, same_words = review.status.current, earlier.whole and earlier.revision.words == revision.words
        gold = earlier.gold if same_words else Gold(gold_pairs(bench.file))
        glosses = earlier.glosses if same_words else Glosses(lost, known)
        if same_words and (earlier.status.current, earlier.share) == (run, share):
            found, changes = earlier.result, earlier.changes
        else:
            solution = shares.at_share(bench.solution(ranks=1), run, share) if run else _NO_SOLUTION
            found = IndexedResult(solution, lost, known)
            changes = _changes(bench, run)
    review = replace(
        review,
        revision=revision,
        whole=True,
        lost=lost,
        known=known,
        gold=gold,
        glosses=glosses,
        result=found,
        changes=changes,
        share=share,
    )
    _ = review.pairs  # Built here, and not on the thread that shows it.
    return review


def _changes(bench: Workbench, run: Run | None) -> Comparison:
    if run and run.state is not State.RUNNING and (before := history.predecessor(bench, run)):
        return history.compare(bench, before.id, run.id)
    return _NO_CHANGES
