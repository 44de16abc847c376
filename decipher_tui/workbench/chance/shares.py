"""How many of a run's pairs are chance, and the pairs within a stricter or looser share."""

from collections.abc import Collection
from dataclasses import replace

from solver import Candidate, DecipherError, Solution, expected_wrong, within_share
from store.runs import Run


def parse(text: str) -> float:
    """`0.05` or `5%`."""
    number = text.strip().removesuffix("%")
    try:
        share = float(number) / (1 if number == text.strip() else 100)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise DecipherError(f"“{text}” is no share. Give one from 0 to 1, such as 0.05, or else 5%.")
    return share


def percent(share: float) -> str:
    return f"{100 * share:g}%"


def require_rated(run: Run) -> None:
    if not run.rated:
        raise DecipherError(
            f"The pairs of run {run.id} have not been rated against decoys. Solve the project again first."
        )


def at_share(solution: Solution, run: Run, share: float | None) -> Solution:
    """With the most pairs of which no more than that share is chance. With no share, the run's own.

    Only a related `soft` run has more to give than it accepted: `matcher`'s pairs must stay one to one.
    """
    if share is None or not run.rated:
        return solution
    if run.settings.method == "soft" and solution.check and solution.check.related:
        offered = [each for each in solution.candidates if each.confidence]
    else:
        offered = solution.pairs
    kept = {each[:2] for each in within_share(offered, share)}
    candidates = [each._replace(accepted=each[:2] in kept) for each in solution.candidates]
    return replace(solution, candidates=candidates)


def by_chance(run: Run | None, pairs: Collection[Candidate] | None = None) -> str:
    """Of these pairs of the run, by default its own. Empty if there are none, or they are unrated."""
    if run is None or run.chance_pairs is None:
        return ""
    wrong, count = (run.chance_pairs, run.pairs) if pairs is None else (expected_wrong(pairs), len(pairs))
    if count <= 1:
        return f"this one pair is {wrong:.0%} likely to be chance" * count
    return f"about {wrong:,.0f} of these {count:,} pairs {'is' if round(wrong) == 1 else 'are'} chance"
