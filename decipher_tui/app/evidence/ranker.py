"""A project's ranking, worked out in the background one step at a time, and only as far as it is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual.dom import DOMNode

from decipher_tui.app.dialogs.questions import Failure
from decipher_tui.app.jobs import Job
from decipher_tui.app.session import Session
from decipher_tui.workbench.evidence import ranking
from decipher_tui.workbench.evidence.ranking import Weights
from solver import Decision
from solver.evidence.names import CONDITIONS, Condition, Rescoring
from solver.progress import Progress

if TYPE_CHECKING:
    from solver.evidence.curves import Curve
    from solver.evidence.ranking import Explanation, Ranked, Ranking

Result = TypeVar("Result")


@dataclass
class _Done:
    """The steps taken for one state of the project."""

    stamp: object
    decisions: frozenset[Decision] = frozenset()  # Those that the scores take in.
    ranking: "Ranking | None" = None
    pairs: "dict[Rescoring, list[Ranked]]" = field(default_factory=dict)
    explanations: "dict[Rescoring, Explanation]" = field(default_factory=dict)
    with_ranks: set[Rescoring] = field(default_factory=set)
    measured: set[Condition] = field(default_factory=set)


class Ranker:
    """After a change to the project, each earlier result stays in view until its successor arrives.

    A new decision on a pair or an entry holds at once, and changes no other score until that is asked for.
    """

    def __init__(
        self, node: DOMNode, session: Session, arrived: Callable[[], None], advanced: Callable[[], None]
    ) -> None:
        self._node, self._session, self._arrived, self._advanced = node, session, arrived, advanced
        self.rescoring: Rescoring = "combined"
        self.condition: Condition | None = None  # That of the curves in view.
        self.weights: Weights | None = None
        self.pairs: list[Ranked] = []
        self.explanation: Explanation | None = None
        self.curves: dict[Condition, dict[Rescoring, Curve]] = {}
        self.progress: Progress | None = None  # Of the step under way.
        self.halted = ""  # Why no step is taken.
        self._done = _Done(None)
        self._job: Job[Any] | None = None
        # What `pairs` is made of: a listing, the decisions that it takes in, and those held over it.
        self._listing: list[Ranked] = []
        self._listed_under: frozenset[Decision] = frozenset()
        self._held: list[Decision] = []

    @property
    def held_up(self) -> bool:
        """By a run, whose result is about to replace this one."""
        return self._session.review.running

    @property
    def later(self) -> list[Decision]:
        """The decisions that the scores do not take in."""
        return self._beyond(self._done.decisions)

    @property
    def _binding(self) -> Sequence[Decision]:
        return self._session.review.decisions.binding

    def _beyond(self, decisions: frozenset[Decision]) -> list[Decision]:
        return [decision for decision in self._binding if decision not in decisions]

    def follow(self) -> None:
        """Take the next step that the project, as it now is, calls for."""
        review, done = self._session.review, self._done
        run = review.status.current
        stamp = review.revision.words, run and (run.id, run.state)
        standing = done.decisions.issubset(self._binding) and all(map(ranking.can_hold, self.later))
        if stamp != done.stamp or not standing:
            self._begin(stamp)
        if (held := self._beyond(self._listed_under)) != self._held:
            self.pairs, self._held = ranking.holding(self._listing, held), held
        if self.held_up:
            self.pause()
        elif run and review.whole and not (self.progress or self.halted):
            self._step()
        self._advanced()

    def switch(self, rescoring: Rescoring) -> None:
        self.rescoring, self.halted = rescoring, ""
        self._show(self._done.pairs.get(rescoring, []))
        self.explanation = self._done.explanations.get(rescoring)
        if not self.pairs and self.condition:
            self.pause()  # The pairs come before the curves.
        self.follow()

    def resume(self) -> None:
        """Go on after a stop, or else score again with the later decisions."""
        if not self.halted:
            self._begin(self._done.stamp)
        self.halted = ""
        self.follow()

    def _begin(self, stamp: object) -> None:
        self._done, self.halted = _Done(stamp, frozenset(self._binding)), ""
        self.pause()

    def _show(self, listing: "list[Ranked]") -> None:
        self.pairs = self._listing = listing
        self._listed_under, self._held = self._done.decisions, []

    def pause(self) -> None:
        if self._job:
            self._job.abandon()
        self.progress = None

    def halt(self, reason: str = "Stopped.") -> None:
        self.pause()
        self.halted = reason
        self._arrived()

    def _step(self) -> None:
        done, rescoring, bench = self._done, self.rescoring, self._session.bench

        def ranked(found: "Ranking") -> None:
            done.ranking, done.decisions = found, frozenset(found.features.decisions)

        def listed(found: "tuple[Weights, list[Ranked]]") -> None:
            self.weights, done.pairs[rescoring] = found
            if rescoring == self.rescoring:
                self._show(done.pairs[rescoring])

        def explained(with_ranks: bool, explanation: "Explanation") -> None:
            done.explanations[rescoring] = explanation
            self.explanation = done.explanations.get(self.rescoring)
            if with_ranks:
                done.with_ranks.add(rescoring)

        def measured(condition: Condition, curves: "dict[Rescoring, Curve]") -> None:
            self.curves[condition] = curves
            done.measured.add(condition)

        wanted = (self.condition, *CONDITIONS) if self.condition else ()
        if done.ranking is None:
            self._start(partial(ranking.of_run, bench), ranked)
        elif rescoring not in done.pairs:
            self._start(partial(ranking.listing, done.ranking, rescoring), listed)
        elif rescoring not in done.with_ranks:
            with_ranks = rescoring in done.explanations  # The terms come first, since they are quick.
            explain = partial(ranking.explanation, done.ranking, rescoring, with_ranks=with_ranks)
            self._start(explain, partial(explained, with_ranks))
        elif missing := [condition for condition in wanted if condition not in done.measured]:
            work = partial(ranking.curves, bench, done.ranking, missing[0])
            self._start(work, partial(measured, missing[0]))

    def _start(self, step: Callable[[], Result], keep: Callable[[Result], None]) -> None:
        def advance(progress: Progress) -> None:
            self.progress = progress
            self._advanced()

        def arrive(result: Result) -> None:
            self.progress = None
            keep(result)
            self._arrived()

        def fail(error: Exception) -> None:
            self.halt("That failed.")
            self._node.app.push_screen(Failure(error))

        self.progress = Progress("starting", 0, 0)
        self._job = Job(self._node, step, arrive, progress=advance, failed=fail)
