"""Corpora coming into a project, or making a new one. A failure or a stop leaves the form as it was."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import Field, PathField, Tick, choice, line, number, typed_path
from decipher_tui.app.dialogs.form import Form
from decipher_tui.app.dialogs.questions import Confirm, Dialog, Failure, ask
from decipher_tui.app.jobs import Job
from decipher_tui.app.words.side_form import MODES
from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.evidence import corpora
from decipher_tui.workbench.evidence.corpora import CorpusImport
from solver import DecipherError, Progress, Stopped
from solver.lexicon import SIDES
from store.words.splitting import Splitting

TOP = 10_000


class Imported(NamedTuple):
    path: Path
    summary: list[str]


def _noted(text: str) -> cells.Cell:
    return cells.plain(text, cells.DOUBT if text.startswith("!") else cells.MUTED)


class Reading(Dialog[list[str] | Exception]):
    """Answers with the summary or the error. Closing it stops the work."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "dismiss", "Stop")]
    KEYS = "`esc` stop"

    def __init__(self, step: Callable[[], list[str]]) -> None:
        super().__init__("Reading")
        self.step, self.state = step, Static()
        self.job: Job[Any] | None = None

    def body(self) -> ComposeResult:
        yield self.state
        yield Horizontal(Button("Stop", action="screen.dismiss", compact=True), classes="buttons")

    def on_mount(self) -> None:
        self._advance(Progress("starting", 0, 0))
        self.job = Job(self, self.step, self._end, progress=self._advance, failed=self._end)

    def _advance(self, progress: Progress) -> None:
        self.state.update(
            cells.lines(cells.phase(progress), cells.bar(progress.fraction, self.state.size.width))
        )

    def _end(self, outcome: list[str] | Exception) -> None:
        self.dismiss(outcome)

    def on_unmount(self) -> None:
        if self.job:
            self.job.abandon()


class CorpusForm(Form[Imported]):
    """With no project, it makes one of the corpora's commonest words."""

    AUTO_FOCUS = "Input"

    def __init__(self, bench: Workbench | None = None) -> None:
        super().__init__("Corpora" if bench else "New project from two corpora")
        self.bench, self.VERB = bench, "Read" if bench else "Create"
        self.files = {side: PathField(side.title(), "jsonl, csv, txt or a folder") for side in SIDES}
        self.languages = {side: line("to lemmatise it: a code such as en. Optional") for side in SIDES}
        self.dictionary = PathField("Dictionary", "lost and known words. Optional")
        self.top = line("how many of each corpus's commonest" + " to add. Optional" * bool(bench))
        self.top.value = "" if bench else str(TOP)
        self.signs = choice([(label, mode) for mode, label in MODES.items()], "letters")
        self.fold_case, self.min_length = Tick("read capitals as small"), line("1")
        self.project = line("named after the corpora")

    def fields(self) -> ComposeResult:
        if self.bench and corpora.any_saved(self.bench):
            yield Static(cells.lines(*map(_noted, corpora.summary(self.bench))))
            yield Horizontal(Button("Remove them", id="remove", compact=True), classes="aside")
        else:
            yield Static(
                cells.lines(cells.hint("A corpus for each side: texts, with their dates if you can."), "")
            )
        for side in SIDES:
            yield from (self.files[side], Field("  language", self.languages[side]))
        yield from (self.dictionary, Field("Top words", self.top))
        if not self.bench:
            yield from (Field("Signs", self.signs), Field("Fold case", self.fold_case))
            yield from (Field("Min length", self.min_length), Field("Save as", self.project))

    def _plan(self) -> CorpusImport:
        paths = {side: path for side in SIDES if (path := self.files[side].path)}
        languages = {side: code for side in SIDES if (code := self.languages[side].value.strip())}
        top = number(self.top, int) or 0
        if not self.bench and (len(paths) < len(SIDES) or not top):
            raise DecipherError("Give both corpora, and how many words to take from each.")
        if not (paths or self.dictionary.path):
            raise DecipherError("Give a corpus or a dictionary.")
        return CorpusImport(paths, languages, self.dictionary.path, top)

    def submit(self) -> None:
        plan = self._plan()
        if self.bench:
            self._do(self.bench.path, partial(corpora.update, self.bench, plan))
            return
        named = "-".join(path.name.partition(".")[0] for path in plan.paths.values())
        path = projects.named(str(typed_path(self.project) or named))
        splitting = Splitting(
            signs=self.signs.selection,
            fold_case=self.fold_case.value,
            min_length=number(self.min_length, int) or Splitting.min_length,
        )
        self._do(path, partial(corpora.create, path, plan, splitting))

    def _do(self, path: Path, step: Callable[[], list[str]]) -> None:
        def ended(outcome: list[str] | Exception) -> None:
            if isinstance(outcome, DecipherError | Stopped):
                self.refuse(outcome)
            elif isinstance(outcome, Exception):
                self.app.push_screen(Failure(outcome))
            else:
                self.dismiss(Imported(path, outcome))

        ask(self, Reading(step), ended)

    @on(Button.Pressed, "#remove")
    def _remove(self) -> None:
        assert self.bench
        bench = self.bench

        def remove() -> list[str]:
            corpora.remove(bench)
            return []

        question = Confirm(
            "Remove", "Remove the corpora and the dictionary from the project? Their files stay."
        )
        ask(self, question, lambda _: self._do(bench.path, remove))
