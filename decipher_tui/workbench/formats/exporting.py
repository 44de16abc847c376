"""A project's words, results and decisions as files."""

import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance import verdicts
from decipher_tui.workbench.runs import history
from decipher_tui.workbench.runs.result import current_result, stem_columns
from decipher_tui.workbench.wording import describe
from solver import DecipherError
from solver.lexicon import SIDES, SILENT, Entry
from solver.progress import tracked
from solver.solution import Candidate, Parts
from store import chance, decision_log
from store.projects import files
from store.reading.files import stem
from store.reading.grids import WORKBOOKS
from store.writing.files import write_whole
from store.writing.lingpy import as_lingpy
from store.writing.sheets import Cell, Sheet, as_csv, as_tsv, as_workbook

DIGITS = 4


def _pairs(bench: Workbench) -> Sheet:
    lost, known = (bench.lexicon(side).by_text for side in SIDES)
    confirmed = bench.decisions().partners

    def row(pair: Candidate) -> list[Cell]:
        ours, theirs = lost[pair.lost], known[pair.known]
        return [
            pair.lost,
            pair.known,
            round(pair.confidence, DIGITS),
            "confirmed" if pair.lost in confirmed else "found",
            "|".join(theirs.glosses),
            " ".join(
                f"{sign}:{''.join(value) or SILENT}" for sign, value in stem_columns(pair, ours, theirs)
            ),
            *pair.parts(ours, theirs).written(ours, theirs),
        ]

    header = ["lost", "known", "confidence", "state", "gloss", "alignment", *Parts._fields]
    return Sheet("Pairs", header, map(row, tracked(_fitting_pairs(bench), "writing the pairs")))


def _fitting_pairs(bench: Workbench) -> list[Candidate]:
    """A run may be older than the words, and name an entry or a variant that is gone."""
    lost, known = (bench.lexicon(side).by_text for side in SIDES)
    return [
        pair
        if pair.lost_variant < len(lost[pair.lost].variants)
        and pair.known_variant < len(known[pair.known].variants)
        else pair._replace(steps="", lost_variant=0, known_variant=0)
        for pair in current_result(bench).pairs
        if pair.lost in lost and pair.known in known
    ]


def _candidates(bench: Workbench) -> Sheet:
    rows = (
        (one.lost, one.known, round(one.score, DIGITS), one.rank, round(one.confidence, DIGITS))
        for one in tracked(bench.solution().candidates, "writing the candidates")
    )
    return Sheet("Candidates", ["lost", "known", "score", "rank", "confidence"], rows)


def _signs(bench: Workbench) -> Sheet:
    decided, rows = bench.decisions(), []
    for sign, value, support, confidence, _ in current_result(bench).alphabet:
        state = decided.mapping_state(sign, value) or "found"
        rows.append((sign, value, round(support), state, round(confidence, DIGITS), decided.name(sign)))
    return Sheet("Signs", ["sign", "value", "count", "state", "confidence", "name"], rows)


def _words(bench: Workbench) -> Sheet:
    def row(side: str, entry: Entry, illegible: frozenset[str]) -> list[Cell]:
        return [
            side,
            entry.text,
            " | ".join(map(" ".join, entry.variants)),
            "|".join(entry.glosses),
            entry.frequency or "",
            "|".join(entry.sources),
            "yes" if entry.fragment else "",
            " ".join(sorted(illegible.intersection(chain(*entry.variants)))) if illegible else "",
        ]

    lexicons = {side: bench.lexicon(side) for side in SIDES}
    rows = (
        row(side, entry, words.illegible)
        for side, words in lexicons.items()
        for entry in tracked(words.entries, f"writing the {side} words")
    )
    return Sheet(
        "Words", ["side", "entry", "signs", "gloss", "count", "source", "fragment", "illegible"], rows
    )


def _decisions(bench: Workbench) -> Sheet:
    rows = [
        (one.kind.value, one.subject, one.target, one.note, "yes" if one.after_run else "")
        for one in decision_log.decisions(bench.file)
    ]
    return Sheet("Decisions", ["kind", "subject", "target", "note", "after_run"], rows)


def _about(bench: Workbench) -> Iterator[tuple[str, str]]:
    """Where a result came from and how far to trust it, for the formats that have room to say so."""
    run = bench.solved_run()
    yield "Project", stem(bench.path)
    yield "Run", f"{run.id}, {run.state}, {run.started:%Y-%m-%d}"
    yield "Settings", describe(run.settings)
    check = chance.check_of(bench.file, run.id)
    yield "Chance test", verdicts.summary(check) if check else "not made"
    if reason := history.staleness(bench):
        yield "Stale", reason


TABLES: dict[str, Callable[[Workbench], Sheet]] = {
    "pairs": _pairs,
    "candidates": _candidates,
    "signs": _signs,
    "words": _words,
    "decisions": _decisions,
}
# Each kind of export, with the usual suffix of its file.
KINDS = dict.fromkeys(TABLES, ".tsv") | {"workbook": ".xlsx", "lingpy": ".tsv"}


def text(bench: Workbench, kind: str) -> str:
    """A table as TSV, or the LingPy word list."""
    if kind == "workbook":
        raise DecipherError("A workbook needs a file: add -o FILE.xlsx.")
    with bench.file.reading():
        if kind in TABLES:
            return as_tsv(TABLES[kind](bench))
        comments = [f"{name}: {value}" for name, value in _about(bench)]
        return as_lingpy(bench.lexicon("lost"), bench.lexicon("known"), _fitting_pairs(bench), comments)


def export(bench: Workbench, kind: str, path: Path, *, overwrite: bool = False) -> None:
    """A table's format follows the file's suffix: xlsx, CSV, or else TSV."""
    suffix = path.suffix.lower()
    if suffix == files.SUFFIX or (os.path.exists(path) and path.samefile(bench.path)):  # noqa: PTH110
        raise DecipherError(f"“{path}” is the name of a project. Choose another for the export.")
    possible = {"workbook": suffix == ".xlsx", "lingpy": suffix not in (*WORKBOOKS, ".csv")}
    if not possible.get(kind, suffix == ".xlsx" or suffix not in WORKBOOKS):
        raise DecipherError(f"“{path.name}” would mislead: the name should end in {KINDS[kind]}.")
    with bench.file.reading():
        if kind == "workbook":
            sheets = [TABLES[name](bench) for name in ("signs", "pairs", "decisions", "words")]
            content = as_workbook([*sheets, Sheet("About", ["about", "detail"], _about(bench))])
        elif suffix == ".xlsx":
            content = as_workbook([TABLES[kind](bench)])
        elif suffix == ".csv":
            content = as_csv(TABLES[kind](bench)).encode("utf-8-sig")  # Excel needs the mark to see UTF-8.
        else:
            content = text(bench, kind).encode()
    write_whole(path, content, overwrite=overwrite)
