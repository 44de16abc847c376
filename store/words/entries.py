"""Records into entries: repeats merged, homophones kept apart, and each word split into signs."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from solver.lexicon import Entry, senses_of
from store.words.records import MAX_COUNT, Record
from store.words.splitter import Splitter

_LONGEST_LABEL = 24


def group(records: Iterable[Record], spell: Callable[[str], str] = str) -> dict[str, list[Record]]:
    """The records of each entry, by its text. Homophones have a gloss or an id after theirs: `sia (moon)`."""
    by_spelling: dict[str, list[Record]] = {}
    for record in records:
        by_spelling.setdefault(spell(record.text), []).append(record)
    groups = {}
    for text, alike in by_spelling.items():
        if len(alike) == 1 or len(words := homophones(alike)) == 1:
            groups[text] = alike
            continue
        numbers = (str(number) for number in count(1))
        for word in words:
            label = _label(merged(word))
            while not label or (name := f"{text} ({label})") in groups or name in by_spelling:
                label = next(numbers)
            groups[name] = word
    return groups


def _label(word: Record) -> str:
    gloss = re.split(r"[,;(]", word.glosses[0])[0] if word.glosses else ""
    return (gloss or "".join(word.ids[:1]))[:_LONGEST_LABEL].strip().replace("|", "/")


def homophones(records: list[Record]) -> list[list[Record]]:
    """Records of one spelling are one word if they share a sense or an id, or if nothing tells them apart."""
    heads = list(range(len(records)))
    holders: dict[tuple[bool, str], int] = {}

    def head(place: int) -> int:
        while heads[place] != place:
            place = heads[place]
        return place

    glossed = numbered = False  # What the first word has so far.
    for place, record in enumerate(records):
        keys = [
            *((True, sense) for sense in senses_of(record.glosses)),
            *((False, id_) for id_ in record.ids),
        ]
        others = {head(holders.setdefault(key, place)) for key in keys} | {place}
        if len(others) == 1 and not ((glossed and record.glosses) or (numbered and record.ids)):
            others.add(0)
        for other in others:
            heads[other] = min(others)
        if 0 in others:
            glossed, numbered = glossed or bool(record.glosses), numbered or bool(record.ids)
    words = defaultdict(list)
    for place, record in enumerate(records):
        words[head(place)].append(record)
    return list(words.values())


def merged(records: list[Record]) -> Record:
    if len(records) == 1:
        return records[0]
    return records[0]._replace(
        segments="|".join(dict.fromkeys(record.segments for record in records if record.segments)),
        glosses=tuple(dict.fromkeys(gloss for record in records for gloss in record.glosses)),
        frequency=min(sum(record.frequency for record in records), MAX_COUNT - 1),
        sources=tuple(dict.fromkeys(source for record in records for source in record.sources)),
        fragment=any(record.fragment for record in records),
        ids=tuple(dict.fromkeys(key for record in records for key in record.ids)),
    )


def as_entry(text: str, word: Record, splitter: Splitter | None = None) -> Entry:
    """With no splitter, it has no signs but those that its file gave."""
    written, fragment, intact = word.text, word.fragment, word.intact
    if splitter:
        written = splitter.fold(written)
        variants, broken, end = splitter.split(written, word.segments and splitter.fold(word.segments))
        fragment, intact = fragment or broken, intact or end
    else:
        variants = tuple(tuple(part.split()) for part in word.segments.split("|"))
    headword = "" if text == written else written
    return Entry(
        text, variants, word.glosses, word.frequency, word.sources, fragment, intact, word.ids, headword
    )


def as_record(entry: Entry, segmented: bool = True, step: int = 1) -> Record:
    """A word that is not `segmented` has nothing that its splitting gave it."""
    segments = "|".join(" ".join(word[::step]) for word in entry.variants) if segmented else ""
    damage = (entry.fragment, entry.intact) if segmented else (False, Record("").intact)
    return Record(
        entry.written, 0, segments, entry.glosses, entry.frequency, entry.sources, *damage, entry.ids
    )
