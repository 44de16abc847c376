"""Sound laws and spelling rules, with the words for and against each."""

from textual.app import ComposeResult
from textual.containers import Vertical

from decipher_tui.app import cells
from decipher_tui.app.cells import Cell
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.runs.pairs import Pairs
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs import laws
from decipher_tui.workbench.wording import counted
from solver.laws import Law
from solver.lexicon import SILENT


class LawsTab(DecidingTab):
    TITLE = "Laws"
    ABOUT = (
        f"What becomes of the known letters, where the pairs show it clearly. {laws.LEGEND} "
        "Beside a law are the words that follow it and the exceptions, which are often wrong pairs: you can "
        "reject them here. The forms of one known word count once."
    )

    def compose(self) -> ComposeResult:
        self.loader = Latest(self.session.jobs)
        columns: list[Column[Law]] = [
            Column("law", self._law, 14, 1, order=str),
            Column("words", lambda law: f"{len(law.pairs):,}", 5, 0, lambda law: -len(law.pairs), True),
            Column("but", lambda law: f"{len(law.exceptions) or ''}", 4, 0, lambda law: -law.share, True),
            Column(" holds", lambda law: " " + cells.bar(law.share, 6), 7, order=lambda law: -law.share),
        ]
        self.laws = Table(columns, key=str, id="laws")
        self.words, self.exceptions = Pairs(self.session), Pairs(self.session)
        self.laws.leads(self._show_words)
        yield self.laws
        yield Vertical(self.words, self.exceptions)

    def _law(self, law: Law) -> Cell:
        signs = self.review.result.solution.script != "syllabary"
        result = cells.joined(map(self.labels.sign, law.result), "") if signs else "".join(law.result)
        change = cells.joined(
            [cells.plain("".join(law.source) or SILENT, cells.VALUE), ">", result or SILENT]
        )
        return cells.joined([change, law.environment], " / ")

    @property
    def selection(self) -> Selection:
        return self.table.selection if isinstance(self.table, Pairs) else Selection()

    def present(self) -> None:
        def show(found: list[Law]) -> None:
            empty = self.waiting("The pairs support no law. It takes a few words that agree.")
            self.laws.show(found, title=counted(len(found), "law"), empty=empty)

        if self.review.whole and self.review.status.current:
            self.loader.start(lambda: laws.laws(self.session.bench), show)
        else:
            show([])

    def _show_words(self) -> None:
        law, lost, known = self.laws.current, self.review.lost.by_text, self.review.known.by_text
        keep = self.table is not self.laws
        both = (law.pairs, law.exceptions) if law else ((), ())
        for table, pairs, noun in zip(
            (self.words, self.exceptions), both, ("word", "exception"), strict=True
        ):
            # The words may have changed since the laws were worked out.
            rows = [pair for pair in pairs if pair.lost in lost and pair.known in known]
            table.show(rows, title=counted(len(rows), noun), keep=keep)

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is self.laws:
            self.enter(self.words)
        else:
            self.open("Words", self.selection)
