"""Commands on whole projects."""

from pathlib import Path

import click

from decipher_tui.cli.runs import summary
from decipher_tui.cli.terminal import PATH, in_project, resuming, say, table, working
from decipher_tui.demos import DEMOS
from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.chance import shares, verdicts
from decipher_tui.workbench.wording import counted
from solver import Decision, Kind
from store.gold import gold_size


def launch(path: Path | None = None, *, solve: bool = False) -> None:
    from decipher_tui.app import run

    run(path, solve=solve)


@click.command("open")
@click.argument("project", type=PATH)
def open_(project: Path) -> None:
    """Open a project in the app."""
    projects.open_project(project).close()  # A bad path gets its message here, not behind a screen.
    launch(project)


@click.command()
@click.argument("name", type=click.Choice(list(DEMOS)), default=next(iter(DEMOS)))
def demo(name: str) -> None:
    """Open a demo project. `tablets` is the tutorial's.

    The demos' texts and word lists are model-written.
    """
    from decipher_tui.workbench.demos import demo_project

    launch(demo_project(DEMOS[name]), solve=DEMOS[name].solves)


@click.command()
@in_project
def status(bench: Workbench) -> None:
    """Show the words, the current run and the decisions."""
    with bench.file.reading():
        now, decisions = projects.status(bench), bench.decisions()
        signs, letters = len(bench.signs("lost")), len(bench.signs("known"))
        gold = gold_size(bench.file)
    rows = [
        ("Project", str(bench.path)),
        ("Lost", _joined(now.lost.name, counted(now.lost.size, "word"), counted(signs, "sign"))),
        ("Known", _joined(now.known.name, counted(now.known.size, "word"), counted(letters, "letter"))),
    ]
    if not now.known.size:
        rows[-1] = "Known", "none yet: add one with `decipher add --known FILE`"
    if any(gold):
        rows.append(("Gold", _joined(counted(gold[0], "pair"), counted(gold[1], "mapping"))))
    if now.known.size:
        rows.append(("Result", summary(now.current) if now.current else "none yet: run `decipher solve`"))
    if now.current:
        rows.append(("Script", bench.solution(ranks=0).script))
        tested = verdicts.summary(now.check) + ", stale" * bool(now.stale) if now.check else None
        rows.append(("Verdict", tested or "none yet: run `decipher check`"))
        notes = verdicts.reach(now.check) if now.check else "", shares.by_chance(now.current)
        rows += [("", note) for note in notes if note]
    if now.latest and now.latest != now.current:
        rows.append(("Latest", summary(now.latest)))
    if now.current and now.stale:
        rows.append(("Stale", f"{now.stale}: run `{resuming(now.current)}`"))
    table(rows)
    if decisions.active:
        say()
        say("Decisions")
        table(((_stated(decision), decision.note) for decision in decisions.active), "  ")
    if decisions.dormant:
        say()
        say("Dormant decisions, which runs leave out")
        table(((_stated(decision), reason) for decision, reason in decisions.dormant.items()), "  ")


@click.command("projects")
def list_() -> None:
    """List the recent projects."""
    rows = [("project", "words", "last run", "state")]
    for listed in projects.listing():
        if now := listed.status:
            last_run = f"{now.latest.started.astimezone():%Y-%m-%d %H:%M}" if now.latest else ""
            rows.append((str(listed.path), now.sizes, last_run, now.state))
        else:
            rows.append((str(listed.path), "", "", listed.error))
    if len(rows) > 1:
        table(rows)
    else:
        say("There are no projects yet. Try `decipher demo`, or make one with `decipher new`.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("name")
def duplicate(project: Path, name: str) -> None:
    """Copy a project, to try another hypothesis.

    A NAME with no folder puts the copy beside the project.
    """
    with working("Duplicating"):
        made = projects.duplicate(project, name)
    say(f"Made {made}.")


@click.command()
@click.argument("project", type=PATH)
@click.argument("name")
def rename(project: Path, name: str) -> None:
    """Rename a project."""
    say(f"Renamed to {projects.rename(project, name)}.")


@click.command()
@click.argument("project", type=PATH)
@click.confirmation_option(prompt="Delete the project, with all its decisions and runs?", help="Do not ask.")
def delete(project: Path) -> None:
    """Delete a project."""
    projects.delete(project)
    say(f"Deleted {project}.")


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _stated(decision: Decision) -> str:
    return f"{decision} ({decision.target})" if decision.kind in (Kind.IGNORE, Kind.NOTE) else str(decision)


COMMANDS = [demo, open_, status, list_, duplicate, rename, delete]
