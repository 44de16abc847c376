"""A project's ranking, worked out in the background one step at a time, and only as far as it is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual.dom import DOMNode

from decipher_tui.app.dialogs.questions import Failure
from decipher_tui.app.jobs import Job
from decipher_tui.app.session import Session
from decipher_tui.workbench import evidence
from decipher_tui.workbench.evidence import Weights
from solver.evidence.names import CONDITIONS, Condition, Rescoring
from solver.progress import Progress
from store.runs import State

if TYPE_CHECKING:
    from solver.evidence.curves import Curve
    from solver.evidence.ranking import Ranked, Ranking, Reasons

Result = TypeVar("Result")


@dataclass
class _Done:
    """The steps taken for one state of the project."""

    stamp: object
    ranking: "Ranking | None" = None
    pairs: "dict[Rescoring, list[Ranked]]" = field(default_factory=dict)
    explained: set[Rescoring] = field(default_factory=set)
    measured: set[Condition] = field(default_factory=set)


class Ranker:
    """After a change to the project, each earlier result stays in view until its successor arrives."""

    def __init__(
        self, node: DOMNode, session: Session, arrived: Callable[[], None], advanced: Callable[[], None]
    ) -> None:
        self._node, self._session, self._arrived, self._advanced = node, session, arrived, advanced
        self.rescoring: Rescoring = "combined"
        self.condition: Condition | None = None  # That of the curves in view.
        self.weights: Weights | None = None
        self.pairs: list[Ranked] = []
        self.reasons: dict[tuple[str, str], Reasons] = {}
        self.curves: dict[Condition, dict[Rescoring, Curve]] = {}
        self.progress: Progress | None = None  # Of the step under way.
        self.halted = ""  # Why no step is taken.
        self._done = _Done(None)
        self._job: Job[Any] | None = None

    @property
    def held_up(self) -> bool:
        """By a run, whose result is about to replace this one."""
        return any(run.state is State.RUNNING for run in self._session.review.runs)

    def follow(self) -> None:
        """Take the next step that the project, as it now is, calls for."""
        review = self._session.review
        run = review.status.current
        stamp = review.revision.words, review.decided.standing.binding, run and (run.id, run.state)
        if stamp != self._done.stamp:
            self._done, self.halted = _Done(stamp), ""
            self.pause()
        if self.held_up:
            self.pause()
        elif run and review.whole and not (self.progress or self.halted):
            self._step()
        self._advanced()

    def switch(self, rescoring: Rescoring) -> None:
        self.rescoring, self.pairs = rescoring, self._done.pairs.get(rescoring, [])
        if not self.pairs and self.condition:
            self.pause()  # The pairs come before the curves.
        self.resume()

    def resume(self) -> None:
        self.halted = ""
        self.follow()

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

        def ranked(ranking: "Ranking") -> None:
            done.ranking = ranking

        def listed(found: "tuple[Weights, list[Ranked]]") -> None:
            self.weights, done.pairs[rescoring] = found
            self.pairs = done.pairs.get(self.rescoring, self.pairs)

        def explained(reasons: "dict[tuple[str, str], Reasons]") -> None:
            self.reasons = self.reasons | reasons if done.explained else reasons
            done.explained.add(rescoring)

        def measured(condition: Condition, curves: "dict[Rescoring, Curve]") -> None:
            self.curves[condition] = curves
            done.measured.add(condition)

        wanted = (self.condition, *CONDITIONS) if self.condition else ()
        if done.ranking is None:
            self._start(partial(evidence.ranking, bench), ranked)
        elif rescoring not in done.pairs:
            self._start(partial(evidence.listing, done.ranking, rescoring), listed)
        elif rescoring not in done.explained:
            self._start(partial(evidence.reasons, done.ranking, done.pairs[rescoring]), explained)
        elif missing := [condition for condition in wanted if condition not in done.measured]:
            work = partial(evidence.curves, bench, done.ranking, missing[0])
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
