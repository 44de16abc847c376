"""The text, its concordance and its study, kept for as long as what they rest on stays the same."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.runs.review import Review
from decipher_tui.workbench.script.study import Study
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.texts.concordance import Concordance, entries_as_lines
from decipher_tui.workbench.texts.parts import Part, narrowed
from store.formats.source import Source
from store.texts import Line

Kept = TypeVar("Kept")


class StudyCache:
    """For a front that asks again at every change. Any thread may use it."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._kept: dict[str, tuple[Hashable, Any]] = {}

    def _get(self, name: str, version: Hashable, make: Callable[[], Kept]) -> Kept:
        if (kept := self._kept.get(name)) is None or kept[0] != version:
            kept = self._kept[name] = version, make()
        found: Kept = kept[1]
        return found

    def forget_file(self) -> None:
        self._kept.pop("file", None)

    def lines(self, review: Review, source: Source | None = None) -> Sequence[Line]:
        version = review.revision.words, source
        return self._get("file" if source else "text", version, lambda: reading.lines(self._bench, source))

    def concordance(self, review: Review, part: Part = (), source: Source | None = None) -> Concordance:
        lines = self.lines(review, source)

        def make() -> Concordance:
            return Concordance(narrowed(lines, part) or entries_as_lines(review.lost))

        return self._get("concordance", (review.revision.words, id(lines), part), make)

    def study(self, review: Review, part: Part = ()) -> Study:
        decided = review.decisions
        version = review.revision.words, part, *decided.heads.items(), *decided.ignored.values()

        def make() -> Study:
            return Study(review.lost, decided, narrowed(self.lines(review), part).values() if part else None)

        return self._get("study", version, make)
