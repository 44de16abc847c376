"""Candidate languages, ranked by their margin over chance."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.cells import Cell
from decipher_tui.app.chance import verdict
from decipher_tui.app.chance.survey_form import SurveyForm, SurveyPlan
from decipher_tui.app.dialogs.questions import Confirm, Notice, ask
from decipher_tui.app.job_bar import JobBar, Latest
from decipher_tui.app.jobs import Job
from decipher_tui.app.widgets.key_bar import KeyBar
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.chance import surveying
from decipher_tui.workbench.chance.surveying import Surveyed
from decipher_tui.workbench.wording import counted
from solver import Progress, Settings
from solver.verdict import Finding

_EMPTY = (
    "Which language should you try? Give word lists of some candidates, and each is ranked by how much "
    "better than chance it fits the lost list.\n\nPress `a` to add candidates."
)
_REFRESH_SECONDS = 0.5
_BAR_WIDTH = 14


def _verdict(finding: Finding) -> Cell:
    if finding.error:
        return cells.plain("skipped", cells.BAD)
    return verdict.label(finding.check) if finding.check else cells.plain("waiting", cells.MUTED)


class SurveyScreen(Screen[None]):
    ABOUT = (
        "Every candidate gets a quick look, and the leaders the whole test against chance. Verdicts allow "
        "for the number of candidates. Each result is saved as it arrives, so you can stop and go on later."
    )
    SCOPES = ("Survey",)
    BINDINGS = bindings(*SCOPES)

    def __init__(self, bench: Workbench, open_project: Callable[[Path], object]) -> None:
        super().__init__()
        self.bench, self.open_project = bench, open_project
        self.jobs = JobBar()
        self.loader, self.opener = Latest(self.jobs), Latest(self.jobs)
        self.job: Job[list[Finding]] | None = None
        self.plan, self.saved = SurveyPlan(), Surveyed([], Settings(), False)

    def compose(self) -> ComposeResult:
        self.table = Table(self._columns(), key=lambda each: each.name, text=lambda each: each.name)
        self.detail, self.status = verdict.VerdictView(), Static(id="status")
        self.table.leads(self._show_detail)
        title = cells.plain(self.bench.name, "bold") + cells.hint("  which language should I try?")
        yield from (
            Static(title, classes="heading"),
            Container(self.table, self.detail),
            self.status,
            self.jobs,
            KeyBar(),
        )

    def _columns(self) -> list[Column[Finding]]:
        def margin(each: Finding) -> str:
            return f"{each.check.margin:z.1f}" if each.check else ""

        def bar(each: Finding) -> Cell:
            best = self.saved.findings[0].check
            if not (each.check and best):
                return ""
            return cells.bar(each.check.margin / max(best.margin, best.bar), _BAR_WIDTH)

        return [
            Column("candidate", lambda each: each.name, 12, 1, order=lambda each: each.name),
            Column("words", lambda each: f"{each.size:,}", 7, order=lambda each: -each.size, right=True),
            Column("margin", margin, 7, order=lambda each: each.order, right=True),
            Column("", bar, _BAR_WIDTH + 1, needs=70),
            Column("verdict", _verdict, 23),
        ]

    def on_mount(self) -> None:
        self._load()
        self.set_interval(_REFRESH_SECONDS, self._follow)

    def on_unmount(self) -> None:
        if self.job:
            self.job.abandon()

    @property
    def working(self) -> bool:
        return bool(self.job and self.job.running)

    def _follow(self) -> None:
        if self.working and not self.loader.busy:
            self._load()

    def _load(self) -> None:
        self.loader.start(lambda: surveying.surveyed(self.bench), self._show)

    def _show(self, saved: Surveyed) -> None:
        self.saved, findings = saved, saved.findings
        self.table.show(findings, title="Survey", empty=_EMPTY, keep=self.table.moved)
        self._show_detail()
        self.refresh_bindings()
        if self.working:
            return
        waiting = sum(not (each.check or each.error) for each in findings)
        if saved.stale:
            state = cells.plain("Stale: the lost list has changed", cells.DOUBT) + cells.hint(" · `r` reruns")
        else:
            state = cells.hint(f"{waiting:,} still to try · `r` goes on" if waiting else "")
        self.status.update(cells.dotted(counted(len(findings), "candidate") if findings else "", state))

    def _show_detail(self) -> None:
        finding = self.table.current
        self.detail.display = bool(finding and finding.check)
        self.detail.border_title = cells.plain(finding.name if finding else "")
        self.detail.show(finding.check if finding else None)

    def _advance(self, progress: Progress) -> None:
        bar = cells.bar(progress.fraction, self.size.width // 5)
        self.status.update(cells.joined([bar, cells.phase(progress)], "  "))

    def _start(self, plan: SurveyPlan) -> None:
        self.plan, unread = plan._replace(paths=(), settings=None), list[str]()

        def done(findings: list[Finding]) -> None:
            if skipped := unread + [f"{each.name}: {each.error}" for each in findings if each.error]:
                self.app.push_screen(Notice(f"Skipped {len(skipped):,}", "\n".join(skipped)))

        work = partial(surveying.survey, self.bench, *plan, skipped=unread.append)
        self.job = Job(self, work, done, progress=self._advance, ended=self._load)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        idle, any_saved = not self.working, bool(self.saved.findings)
        return self.focused is self.table and {
            "open": bool(self.table.rows),
            "add": idle,
            "run": idle and any_saved,
            "stop": self.working or self.jobs.stoppable,
            "forget": idle and any_saved,
        }.get(action, True)

    def on_table_chosen(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if finding := self.table.current:
            self.opener.start(
                lambda: surveying.candidate_project(self.bench, finding.name), self.open_project
            )

    def action_add(self) -> None:
        ask(self, SurveyForm(self.bench, self.saved.settings, self.plan), self._start)

    def action_run(self) -> None:
        self._start(self.plan)

    def action_stop(self) -> None:
        if self.jobs.stoppable:
            self.jobs.stop()
        elif self.job:
            self.job.stop.set()

    def action_forget(self) -> None:
        def forget(_: bool) -> None:
            self.jobs.start(lambda: surveying.forget(self.bench), lambda _: self._load())

        ask(
            self,
            Confirm("Delete", "Delete the survey's candidates and results? This cannot be undone."),
            forget,
        )

    def action_close(self) -> None:
        if self.table.sought:
            self.table.find("")
        else:
            self.dismiss()
