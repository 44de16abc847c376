"""What the script shows of itself, with the tokens behind every count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from decipher_tui.app import cells
from decipher_tui.app.actions import bindings
from decipher_tui.app.decisions.deciding import DecidingTab
from decipher_tui.app.job_bar import Latest
from decipher_tui.app.script.views import VIEWS, Detail, Signs, View
from decipher_tui.app.texts.hits import Hits
from decipher_tui.app.texts.narrowing import narrow
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.texts import parts
from decipher_tui.workbench.texts.concordance import Concordance, Hit
from decipher_tui.workbench.wording import counted
from solver import Decision, Kind

_PLACES_SHOWN = 3


class ScriptTab(DecidingTab):
    TITLE = "Script"
    ABOUT = (
        "What the script shows with no language in mind: where each sign stands in the word, likely endings "
        "and prefixes, the sets of them that stems take, signs that alternate at the end of a stem, signs "
        "that attract or avoid each other, and signs that may be variants of one. v steps through these. "
        "Below are the tokens behind the selected row. Enter goes to them, and from a token to its line."
    )
    SCOPES = ("Deciding", "Script")
    BINDINGS = bindings("Script")

    def compose(self) -> ComposeResult:
        self.kind: type[View[Any]] = VIEWS[0]
        self._on_detail, self._sought = False, ""
        self.view: View[Any] | None = None
        self.loader, self.concordance = Latest(self.session.jobs), Concordance({})
        self.bar = Static(id="views")
        self.rows = Table[Any](key=lambda row: row[:2], text=self._text, id="findings")
        self.details = Table[Detail](
            [
                Column("", lambda detail: detail.label, 8, 1),
                Column("", lambda detail: cells.plain(detail.remark, cells.MUTED), 0, right=True),
                Column("tokens", self._tokens, 6, right=True),
            ],
            key=lambda detail: detail.label.plain,
            text=lambda detail: detail.label.plain,
        )
        self.hits = Hits(self.session, "tokens")
        self.rows.leads(self._show_details)
        self.details.leads(self._show_hits)
        yield from (self.bar, Horizontal(self.rows, self.details), self.hits)

    def _text(self, row: Any) -> str:
        signs = map(self.labels.sign_text, self.view.signs(row) if self.view else ())
        return "\t".join([self.view.label(row).plain if self.view else "", *signs])

    def _tokens(self, detail: Detail) -> str:
        return f"{self.view.study.sample.tokens(detail.words):,}" if self.view else ""

    @property
    def _signs(self) -> Sequence[str]:
        return self.view.signs(self.rows.current) if self.view and self.rows.current else ()

    @property
    def selection(self) -> Selection:
        return self.hits.selection if self.table is self.hits else Selection("".join(self._signs[:1]))

    def _names(self) -> list[Content]:
        return [
            cells.plain(f" {kind.NAME} ", f"{cells.KEY} underline" if kind is self.kind else cells.MUTED)
            for kind in VIEWS
        ]

    def present(self) -> None:
        self.bar.update(Content("").join([*self._names(), cells.hint(" `v`")]), layout=False)
        kind, labels, cache, part = self.kind, self.labels, self.session.cache, self.session.part
        if not labels.review.whole:
            self.rows.show((), empty=self.waiting(""))
            return

        def study() -> tuple[View[Any], Concordance]:
            return kind(cache.study(labels.review, part), labels), cache.concordance(labels.review, part)

        def show(found: tuple[View[Any], Concordance]) -> None:
            if not (keep := type(self.view) is kind):
                self.rows.unsort()
                self.rows.show(())
            view, self.concordance = found
            self.view = view
            title = cells.dotted(
                f"{len(view.rows):,} {view.NAME.removesuffix('s' * (len(view.rows) == 1))}",
                cells.plain(parts.describe(part), cells.KEY),
                cells.hint(view.remark()),
            )
            self.rows.columns = view.columns()
            self.rows.show(view.rows, title=title, empty=view.EMPTY, keep=keep)
            sought, self._sought = self._sought, ""
            for row in (row for row in view.rows if row[0] == sought):
                self.rows.go_to(row[:2])

        self.loader.start(study, show)

    def locate(self, selection: Selection) -> None:
        self._sought, self.kind = selection.sign, Signs
        self.enter(self.rows)
        self.present()

    def _show_details(self) -> None:
        view, row = self.view, self.rows.current
        if view is None or row is None:
            self.details.show(())
            return
        details = list(view.details(row))
        label, remark, tokens = self.details.columns
        width = max((len(detail.remark) for detail in details), default=0)
        self.details.columns = [label, replace(remark, width=width), tokens]
        title = cells.joined([view.label(row), cells.hint(view.DETAILS)], ": ")
        self.details.show(details, title=title, keep=self.table is not self.rows)

    def _show_hits(self) -> None:
        view, row, detail = self.view, self.rows.current, self.details.current
        if view is None or row is None:
            self.hits.show_hits(self.concordance, (), "Tokens")
            return
        label, words = view.label(row), view.words(row)
        if self._on_detail and detail:
            label, words = cells.dotted(label, detail.label), detail.words
        entries, commonest = view.study.sample.words, view.study.commonest(words)
        hits = self.concordance.of_entries(entry for word in commonest for entry in entries[word])
        title = cells.dotted(label, counted(len(hits), "token"), cells.plain(self._spread(hits), cells.MUTED))
        self.hits.show_hits(self.concordance, hits, title, "No token has it.")

    def _spread(self, hits: Sequence[Hit]) -> str:
        """Over the values of the edition's first column, which is usually the site."""
        places = Counter(
            value for hit in hits for _, value in self.concordance.lines[hit.line].details[:1] if value
        )
        shown = [f"{place} {count:,}" for place, count in places.most_common(_PLACES_SHOWN)]
        return ", ".join(shown + ["…"] * (len(places) > _PLACES_SHOWN))

    def on_descendant_focus(self) -> None:
        focused = self.screen.focused
        if focused in (self.rows, self.details) and self._on_detail != (focused is self.details):
            self._on_detail = focused is self.details
            self._show_hits()

    def on_table_chosen(self, event: Table.Chosen) -> None:
        if event.table is not self.hits:
            self.enter(self.hits)
        elif hit := self.hits.current:
            self.session.source = None
            self.post_message(self.Open("Text", self.selection, hit))

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_offset - self.bar.content_region.offset
        if y == 0 and (place := sum((x := x - name.cell_length) >= 0 for name in self._names())) < len(VIEWS):
            self.action_view(place - VIEWS.index(self.kind))

    def action_view(self, step: int) -> None:
        self.kind = VIEWS[(VIEWS.index(self.kind) + step) % len(VIEWS)]
        self.enter(self.rows)
        self.present()

    def action_narrow(self) -> None:
        narrow(self.session, self.present)

    async def action_merge(self) -> None:
        if len(signs := self._signs) == 2:
            self.decide(Decision(Kind.MERGE, signs[0], signs[1]))
        else:
            await super().action_merge()
