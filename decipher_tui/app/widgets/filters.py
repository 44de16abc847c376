"""The filters of a table, which one key steps through."""

from collections.abc import Callable, Iterable

from textual.content import Content

from decipher_tui.app import cells


class Filters:
    def __init__(self, noun: str) -> None:
        self.noun, self.name = noun, ""

    def step(self, names: Iterable[str]) -> None:
        cycle = ["", *names, ""]
        self.name = cycle[cycle.index(self.name) + 1] if self.name in cycle else ""

    def apply(self, rows: Iterable[str], tests: dict[str, Callable[[str], bool]]) -> list[str]:
        return list(filter(tests[self.name], rows) if self.name in tests else rows)

    def title(self, count: int) -> Content:
        return cells.joined([f"{count:,}", cells.plain(self.name, cells.KEY), self.noun + "s" * (count != 1)])

    @property
    def empty(self) -> str:
        return f"No {self.noun} is {self.name}. Press `f` for the next filter."
