"""The test against chance, and the survey of candidate languages."""

import json
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import click

from decipher_tui.cli.terminal import PATH, in_project, say, table, warn, warn_if_stale, working
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import checking, claims, surveying, verdicts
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
@click.option("--values", type=PATH, metavar="FILE", help="Test this table of signs and values, as a claim.")
@click.option("--json", "as_json", is_flag=True, help="Print one object, with the verdict and its figures.")
@_on_machines
def check(
    bench: Workbench,
    run: int | None,
    values: Path | None,
    as_json: bool,
    threads: int | None,
    scheduler: str | None,
) -> None:
    """Show whether the lists fit better than chance, or test a claim.

    Every solve makes the same search on decoys, which are false word lists with the known one's shape. This
    shows the run's verdict with its evidence. --values holds someone's values fixed, and needs no run.
    """
    machines = Machines(scheduler, threads)
    if values is None:
        with working("Checking"):
            tested, found = checking.check(bench, run, machines)
        about = {"run": tested.id, "stale": bool(history.staleness(bench, tested))}
        _show(f"Run {tested.id}", found, about if as_json else None)
        warn_if_stale(bench, tested)
    elif run is None:
        _check_claim(bench, values, machines, as_json)
    else:
        raise click.UsageError("A claim is tested with no run. Give --values or --run.")


def _check_claim(bench: Workbench, path: Path, machines: Machines, as_json: bool) -> None:
    with working("Reading"):
        claim = claims.read(bench, path)
    for remark in claims.remarks(claim):
        warn(remark)
    with working("Checking"):
        found = claims.check(bench, claim, machines)
    about = {"run": None, "stale": False, "unusable": [row._asdict() for row in claim.unusable]}
    _show("The claim", found, about if as_json else None)


def _show(subject: str, found: Check, as_json: Mapping[str, object] | None) -> None:
    """In words, or else as JSON with these fields more."""
    if as_json:
        say(json.dumps({**_figures(found), **as_json}))
        return
    say(f"{subject}: {verdicts.summary(found)}")
    for lines in (verdicts.plot(found, _WIDTH), textwrap.wrap(" ".join(verdicts.explanation(found)), _WIDTH)):
        for line in ["", *lines] if lines else ():
            say(line)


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
        {"verdict": found.verdict, "margin": found.margin, "bar": found.bar, **found.fields} if found else {}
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
