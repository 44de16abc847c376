"""Commands that solve, and that review a result and the history of runs."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import click

from decipher_tui.cli.script import say_proposed_grid
from decipher_tui.cli.terminal import (
    INTERRUPTED,
    in_project,
    narrowing,
    resuming,
    say,
    say_grid,
    table,
    warn,
    warn_if_stale,
    working,
)
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import shares, verdicts
from decipher_tui.workbench.runs import caveats, evaluation, grids, history, laws, review, solving
from decipher_tui.workbench.runs.advice import check_next
from decipher_tui.workbench.runs.evaluation import Evaluation
from decipher_tui.workbench.wording import counted, describe, sentences
from solver import Settings
from solver.settings import Matching, Method, Script, Start
from store import chance, runs
from store.formats.mappings import read_mappings
from store.runs import Run, State


def summary(run: Run) -> str:
    outcome = (
        f"{counted(run.pairs, 'pair')}, objective {run.objective:,.1f}" if run.has_result else "no result"
    )
    return f"run {run.id} ({describe(run.settings)}), {run.state}, {run.seconds:.1f} s, {outcome}"


@click.command("runs")
@in_project
@click.option("--compare", nargs=2, type=int, metavar="A B", help="Show what changed from run A to run B.")
@click.option("--back", type=int, metavar="RUN", help="Make an earlier run the current one.")
@click.option("--with-decisions", is_flag=True, help="With --back: return to that run's decisions too.")
@click.option("--delete", type=int, metavar="RUN", help="Delete a run and its result.")
def runs_(
    bench: Workbench,
    compare: tuple[int, int] | None,
    back: int | None,
    with_decisions: bool,
    delete: int | None,
) -> None:
    """List the runs, compare two, or go back to one."""
    if sum(option is not None for option in (compare, back, delete)) > 1:
        raise click.UsageError("Give only one of --compare, --back and --delete.")
    if with_decisions and back is None:
        raise click.UsageError("--with-decisions goes with --back.")
    if compare:
        _compare(bench, *compare)
    elif back is not None:
        with working("Going back"):
            change = history.go_back(bench, back, with_decisions=with_decisions)
        say(f"Run {back} is now current.")
        if change:
            say(f"Saved: {change}. `decipher undo` takes that back.")
        warn_if_stale(bench)
    elif delete is not None:
        with working("Deleting"):
            history.delete_run(bench, delete)
        say(f"Deleted run {delete}.")
    else:
        _list(bench)


def _list(bench: Workbench) -> None:
    with bench.file.reading():
        made, current = runs.history(bench.file), bench.current_run()
    if not made:
        say("There are no runs yet. Make one with `decipher solve`.")
        return
    header = ("run", "started", "state", "seconds", "objective", "pairs", "settings", "")
    table([header, *(_row(run, run == current) for run in made)])
    warn_if_stale(bench)


def _row(run: Run, current: bool) -> tuple[object, ...]:
    resumed = f"resumed {run.resumed_from}" if run.resumed_from else ""
    return (
        run.id,
        f"{run.started.astimezone():%Y-%m-%d %H:%M}",
        run.state,
        f"{run.seconds:.1f}",
        f"{run.objective:,.1f}" if run.has_result else "",
        f"{run.pairs:,}" if run.has_result else "",
        describe(run.settings),
        ", ".join(filter(None, ("current" if current else "", resumed, run.error))),
    )


def _compare(bench: Workbench, before: int, after: int) -> None:
    with working("Comparing"):
        changes = history.compare(bench, before, after)
    sections: dict[str, Sequence[Sequence[object]]] = {
        "Settings": [(name, _shown(old), "→", _shown(new)) for name, (old, new) in changes.settings.items()],
        "Decisions": [("-", decision) for decision in changes.decisions.removed]
        + [("+", decision) for decision in changes.decisions.added],
        "Signs": [
            (sign, ", ".join(old) or "—", "→", ", ".join(new) or "—")
            for sign, (old, new) in changes.signs.items()
        ],
        "Pairs": [(lost, old or "—", "→", new or "—") for lost, (old, new) in changes.pairs.items()],
    }
    signs, pairs = counted(len(changes.signs), "sign"), counted(len(changes.pairs), "pair")
    say(f"From run {before} to run {after}, {signs} and {pairs} changed.")
    for title, rows in sections.items():
        if rows:
            say()
            say(title)
            table(rows, "  ")


def _shown(setting: object) -> object:
    return "default" if setting is None else len(setting) if isinstance(setting, tuple) else setting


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
    """Find the alphabet and the pairs, and test them against chance.

    Settings that you leave out are worked out from the words. Ctrl-C stops, and keeps the best so far.
    """
    bench.require_known()
    hunches = _hunches(bench, Path(values)) if values not in (None, "same") else ()
    settings = Settings(hunches=hunches, same_values=values == "same", **options)
    with working("Solving"):
        run = solving.solve(bench, settings, resume=resume)
    if dormant := bench.decisions().dormant:
        warn(f"Dormant decisions left out: {len(dormant):,}. `decipher status` lists them.")
    if resume and run.resumed_from is None:
        warn(f"There was no {settings.method} run to resume, so this one started afresh.")
    say(f"Saved {summary(run)}.")
    if check := chance.check_of(bench.file, run.id):
        say(sentences(f"verdict: {verdicts.summary(check)}", verdicts.reach(check), shares.by_chance(run)))
    if run.state is State.STOPPED:
        warn(f"The best solution so far is kept. `{resuming(run)}` goes on from it.")
        raise click.exceptions.Exit(INTERRUPTED)
    if weakness := _weakness(bench, review.overview(bench)):
        warn(f"{weakness} `decipher check` shows the evidence.")


def _weakness(bench: Workbench, overview: review.Review) -> str:
    if not caveats.weak(overview):
        return ""
    with working("Explaining"):
        return caveats.weakness(review.update(bench, overview))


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


@click.command()
@in_project
@click.option("--letters", is_flag=True, help="Count signs against their values, even for a syllabary.")
@click.option("--proposed", is_flag=True, help="The grid that the script alone suggests, as before any run.")
@narrowing
def grid(bench: Workbench, letters: bool, proposed: bool, where: Sequence[str]) -> None:
    """Print the syllable grid, or the counts of signs against values."""
    if proposed or where or not (letters or bench.current_run()):
        say_proposed_grid(bench, where)
        return
    bench.solved_run()
    with working("Counting"):
        whole = review.update(bench, review.overview(bench))
    if whole.result.solution.script == "syllabary" and not letters:
        say_grid(
            grids.syllables(whole), lambda each: each.sign + "?" * (whole.sign_state(each.sign) == "doubtful")
        )
    else:
        say_grid(grids.heat_map(whole), lambda each: str(len(each.pairs)))
    warn_if_stale(bench)


@click.command("laws")
@in_project
def laws_(bench: Workbench) -> None:
    """List the sound laws and spelling rules that the pairs support.

    `decipher export laws` has every word behind each, and every exception.
    """
    with working("Looking"):
        found = laws.laws(bench)
    rows = (
        (
            law,
            f"{len(law.pairs):,} of {len(law.pairs) + len(law.exceptions):,}",
            *("".join(laws.shown(pairs[:1])) for pairs in (law.pairs, law.exceptions)),
        )
        for law in found
    )
    if found:
        table([("law", "holds in", "as in", "but"), *rows])
        warn(laws.LEGEND)
    else:
        say("The pairs support no law.")
    warn_if_stale(bench)


@click.command("next")
@in_project
@click.option("--count", type=click.IntRange(1), default=5, show_default=True, help="How many to list.")
def next_(bench: Workbench, count: int) -> None:
    """List the signs and pairs whose answers would settle the most."""
    run = bench.solved_run()
    with working("Advising"):
        questions = check_next(bench, count)
    if questions:
        table((f"{each.kind} {each.subject} {each.target}?", each.reason) for each in questions)
    else:
        overview = review.overview(bench)
        # Format 1 gave a weak run no confidences at all, which leaves the advice nothing to go by.
        weakness = _weakness(bench, overview) if run.format == 1 else ""
        say(caveats.unfinished(overview) or weakness or "Nothing is left in doubt.")
    warn_if_stale(bench)


COMMANDS = [solve, next_, grid, laws_, evaluate, runs_]
