"""The first screen: recent projects, and the ways to a new one."""

import threading
from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions import choices
from decipher_tui.app.dialogs.fields import pick_file, short
from decipher_tui.app.dialogs.questions import Ask, Confirm, Failure, ask
from decipher_tui.app.evidence.corpus_form import CorpusForm, Imported
from decipher_tui.app.job_bar import JobBar
from decipher_tui.app.projects.project_screen import ProjectScreen
from decipher_tui.app.widgets.key_bar import KeyBar
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.app.words.import_screen import ImportScreen
from decipher_tui.demos import DEMOS
from decipher_tui.workbench import projects
from decipher_tui.workbench.demos import demo_project
from decipher_tui.workbench.projects import Listing
from solver import DecipherError
from store.projects.files import SUFFIX

_EMPTY = (
    "Give it words in a script that you cannot read, and words of a language that may be its relative. "
    "It proposes what each sign stands for, and you correct it.\n\n"
    "Press `d` to try a demo, `n` to open your own lists, or `K` to take the words from two corpora."
)


def _size(listing: Listing) -> str:
    return listing.status.sizes if listing.status else ""


def _last_run(listing: Listing) -> str:
    run = listing.status.latest if listing.status else None
    return f"{run.started.astimezone():%d %b %Y, %H:%M}" if run else ""


def _state(listing: Listing) -> Cell:
    if listing.status is None:
        return cells.plain("unreadable", cells.BAD)
    state = listing.status.state
    return cells.plain(
        state,
        {"finished": cells.GOOD, "not solved": cells.MUTED, "script alone": cells.MUTED}.get(
            state, cells.DOUBT
        ),
    )


_COLUMNS: list[Column[Listing]] = [
    Column(
        "project", lambda each: cells.plain(each.path.stem, "bold"), 12, 2, order=lambda each: each.path.stem
    ),
    Column("words", _size, 17, order=lambda each: -each.status.lost.size if each.status else 0),
    Column("last run", _last_run, 19),
    Column("state", _state, 12, order=lambda each: str(_state(each))),
    Column("folder", lambda each: cells.plain(short(each.path.parent), cells.MUTED), 20, 3, needs=100),
]


class ProjectsScreen(Screen[None]):
    ABOUT = (
        "Your recent projects. Each is one file that holds its words, decisions and runs, and that you can "
        "move or mail. Duplicate one to try another hypothesis."
    )
    SCOPES = ("Projects",)
    BINDINGS = bindings(*SCOPES)

    def __init__(self, first: tuple[Path, bool] | None) -> None:
        """`first` is a project to open at once, and whether to solve it."""
        super().__init__()
        self.first, self.jobs, self._turn = first, JobBar(), threading.Lock()

    def compose(self) -> ComposeResult:
        self.table = Table(_COLUMNS, key=lambda each: each.path, text=lambda each: str(each.path))
        self.where = Static(id="status")
        self.table.leads(self._show_path)
        title = cells.plain("decipher", "bold") + cells.hint(
            "  a workbench for lost scripts and their cognates"
        )
        yield from (Static(title, classes="heading"), self.table, self.where, self.jobs, KeyBar())

    def on_mount(self) -> None:
        if self.first:
            self.open(*self.first)
        else:
            self._list()

    def _list(self, change: Callable[[], Path | None] = lambda: None) -> None:
        """List the projects after a change, and go to the one that it made."""

        def work() -> tuple[Path | None, list[Listing]]:
            # In turn, since a project that is being listed counts as open, and cannot be moved.
            with self._turn:
                return change(), projects.listing()

        def show(outcome: tuple[Path | None, list[Listing]]) -> None:
            made, listings = outcome
            self.table.show(listings, title="Projects", empty=_EMPTY, keep=False)
            if made:
                self.table.go_to(made.resolve())

        self.jobs.start(work, show)

    def _show_path(self) -> None:
        listing = self.table.current
        self.where.update(cells.plain(listing.error or short(listing.path), cells.MUTED) if listing else "")

    def open(self, path: Path, solve: bool = False) -> None:
        try:
            project = ProjectScreen(projects.open_project(path), solve)
        except DecipherError as error:
            self.app.push_screen(Failure(error), lambda _: self._list())
        else:
            self.app.push_screen(project, lambda _: self._list(project.session.wait_until_closed))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stop":
            return self.focused is self.table and self.jobs.stoppable
        return self.focused is self.table and (
            action in ("new", "from_corpora", "demo", "browse") or bool(self.table.rows)
        )

    def on_table_chosen(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.table.current:
            self.open(self.table.current.path)

    def action_new(self) -> None:
        ask(self, ImportScreen(), lambda made: self.open(made[0], solve=True))

    def action_from_corpora(self) -> None:
        def made(imported: Imported) -> None:
            self.open(imported.path)
            if isinstance(project := self.app.screen, ProjectScreen):
                project.call_after_refresh(project.take_in, imported)

        ask(self, CorpusForm(), made)

    def action_demo(self) -> None:
        def make(name: str) -> None:
            demo = DEMOS[name]
            self.jobs.start(lambda: demo_project(demo), lambda path: self.open(path, solve=demo.solves))

        options = {
            name: cells.lines(cells.plain(demo.title, "bold"), *cells.hint(demo.description).wrap(60))
            for name, demo in DEMOS.items()
        }
        ask(self, choices.among("Try a demo", options), make)

    def action_browse(self) -> None:
        pick_file(self.app, "Open a project", self.open, SUFFIX)

    def _with_name(self, heading: str, ending: str, work: Callable[[Path, str], Path]) -> None:
        if listing := self.table.current:
            path = listing.path
            question = Ask(heading, path.stem + ending)
            ask(self, question, lambda name: self._list(lambda: work(path, name)))

    def action_duplicate(self) -> None:
        self._with_name("Name for the duplicate", "-2", projects.duplicate)

    def action_stop(self) -> None:
        self.jobs.stop()

    def action_rename(self) -> None:
        self._with_name("New name", "", projects.rename)

    def action_delete(self) -> None:
        if listing := self.table.current:
            path = listing.path
            question = Confirm(
                "Delete", f"Delete “{path}”, with all its decisions and runs?\nThis cannot be undone."
            )
            ask(self, question, lambda _: self._list(lambda: projects.delete(path)))
