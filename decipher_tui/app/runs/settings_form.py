"""The solver's settings. A blank field leaves it to the data."""

from functools import partial
from typing import get_args

from textual.app import ComposeResult

from decipher_tui.app.dialogs.fields import Field, Tick, choice, line, number
from decipher_tui.app.dialogs.form import Form
from decipher_tui.app.runs.hunch_fields import HunchFields
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.runs import solving
from solver import Settings
from solver.settings import Matching, Method, Script, Start

_AUTOMATIC = "worked out from the words"
_METHODS: dict[Method, str] = {
    "soft": "soft: alphabets and syllabaries, with confidences",
    "matcher": "matcher: Berg-Kirkpatrick and Klein 2011",
}


class SettingsForm(Form[tuple[Settings, bool]]):
    """Answers with the settings, and whether to resume."""

    VERB = "Run"

    def __init__(self, bench: Workbench, last: Settings) -> None:
        super().__init__("Run with these settings")
        self.bench = bench
        self.method = choice([(label, method) for method, label in _METHODS.items()], last.method)
        self.tau = line(f"share with a cognate: {_AUTOMATIC}", last.tau)
        self.restarts, self.seconds = line(_AUTOMATIC, last.restarts), line("no limit", last.seconds)
        self.seed, self.threads = line("0", last.seed), line("one for each core", last.threads)
        self.script = choice([(_AUTOMATIC, None), *((each, each) for each in get_args(Script))], last.script)
        self.matching = choice(
            [(_AUTOMATIC, None), *((each, each) for each in get_args(Matching))], last.matching
        )
        self.start = choice([(each, each) for each in get_args(Start)], last.start)
        self.hunches = HunchFields(last, "soft")
        self.resume = Tick("go on from the last result")

    def fields(self) -> ComposeResult:
        yield Field("Method", self.method)
        yield Field("Script", self.script, classes="soft")
        yield Field("Hunches", self.hunches.kind, classes="soft")
        yield self.hunches.file
        yield Field("Matching", self.matching, classes="matcher")
        yield Field("Start", self.start, classes="matcher")
        yield Field("τ", self.tau)
        yield Field("Restarts", self.restarts)
        yield Field("Seconds", self.seconds)
        yield Field("Seed", self.seed)
        yield Field("Threads", self.threads)
        yield Field("Resume", self.resume)

    def on_select_changed(self) -> None:
        for field in self.query(".soft, .matcher"):
            field.display = field.has_class(str(self.method.value))
        self.hunches.file.display &= self.hunches.kind.value == "file"

    def answer(self) -> tuple[Settings, bool]:
        soft = self.method.value == "soft"
        settings = Settings(
            method=self.method.selection or "soft",
            seed=number(self.seed, int) or 0,
            tau=number(self.tau, float),
            restarts=number(self.restarts, int),
            seconds=number(self.seconds, float),
            threads=number(self.threads, int),
            script=self.script.selection if soft else None,
            hunches=self.hunches.mappings(partial(solving.usable_hunches, self.bench)) if soft else (),
            same_values=soft and self.hunches.kind.value == "same",
            matching=None if soft else self.matching.selection,
            start=Settings.start if soft else self.start.selection or Settings.start,
        )
        return settings, self.resume.value
