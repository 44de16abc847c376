"""What to survey."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import Field, PathField, line, number
from decipher_tui.app.dialogs.form import Form
from decipher_tui.app.runs.hunch_fields import HunchFields
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import surveying
from decipher_tui.workbench.chance.cluster import LOCAL, Machines
from solver import DecipherError, Settings
from store.formats.files import matching


class SurveyPlan(NamedTuple):
    paths: tuple[Path, ...] = ()
    settings: Settings | None = None
    machines: Machines = LOCAL
    leaders: int = surveying.LEADERS


class SurveyForm(Form[SurveyPlan]):
    VERB = "Survey"

    def __init__(self, bench: Workbench, last: Settings, plan: SurveyPlan) -> None:
        super().__init__("Candidate languages")
        self.bench, self.last, self.plan = bench, last, plan
        self.files = PathField("Files", "a file, or a pattern such as lists/*.txt")
        self.hunches = HunchFields(last)
        self.leaders = line(f"how many of the best get the whole test: {plan.leaders}")
        self.scheduler = line("a Dask address, or blank for this machine", plan.machines.scheduler)

    def fields(self) -> ComposeResult:
        yield self.files
        yield Field("", Static(cells.hint("A LingPy or CLDF word list gives all its languages.")))
        yield Field("Hunches", self.hunches.kind)
        yield self.hunches.file
        yield Field("Leaders", self.leaders)
        yield Field("Scheduler", self.scheduler)

    def on_select_changed(self) -> None:
        self.hunches.file.display = self.hunches.kind.value == "file"

    def _paths(self) -> tuple[Path, ...]:
        if (path := self.files.path) is None:
            return ()
        if not (found := matching(path)):
            raise DecipherError(f"No file matches “{path}”.")
        return tuple(found)

    def answer(self) -> SurveyPlan:
        hunches = self.hunches.mappings(partial(surveying.hunches_on_signs, self.bench))
        settings = replace(self.last, hunches=hunches, same_values=self.hunches.kind.value == "same")
        leaders = number(self.leaders, int)
        return SurveyPlan(
            self._paths(),
            settings,
            Machines(self.scheduler.value.strip() or None),
            self.plan.leaders if leaders is None else max(leaders, 0),
        )
