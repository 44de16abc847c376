"""Solving, and measuring the result."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import click

from decipher_tui.cli.runs import summary
from decipher_tui.cli.terminal import (
    INTERRUPTED,
    in_project,
    resuming,
    say,
    table,
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.workbench import Workbench, caveats, evaluation, history, review, solving
from decipher_tui.workbench.evaluation import Evaluation
from decipher_tui.workbench.wording import counted
from solver import Settings
from solver.settings import Matching, Method, Script, Start
from store.reading import read_mappings
from store.runs import State


@click.command()
@in_project
@click.option("--method", type=click.Choice(get_args(Method)), default=Settings.method, show_default=True)
@click.option("--resume", is_flag=True, help="Make a short run from the method's best saved solution.")
@click.option("--tau", type=float, help="The share of the shorter list that has a cognate.")
@click.option("--seed", type=int, default=Settings.seed, help="The same seed gives the same result.")
@click.option("--restarts", type=int, help="The number of starts to try.")
@click.option("--seconds", type=float, help="End the search after this long, and finish the best start.")
@click.option("--threads", type=int, help="The number of threads. The default is one a core.")
@click.option("--values", metavar="FILE|same", help="soft: likely values, or `same` for one transcription.")
@click.option("--script", type=click.Choice(get_args(Script)), help="soft: the kind of script.")
@click.option("--matching", type=click.Choice(get_args(Matching)), help="matcher: how words are matched.")
@click.option(
    "--start",
    type=click.Choice(get_args(Start)),
    default=Settings.start,
    help="matcher: how starts are drawn.",
)
def solve(bench: Workbench, resume: bool, values: str | None, **options: Any) -> None:
    """Find the alphabet and the pairs.

    Settings that you leave out are worked out from the words. Ctrl-C stops, and keeps the best so far.
    """
    hunches = _hunches(bench, Path(values)) if values not in (None, "same") else ()
    settings = Settings(hunches=hunches, same_values=values == "same", **options)
    with working("Solving"):
        run = solving.solve(bench, settings, resume=resume)
    if dormant := bench.decisions().dormant:
        warn(f"Dormant decisions left out: {len(dormant):,}. `decipher status` lists them.")
    if resume and run.resumed_from is None:
        warn(f"There was no {settings.method} run to resume, so this one started afresh.")
    say(f"Saved {summary(run)}.")
    if run.state is State.STOPPED:
        warn(f"The best solution so far is kept. `{resuming(run)}` goes on from it.")
        raise click.exceptions.Exit(INTERRUPTED)
    glance = review.glance(bench)
    if caveats.weak(glance):
        with working("Explaining"):
            weakness = caveats.weakness(review.update(bench, glance))
        warn(f"{weakness} `decipher check` tests the fit.")


@click.command()
@in_project
@click.option("--run", type=int, help="A run other than the current one.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with shares from 0 to 1.")
def evaluate(bench: Workbench, run: int | None, as_json: bool) -> None:
    """Measure a result against the gold."""
    with working("Measuring"):
        result = evaluation.evaluate(bench, run)
    stale = history.staleness(bench, result.run)
    if as_json:
        words = asdict(result.words) if result.words else {}
        about = {"run": result.run.id, "stale": bool(stale)}
        say(json.dumps(about | words | {"alphabet_accuracy": result.alphabet}))
    else:
        table(_measures(result))
    warn_if_stale(bench, result.run)


def _measures(result: Evaluation) -> Iterator[tuple[str, str, str]]:
    if words := result.words:
        yield "accuracy", f"{words.accuracy:6.1%}", f"first candidates of {words.gold:,} entries with gold"
        yield "precision", f"{words.precision:6.1%}", f"{words.right:,} of {counted(words.pairs, 'pair')}"
        yield "recall", f"{words.recall:6.1%}", f"{words.right:,} of {words.gold:,} entries with gold"
        yield "F1", f"{words.f1:6.1%}", ""
    if result.alphabet is not None:
        yield "alphabet", f"{result.alphabet:6.1%}", "of the gold mappings"


def _hunches(bench: Workbench, path: Path) -> tuple[tuple[str, str], ...]:
    given = read_mappings(path)
    usable = solving.usable_hunches(bench, given)
    warn(f"Hunches that fit this project's signs and letters: {len(usable):,} of {len(given):,}.")
    return usable


COMMANDS = [solve, evaluate]
