"""A side's list: the words of its lists and the lines of its texts, split anew at each change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.errors import DecipherError
from solver.lexicon import MAX_ENTRIES, Entry, Lexicon, Side
from solver.progress import stoppable, tracked
from store import texts
from store.formats.files import some, stem
from store.formats.opening import is_cog, open_words
from store.formats.source import Source
from store.options import option
from store.projects.connection import ProjectFile
from store.texts import cuts
from store.texts.tokens import Line
from store.texts.undivided import Undivided
from store.words import saved
from store.words.building import Building, Cutter, past_limit
from store.words.entries import as_record, homophones, merged
from store.words.notes import Inspection
from store.words.records import Record, read_records
from store.words.selection import Selection, select
from store.words.splitting import Splitting


@dataclass(frozen=True)
class WordList:
    """One side of a project. The fields from `origin` on tell how it was read."""

    lexicon: Lexicon
    splitting: Splitting
    lines: Sequence[Line] = ()
    segmented: bool = False  # A file gave the signs, so they are never split again.
    originals: Sequence[Entry] = ()  # The lists' words as written, where the lexicon does not show them.
    undivided: Undivided | None = None
    origin: str = ""
    merged: int = 0
    remarks: Sequence[str] = ()  # What was seen in the file, and acted on.
    notes: Sequence[str] = ()  # What looks suspicious.
    records: dict[str, list[Record]] = field(default_factory=dict)  # By entry.

    def listed(self) -> Iterator[Record]:
        """The words that came from lists, as they were before the splitting."""
        if self.originals or self.lines:
            return map(as_record, self.originals)
        step = -1 if self.splitting.reverse else 1
        return (as_record(entry, self.segmented, step) for entry in self.lexicon.entries)


def load_list(file: ProjectFile, side: Side, lexicon: Lexicon) -> WordList:
    """`lexicon` is the side's, which the caller has at hand."""
    with file.reading():
        about = saved.heading(file, side)
        return WordList(
            lexicon,
            about.splitting,
            texts.lines(file, side),
            about.segmented,
            saved.originals(file, side),
            cuts.load(file) if side == "lost" else None,
        )


def save_list(file: ProjectFile, side: Side, words: WordList) -> None:
    with file.writing():
        saved.save_lexicon(file, side, words.lexicon, words.splitting, segmented=words.segmented)
        saved.save_originals(file, side, words.originals)
        texts.save_lines(file, words.lines, side)
        if side == "lost":
            cuts.save(file, words.undivided)


def read_list(
    source: Source,
    splitting: Splitting,
    side: Side = "lost",
    onto: WordList | None = None,
    cutter: Cutter | None = None,
) -> WordList:
    """The file's words, after those of `onto` if it is given."""
    selection = select(open_words(source), source, splitting, side)
    table, old = selection.table, onto or WordList(Lexicon([], selection.name), splitting)
    records, lines = _contents(selection, splitting)
    if not (records or lines):
        chosen = f" in the rows that {option('where')} chose" if source.where else ""
        raise DecipherError(" ".join([f"{source.path} has no words{chosen}.", *selection.notes]))
    found = extend(old, splitting, side, str(table.path), records, lines, selection.illegible, cutter)
    column = [f"column “{table.header[selection.column]}”"] if table.header else []
    origin = ", ".join([source.path.name, table.origin, *column, *["running text"] * bool(lines)])
    remarks = [*selection.remarks, *_header_remarks(source, selection, side), *found.remarks]
    notes = [*_layout_notes(selection, found.lexicon), *selection.notes, *found.notes]
    return replace(found, origin=origin, remarks=remarks, notes=notes)


def _contents(selection: Selection, splitting: Splitting) -> tuple[list[Record], list[Line]]:
    if selection.running_text:
        return [], list(selection.lines())
    records, words = [], set()
    for record in read_records(selection, splitting.reverse):
        records.append(record)
        words.add(record.text)
        if len(words) > MAX_ENTRIES:
            raise past_limit(str(selection.table.path), record.line, f"{MAX_ENTRIES:,} entries.")
    return records, []


def extend(
    old: WordList,
    splitting: Splitting,
    side: Side,
    place: str,
    records: Sequence[Record] = (),
    lines: Sequence[Line] = (),
    illegible: Iterable[str] = (),
    cutter: Cutter | None = None,
) -> WordList:
    """`place` names the new words in messages."""
    if illegible := set(illegible) - old.lexicon.illegible:
        splitting = replace(splitting, illegible=tuple(sorted({*splitting.illegible, *illegible})))
    listed = list(tracked(old.listed(), f"gathering the {side} words", len(old.lexicon.entries)))
    # Otherwise, entries that have gone were left out, and not merged.
    merging = records or (splitting.fold_case and not old.splitting.fold_case)
    given = len(old.lexicon.entries) + len(records)
    if records and old.lexicon.entries:
        listed, records = _recounted(old, listed, records)
    lines = _joined(old.lines, lines)
    built = Building([*listed, *records], lines, splitting, side, place, cutter if side == "lost" else None)
    lexicon = built.lexicon(old.lexicon.name)
    if not lexicon.signs:
        least = f" of at least {splitting.min_length} signs" if splitting.min_length > 1 else ""
        raise DecipherError(
            " ".join([f"{place} has no legible word{least}.", *built.remarks(lexicon), *built.notes()])
        )
    inspection = Inspection(lexicon, built.groups, built.splitting, side)
    return WordList(
        *(lexicon, built.splitting, built.lines(lexicon), built.segmented, built.originals(lexicon)),
        undivided=built.undivided,
        merged=max(given - built.size, 0) if merging else 0,
        remarks=list(built.remarks(lexicon)),
        notes=[*built.notes(), *stoppable("looking for slips", inspection.notes)],
        records=built.groups,
    )


def _recounted(
    old: WordList, listed: list[Record], new: Sequence[Record]
) -> tuple[list[Record], list[Record]]:
    """The old and the new records, so that a new count replaces an old one and nothing is told twice."""
    step, entries, counts = -1 if old.splitting.reverse else 1, defaultdict(list), defaultdict(list)
    for entry in old.lexicon.entries:
        entries[entry.written].append(entry)
    in_text = Counter(token.entry for line in old.lines for token in line.tokens if token.attests)
    in_lists, kept = {record.text for record in listed}, []
    for record in new:
        for entry in entries.get(record.text, ()):
            own = as_record(entry, step=step)
            if len(homophones([own, record])) > 1:
                continue
            # Our own exports give the signs back, in reading order.
            if record.segments in (as_record(entry).segments, *map(" ".join, entry.variants)):
                record = record._replace(segments=own.segments if old.segmented else "")
            both = merged([own, record])._replace(frequency=record.frequency or own.frequency)
            if record.text not in in_lists and both == own:
                record = record._replace(text="")  # The text has all that it says.
            elif record.frequency:
                counts[record.text].append(record)
                record = record._replace(frequency=max(record.frequency - in_text.pop(entry.text, 0), 0))
            break
        if record.text:
            kept.append(record)
    replaced = (
        any(len(homophones([one, other])) == 1 for other in counts.get(one.text, ())) for one in listed
    )
    return [
        one._replace(frequency=0) if gone else one for one, gone in zip(listed, replaced, strict=True)
    ], kept


def _joined(old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
    """The lines of both texts, so that none counts twice."""
    stored, given = {line[:2] for line in old}, {line[:2] for line in new}
    if not (given <= stored or stored <= given):
        # Formulas recur in different texts, so only a reference shows that a line is the same one.
        stored = {line for line in stored if line[0]}
    return [*old, *(line for line in new if line[:2] not in stored)]


def split_anew(old: WordList, splitting: Splitting, side: Side, cutter: Cutter | None = None) -> WordList:
    found = extend(old, splitting, side, f"The {side} list", cutter=cutter)
    kept = ["Its signs came from a file that gave them, and are not split again."] if old.segmented else []
    return replace(found, notes=[*kept, *found.notes])


def read_candidates(path: Path, splitting: Splitting) -> list[Lexicon]:
    """A file's one list, named after the file, or every language of a word list of many."""
    table = open_words(Source(path))
    column = table.language_column
    # The rows are parsed and sorted once, not once for each language.
    rows = defaultdict(list)
    for row in table.rows():
        rows["" if column is None else row[1][column]].append(row)
    several = (
        column is not None or is_cog(path) or (table.word_column is None and table.gloss_column is not None)
    )
    lexicons = []
    for name in table.languages() if several else [""]:
        own = replace(table, rows=rows["" if column is None else name].__iter__)
        records, lines = _contents(select(own, Source(path, name), splitting, "known"), splitting)
        lexicon = Building(records, lines, splitting, "known", str(table.path)).lexicon(name or stem(path))
        if lexicon.entries:
            lexicons.append(lexicon)
    if not lexicons:
        raise DecipherError(f"{path} has no words.")
    return lexicons


def _header_remarks(source: Source, selection: Selection, side: Side) -> Iterator[str]:
    table = selection.table
    if table.width == 1 and table.header and not (source.header or source.column):
        yield f"“{table.header[0]}” is read as a header. {option('no-header', side=side)} makes it a word."


def _layout_notes(selection: Selection, lexicon: Lexicon) -> Iterator[str]:
    table = selection.table
    if table.guessed:
        accented = [f"“{text}”" for text in lexicon.by_text if not text.isascii()]
        accented = accented or [
            f"“{one}”" for entry in lexicon.entries for one in entry.glosses if not one.isascii()
        ]
        yield (
            f"The encoding {table.origin} is a guess. Check {some(accented) or 'the words'}. "
            f"{option('encoding')} corrects it, and {option('encoding', 'utf-8')} finds a bad byte in UTF-8."
        )
    if table.skipped:
        yield f"Lines above the header, left out: {table.skipped:d}."
    if not (table.header or table.plain or selection.running_text):
        first = table.top[0][selection.column]
        yield f"No header was found, so “{first}” is a word. If it is the header, give {option('header')}."
