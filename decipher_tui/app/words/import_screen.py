"""Words coming in, with a preview of how they split. Nothing is saved before the form is."""

import re
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Button, Checkbox, Input, Select, Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.dialogs.fields import Field, PathField, line, typed_path
from decipher_tui.app.dialogs.questions import Notice, ask
from decipher_tui.app.job_bar import JobBar, Latest
from decipher_tui.app.session import Session
from decipher_tui.app.widgets.key_bar import KeyBar
from decipher_tui.app.words.side_form import SideForm
from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.runs import solving
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.importing import Import, Summary
from decipher_tui.workbench.words.partial_preview import LastLists, PartialPreview, partial_preview
from solver import DecipherError, Progress, Settings
from solver.lexicon import SIDES
from solver.progress import NOTICEABLE_SECONDS, compiling
from store.words.splitting import Splitting

_TYPING_PAUSE = 0.25
_CHOOSE = "The file holds several languages or columns: choose a “Language”."
_UNCHANGED = "No change so far: these are the project's words as they stand."


class Purpose(StrEnum):
    NEW = "New project"
    ADD = "Add words, a known language or gold"
    SPLIT = "Change how words split"


def _faults(plan: Import, found: PartialPreview) -> Iterator[str]:
    for side, fault in found.faults.items():
        if side is None:
            yield str(fault)
        else:
            source = plan.source(side)
            undecided = len(found.languages.get(side, ())) > 1 and source and not source.column
            yield f"{side.title()}: {_CHOOSE if undecided else fault}"


def _default_name(plan: Import) -> str:
    sources = [source for source in (plan.lost, plan.known) if source]
    one_file = len({source.path for source in sources}) < len(sources)
    names = (
        source.column if source.column and (one_file or not source.column.islower()) else source.path.stem
        for source in sources
    )
    return re.sub(r"[\s/\\:]+", "-", "-".join(dict.fromkeys(names)))


class ImportScreen(Screen[tuple[Path, Summary]]):
    ABOUT = (
        "Choose a word list or a text in the lost script, and a list of a language that may be its relative. "
        "The known list can come later, and one table may hold both. "
        "Check in the previews that words split into the right signs, and read the "
        "notes under them. Gold is optional: answers to measure runs against, which the solver never sees."
    )
    SCOPES = ("Form",)
    BINDINGS = bindings(*SCOPES)
    AUTO_FOCUS = ""

    def __init__(self, purpose: Purpose = Purpose.NEW, bench: Workbench | None = None) -> None:
        super().__init__(classes=purpose.name.lower())
        self.purpose, self.bench = purpose, bench
        self.sides = [SideForm(s, importing.splitting(bench, s) if bench else Splitting()) for s in SIDES]
        self.gold = PathField("Gold pairs", "optional", "source")
        self.gold_alphabet = PathField("Gold signs", "optional", "source")
        self.project = line()
        self.notes = Static()
        self.jobs = JobBar("`esc` stops")
        self.reader, self.saver = Latest(self.jobs), Latest(self.jobs)
        self.opened: dict[object, object] = {}
        self.lists = LastLists()
        self.pause: Timer | None = None

    def compose(self) -> ComposeResult:
        yield Static(cells.plain(self.purpose, "bold"), classes="heading")
        yield Horizontal(*self.sides, id="sides")
        yield VerticalScroll(self.notes, id="notes", can_focus=False)
        yield Horizontal(self.gold, self.gold_alphabet, id="gold", classes="source")
        with Horizontal(id="finish"):
            if self.purpose is Purpose.NEW:
                yield Field("Save as", self.project)
            yield Button("Save" if self.bench else "Create", "primary", action="screen.submit", compact=True)
            yield Button("Cancel", action="screen.cancel", compact=True)
        yield self.jobs
        yield KeyBar()

    def on_mount(self) -> None:
        lost, known = self.sides
        lacking = known if self.bench and not projects.status(self.bench).known.size else lost
        self.set_focus(lost.signs if self.purpose is Purpose.SPLIT else lacking.file.input)
        if self.purpose is Purpose.SPLIT:
            for form in self.sides:
                form.reveal_options()
        self._read()
        self.call_after_refresh(solving.warm_up, Settings.method)
        self.set_interval(NOTICEABLE_SECONDS, self._show_compiling)

    def _show_compiling(self) -> None:
        if compiling.is_set():
            phase = f"meanwhile, the solver is {compiling.phase}"
            self.jobs.follow(None, Progress(phase, compiling.share, NOTICEABLE_SECONDS))
        else:
            self.jobs.drop(None)

    def plan(self) -> Import:
        lost, known = self.sides
        sources = lost.source(self.opened), known.source(self.opened)
        splittings = (
            form.splitting() if source or self.purpose is not Purpose.ADD else None
            for form, source in zip(self.sides, sources, strict=True)
        )
        return Import(*sources, next(splittings), next(splittings), self.gold.path, self.gold_alphabet.path)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is not self.project:
            self._edited()

    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _edited(self) -> None:
        if self.pause:
            self.pause.stop()
        self.pause = self.set_timer(_TYPING_PAUSE, self._read)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        lost, known = (side.file.input for side in self.sides)
        if event.input is self.project:
            self.action_submit()
        elif self._path_field() and not event.value:
            self.action_browse()
        elif event.input is lost:  # Most imports need only the two files.
            self.set_focus(known)
        else:
            self.focus_next()

    def _read(self) -> None:
        self.pause = None
        if self.saver.busy:
            return
        try:
            plan = self.plan()
        except DecipherError as error:
            self._object(error)
        else:
            self.project.placeholder = _default_name(plan) or "a name, or a path"
            self.query_one("#notes").border_title = "Reading…"
            self.reader.start(
                lambda: partial_preview(plan, self.bench, self.lists),
                lambda found: self._show(plan, found),
                self._object,
            )

    def _show(self, plan: Import, found: PartialPreview) -> None:
        lost, known = self.sides
        languages, likely = found.languages.get("lost", []), found.likely.get("lost", [])
        # A table that is no one list may well hold both.
        several = len(likely) > 1 and languages != lost.languages and "lost" not in found.lexicons
        if several and not known.file.path:
            known.file.input.fill(lost.file.input.value)
            found.languages["known"], found.likely["known"] = languages, likely
        one_table = lost.file.path == known.file.path
        for place, form in enumerate(self.sides):
            names, likely = found.languages.get(form.side, []), found.likely.get(form.side, [])
            only = likely[0] if len(names) > len(likely) == 1 else ""
            form.offer(names, likely[place] if one_table and len(likely) == len(SIDES) else only)
            form.show(found.lexicons.get(form.side))
        notes = (cells.plain(n, cells.DOUBT * n.lstrip().startswith("!")) for n in found.summary.lines())
        faults = (cells.plain(fault, cells.BAD) for fault in _faults(plan, found))
        told = [*faults, *notes] or [cells.hint(_UNCHANGED if self.bench else "")]
        self._tell("What was read", cells.lines(*told))

    def _object(self, error: Exception) -> None:
        self._tell("Nothing was saved", cells.plain(str(error), cells.BAD))

    def _tell(self, title: str, notes: cells.Cell) -> None:
        self.query_one("#notes").border_title = title
        self.notes.update(cells.content(notes))

    def _path_field(self) -> PathField | None:
        parent = self.focused.parent if self.focused else None
        return parent if isinstance(parent, PathField) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {"browse": self._path_field() is not None, "swap": self.purpose is Purpose.NEW}
        return action == "cancel" or (not self.saver.busy and applies.get(action, True))

    def action_swap(self) -> None:
        self.reader.abandon()
        self.sides[0].swap(self.sides[1])
        self._edited()

    def action_browse(self) -> None:
        if path_field := self._path_field():
            path_field.browse()

    def action_cancel(self) -> None:
        if self.saver.busy:
            self.saver.stop()
        elif self.jobs.stoppable:
            self.jobs.stop()
        else:
            self.dismiss()

    def action_submit(self) -> None:
        if path_field := self._path_field():
            path_field.input.complete()
        try:
            plan = self.plan()
        except DecipherError as error:
            self._object(error)
            return
        name = typed_path(self.project)

        def save() -> tuple[Path, Summary]:
            if self.bench:
                return self.bench.path, importing.update(self.bench, plan)
            path = projects.named(str(name or _default_name(plan) or "new"))
            return path, importing.create(path, plan)

        self.reader.abandon()
        self._tell("Saving…", "")
        self.saver.start(save, self._saved, self._object)

    def _saved(self, saved: tuple[Path, Summary]) -> None:
        self.dismiss(saved)


def change_words(session: Session, purpose: Purpose) -> None:
    def report(saved: tuple[Path, importing.Summary]) -> None:
        session.refresh()
        summary = "\n".join(saved[1].lines())
        session.app.push_screen(Notice("Saved", summary or "Nothing changed."))

    ask(session.app, ImportScreen(purpose, session.bench), report)
