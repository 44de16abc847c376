"""Records into a lexicon: merged, split into signs and held to the limits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from solver.errors import DecipherError
from solver.lexicon import MAX_ENTRIES, MAX_SIGNS, MAX_WORD_LENGTH, Entry, Side, Word
from store.reading.records import MAX_COUNT, Record
from store.reading.signs import Splitter

MAX_ENTRY_CHARACTERS = 10_000


@dataclass
class Gathering:
    """Records grouped by their text. Splitting is the slow part, so it waits until all are counted."""

    splitter: Splitter
    side: Side
    place: str  # The file, for messages.
    groups: dict[str, list[Record]] = field(default_factory=dict)

    def add(self, records: Iterable[Record]) -> None:
        groups, fold = self.groups, self.splitter.fold
        for record in records:
            if len(record.text) > MAX_WORD_LENGTH or record.segments:
                self._check_length(record)
            groups.setdefault(fold(record.text), []).append(record)
            if len(groups) > MAX_ENTRIES:
                raise self._refusal(record, f"the list is past the limit of {MAX_ENTRIES:,} entries.")

    def entries(self) -> list[Entry]:
        """Every entry that has signs, and at least as many as the least length."""
        entries: list[Entry] = []
        signs: set[str] = set()
        for text, records in self.groups.items():
            entry = self._entry(text, records[0]) if len(records) == 1 else self._merged(text, records)
            if entry.variants:
                entries.append(entry)
                signs.update(*entry.variants)
            if len(signs) > MAX_SIGNS:
                raise self._refusal(
                    records[0],
                    f"the list is past the limit of {MAX_SIGNS:,} different signs. "
                    f"Is --{self.side}-signs {self.splitter.splitting.signs} right for it?",
                )
        return entries

    def _entry(self, text: str, record: Record) -> Entry:
        variants, fragment = self.splitter.split(
            text, record.segments and self.splitter.fold(record.segments)
        )
        fragment = fragment or record.fragment
        return Entry(text, variants, record.glosses, record.frequency, record.sources, fragment)

    def _merged(self, text: str, records: list[Record]) -> Entry:
        spellings = {record.segments: record for record in records if record.segments} or {"": records[0]}
        entries = [self._entry(text, record) for record in spellings.values()]
        variants: Iterator[Word] = chain.from_iterable(entry.variants for entry in entries)
        return entries[0]._replace(
            variants=tuple(dict.fromkeys(variants)),
            glosses=tuple(dict.fromkeys(gloss for record in records for gloss in record.glosses)),
            frequency=min(sum(record.frequency for record in records), MAX_COUNT - 1),
            sources=tuple(dict.fromkeys(source for record in records for source in record.sources)),
            fragment=any(entry.fragment for entry in entries),
        )

    def _check_length(self, record: Record) -> None:
        characters = max(len(record.text), len(record.segments))
        if characters > MAX_WORD_LENGTH and (
            characters > MAX_ENTRY_CHARACTERS
            or any(len(word) > MAX_WORD_LENGTH for word in self._entry(record.text, record).variants)
        ):
            raise self._refusal(
                record,
                f"“{record.text[:20]}…” is past the limit of {MAX_WORD_LENGTH} signs a word. Words are "
                f"expected: use --{self.side}-text for a running text with word dividers, or "
                f"--{self.side}-signs if a sign takes several characters.",
            )

    def _refusal(self, record: Record, reason: str) -> DecipherError:
        line = f", line {record.line}" if record.line else ""
        return DecipherError(f"{self.place}{line}: {reason}")
