"""An import whose plan is still being filled in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.words import importing
from decipher_tui.workbench.words.importing import Import, ListReader, Summary, read_words
from solver import DecipherError, Lexicon
from solver.lexicon import SIDES, Side
from store.formats.files import stamp
from store.formats.opening import open_words
from store.formats.source import Source
from store.words.lists import WordList
from store.words.splitting import Splitting


@dataclass
class PartialPreview:
    """`faults` are by side, or under None for the plan as a whole."""

    languages: dict[Side, list[str]] = field(default_factory=dict)
    likely: dict[Side, list[str]] = field(default_factory=dict)  # Those that are no column of references.
    lexicons: dict[Side, Lexicon] = field(default_factory=dict)
    summary: Summary = field(default_factory=Summary)
    faults: dict[Side | None, DecipherError] = field(default_factory=dict)


class LastLists:
    """A side is read and split again only if something about it has changed."""

    def __init__(self) -> None:
        self._last: dict[Side, tuple[object, WordList]] = {}

    def __call__(self, source: Source, splitting: Splitting, side: Side, onto: WordList | None) -> WordList:
        asked = source, stamp(source.path), splitting, onto and (onto.lexicon, onto.lines)
        if (last := self._last.get(side)) is None or last[0] != asked:
            last = self._last[side] = asked, read_words(source, splitting, side, onto)
        return last[1]


def partial_preview(plan: Import, bench: Workbench | None, read: ListReader = read_words) -> PartialPreview:
    """As much as the plan allows so far: a fault on one side still leaves the other to see."""
    found = PartialPreview()
    sources = {side: source for side in SIDES if (source := plan.source(side))}

    @contextmanager
    def noting(side: Side | None) -> Iterator[None]:
        try:
            yield
        except DecipherError as fault:
            found.faults[side] = fault

    for side, source in sources.items():
        with noting(side):
            table = open_words(source)
            found.languages[side], found.likely[side] = table.languages(), table.likely_languages()
    if not found.faults and (bench or "lost" in sources):
        with noting(None):
            found.summary = importing.preview(plan, bench, read)
    if not (bench or found.summary.lists):
        for side in found.languages:
            with noting(side):
                found.summary.lists[side] = read(
                    sources[side], plan.splitting(side) or Splitting(), side, None
                )
        if len(found.faults) > 1:
            found.faults.pop(None, None)  # It is that of one of the sides.
    found.lexicons = {side: bench.lexicon(side) for side in SIDES} if bench else {}
    found.lexicons |= {side: words.lexicon for side, words in found.summary.lists.items()}
    return found
