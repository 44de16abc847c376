"""Check this next."""

from decipher_tui.app import cells
from decipher_tui.app.labels import caveat
from decipher_tui.app.session import Session
from decipher_tui.app.tab_set import TabSet
from decipher_tui.workbench import Workbench
from decipher_tui.workbench.decisions.selection import Selection
from decipher_tui.workbench.runs.advice import check_next
from solver import Kind

_AT_A_TIME = 30


def _reasons(bench: Workbench) -> dict[Selection, str]:
    return {
        Selection(sign=each.subject, value=each.target)
        if each.kind is Kind.PIN
        else Selection(lost=each.subject, known=each.target): each.reason
        for each in check_next(bench, _AT_A_TIME)
    }


class Adviser:
    """Asked again without an answer, it goes on to the next best."""

    def __init__(self, session: Session, tabs: TabSet) -> None:
        self.session, self.tabs = session, tabs
        self.visited: set[Selection] = set()

    def advise(self) -> None:
        self.session.do(_reasons, self._go)

    def _go(self, reasons: dict[Selection, str]) -> None:
        if not reasons:
            self.session.say(caveat(self.session.review) or "Nothing is left in doubt.")
            return
        if reasons.keys() <= self.visited:
            self.visited.clear()
        place = next(place for place in reasons if place not in self.visited)
        self.visited.add(place)
        self.tabs.open("Signs" if place.sign else "Words", place)
        self.session.say(cells.plain(reasons[place]) + cells.hint(" `n` skips it."))
