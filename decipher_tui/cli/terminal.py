"""What all commands share: the project argument, safe output, the progress bar and Ctrl-C."""

import functools
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.runs import history
from decipher_tui.workbench.runs.grids import Grid, Square
from decipher_tui.workbench.wording import printable
from solver import Settings
from solver.progress import NOTICEABLE_SECONDS, Listener, Progress, monitoring
from store.options import spell_options
from store.runs import Run, State

if TYPE_CHECKING:
    import rich.progress

# The store says what is wrong with a path, in the same words for the app and the command line.
PATH = click.Path(path_type=Path, readable=False)
INTERRUPTED = 128 + signal.SIGINT

narrowing = click.option(
    "--where",
    multiple=True,
    metavar="COLUMN=VALUE",
    help="Only the lines with this site, scribe or other column. * is wild, as in reference=KN*.",
)


def in_project(command: Callable[..., None]) -> Callable[..., None]:
    """Take a PROJECT argument, and pass the command its workbench. It goes right under `click.command`."""

    @functools.wraps(command)
    def opened(project: Path, **parameters: Any) -> None:
        with projects.open_project(project) as bench:
            command(bench, **parameters)

    return click.argument("project", type=PATH)(opened)


def _flag(side: str, name: str, value: str) -> str:
    return f"--{side and side + '-'}{name} {value}".strip()


def say(line: str = "") -> None:
    """A result, on standard output."""
    click.echo(printable(spell_options(line, _flag)))


def say_tsv(text: str) -> None:
    """Exact bytes for a pipe or a file, and safe cells for a terminal."""
    if sys.stdout.isatty():
        for line in text.removesuffix("\n").split("\n"):
            click.echo("\t".join(map(printable, line.split("\t"))))
    else:
        click.echo(text.encode(), nl=False)


def warn(line: str) -> None:
    """A remark beside the result, on standard error."""
    click.echo(printable(spell_options(line, _flag)), err=True)


def warn_if_stale(bench: Workbench, run: Run | None = None) -> None:
    """Or if it is unfinished, since a best solution so far looks like any other in a table."""
    if not (run := run or bench.current_run()):
        return
    if reason := history.staleness(bench, run):
        warn(f"This result is stale: {reason}. Run `{resuming(run)}` to bring it up to date.")
    elif run.state is State.RUNNING:
        warn(f"Run {run.id} is still running, and this is its best solution so far.")
    elif run.state is not State.FINISHED:
        warn(f"Run {run.id} is unfinished ({run.state}). `{resuming(run)}` goes on from it.")


def resuming(run: Run) -> str:
    """The command that goes on from a run. `--resume` alone would fall back to the default model."""
    settings = run.settings
    options = {
        "method": settings.method != Settings.method and settings.method,
        "tau": settings.tau,
        "script": settings.script,
        "values": "FILE" if settings.hunches else settings.same_values and "same",
        "matching": settings.matching,
    }
    return "decipher solve --resume" + "".join(
        f" --{name} {value}" for name, value in options.items() if value
    )


def table(rows: Iterable[Sequence[object]], indent: str = "") -> None:
    for line in aligned(rows, indent):
        say(line)


def say_grid(grid: Grid, shown: Callable[[Square], str]) -> None:
    lines = [["", *(column or "–" for column in grid.columns)]]
    for (heading, depth), squares in grid.rows.items():
        cells = (shown(squares[column]) if column in squares else "·" for column in grid.columns)
        lines.append(["" if depth else heading or "–", *cells])
    table(lines)


def aligned(rows: Iterable[Sequence[object]], indent: str = "") -> Iterator[str]:
    """Safe lines, in columns by the width of their text on a terminal."""
    from rich.cells import cell_len

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        yield indent + "  ".join(padded).rstrip()


@contextmanager
def working(title: str) -> Iterator[None]:
    """Attend to the block's wait. The first Ctrl-C stops it, and a second one does not wait for that."""
    stop = threading.Event()

    def interrupt(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        with (
            _bar(title) if sys.stderr.isatty() else _lines(title) as listener,
            monitoring(listener, stop),
        ):
            yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def _lines(title: str) -> Iterator[Listener]:
    """For a log file: nothing for quick work, and then a line at ever longer intervals."""
    began, due = time.monotonic(), 1.0

    def show(progress: Progress) -> None:
        nonlocal due
        if (seconds := time.monotonic() - began) >= due:
            warn(f"{title}: {progress.phase}, {progress.fraction:.0%}")
            due = seconds + min(2 * seconds, 30)

    yield show


@contextmanager
def _bar(title: str) -> Iterator[Listener]:
    """For a terminal: nothing for quick work, and then one line that is redrawn."""
    due, objective = time.monotonic() + NOTICEABLE_SECONDS, ""

    @functools.cache
    def drawn() -> "rich.progress.Progress":
        import rich.console
        import rich.progress

        bar = rich.progress.Progress(
            rich.progress.TextColumn("{task.description}", markup=False),
            rich.progress.BarColumn(bar_width=20),
            rich.progress.TextColumn("{task.fields[detail]}", markup=False),
            console=rich.console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task(printable(title), total=1, detail="")
        return shown.enter_context(bar)

    def show(progress: Progress) -> None:
        nonlocal objective
        if progress.trace:
            objective = f"objective {progress.trace[-1][1]:,.1f}"
        if time.monotonic() >= due:
            left = "" if progress.seconds_left is None else f"{progress.seconds_left:.0f} s left"
            detail, bar = " · ".join(filter(None, (progress.phase, left, objective))), drawn()
            bar.update(bar.task_ids[0], completed=progress.fraction, detail=printable(detail))

    with ExitStack() as shown:
        yield show
