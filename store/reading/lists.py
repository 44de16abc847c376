"""Reading a side's list from a file, adding to it, and splitting it anew."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.errors import DecipherError
from solver.lexicon import Entry, Lexicon, Side
from solver.progress import stoppable, tracked
from store.reading.files import some, stem
from store.reading.lexicons import Gathering
from store.reading.notes import Inspection
from store.reading.options import Source, Splitting
from store.reading.records import (
    Record,
    Selection,
    language_column,
    languages,
    open_table,
    select,
    words_of_line,
)
from store.reading.signs import Splitter


@dataclass(frozen=True)
class WordList:
    """One side of a project. The last four fields tell how it was read."""

    lexicon: Lexicon
    splitting: Splitting
    lines: Sequence[tuple[str, str]] = ()  # A running text, as (reference, text).
    segmented: bool = False  # A file gave the signs, so they are never split again.
    originals: Sequence[Entry] = ()  # The words as written, if the splitting has merged or left out any.
    origin: str = ""
    merged: int = 0
    notes: Sequence[str] = ()
    records: dict[str, list[Record]] = field(default_factory=dict)  # By entry.

    def unsplit(self) -> Iterator[Record]:
        """The entries as they were before the splitting."""
        for text, variants, glosses, frequency, sources, fragment in self.originals:
            yield Record(text, 0, "|".join(map(" ".join, variants)), glosses, frequency, sources, fragment)
        # A corpus may have added entries since the originals were kept.
        fold, step = Splitter(self.splitting).fold, -1 if self.splitting.reverse else 1
        restored = {fold(entry.text) for entry in self.originals}
        for text, variants, glosses, frequency, sources, fragment in self.lexicon.entries:
            if text not in restored:
                segments = "|".join(" ".join(word[::step]) for word in variants) if self.segmented else ""
                yield Record(text, 0, segments, glosses, frequency, sources, fragment and self.segmented)


def choices(source: Source) -> list[str]:
    """The languages or columns that `Source.column` can name. Empty for a plain list."""
    return languages(open_table(source))


def read_list(
    source: Source, splitting: Splitting, side: Side = "lost", onto: WordList | None = None
) -> WordList:
    """The file's words, after those of `onto` if it is given."""
    selection = select(open_table(source), source, side)
    gathering = Gathering(Splitter(splitting), side, str(selection.table.path))
    if onto:
        gathering.add(tracked(onto.unsplit(), f"gathering the {side} words", len(onto.lexicon.entries)))
    before = sum(map(len, gathering.groups.values()))
    entries = len(set(map(gathering.splitter.fold, gathering.groups)))
    gathering.add(selection.records(gathering.splitter))
    if not (added := sum(map(len, gathering.groups.values())) - before):
        chosen = " in the rows that --where chose" if source.where else ""
        raise DecipherError(f"{source.path} has no words{chosen}.")
    lines, name = selection.lines, selection.name
    if onto:
        lines, name = _joined(gathering, onto, selection), onto.lexicon.name
    if selection.illegible:
        splitting = replace(splitting, illegible=tuple(sorted({*splitting.illegible, *selection.illegible})))
    found = _finish(gathering, name, splitting, lines)
    notes = [*_layout_notes(source, selection, found.lexicon), *selection.notes, *found.notes]
    merged = 0 if selection.running_text else entries + added - len(gathering.by_entry)
    return replace(found, origin=_origin(source, selection), merged=merged, notes=notes)


def _joined(gathering: Gathering, old: WordList, selection: Selection) -> list[tuple[str, str]]:
    """The lines of both texts. A list's counts replace the old ones, and no line counts twice."""
    stored, given = set(old.lines), set(selection.lines)
    if not (given <= stored or stored <= given):
        # Formulas recur in different texts, so only a reference shows that a line is the same one.
        stored = {line for line in stored if line[0]}
    repeated = Counter(
        word
        for line in selection.lines
        if line in stored
        for word in gathering.splitter.written_words(line[1])
    )
    for text, (first, *later) in gathering.groups.items():
        if later and not first.line:
            replaced = first.frequency * any(record.frequency for record in later)
            again = repeated[text] if selection.running_text else replaced
            gathering.groups[text][0] = first._replace(frequency=max(first.frequency - again, 0))
    return [*old.lines, *(line for line in selection.lines if line not in stored)]


def split_anew(old: WordList, splitting: Splitting, side: Side) -> WordList:
    gathering = Gathering(Splitter(splitting), side, f"The {side} list")
    before = Splitter(old.splitting)
    counts = Counter(
        word for _, text in tracked(old.lines, "counting the words") for word in before.written_words(text)
    )
    references = {reference for reference, _ in old.lines}
    # The running text may now divide into other words, so its share of each entry is counted afresh.
    for record in tracked(old.unsplit(), f"gathering the {side} words", len(old.lexicon.entries)):
        if record.text not in counts:
            gathering.add([record])
        elif (rest := record.frequency - counts[record.text]) > 0 or record.glosses or record.segments:
            sources = tuple(source for source in record.sources if source not in references)
            gathering.add([record._replace(frequency=max(rest, 0), sources=sources)])
    for reference, text in tracked(old.lines, "dividing the text"):
        gathering.add(words_of_line(gathering.splitter, reference, text))
    found = _finish(gathering, old.lexicon.name, splitting, old.lines)
    kept = ["Its signs came from a file that gave them, and are not split again."] if old.segmented else []
    merged = max(len(old.lexicon.entries) - len(gathering.by_entry), 0)
    return replace(found, merged=merged, notes=[*kept, *found.notes])


def read_candidates(path: Path, splitting: Splitting) -> list[Lexicon]:
    """A file's one list, named after the file, or every language of a word list of many."""
    table = open_table(Source(path))
    column = language_column(table)
    # The rows are parsed and sorted once, not once for each language.
    rows = defaultdict(list)
    for row in table.rows():
        rows["" if column is None else row[1][column]].append(row)
    lexicons = []
    for name in languages(table) if column is not None or path.suffix.lower() == ".cog" else [""]:
        own = replace(table, rows=rows["" if column is None else name].__iter__)
        selection = select(own, Source(path, name), "known")
        gathering = Gathering(Splitter(splitting), "known", str(table.path))
        gathering.add(selection.records(gathering.splitter))
        if entries := gathering.entries():
            lexicons.append(Lexicon(entries, name or stem(path)))
    if not lexicons:
        raise DecipherError(f"{path} has no words.")
    return lexicons


def _finish(
    gathering: Gathering, name: str, splitting: Splitting, lines: Sequence[tuple[str, str]]
) -> WordList:
    groups = gathering.by_entry
    lexicon = Lexicon(gathering.entries(), name, Splitter(splitting).illegible)
    if not lexicon.signs:
        least = f" of at least {splitting.min_length} signs" if splitting.min_length > 1 else ""
        raise DecipherError(f"{gathering.place} has no legible word{least}.")
    notes = stoppable("looking for slips", lambda: Inspection(lexicon, gathering).notes())
    if len(lexicon.entries) < len(groups):
        short = [f"“{text}”" for text in groups if text not in lexicon.by_text]
        reason = f"fewer than {splitting.min_length} signs" if splitting.min_length > 1 else "no signs"
        notes.insert(0, f"Left out for having {reason}: {some(short)}.")
    segmented = any(record.segments for records in groups.values() for record in records)
    # Signs that a file gave cannot be had again from the text.
    trimmed = segmented and (splitting.fold_case or splitting.breaks or splitting.min_length > 1)
    originals = gathering.originals() if trimmed or gathering.groups.keys() != lexicon.by_text.keys() else ()
    return WordList(lexicon, splitting, lines, segmented, originals, notes=notes, records=groups)


def _origin(source: Source, selection: Selection) -> str:
    table = selection.table
    column = [f"column “{table.header[selection.column]}”"] if table.header else []
    running = ["running text"] if selection.running_text else []
    return ", ".join([source.path.name, table.origin, *column, *running])


def _layout_notes(source: Source, selection: Selection, lexicon: Lexicon) -> Iterable[str]:
    table = selection.table
    guessed = not (source.encoding or table.origin.lower().startswith(("ascii", "utf", "sheet", "cldf")))
    if guessed and (accented := [f"“{text}”" for text in lexicon.by_text if not text.isascii()]):
        yield f"The encoding {table.origin} is a guess. Check {some(accented)}. --encoding corrects it."
    if table.skipped and table.find("doculect") is None:
        yield f"Lines above the header, left out: {table.skipped}."
    if not (table.header or table.plain or selection.running_text):
        first = next(table.rows())[1][selection.column]
        yield f"No header was found, so “{first}” is a word. If it is the header, name it as the column."
