"""Weighing a project's evidence: in each run's result, and in rankings."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from decipher_tui.workbench.bench import Workbench
from solver import DecipherError, Decision, Kind, Problem, Settings, Solution, Stopped
from solver.decisions import DecisionIndex
from solver.evidence.names import SCORES, Condition, Rescoring, ScoreName
from solver.evidence.uncombined import uncombined
from solver.lexicon import SIDES
from solver.progress import Monitor, watched
from store import evidence, results, runs
from store.gold import gold_pairs

if TYPE_CHECKING:
    from solver.evidence.curves import Curve
    from solver.evidence.ranking import Explanation, Ranked, Ranking
    from solver.evidence.scores.features import Features

# The inputs, as `store.versions` names them, on which the combination depends beyond the run's own.
_INPUTS = {"corpora", "dictionary", "weights"}
_READING = "reading the evidence"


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
    if not _combines(bench, problem, settings):
        return solution

    try:
        return watched(lambda _: _combined(_features(bench, problem), solution, settings), _READING)
    except Stopped:
        return replace(solution, finished=False)


def of_run(bench: Workbench, run: int | None = None) -> "Ranking":
    """A run's ranking, by default the current run's, under the decisions and evidence as they are now.

    Its methods may take seconds: call them through the functions here, which can be stopped.
    """
    with bench.file.reading():
        found, problem = bench.solved_run(run), bench.problem()
        solution = bench.solution(found.id)
        outdated = not (solution.finished and _INPUTS.isdisjoint(runs.changed_inputs(bench.file, found)))
        memory = results.memory(bench.file, found.id) if outdated else None

    def work(_: Monitor) -> "Ranking":
        from solver.evidence.ranking import Ranking
        from solver.evidence.weighted_sum import Evidence

        features = _features(bench, problem)
        result = uncombined(replace(solution, memory=memory or {}))
        if outdated and _combines(bench, problem, found.settings):
            result = _combined(features, result, found.settings)
        return Ranking(Evidence(features, result))

    return watched(work, _READING)


def weights(ranked: "Ranking") -> Weights:
    found = ranked.evidence
    shares = watched(lambda _: found.weights, "learning the weights")
    return Weights(
        shares, found.learned, found.features.chosen_weights, found.left_out, bool(found.seeds.size)
    )


def listing(ranked: "Ranking", rescoring: Rescoring) -> tuple[Weights, list["Ranked"]]:
    """The weights, and the pairs in order."""
    return weights(ranked), watched(lambda _: ranked.pairs(rescoring), "ordering the pairs")


def explanation(ranked: "Ranking", rescoring: Rescoring, *, with_ranks: bool = True) -> "Explanation":
    return watched(lambda _: ranked.explanation(rescoring, with_ranks=with_ranks), "explaining the pairs")


def can_hold(decision: Decision) -> bool:
    """Whether `holding` can show it."""
    about_entry = decision.kind is Kind.IGNORE and decision.target in SIDES
    return about_entry or decision.kind in (Kind.CONFIRM, Kind.REJECT)


def holding(pairs: list["Ranked"], later: Collection[Decision]) -> list["Ranked"]:
    """A listing under decisions made after it. The pairs that they leave open stay as they are."""
    if not (pairs and later):
        return pairs
    from solver.evidence.ranking import Ranked

    decisions = DecisionIndex(later)
    touched = {decision.subject for decision in later}
    still_open, beaten = [], []
    for pair in pairs:
        if (pair.lost not in touched and pair.known not in touched) or decisions.is_open(*pair[:2]):
            still_open.append(pair)
        elif not decisions.pair_state(*pair[:2]):
            beaten.append(pair._replace(score=0.0))
    return [*(Ranked(*pair, 1.0, 1) for pair in decisions.partners.items()), *still_open, *beaten]


def curves(bench: Workbench, ranked: "Ranking", condition: Condition) -> dict[Rescoring, "Curve"]:
    """Every rescoring's curve against the project's gold."""
    gold = gold_pairs(bench.file)
    return watched(lambda _: ranked.curves(gold, condition), f"measuring the {condition} condition")


def chosen_weights(bench: Workbench) -> dict[ScoreName, float]:
    return evidence.weights(bench.file)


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
        evidence.save_weights(bench.file, checked_weights({**evidence.weights(bench.file), **changes}))


def _combined(features: "Features", solution: Solution, settings: Settings) -> Solution:
    from solver.evidence.combining import combine

    return combine(features, solution, settings.method)


def _combines(bench: Workbench, problem: Problem, settings: Settings) -> bool:
    glossed = all(any(entry.glosses for entry in side.entries) for side in (problem.lost, problem.known))
    # `soft` weighs glosses by itself.
    reweighed = glossed and (settings.method == "matcher" or bool(evidence.weights(bench.file)))
    return reweighed or len(evidence.corpora(bench.file)) == len(SIDES)


def _features(bench: Workbench, problem: Problem) -> "Features":
    from solver.evidence.scores.features import Features, Sources

    with bench.file.reading():
        lost, known = evidence.usage(bench.file, "lost"), evidence.usage(bench.file, "known")
        sources = Sources(lost, known, evidence.dictionary(bench.file), evidence.weights(bench.file))
    return Features(problem, sources)
