"""The test against chance, and the survey of candidate languages."""

import json
import textwrap
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

import click

from decipher_tui.cli.terminal import PATH, in_project, say, table, warn, warn_if_stale, working
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import checking, surveying, verdicts
from decipher_tui.workbench.chance.cluster import Machines
from decipher_tui.workbench.runs import history
from solver import Settings, Stopped
from solver.verdict import Check, Finding
from store.formats.files import matching
from store.formats.mappings import read_mappings

_WIDTH = 78


def _on_machines(command: Callable[..., None]) -> Callable[..., None]:
    threads = click.option("--threads", type=int, help="The number of threads. The default is one a core.")
    scheduler = click.option("--scheduler", metavar="ADDRESS", help="Do the searches on this Dask cluster.")
    return threads(scheduler(command))


@click.command()
@in_project
@click.option("--run", type=int, help="A run other than the current one.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with the verdict and its figures.")
@_on_machines
def check(
    bench: Workbench, run: int | None, as_json: bool, threads: int | None, scheduler: str | None
) -> None:
    """Test whether the lists fit better than chance.

    It repeats the search on control lexicons, with the run's hunches. Decisions made after a run are left
    out. The verdict is saved with the run.
    """
    with working("Checking"):
        tested, found = checking.check(bench, run, Machines(scheduler, threads))
    if as_json:
        say(json.dumps(_figures(found) | {"run": tested.id, "stale": bool(history.staleness(bench, tested))}))
    else:
        words = textwrap.wrap(" ".join(verdicts.explanation(found)), _WIDTH)
        for line in (
            f"Run {tested.id}: {verdicts.summary(found)}",
            "",
            *verdicts.plot(found, _WIDTH),
            "",
            *words,
        ):
            say(line)
    warn_if_stale(bench, tested)


@click.command()
@in_project
@click.argument("files", nargs=-1, type=PATH)
@click.option("--values", metavar="FILE|same|none", help="Hunches, in place of the last survey's or run's.")
@click.option(
    "--leaders",
    type=click.IntRange(min=0),
    default=surveying.LEADERS,
    show_default=True,
    help="How many of the best get the whole test.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects, best first.")
@click.option("--open", "opened", metavar="NAME", help="Make a project of that candidate, beside this one.")
@click.option("--forget", is_flag=True, help="Delete the survey's candidates and results.")
@_on_machines
def survey(
    bench: Workbench,
    files: tuple[Path, ...],
    values: str | None,
    leaders: int,
    as_json: bool,
    opened: str | None,
    forget: bool,
    threads: int | None,
    scheduler: str | None,
) -> None:
    """Rank candidate languages by their margin over chance.

    A file is one candidate, or a word list of many. Results are saved as they arrive, so an interrupted
    survey goes on where it was. With no FILES, it finishes and ranks all the candidates given so far.
    """
    if sum([bool(files or values or as_json), opened is not None, forget]) > 1:
        raise click.UsageError("--open and --forget each go alone.")
    if opened is not None:
        with working("Making the project"):
            made = surveying.candidate_project(bench, opened)
        say(str(made))
        settings = surveying.surveyed(bench).settings
        kept = bench.decisions()  # The new project has those hunches already.
        if settings.same_values or any(value not in kept.hunches(sign) for sign, value in settings.hunches):
            warn("The survey had hunches. Give the same --values to `decipher solve`.")
    elif forget:
        surveying.forget(bench)
        say("The survey is deleted.")
    else:
        findings = _survey(bench, files, _settings(bench, values), Machines(scheduler, threads), leaders)
        if as_json:
            about = ({"name": each.name, "words": each.size} | _figures(each.check) for each in findings)
            say(json.dumps(list(about)))
        else:
            _rank(findings)


def _settings(bench: Workbench, values: str | None) -> Settings | None:
    if values is None:
        return None
    hunches = (
        () if values in ("same", "none") else surveying.hunches_on_signs(bench, read_mappings(Path(values)))
    )
    return replace(surveying.surveyed(bench).settings, hunches=hunches, same_values=values == "same")


def _survey(
    bench: Workbench, files: tuple[Path, ...], settings: Settings | None, machines: Machines, leaders: int
) -> list[Finding]:
    unread: list[str] = []
    files = tuple(each for path in files for each in matching(path) or [path])  # For Windows's shells.
    try:
        with working("Surveying"):
            findings = surveying.survey(
                bench, files, settings, machines, leaders=leaders, skipped=unread.append
            )
    except Stopped:
        raise Stopped(
            "Stopped. The results so far are saved, and the same command goes on from them."
        ) from None
    finally:
        for reason in unread:
            warn(f"Skipped: {reason}")
    for failed in (each for each in findings if each.error):
        warn(f"Skipped {failed.name}: {failed.error}")
    return [each for each in findings if not each.error]


def _figures(found: Check | None) -> dict[str, object]:
    return (
        {"verdict": found.verdict, "margin": found.margin, "bar": found.bar, **asdict(found)} if found else {}
    )


def _rank(findings: list[Finding]) -> None:
    checked = [(each, each.check) for each in findings if each.check]
    rows = (
        (each.name, f"{each.size:,}", f"{found.margin:z5.1f}", f"{found.bar:.1f}", verdicts.label(found))
        for each, found in checked
    )
    table([("candidate", "words", "margin", "related from", "verdict"), *rows])
    if any(not found.complete for _, found in checked):
        warn("A quick look can tell only a clear relative. --leaders N gives more candidates the whole test.")


COMMANDS = [check, survey]
