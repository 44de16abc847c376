"""A project's words, results and decisions as files."""

import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from decipher_tui.workbench.bench import Workbench
from decipher_tui.workbench.chance import shares, verdicts
from decipher_tui.workbench.formats.report import report
from decipher_tui.workbench.runs import history, laws
from decipher_tui.workbench.runs.result import current_result, stem_columns
from decipher_tui.workbench.script.study import Study
from decipher_tui.workbench.script.tables import TABLES as SCRIPT_TABLES
from decipher_tui.workbench.texts import reading
from decipher_tui.workbench.texts.cutting import Boundaries
from decipher_tui.workbench.texts.parts import Part
from decipher_tui.workbench.wording import describe
from solver import DecipherError
from solver.lexicon import SIDES, SILENT, Entry
from solver.progress import tracked
from solver.solution import Candidate, Parts
from store import chance, decision_log
from store.formats import cldf
from store.formats.aligned import AlignedWord, aligned_words
from store.formats.delimited import as_csv, as_tsv
from store.formats.drafts import write_folder, write_whole
from store.formats.files import stem
from store.formats.lingpy import as_lingpy
from store.formats.report import as_html, as_latex
from store.formats.tables import Cell, Sheet
from store.formats.workbook import SUFFIXES as WORKBOOKS
from store.formats.workbook import as_workbook
from store.projects import files

DIGITS = 4

# With the known word's `gloss`, these tell homophones apart, and join a row to the files that it came from.
_IDENTITY = ("lost_gloss", "lost_id", "known_id")


def _identity(lost: Entry, known: Entry) -> list[str]:
    return ["|".join(lost.glosses), "|".join(lost.ids), "|".join(known.ids)]


def _verdict(bench: Workbench) -> str:
    """For each row, so that no confidence travels without it."""
    check = chance.check_of(bench.file, bench.solved_run().id)
    return check.verdict.value if check else ""


def _pairs(bench: Workbench, share: float | None = None) -> Sheet:
    lost, known = bench.lexicon("lost").by_text, bench.known().by_text
    confirmed, verdict = bench.decisions().partners, _verdict(bench)

    def row(pair: Candidate) -> list[Cell]:
        ours, theirs = lost[pair.lost], known[pair.known]
        return [
            ours.written,
            theirs.written,
            round(pair.confidence, DIGITS),
            "confirmed" if pair.lost in confirmed else "found",
            "|".join(theirs.glosses),
            " ".join(
                f"{sign}:{''.join(value) or SILENT}" for sign, value in stem_columns(pair, ours, theirs)
            ),
            *pair.parts(ours, theirs).written(ours, theirs),
            *_identity(ours, theirs),
            verdict,
        ]

    header = ["lost", "known", "confidence", "state", "gloss", "alignment", *Parts._fields, *_IDENTITY]
    return Sheet(
        "Pairs", [*header, "verdict"], map(row, tracked(_fitting_pairs(bench, share), "writing the pairs"))
    )


def _fitting_pairs(bench: Workbench, share: float | None) -> list[Candidate]:
    """A run may be older than the words, and name an entry or a variant that is gone."""
    lost, known = bench.lexicon("lost").by_text, bench.known().by_text
    return [
        pair
        if pair.lost_variant < len(lost[pair.lost].variants)
        and pair.known_variant < len(known[pair.known].variants)
        else pair._replace(steps="", lost_variant=0, known_variant=0)
        for pair in current_result(bench, share).pairs
        if pair.lost in lost and pair.known in known
    ]


def _candidates(bench: Workbench) -> Sheet:
    lost, known = bench.lexicon("lost").by_text, bench.known().by_text
    verdict = _verdict(bench)

    def row(one: Candidate) -> list[Cell]:
        # A run may be older than the words.
        ours, theirs = lost.get(one.lost) or Entry(one.lost, ()), known.get(one.known) or Entry(one.known, ())
        figures = round(one.score, DIGITS), one.rank, round(one.confidence, DIGITS)
        gloss = "|".join(theirs.glosses)
        return [ours.written, theirs.written, *figures, gloss, *_identity(ours, theirs), verdict]

    header = ["lost", "known", "score", "rank", "confidence", "gloss", *_IDENTITY, "verdict"]
    return Sheet(
        "Candidates", header, map(row, tracked(bench.solution().candidates, "writing the candidates"))
    )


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
            entry.written,
            " | ".join(map(" ".join, entry.variants)),
            "|".join(entry.glosses),
            entry.frequency or "",
            "|".join(entry.sources),
            "yes" if entry.fragment else "",
            " ".join(sorted(illegible.intersection(chain(*entry.variants)))) if illegible else "",
            entry.intact,
            "|".join(entry.ids),
        ]

    lexicons = {side: bench.lexicon(side) for side in SIDES}
    rows = (
        row(side, entry, words.illegible)
        for side, words in lexicons.items()
        for entry in tracked(words.entries, f"writing the {side} words")
    )
    return Sheet(
        "Words",
        ["side", "entry", "signs", "gloss", "count", "source", "fragment", "illegible", "intact", "id"],
        rows,
    )


def _tokens(bench: Workbench) -> Sheet:
    if not (lines := reading.lines(bench)):
        raise DecipherError("The project has no running text.")
    header = ["reference", "start", "lost", "token", "kind", "marks", "signs", "line"]
    boundaries = Boundaries(bench.undivided())
    header += ["boundary"] * bool(boundaries)
    names = list(dict.fromkeys(name for line in lines for name, _ in line.details))
    lost = bench.lexicon("lost").by_text

    def rows() -> Iterator[list[Cell]]:
        for number, line in enumerate(tracked(lines, "writing the tokens"), 1):
            details = [dict(line.details).get(name, "") for name in names]
            for text, start, signs, entry, kind, marks in line.tokens:
                if signs:
                    word = lost[entry].written if entry in lost else ""
                    yield [
                        line.reference,
                        start,
                        word,
                        text,
                        kind,
                        str(marks),
                        " ".join(signs),
                        number,
                        *(
                            [gap.confidence if (gap := boundaries.at(number - 1, start)) else ""]
                            if boundaries
                            else []
                        ),
                        *details,
                    ]

    return Sheet("Tokens", header + [f"{name}_" if name in header else name for name in names], rows())


def _decisions(bench: Workbench) -> Sheet:
    rows = [
        (one.kind.value, one.subject, one.target, one.note, "yes" if one.after_run else "")
        for one in decision_log.decisions(bench.file)
    ]
    return Sheet("Decisions", ["kind", "subject", "target", "note", "after_run"], rows)


def _about(bench: Workbench, share: float | None) -> Iterator[tuple[str, str]]:
    """Where a result came from and how far to trust it, for the formats that have room to say so."""
    run = bench.solved_run()
    yield "Project", stem(bench.path)
    yield "Run", f"{run.id}, {run.state}, {run.started:%Y-%m-%d}"
    yield "Settings", describe(run.settings)
    yield from standing(bench, share)
    if reason := history.staleness(bench):
        yield "Stale", reason


def standing(bench: Workbench, share: float | None = None) -> Iterator[tuple[str, str]]:
    """The current run's verdict, and how many of the exported pairs are chance."""
    run = bench.solved_run()
    check = chance.check_of(bench.file, run.id)
    yield "Chance test", verdicts.summary(check) if check else "not made"
    as_found = share is None and not history.staleness(bench)
    if wrong := shares.by_chance(run, None if as_found else current_result(bench, share).pairs):
        yield "Pairs", wrong + ("" if share is None else f", within a share of {shares.percent(share)}")


TABLES: dict[str, Callable[[Workbench], Sheet]] = {
    "pairs": _pairs,
    "candidates": _candidates,
    "signs": _signs,
    "words": _words,
    "tokens": _tokens,
    "decisions": _decisions,
    "laws": laws.sheet,
}
# Each kind of export, with the usual suffix of its file.
KINDS = dict.fromkeys([*TABLES, *SCRIPT_TABLES], ".tsv") | {
    "workbook": ".xlsx",
    "lingpy": ".tsv",
    "cldf": "",
    "report": ".html",
}
# Those that no run has a part in.
WITHOUT_RESULT = ("words", "tokens", "decisions", *SCRIPT_TABLES)
WITH_PAIRS = ("pairs", "workbook", "lingpy", "cldf", "report")
_REPORTS = {".html": as_html, ".htm": as_html, ".tex": as_latex}


def _table(bench: Workbench, kind: str, part: Part, share: float | None) -> Sheet:
    if kind == "pairs":
        return _pairs(bench, share)
    return SCRIPT_TABLES[kind](Study.of(bench, part)) if kind in SCRIPT_TABLES else TABLES[kind](bench)


def _refuse_options(bench: Workbench, kind: str, part: Part, share: float | None) -> None:
    if share is not None:
        if kind not in WITH_PAIRS:
            raise DecipherError(f"Only these have pairs for a share to choose: {', '.join(WITH_PAIRS)}.")
        shares.require_rated(bench.solved_run())
    if part and kind not in SCRIPT_TABLES:
        raise DecipherError(f"Only these can be narrowed to a part of the text: {', '.join(SCRIPT_TABLES)}.")


def text(bench: Workbench, kind: str, part: Part = (), share: float | None = None) -> str:
    """A table as TSV, or the LingPy word list."""
    _refuse_options(bench, kind, part, share)
    if kind == "report":
        raise DecipherError("A report needs a file: add -o FILE.html or -o FILE.tex.")
    if kind == "workbook":
        raise DecipherError("A workbook needs a file: add -o FILE.xlsx.")
    if kind == "cldf":
        raise DecipherError("A CLDF data set needs a folder: add -o FOLDER.")
    with bench.file.reading():
        return (
            as_lingpy(*_word_list(bench, share))
            if kind == "lingpy"
            else as_tsv(_table(bench, kind, part, share))
        )


def _word_list(bench: Workbench, share: float | None) -> tuple[Iterator[AlignedWord], list[str]]:
    """Both lists as cognate sets, and what to say of them."""
    words = aligned_words(bench.lexicon("lost"), bench.known(), _fitting_pairs(bench, share))
    return words, [f"{name}: {value}" for name, value in _about(bench, share)]


def export(
    bench: Workbench,
    kind: str,
    path: Path,
    *,
    overwrite: bool = False,
    part: Part = (),
    share: float | None = None,
) -> None:
    """A table's format follows the file's suffix: xlsx, CSV, or else TSV."""
    _refuse_options(bench, kind, part, share)
    suffix = path.suffix.lower()
    if suffix == files.SUFFIX or (os.path.exists(path) and path.samefile(bench.path)):  # noqa: PTH110
        raise DecipherError(f"“{path}” is the name of a project. Choose another for the export.")
    if kind == "cldf":
        if suffix in (".json", ".csv", ".tsv", ".zip", *WORKBOOKS) or os.path.isfile(path):  # noqa: PTH113
            raise DecipherError(f"A CLDF data set is a folder of files, and “{path.name}” names a file.")
        with bench.file.reading():
            words, about = _word_list(bench, share)
        write_folder(path, lambda folder: cldf.write(folder, words, "; ".join(about)), overwrite=overwrite)
        return
    possible = {
        "workbook": suffix == ".xlsx",
        "lingpy": suffix not in (*WORKBOOKS, ".csv"),
        "report": suffix in _REPORTS,
    }
    if not possible.get(kind, suffix == ".xlsx" or suffix not in (*WORKBOOKS, *_REPORTS)):
        usual = KINDS[kind] + " or .tex" * (kind == "report")
        raise DecipherError(f"“{path.name}” would mislead: the name should end in {usual}.")
    with bench.file.reading():
        if kind == "report":
            content = _REPORTS[suffix](report(bench, share)).encode()
        elif kind == "workbook":
            sheets = [_table(bench, name, part, share) for name in ("signs", "pairs", "decisions", "words")]
            content = as_workbook([*sheets, Sheet("About", ["about", "detail"], _about(bench, share))])
        elif suffix == ".xlsx":
            content = as_workbook([_table(bench, kind, part, share)])
        elif suffix == ".csv":
            content = as_csv(_table(bench, kind, part, share)).encode(
                "utf-8-sig"
            )  # Excel needs the mark to see UTF-8.
        else:
            content = text(bench, kind, part, share).encode()
    write_whole(path, content, overwrite=overwrite)
