"""An open project: its tabs, its runs, and the keys that work in all of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import ACTIONS, bindings
from decipher_tui.app.chance import shares, verdict
from decipher_tui.app.chance.claim_form import ClaimForm
from decipher_tui.app.chance.survey_screen import SurveyScreen
from decipher_tui.app.chance.verdict import VerdictDialog
from decipher_tui.app.decisions import hunches
from decipher_tui.app.decisions.adopting import adopt
from decipher_tui.app.decisions.decisions_tab import DecisionsTab
from decipher_tui.app.dialogs.questions import Notice, ask, tell_failure
from decipher_tui.app.evidence.corpus_form import CorpusForm, Imported
from decipher_tui.app.evidence.ranking_tab import RankingTab
from decipher_tui.app.formats.exporting import export
from decipher_tui.app.job_bar import JobBar
from decipher_tui.app.jobs import Job
from decipher_tui.app.labels import Notation, caveat
from decipher_tui.app.projects.closing_dialog import ClosingDialog
from decipher_tui.app.projects.header import Header
from decipher_tui.app.runs.advice import Adviser
from decipher_tui.app.runs.grid_tab import GridTab
from decipher_tui.app.runs.laws_tab import LawsTab
from decipher_tui.app.runs.run_bar import RunBar
from decipher_tui.app.runs.runs_tab import RunsTab
from decipher_tui.app.runs.settings_form import SettingsForm
from decipher_tui.app.runs.signs_tab import SignsTab
from decipher_tui.app.runs.words_tab import WordsTab
from decipher_tui.app.script.script_tab import ScriptTab
from decipher_tui.app.session import Session
from decipher_tui.app.tab_set import TabSet
from decipher_tui.app.texts.find import find
from decipher_tui.app.texts.text_tab import TextTab
from decipher_tui.app.widgets.key_bar import KeyBar
from decipher_tui.app.widgets.table import Table
from decipher_tui.app.words.import_screen import Purpose, change_words
from decipher_tui.app.words.sounds import show_sounds
from decipher_tui.workbench import Workbench, projects
from decipher_tui.workbench.chance import checking, claims, verdicts
from decipher_tui.workbench.decisions import deciding
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs import solving
from decipher_tui.workbench.runs.history import Comparison
from decipher_tui.workbench.wording import counted
from solver import Claim, DecipherError, Progress, Settings
from solver.verdict import Check
from store.decision_log import Change
from store.runs import Run

Result = TypeVar("Result")

TABS = [ScriptTab, SignsTab, WordsTab, GridTab, TextTab, RunsTab, DecisionsTab, RankingTab, LawsTab]
POLL_SECONDS = 0.5
_JOBS = ("run", "search", "settings", "claim")
_NEED_KNOWN = (*_JOBS, "check", "share", "advise", "sounds", "pin", "ban", "confirm", "reject")


def _effect(changes: Comparison) -> cells.Cell:
    signs, words = counted(len(changes.signs), "sign"), counted(len(changes.pairs), "word")
    return (
        cells.plain(f"Δ {signs} and {words} changed", cells.CHANGED) if changes.signs or changes.pairs else ""
    )


class ProjectScreen(Screen[None]):
    SCOPES = ("Project",)
    BINDINGS = bindings(*SCOPES)
    AUTO_FOCUS = ""

    def __init__(self, bench: Workbench, solve: bool = False) -> None:
        super().__init__()
        self.header, self.status, self.run_bar = Header(), Static(id="status"), RunBar()
        self.jobs = JobBar()
        self.session = Session(bench, self.status, self.jobs, self._present)
        studying = self.session.has_text and not (solve or self.session.review.status.current)
        self.tabs = TabSet(self.session, TABS, "Script" if studying or not self._has_known else "Signs")
        self.job: Job[Any] | None = None
        self._solve_at_once = solve
        self.adviser = Adviser(self.session, self.tabs)

    def compose(self) -> ComposeResult:
        yield from (self.header, self.tabs, self.status, self.jobs, self.run_bar, KeyBar())

    def on_mount(self) -> None:
        self._present()
        self.call_after_refresh(self.session.then, self._loaded)
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self.session.unpacked and not self.working:
            self.session.pack()
        self.session.refresh()

    @property
    def _has_known(self) -> bool:
        return bool(self.session.review.status.known.size)

    def _loaded(self) -> None:
        if not self._has_known:
            return
        if self._solve_at_once and not self.session.review.status.current:
            self.action_run()
        else:
            solving.warm_up(solving.last_settings(self.session.bench).method, self.session.bench)

    def on_unmount(self) -> None:
        if self.job:
            self.job.abandon()
        self.session.close(after=self.job)  # A run saves its best so far.
        for loss in self.session.losses:
            if self.app.is_running:
                self.app.notify(loss, severity="warning", markup=False)
            else:
                self.app.exit(return_code=self.app.return_code or 0, message=Text(loss))

    def leave(self, heading: str, go: Callable[[], object]) -> None:
        """Call `go` once the job has ended, so that the screen does not freeze while a run saves."""
        if self.job and self.working:
            ask(self, ClosingDialog(self.job, heading), lambda _: go())
        else:
            go()

    def _present(self) -> None:
        self.header.show(self.session.bench.name, self.session.review, running=self.working)
        self.tabs.present()
        self.set_class(not self._has_known, "-script-alone")
        if not self.working:
            self.run_bar.rest(self.session.review)
        self.refresh_bindings()

    @property
    def working(self) -> bool:
        return bool(self.job and self.job.running)

    def start(
        self,
        heading: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
    ) -> None:
        """The one long job at a time. The run bar shows its progress, and the stop key stops it."""
        if self.working:
            return
        self.session.say("")
        self.run_bar.begin(heading)

        def failed(error: Exception) -> None:
            self._ended(lambda: None)
            tell_failure(self.app, error)

        self.job = Job(
            self,
            work,
            lambda result: self._ended(lambda: done(result)),
            progress=self._advance,
            failed=failed,
        )
        self._present()

    def _ended(self, tell: Callable[[], object]) -> None:
        """The result and the news of it come in one step, so that the screen is painted once."""

        def show() -> None:
            self._present()
            tell()

        self.session.say("")
        self.session.then(show)

    def _advance(self, progress: Progress) -> None:
        self.run_bar.advance(progress)
        if progress.best:
            self.session.refresh()

    def solve(self, settings: Settings, resume: bool) -> None:
        bench = self.session.bench

        def started(run: int) -> None:
            self.run_bar.heading = f"Run {run}"

        work = partial(solving.solve, bench, settings, resume=resume, started=started, pack=False)
        self.start("Run", work, self._solved)

    def _solved(self, run: Run) -> None:
        self.session.unpacked = True
        self.adviser.visited.clear()
        if caveat(self.session.review):
            self.session.say("")
            return
        effect = _effect(self.session.review.changes) or "nothing changed" * bool(run.resumed_from)
        news = f"Run {run.id} {run.state}", effect, self.session.review.by_chance
        self.session.say(*news, cells.hint("`n`: what next?"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _JOBS:
            return self._has_known and not self.working
        return {
            "stop": self.jobs.stoppable or self.working or self.tabs.active.working,
            "advise": bool(self.session.review.status.current) and not self.session.review.unrated,
            "check": bool(self.session.review.status.current) and not self.working,
            "share": bool(self.session.review.status.current),
            "attestations": self.session.review.whole and any(self.tabs.selection[:3]),
            "concordance": self.session.review.whole,
            "sounds": self._has_known,
        }.get(action, True)

    def on_key(self, event: events.Key) -> None:
        """A key gets this far only if its action does not apply, and silence would look like success."""
        for action in (*ACTIONS["Deciding"], *ACTIONS["Project"]):
            if event.key in action.keys.split(",") and isinstance(self.focused, Table):
                busy = self.working and action.name in (*_JOBS, "check")
                reason = "must wait. `s` stops the work under way" if busy else "does not apply here"
                if not self._has_known and action.name in _NEED_KNOWN:
                    reason = "needs a known language. `A` adds one, and `V` tries several"
                name = action.label or action.help.lower()
                self.session.say(cells.hint(f"`{event.key}` ({name}) {reason}."))

    def action_run(self) -> None:
        if self.tabs.active.TITLE == "Script" and not self.session.review.runs:
            self.tabs.open("Signs", Selection())  # The Script tab shows nothing of a run.
        # Through the queue, so that the run obeys a decision made a moment ago.
        self.session.do(solving.last_settings, lambda last: self.solve(last, resume=True))

    def action_search(self) -> None:
        seed = max((run.settings.seed + 1 for run in self.session.review.runs), default=0) % 2**63
        self.session.do(
            solving.last_settings, lambda last: self.solve(replace(last, seed=seed), resume=False)
        )

    def action_settings(self) -> None:
        form = SettingsForm(self.session.bench, solving.last_settings(self.session.bench))
        ask(self, form, lambda answer: self.solve(*answer))

    def action_stop(self) -> None:
        if self.jobs.stoppable:
            self.jobs.stop()
        elif self.job and self.working:
            self.job.stop.set()
        else:
            self.tabs.active.stop()

    def action_advise(self) -> None:
        self.adviser.advise()

    def action_check(self) -> None:
        status, selection = self.session.review.status, self.tabs.selection
        if status.check and status.check.complete:
            self.app.push_screen(verdict.of_run(status.check, self.session.review))
            return

        def done(check: Check) -> None:
            self.session.say(f"Checked: {verdicts.summary(check)}", cells.hint("`C` shows the plot"))
            # Someone who has gone on working is not interrupted.
            if self.is_active and self.tabs.selection == selection:
                self.app.push_screen(verdict.of_run(check, self.session.review))

        self.start("Check", lambda: checking.check(self.session.bench)[1], done)

    def action_share(self) -> None:
        shares.offer(self.session)

    def action_claim(self) -> None:
        def test(claim: Claim) -> None:
            # Nothing is saved, so the verdict is shown even to someone who has gone on working.
            def done(check: Check) -> None:
                self.session.say(f"The claim: {verdicts.summary(check)}")
                self.app.push_screen(VerdictDialog("Does the claim hold?", check, [*claims.remarks(claim)]))

            self.start("Claim", partial(claims.check, self.session.bench, claim), done)

        ask(self, ClaimForm(self.session), test)

    def action_survey(self) -> None:
        self.app.push_screen(SurveyScreen(self.session.bench, self._open_candidate))

    def _open_candidate(self, path: Path) -> None:
        try:
            self.app.push_screen(ProjectScreen(projects.open_project(path), solve=True))
        except DecipherError as error:
            tell_failure(self, error)

    def _step(self, step: Callable[[Workbench], Change], verb: str, way_back: str) -> None:
        session = self.session
        session.do(
            step,
            lambda change: session.announce(f"{verb}: {change}", way_back),
            lambda error: session.say(str(error)),
        )

    def action_undo(self) -> None:
        self._step(deciding.undo, "Undone", "`U` redoes it")

    def action_redo(self) -> None:
        self._step(deciding.redo, "Redone", "`u` undoes it")

    def action_labels(self) -> None:
        cycle = [*Notation, Notation.SIGNS]
        self.session.relabel(cycle[cycle.index(self.session.labels.notation) + 1])
        self.session.say(f"Signs are shown {self.session.labels.notation}.")

    def action_attestations(self) -> None:
        find(self.session, self.tabs.selection, partial(self.tabs.open, "Text"))

    def action_concordance(self) -> None:
        find(self.session, Selection(), partial(self.tabs.open, "Text"))

    def action_hunches(self) -> None:
        hunches.offer(self.session, self.tabs.selection.sign)

    def action_export(self) -> None:
        export(self.session)

    def action_add_words(self) -> None:
        change_words(self.session, Purpose.ADD)

    def action_sounds(self) -> None:
        show_sounds(self.session)

    def action_corpora(self) -> None:
        ask(self, CorpusForm(self.session.bench), self.take_in)

    def take_in(self, imported: Imported) -> None:
        """Run at once, so that every tab shows what the corpora add."""
        self.tabs.open("Ranking", Selection())
        self.action_run()
        self.session.then(lambda: self.session.say(cells.hint("Saved. `K` shows the project's corpora.")))
        if any(line.startswith("!") for line in imported.summary):
            self.app.push_screen(Notice("Saved", "\n".join(imported.summary)))

    def action_resplit(self) -> None:
        change_words(self.session, Purpose.SPLIT)

    def action_adopt(self) -> None:
        adopt(self.session)

    def action_close(self) -> None:
        self.leave("Closing", self.dismiss)
