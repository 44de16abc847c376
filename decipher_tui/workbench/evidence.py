"""Weighing a project's evidence: in each run's result, and in rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from decipher_tui.workbench.bench import Workbench
from solver import DecipherError, Problem, Settings, Solution, Stopped
from solver.evidence.names import SCORES, Condition, Rescoring, ScoreName
from solver.progress import Monitor
from store import results, runs, words
from store.corpus import saved
from store.waiting import watched

if TYPE_CHECKING:
    from solver.evidence.curves import Curve
    from solver.evidence.ranking import Ranked, Ranking, Reasons
    from solver.evidence.scoring import Sources

# The inputs, as `store.versions` names them, on which the combination depends beyond the run's own.
_INPUTS = {"corpora", "dictionary", "weights"}
_EXPLAINED_AT_ONCE = 5000


class Weights(NamedTuple):
    """Those of the scores that a ranking uses, and for each other score the reason why it is left out."""

    shares: dict[ScoreName, float]
    learned: dict[ScoreName, float]
    chosen: Mapping[ScoreName, float]
    left_out: dict[ScoreName, str]
    seeded: bool  # Whether there were any pairs to learn from.

    @property
    def missing(self) -> dict[str, list[ScoreName]]:
        """The scores that are left out, by reason."""
        reasons = self.left_out
        return {reason: [name for name in reasons if reasons[name] == reason] for reason in reasons.values()}


def with_evidence(bench: Workbench, problem: Problem, settings: Settings, solution: Solution) -> Solution:
    """The solution combined with the project's corpora and glosses. If stopped, it is left unfinished."""
    glossed = all(any(entry.glosses for entry in side.entries) for side in (problem.lost, problem.known))
    # `soft` weighs glosses by itself.
    reweighed = glossed and (settings.method == "matcher" or saved.weights(bench.file))
    if len(saved.corpora(bench.file)) < 2 and not reweighed:
        return solution

    def work(monitor: Monitor) -> Solution:
        from solver.evidence.combining import combine
        from solver.evidence.scoring import Evidence

        monitor.report("weighing the evidence", 0)
        return combine(Evidence(problem, solution, _sources(bench)), settings.method, monitor)

    try:
        return watched(work)
    except Stopped:
        return replace(solution, finished=False)


def ranking(bench: Workbench, run: int | None = None) -> "Ranking":
    """A run's ranking, by default the current run's, under the decisions and evidence as they are now.

    Its methods may take seconds: give them a monitor, as `store.waiting.watched` does.
    """
    with bench.file.reading():
        found, problem = bench.solved_run(run), bench.problem()
        solution = bench.solution(found.id)
        outdated = not (solution.finished and _INPUTS.isdisjoint(runs.changed_inputs(bench.file, found)))
        if outdated:
            solution = replace(solution, memory=results.memory(bench.file, found.id) or {})
    if outdated:
        solution = with_evidence(bench, problem, found.settings, solution)

    def work(monitor: Monitor) -> "Ranking":
        from solver.evidence.ranking import Ranking
        from solver.evidence.scoring import Evidence

        monitor.report("reading the evidence", 0)
        return Ranking(Evidence(problem, solution, _sources(bench)))

    return watched(work)


def weights(ranked: "Ranking") -> Weights:
    return watched(lambda _: _weights(ranked))


def listing(ranked: "Ranking", rescoring: Rescoring) -> tuple[Weights, list["Ranked"]]:
    """The weights, and the pairs in order."""

    def work(monitor: Monitor) -> tuple[Weights, list["Ranked"]]:
        monitor.report("ordering the pairs", 0)
        return _weights(ranked), ranked.pairs(rescoring, monitor)

    return watched(work)


def reasons(ranked: "Ranking", pairs: Sequence["Ranked"]) -> dict[tuple[str, str], "Reasons"]:
    """By lost and known entry, in the order of the pairs."""

    def work(monitor: Monitor) -> dict[tuple[str, str], "Reasons"]:
        found: dict[tuple[str, str], Reasons] = {}
        for first in range(0, len(pairs), _EXPLAINED_AT_ONCE):
            some = pairs[first : first + _EXPLAINED_AT_ONCE]
            found.update(zip((pair[:2] for pair in some), ranked.reasons(some, monitor), strict=True))
            monitor.report("explaining the pairs", first / len(pairs))
        return found

    return watched(work)


def curves(bench: Workbench, ranked: "Ranking", condition: Condition) -> dict[Rescoring, "Curve"]:
    """Every rescoring's curve against the project's gold."""
    gold = words.gold_pairs(bench.file)

    def work(monitor: Monitor) -> dict[Rescoring, "Curve"]:
        monitor.report(f"measuring the {condition} condition", 0)
        return ranked.curves(gold, condition, monitor)

    return watched(work)


def chosen_weights(bench: Workbench) -> dict[ScoreName, float]:
    return saved.weights(bench.file)


def checked_weights(shares: Mapping[ScoreName, float | None]) -> dict[ScoreName, float]:
    """Those that are set. It is an error if they cannot be shares of one sum."""
    chosen = {name: weight for name in SCORES if (weight := shares.get(name)) is not None}
    for name, weight in chosen.items():
        if not 0 <= weight <= 1:
            raise DecipherError(f"The weight of {name} must be from 0 to 1, not {weight:g}.")
    if (total := sum(chosen.values())) > 1.000001:
        names = ", ".join(chosen)
        raise DecipherError(f"Weights are shares of 1, but those of {names} would add up to {total:g}.")
    if len(chosen) == len(SCORES) and not total:
        raise DecipherError("At least one weight must be above 0.")
    return chosen


def set_weights(bench: Workbench, changes: Mapping[ScoreName, float | None]) -> None:
    """Each weight is the score's share of the sum. None lets it be learned again."""
    with bench.file.writing():
        saved.save_weights(bench.file, checked_weights({**saved.weights(bench.file), **changes}))


def _weights(ranked: "Ranking") -> Weights:
    found = ranked.evidence
    return Weights(
        found.weights, found.learned, found.sources.weights, found.left_out, bool(found.seeds.size)
    )


def _sources(bench: Workbench) -> "Sources":
    from solver.evidence.scoring import Sources

    with bench.file.reading():
        lost, known = saved.usage(bench.file, "lost"), saved.usage(bench.file, "known")
        return Sources(lost, known, saved.dictionary(bench.file), saved.weights(bench.file))
