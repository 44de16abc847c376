"""Why a result has few pairs or no confidences, in plain words."""

from decipher_tui.workbench.runs.result import SURE
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.wording import counted
from decipher_tui.workbench.words.importing import mix_up
from store.runs import State

_FEW_PAIRS = 0.25  # As a share of the shorter list.


def unfinished(review: Review) -> str:
    """What is missing from the result of a run that has not reached its end."""
    run = review.status.current
    if run is None or run.state is State.FINISHED:
        return ""
    if run.state is State.RUNNING:
        return "Guesses so far, unrated until compared with chance." if review.unrated else ""
    if review.unrated:
        return "The run ended before it compared these guesses with chance, so they are unrated."
    return "The run ended early, so some words may still lack their pair."


def weak(review: Review) -> bool:
    """Whether a finished run paired few words or did not beat chance, and is sure only of pinned signs."""
    status, run = review.status, review.status.current
    if run is None or run.state is not State.FINISHED:
        return False
    unrelated = status.check is not None and not status.check.related
    return (unrelated or _few_pairs(review)) and not any(
        mapping.confidence >= SURE and not review.decisions.mapping_state(mapping.sign, mapping.value)
        for mapping in review.result.solution.mappings
    )


def _few_pairs(review: Review) -> bool:
    status = review.status
    pairs = status.current.pairs if status.current else 0
    return pairs < _FEW_PAIRS * min(status.lost.size, status.known.size)


def weakness(review: Review) -> str:
    """The likely reason for a weak result, and what may help."""
    run, check = review.status.current, review.status.check
    outcome = f"Only {counted(run.pairs, 'pair')}" if run and run.pairs else "No pairs"
    if not _few_pairs(review):  # `matcher` pairs any two lists.
        outcome = "Chance pairs"
    if fault := mix_up(review.lost, review.known):
        return f"{outcome}. {fault}"
    related = check and check.related
    reason = "the lists are related, but faintly" if related else "the fit is too close to chance"
    return f"{outcome} and no sure sign: {reason}. More words, glosses, pins or a closer language may help."
