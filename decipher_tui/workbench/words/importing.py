"""Bringing words and gold into a project, and splitting its words anew."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import fmean

from decipher_tui.workbench import projects
from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.texts import cutting
from decipher_tui.workbench.wording import counted
from decipher_tui.workbench.words import respelling
from decipher_tui.workbench.words.lookup import as_value
from solver import DecipherError, Decision, Lexicon
from solver.lexicon import SIDES, Side, letters_of
from store import words
from store.formats.files import some
from store.formats.mappings import Pair, read_mappings, read_pairs
from store.formats.opening import open_words
from store.formats.source import Source
from store.gold import add_gold
from store.options import option
from store.words.gold import as_entries, cognate_pairs
from store.words.lists import WordList, load_list, read_list, save_list, split_anew
from store.words.splitting import Splitting

ListReader = Callable[[Source, Splitting, Side, WordList | None], WordList]
read_words: ListReader = partial(read_list, cutter=cutting.first_cut)


@dataclass(frozen=True)
class Import:
    """What to read, and how. A side with no splitting keeps the project's, or takes the default."""

    lost: Source | None = None
    known: Source | None = None
    lost_splitting: Splitting | None = None
    known_splitting: Splitting | None = None
    gold: Path | None = None
    gold_alphabet: Path | None = None

    def source(self, side: Side) -> Source | None:
        return self.lost if side == "lost" else self.known

    def splitting(self, side: Side) -> Splitting | None:
        return self.lost_splitting if side == "lost" else self.known_splitting


@dataclass
class Summary:
    """All that an import reads. `lists` has the sides that it changes, as they are afterwards."""

    lists: dict[Side, WordList] = field(default_factory=dict)
    sizes_before: dict[Side, int] = field(default_factory=dict)
    gold: list[Pair] = field(default_factory=list)
    gold_alphabet: list[Pair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for side, found in self.lists.items():
            yield f"{side.title()}: {self._figures(side)}" + (f" ({found.origin})" if found.origin else "")
            yield from (f"  - {remark}" for remark in found.remarks)
            yield from (f"  ! {note}" for note in found.notes)
        gold = [(len(self.gold), "pair"), (len(self.gold_alphabet), "mapping")]
        if self.gold or self.gold_alphabet:
            yield "Gold: " + " and ".join(counted(number, noun) for number, noun in gold if number)
        yield from (f"! {note}" for note in self.notes)

    def _figures(self, side: Side) -> str:
        found = self.lists[side]
        size, before = len(found.lexicon.entries), self.sizes_before.get(side)
        entries = counted(size, "entry", "entries")
        figures = [
            entries if before in (None, size) else f"{entries} (before: {before:,})",
            counted(len(found.lexicon.signs), "sign" if side == "lost" else "letter"),
        ]
        if found.merged:
            figures.append(f"{counted(found.merged, 'duplicate')} merged")
        if fragments := sum(entry.fragment for entry in found.lexicon.entries):
            figures.append(counted(fragments, "fragment"))
        if found.lines:
            figures.append(f"{counted(len(found.lines), 'line')} of text")
        return ", ".join(figures)


def splitting(bench: Workbench, side: Side) -> Splitting:
    """How the project splits one side's words."""
    return words.heading(bench.file, side).splitting


def from_table(lost: Source, known: Source) -> tuple[Source, Source]:
    """Two sources in one table, with the languages filled in where it leaves no choice."""
    if lost.column and known.column:
        return lost, known
    names = open_words(lost).likely_languages()
    if set(SIDES) <= {name.lower() for name in names}:
        names = list(SIDES)
    if len(names) < 2:
        raise DecipherError(
            f"{lost.path} does not hold two languages. "
            f"Give two files, as {option('lost')} and {option('known')}."
        )
    if len(names) > 2:
        raise DecipherError(
            f"{lost.path} holds {len(names)} languages. Choose two with {option('lost', 'NAME')} and "
            f"{option('known', 'NAME')}: "
            f"{some(names, 200)}."
        )
    rest = [name for name in names if name.casefold() != (lost.column or known.column).casefold()]
    return replace(lost, column=lost.column or rest[0]), replace(known, column=known.column or rest[-1])


def preview(plan: Import, bench: Workbench | None = None, read: ListReader = read_words) -> Summary:
    """What the plan gives in a new project, or in `bench`. Nothing is saved."""
    if bench is None and not plan.lost:
        raise DecipherError("A project needs a lost list. The known list can come later.")
    if plan.known_splitting and plan.known_splitting.illegible:
        raise DecipherError("Only signs of the lost list can be illegible.")
    if plan.known_splitting and plan.known_splitting.undivided:
        raise DecipherError("Only the lost text can be undivided.")
    summary, stored = (
        Summary(),
        {side: load_list(bench.file, side, bench.lexicon(side)) for side in SIDES} if bench else {},
    )
    for side in SIDES:
        source, old = plan.source(side), stored.get(side)
        old = old if side == "lost" or (old and old.lexicon.entries) else None
        wanted = plan.splitting(side) or (old.splitting if old else Splitting())
        if source:
            if old:
                _refuse_other_splitting(side, old, wanted)
            summary.lists[side] = read(source, wanted, side, old)
        elif old and wanted != old.splitting:
            summary.lists[side] = split_anew(old, wanted, side, cutting.first_cut)
        if old:
            summary.sizes_before[side] = len(old.lexicon.entries)
    lists = stored | summary.lists
    if not ("known" in lists and lists["known"].lexicon.entries):
        if plan.gold or plan.gold_alphabet:
            raise DecipherError("Gold needs a known list, and the project has none yet.")
        return summary
    _read_gold(plan, lists["lost"], lists["known"], summary)
    if fault := mix_up(lists["lost"].lexicon, lists["known"].lexicon):
        summary.notes.append(fault)
    return summary


def mix_up(lost: Lexicon, known: Lexicon) -> str:
    """What suggests that a list was given on the wrong side."""
    if not (lost.entries and known.entries):
        return ""
    if lost.by_text.keys() == known.by_text.keys():
        return "Both lists have the same words."

    def length(lexicon: Lexicon) -> float:
        return fmean(len(entry.variants[0]) for entry in lexicon.entries)

    # A sign may stand for two letters, but no letter for two signs.
    if len(known.signs) > 1.5 * len(lost.signs) and length(known) < 0.75 * length(lost):
        return "The lists may be swapped: the known one looks like a syllabary, which must be the lost one."
    return ""


def create(path: Path, plan: Import) -> Summary:
    with projects.creating(path) as bench:
        summary = preview(plan)
        _save(bench, summary)
    return summary


def update(bench: Workbench, plan: Import) -> Summary:
    """Add the plan's words and gold, and split a side anew if the plan gives it only a splitting."""
    while True:
        # Reading is too slow to hold the project for. It is done again if the words changed meanwhile.
        revision = bench.revision().words
        summary = preview(plan, bench)
        with bench.file.writing():
            if bench.revision().words == revision:
                active, before = bench.decisions().active, {side: bench.lexicon(side) for side in SIDES}
                _save(bench, summary)
                if summary.lists:
                    respelling.carry_over(bench, _dormant(bench, active), before)
                break
    if asleep := [f"“{decision}”" for decision in _dormant(bench, active)]:
        summary.notes.append(f"Decisions that no longer apply, kept in case they do again: {some(asleep)}.")
    return summary


def _dormant(bench: Workbench, decisions: Sequence[Decision]) -> list[Decision]:
    dormant = bench.decisions().dormant
    return [decision for decision in decisions if decision in dormant]


def _refuse_other_splitting(side: Side, old: WordList, wanted: Splitting) -> None:
    """New words must not change the old ones on the quiet. Given segments are safe from the mode."""
    if old.splitting != (replace(wanted, signs=old.splitting.signs) if old.segmented else wanted):
        raise DecipherError(
            f"The project splits its {side} words in another way, and new words must follow it. "
            "Leave out the options, or first change the splitting with `decipher split`."
        )


def _read_gold(plan: Import, lost: WordList, known: WordList, summary: Summary) -> None:
    if plan.lost and plan.known and plan.lost.path == plan.known.path and plan.lost.sheet == plan.known.sheet:
        summary.gold += cognate_pairs(lost, known) if plan.lost != plan.known else []
    if plan.gold:
        pairs, strangers = as_entries(read_pairs(plan.gold), lost, known)
        summary.notes += _left_out(plan.gold, pairs, strangers, "a lost entry and a known entry")
        summary.gold = list(dict.fromkeys(summary.gold + pairs))
    if plan.gold_alphabet:
        signs, letters = lost.lexicon.signs, known.lexicon.signs
        mappings = [(sign, as_value(value, letters)) for sign, value in read_mappings(plan.gold_alphabet)]
        strangers = [
            (sign, value)
            for sign, value in mappings
            if sign not in signs or letters_of(value, letters) is None
        ]
        summary.gold_alphabet = sorted(set(mappings).difference(strangers))
        summary.notes += _left_out(plan.gold_alphabet, summary.gold_alphabet, strangers, "a sign and a value")


def _left_out(path: Path, kept: Sequence[Pair], strangers: Sequence[Pair], what: str) -> list[str]:
    shown = some([f"“{left} → {right}”" for left, right in strangers])
    if not kept:
        raise DecipherError(f"No row of {path} has {what} of this project, in that order: {shown}.")
    return [f"Rows of {path.name} without {what} of this project were left out: {shown}."] if shown else []


def _save(bench: Workbench, summary: Summary) -> None:
    with bench.file.writing():
        for side, found in summary.lists.items():
            save_list(bench.file, side, found)
        cutting.follow(bench)
        add_gold(bench.file, summary.gold, summary.gold_alphabet)
