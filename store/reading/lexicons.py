"""Records into a lexicon: merged, split into signs and held to the limits."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from solver.errors import DecipherError
from solver.lexicon import MAX_ENTRIES, MAX_SIGNS, MAX_WORD_LENGTH, Entry, Side
from solver.progress import tracked
from store.reading.records import MAX_COUNT, Record
from store.reading.signs import Splitter

MAX_ENTRY_CHARACTERS = 10_000


@dataclass
class Gathering:
    """Records by their text as written. Splitting is the slow part, so it waits until all are counted."""

    splitter: Splitter
    side: Side
    place: str  # The file, for messages.
    groups: dict[str, list[Record]] = field(default_factory=dict)

    def add(self, records: Iterable[Record]) -> None:
        groups = self.groups
        for record in records:
            if len(record.text) > MAX_WORD_LENGTH or record.segments:
                self._check_length(record)
            groups.setdefault(record.text, []).append(record)
            if len(groups) > MAX_ENTRIES:
                raise self._refusal(record, f"the list is past the limit of {MAX_ENTRIES:,} entries.")

    @cached_property
    def by_entry(self) -> dict[str, list[Record]]:
        """The groups as folding the case merges them, once all are added."""
        if not self.splitter.splitting.fold_case:
            return self.groups
        merged: dict[str, list[Record]] = {}
        for text, records in self.groups.items():
            merged.setdefault(self.splitter.fold(text), []).extend(records)
        return merged

    def originals(self) -> list[Entry]:
        """Every word as it was written, with no signs but those that a file gave."""
        return [
            Entry(
                one.text,
                tuple(tuple(word.split()) for word in one.segments.split("|")),
                one.glosses,
                one.frequency,
                one.sources,
                one.fragment,
            )
            for one in map(_merged, tracked(self.groups.values(), "keeping the words as written"))
        ]

    def entries(self) -> list[Entry]:
        """Every entry that has signs, and at least as many as the least length."""
        entries: list[Entry] = []
        signs: set[str] = set()
        for text, records in tracked(self.by_entry.items(), f"splitting the {self.side} words"):
            entry = self._entry(text, _merged(records))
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

    def _check_length(self, record: Record) -> None:
        characters = max(len(record.text), len(record.segments))
        if characters > MAX_WORD_LENGTH and (
            characters > MAX_ENTRY_CHARACTERS
            or any(
                len(word) > MAX_WORD_LENGTH
                for word in self._entry(self.splitter.fold(record.text), record).variants
            )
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


def _merged(records: list[Record]) -> Record:
    if len(records) == 1:
        return records[0]
    return records[0]._replace(
        segments="|".join(dict.fromkeys(record.segments for record in records if record.segments)),
        glosses=tuple(dict.fromkeys(gloss for record in records for gloss in record.glosses)),
        frequency=min(sum(record.frequency for record in records), MAX_COUNT - 1),
        sources=tuple(dict.fromkeys(source for record in records for source in record.sources)),
        fragment=any(record.fragment for record in records),
    )
