"""A side's lexicon from its records and its lines, held to the limits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from solver.errors import DecipherError
from solver.lexicon import MAX_ENTRIES, MAX_SIGNS, MAX_WORD_LENGTH, Entry, Lexicon, Side
from solver.progress import tracked
from solver.text import BEGINS, Cut, Text
from store.formats.files import some
from store.options import option
from store.texts.dividers import rough_words, word_pattern
from store.texts.edition import Edition
from store.texts.tokens import Line
from store.texts.undivided import Undivided, UndividedEdition, too_long_for_words
from store.words.entries import as_entry, group, merged
from store.words.folding import Folding
from store.words.records import Record
from store.words.splitter import Splitter
from store.words.splitting import Splitting, plain_mode

MAX_ENTRY_CHARACTERS = 10_000
# A list with more strings that are too long for words is a text, or has signs of several characters.
_LONG_SHARE = 0.25

# Proposes the words of an undivided text. The store is given it, since it runs no kernels itself.
Cutter = Callable[[Text], Cut]


def past_limit(place: str, line: int, limit: str, what: str = "the list") -> DecipherError:
    return DecipherError(f"{place}{f', line {line}' if line else ''}: {what} is past the limit of {limit}")


def splitter_for(records: Sequence[Record], lines: Sequence[Line], splitting: Splitting) -> Splitter:
    """With all that the splitting leaves open settled by these words."""
    listed = list(dict.fromkeys(record.text for record in records if not record.segments))
    words = list(dict.fromkeys(chain(listed, rough_words(line.text for line in lines))))
    splitting = replace(splitting, signs=splitting.signs or plain_mode(words))
    folding = Folding.of(words, splitting)
    return Splitter(splitting, replace(folding, homographs=folding.homographs and not lines))


def _plainly_undivided(lines: Sequence[Line], splitter: Splitter) -> bool:
    words = word_pattern(splitter).findall
    strings = [word for line in lines[:: len(lines) // 500 + 1] for word in words(line.text)]
    return too_long_for_words([len(splitter.sign_pattern.findall(word)) for word in strings])


class Building:
    """`place` names the words in messages. With no `cutter`, every string of a text is one word."""

    def __init__(
        self,
        records: Sequence[Record],
        lines: Sequence[Line],
        splitting: Splitting,
        side: Side,
        place: str,
        cutter: Cutter | None = None,
    ) -> None:
        self._records, self._side, self._place, self._guessed = records, side, place, not splitting.signs
        self._splitter = splitter_for(records, lines, splitting)
        self.splitting, self._cutter = self._splitter.splitting, cutter
        self._detected = bool(
            cutter and splitting.undivided is None and _plainly_undivided(lines, self._splitter)
        )
        if self._detected:
            self.splitting = replace(self.splitting, undivided=True)
        reader = UndividedEdition if cutter and lines and self.splitting.undivided else Edition
        self._edition = reader(lines, self._splitter)
        self.undivided: Undivided | None = None  # `lexicon` finds it, and the lines without its words.
        self._wordless: Sequence[Line] = ()
        self._left_out: dict[str, list[str]] = {}
        self.groups = group(tracked(records, f"gathering the {side} words"), self._splitter.fold)
        self.segmented = any(record.segments for record in records)
        self.size = 0  # The different words, with those that are left out.

    def lexicon(self, name: str) -> Lexicon:
        from_text = self._edition.entries()
        illegible = self._splitter.illegible | self._edition.illegible(from_text.values())
        self.size = len(self.groups)
        entries = [*self._listed(from_text), *from_text.values()]
        self.size += len(from_text)
        if self._side == "known" and illegible:
            entries, illegible = (
                [one for one in entries if illegible.isdisjoint(one.variants[0])],
                frozenset(),
            )
        if isinstance(self._edition, UndividedEdition) and self._cutter:
            self._wordless, found = self._edition.divided(Lexicon(entries, name, illegible))
            first = self._cutter(found.text) if found.text.passages else b""
            self.undivided = replace(found, text=replace(found.text, first=first, cut=first))
            words = self.undivided.text.words
            self.size += len(words.entries) - len(entries)
            entries, illegible = list(words.entries), words.illegible
        if len(entries) > MAX_ENTRIES:
            raise past_limit(self._place, 0, f"{MAX_ENTRIES:,} entries.")
        signs: set[str] = set()
        for entry in entries:
            signs.update(*entry.variants)
            if len(signs) > MAX_SIGNS:
                mode = option("signs", self._splitter.mode, self._side)
                limit = f"{MAX_SIGNS:,} different signs. Is {mode} right for it?"
                raise past_limit(self._place, self.groups.get(entry.text, [Record("")])[0].line, limit)
        return Lexicon(entries, name, illegible)

    def _listed(self, from_text: dict[str, Entry]) -> Iterator[Entry]:
        """The lists' entries. Each takes over its tokens' share from `from_text`."""
        long, least, logograms = [], self.splitting.min_length, self._splitter.logograms
        for text, records in tracked(self.groups.items(), f"splitting the {self._side} words"):
            word = merged(records)
            if max(len(text), len(word.segments)) > MAX_ENTRY_CHARACTERS:
                long.append(word)
                continue
            if attested := from_text.pop(self._splitter.fold(word.text), None):
                word = merged([word, Record(text, frequency=attested.frequency, sources=attested.sources)])
            entry = as_entry(text, word, self._splitter)
            if attested and not word.segments and (attested.fragment or not text.isalpha()):
                entry = entry._replace(
                    variants=attested.variants, fragment=attested.fragment, intact=attested.intact
                )
            if not entry.variants:
                self._leave_out(f"fewer than {least} signs" if least > 1 else "no signs", text)
            elif max(map(len, entry.variants)) > MAX_WORD_LENGTH:
                long.append(word)
            elif logograms and not logograms.isdisjoint(chain(*entry.variants)):
                self._leave_out("a logogram", text)
            else:
                yield entry
        if len(long) > _LONG_SHARE * len(self.groups):
            limit = (
                f"{MAX_WORD_LENGTH} signs a word. Use {option('text', side=self._side)} "
                f"for a running text, {option('undivided')} for one with no dividers, "
                f"or {option('signs', side=self._side)} if a sign takes several characters."
            )
            raise past_limit(self._place, long[0].line, limit, f"“{long[0].text[:20]}…”")
        for word in long:
            self._leave_out(f"over {MAX_WORD_LENGTH} signs", word.text[:20] + "…")

    def _leave_out(self, reason: str, text: str) -> None:
        self._left_out.setdefault(reason, []).append(f"“{text}”")

    def lines(self, lexicon: Lexicon) -> list[Line]:
        return self.undivided.lines(self._wordless) if self.undivided else self._edition.lines(lexicon)

    def originals(self, lexicon: Lexicon) -> list[Entry]:
        """The lists' words as written, unless the lexicon shows them all."""
        splitting = self.splitting
        # Signs that a file gave cannot be had again from the text.
        trimmed = self.segmented and (splitting.fold_case or splitting.breaks or splitting.min_length > 1)
        written = group(self._records) if splitting.fold_case else self.groups
        if not (trimmed or self._edition) and written.keys() == lexicon.by_text.keys():
            return []
        return [
            as_entry(text, merged(one))
            for text, one in tracked(written.items(), "keeping the words as written")
        ]

    def remarks(self, lexicon: Lexicon) -> Iterator[str]:
        side, mode = self._side, self._splitter.mode
        if self._guessed and mode != "letters":
            yield f"{mode.title()} separate its signs. {option('signs', 'letters', side)} overrides that."
        if self._detected:
            yield (
                "Its strings are too long for words, so it is read as undivided. "
                f"{option('no-undivided', side=side)} takes each for one word."
            )
        if self.undivided:
            text = self.undivided.text
            yield (
                f"Word boundaries: {len(text.passages):,} written, and "
                f"{sum(byte >= BEGINS for byte in text.cut) - len(text.passages):,} proposed."
            )
        yield from self._splitter.folding.remarks(side)
        yield from self._edition.remarks(side)
        if alike := [f"“{entry.text}”" for entry in lexicon.entries if entry.headword]:
            yield f"Homophones are separate entries: {some(alike)}."

    def notes(self) -> Iterator[str]:
        yield from (
            f"Left out for having {reason}: {some(texts)}." for reason, texts in self._left_out.items()
        )
        yield from self._edition.notes()
