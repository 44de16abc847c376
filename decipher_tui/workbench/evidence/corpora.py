"""Bringing corpora and a dictionary into a project, and taking its words from them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from decipher_tui.workbench import projects
from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.wording import counted
from decipher_tui.workbench.words import importing
from solver import DecipherError, Lexicon
from solver.lexicon import MAX_ENTRIES, MAX_WORD_LENGTH, SIDES, Side
from solver.progress import Monitor, watched
from store import evidence, words
from store.formats.files import some, unreadable
from store.formats.mappings import read_mappings
from store.options import option
from store.words.lists import extend, load_list, save_list
from store.words.records import Record
from store.words.splitter import Splitter
from store.words.splitting import Splitting

# Statistics are kept for this many common words beside the listed ones, for words that are added later.
COMMON_WORDS = 30_000


@dataclass(frozen=True)
class CorpusImport:
    """A side's corpus replaces its earlier one. `top` adds that many of its commonest words to its list."""

    paths: Mapping[Side, Path] = field(default_factory=dict)
    languages: Mapping[Side, str] = field(default_factory=dict)
    dictionary: Path | None = None
    top: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.top <= MAX_ENTRIES:
            raise DecipherError(f"The number of words to take must be from 1 to {MAX_ENTRIES:,}.")
        for side in self.languages.keys() - self.paths.keys():
            raise DecipherError(
                f"The {side} language is for lemmatising a corpus. Give the {side} corpus too."
            )
        if self.top and not self.paths:
            raise DecipherError("Words are taken from a corpus as it is read. Give the corpus too.")


class _Read(NamedTuple):
    corpus: evidence.Corpus
    statistics: bytes
    commonest: list[Record]
    notes: list[str]


def create(path: Path, plan: CorpusImport, splitting: Splitting) -> list[str]:
    """A new project whose lists are the corpora's commonest words."""
    if not plan.top or len(plan.paths) < 2:
        raise DecipherError(
            f"There is no project at “{path}”. To make one, give both corpora and {option('top', 'N')}."
        )
    with projects.creating(path) as bench:
        for side in SIDES:
            words.save_lexicon(bench.file, side, Lexicon([]), splitting)
        return update(bench, plan)


def update(bench: Workbench, plan: CorpusImport) -> list[str]:
    """Save all of the plan or none of it, and return the lines of a summary."""
    bench.file.require_writable()
    dictionary = _dictionary(bench, plan.dictionary) if plan.dictionary else None

    def work(monitor: Monitor) -> dict[Side, _Read]:
        from store.corpus.tokenizer import lemmatiser

        # So that a slip on the second side is not told only after the first has been read.
        for side, path in plan.paths.items():
            try:
                path.stat()
            except OSError as error:
                raise unreadable(path, error) from error
            if language := plan.languages.get(side):
                monitor.report("loading the lemmatisers", 0)
                lemmatiser(language)
        return {side: _read(bench, plan, side, monitor) for side in plan.paths}

    found = watched(work)
    with bench.file.writing():
        for side, read in found.items():
            evidence.save_corpus(bench.file, side, read.corpus, read.statistics)
            if plan.top:
                _add_words(bench, side, read)
        if dictionary:
            evidence.save_dictionary(bench.file, dictionary)
    return [*summary(bench), *(f"! {note}" for read in found.values() for note in read.notes)]


def remove(bench: Workbench) -> None:
    evidence.remove_corpora(bench.file)


def any_saved(bench: Workbench) -> bool:
    return bool(evidence.corpora(bench.file) or evidence.dictionary(bench.file))


def summary(bench: Workbench) -> Iterator[str]:
    corpora = evidence.corpora(bench.file)
    for side in SIDES:
        if corpus := corpora.get(side):
            figures = [counted(corpus.tokens, "token"), counted(corpus.documents, "document")]
            figures.append(counted(corpus.dates, "date") if corpus.dates else "no dates")
            figures.append(f"lemmatised as {corpus.language}" if corpus.language else "not lemmatised")
            yield f"{side.title()} corpus: {', '.join(figures)} ({corpus.name})"
        else:
            yield f"{side.title()} corpus: none"
    if pairs := evidence.dictionary(bench.file):
        yield f"Dictionary: {counted(len(pairs), 'pair')}"
    if len(corpora) == 1:
        yield "! The corpus scores are left out until each side has a corpus."
    elif not all(corpus.dates > 1 for corpus in corpora.values()):
        yield "! The temporal and burstiness scores are left out: they need several dates in each corpus."


def _dictionary(bench: Workbench, path: Path) -> list[tuple[str, str]]:
    pairs = read_mappings(path)
    lost, known = (bench.lexicon(side).by_text for side in SIDES)
    forward = sum(left in lost and right in known for left, right in pairs)
    if sum(left in known and right in lost for left, right in pairs) > 2 * forward:
        raise DecipherError(
            f"{path} has the known words first. Swap its columns, or head them known and lost."
        )
    return pairs


def _read(bench: Workbench, plan: CorpusImport, side: Side, monitor: Monitor) -> _Read:
    from solver.evidence.usage import spellings
    from store.corpus.counting import count
    from store.corpus.tokenizer import Tokenizer
    from store.formats.corpus import read_documents

    path, language, done = plan.paths[side], plan.languages.get(side, ""), list(plan.paths).index(side)
    entries, splitting = bench.lexicon(side).entries, importing.splitting(bench, side)
    listed = {word for entry in entries for word in spellings(entry)}
    guesses: dict[Path, str] = {}
    documents = read_documents(
        path, lambda share: monitor.report(path.name, (done + share) / len(plan.paths)), guesses.__setitem__
    )
    found = count(documents, Tokenizer(listed, splitting, language), listed, COMMON_WORDS + plan.top)
    usage, splitter = found.usage, Splitter(splitting)
    if not found.tokens:
        raise DecipherError(f"{path} has no words.")
    attested = set(usage.words)
    missing = sum(attested.isdisjoint(spellings(entry)) for entry in entries)
    if missing == len(entries) and not plan.top:
        raise DecipherError(f"No word of the {side} list stands in {path}. Is it the other side's corpus?")
    commonest = (
        Record(word, frequency=uses)
        for word, uses in zip(usage.words, usage.counts.tolist(), strict=True)
        if len(word) <= MAX_WORD_LENGTH and splitter.split(word)[0]
    )
    notes = [f"Entries of the {side} list that its corpus lacks: {missing:,} of {len(entries):,}."] * bool(
        missing
    )
    if guessed := [f"{file.name} as {encoding}" for file, encoding in guesses.items()]:
        notes.append(
            f"Not UTF-8, or with a bad byte, and read by a guess: {some(guessed)}. Check its accents."
        )
    return _Read(
        evidence.Corpus(path.name, language, found.documents, found.tokens, len(usage.days)),
        evidence.pack(usage),
        [record for record in islice(commonest, plan.top) if record.text not in listed],
        notes,
    )


def _add_words(bench: Workbench, side: Side, read: _Read) -> None:
    old = load_list(bench.file, side, bench.lexicon(side))
    if old.segmented:
        raise DecipherError(f"The {side} list came with its segments, and a corpus has none to add to it.")
    named = replace(
        old, lexicon=replace(old.lexicon, name=old.lexicon.name or read.corpus.name.partition(".")[0])
    )
    save_list(bench.file, side, extend(named, old.splitting, side, read.corpus.name, read.commonest))
