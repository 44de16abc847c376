"""The history of runs."""

from collections.abc import Sequence

import click

from decipher_tui.cli.terminal import in_project, say, table, warn_if_stale, working
from decipher_tui.workbench import Workbench, history
from decipher_tui.workbench.wording import counted, describe
from store import runs
from store.runs import Run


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


COMMANDS = [runs_]
