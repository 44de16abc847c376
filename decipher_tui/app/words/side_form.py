"""One side of an import: where its words are, how they split, and what comes of that."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Collapsible, Input, Select

from decipher_tui.app import cells
from decipher_tui.app.dialogs.fields import Field, PathField, Tick, choice, labelled, line, number
from decipher_tui.app.widgets.table import Column, Table
from decipher_tui.workbench.words.lookup import normal
from solver import DecipherError, Entry, Lexicon
from solver.lexicon import Side
from store.formats.source import Source
from store.words.splitting import Mode, Splitting

MODES: dict[Mode, str] = {
    "letters": "letters: each is a sign",
    "spaces": "spaces: t a k",
    "hyphens": "hyphens: ko-no-so",
    "ipa": "ipa: t͡sʰ is one sign",
}
_ANY = ("choose…", "")
_DETECTED = "detected"
_ANSWERS = {"": None, "yes": True, "no": False}


def _whether(yes: str, no: str, value: bool | None = None) -> Select[str]:
    answer = next(answer for answer, meaning in _ANSWERS.items() if meaning is value)
    return choice([(_DETECTED, ""), (f"yes: {yes}", "yes"), (f"no: {no}", "no")], answer)


def _answer(field: Select[str]) -> bool | None:
    return _ANSWERS[field.selection or ""]


def _marks(field: Input) -> tuple[str, ...]:
    return tuple(normal(field.value).split())


class SideForm(Vertical):
    """The labels are the command line's options, which the import's notes refer to."""

    def __init__(self, side: Side, splitting: Splitting) -> None:
        super().__init__()
        self.side = side
        self.border_title = {"lost": "Lost: the script to read", "known": "Known: its relative, if any"}[side]
        self.file = PathField("File", "txt, csv, xlsx…", "source")
        self.language = choice([_ANY], "")
        self.languages: list[str] = []
        self.text = _whether("a running text", "a word a line")
        self.header = _whether("the first row is one", "the first row is a word")
        self.gloss = line("the column of meanings")
        self.column, self.sheet = line("its name or number"), line("the first")
        self.where, self.encoding = line("site=Knossos; …"), line("detected")
        self.signs = choice(
            [(_DETECTED, ""), *((label, mode) for mode, label in MODES.items())], splitting.signs or ""
        )
        self.digraphs = line("ch sz", " ".join(splitting.digraphs))
        self.illegible = line("? 000", " ".join(splitting.illegible))
        self.breaks = line("] --- (marks a fragment)", " ".join(splitting.breaks))
        self.dividers = line("between words of a text", " ".join(splitting.dividers))
        self.undivided = _whether("find the words in it", "each string is a word", splitting.undivided)
        self.min_length = line("1", splitting.min_length)
        self.split_cells = Tick("“a, b (rare)” is a and b", splitting.split_cells)
        self.fold_case = _whether("read capitals as small", "capitals are signs", splitting.fold_case)
        self.fold_accents = _whether("read á as a", "marked letters are signs", splitting.fold_accents)
        self.editor_marks = Tick("[ ], logograms, numbers", splitting.editor_marks)
        self.logograms = line("VIR *146", " ".join(splitting.logograms))
        self.not_logograms = line("signs that are none", " ".join(splitting.not_logograms))
        self.reverse = Tick("stored back to front", splitting.reverse)
        columns: list[Column[Entry]] = [
            Column("word", lambda entry: entry.text, 6, 2),
            Column("signs" if side == "lost" else "letters", _signs, 8, 3),
            Column("gloss", lambda entry: cells.plain("; ".join(entry.glosses), cells.MUTED), 6, 2, needs=56),
        ]
        self.words = Table(columns, key=lambda entry: entry.text, text=lambda entry: entry.text)

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield self.file
            yield Field("Language", self.language, classes="source language")
            yield Field("Signs", self.signs)
            with Collapsible(title="More options"):
                yield Field("Text", self.text, classes="source")
                yield Field("Column", self.column, classes="source")
                yield Field("Header", self.header, classes="source")
                yield Field("Gloss", self.gloss, classes="source")
                yield Field("Sheet", self.sheet, classes="source")
                yield Field("Where", self.where, classes="source")
                yield Field("Encoding", self.encoding, classes="source")
                yield Field("Digraphs", self.digraphs, classes="splitting")
                if self.side == "lost":
                    yield Field("Illegible", self.illegible, classes="splitting")
                    yield Field("Undivided", self.undivided, classes="splitting")
                yield Field("Break", self.breaks, classes="splitting")
                yield Field("Divider", self.dividers, classes="splitting")
                yield Field("Min length", self.min_length, classes="splitting")
                yield Field("Split cells", self.split_cells, classes="splitting")
                yield Field("Fold case", self.fold_case, classes="splitting")
                yield Field("Fold accents", self.fold_accents, classes="splitting")
                yield Field("Editor marks", self.editor_marks, classes="splitting")
                yield Field("Logogram", self.logograms, classes="splitting")
                yield Field("Not logogram", self.not_logograms, classes="splitting")
                yield Field("Reverse", self.reverse, classes="splitting")
        yield self.words

    def source(self, opened: dict[object, object]) -> Source | None:
        if (path := self.file.path) is None:
            return None
        conditions = [part.partition("=") for part in normal(self.where.value).split(";") if part.strip()]
        if not all(equals for _, equals, _ in conditions):
            raise DecipherError("Write “Where” as COLUMN=VALUE, with ; between several.")
        return Source(
            path,
            column=normal(self.column.value) or self.language.selection or "",
            sheet=self.sheet.value.strip(),
            encoding=self.encoding.value.strip(),
            where=tuple((column.strip(), value.strip()) for column, _, value in conditions),
            running_text=_answer(self.text),
            header=_answer(self.header),
            gloss=normal(self.gloss.value),
            opened=opened,
        )

    def splitting(self) -> Splitting:
        least = number(self.min_length, int)
        return Splitting(
            signs=next((mode for mode in MODES if mode == self.signs.selection), None),
            digraphs=tuple(normal(self.digraphs.value).replace(",", " ").split()),
            illegible=_marks(self.illegible),
            breaks=_marks(self.breaks),
            dividers=_marks(self.dividers),
            undivided=_answer(self.undivided) if self.side == "lost" else None,
            split_cells=self.split_cells.value,
            reverse=self.reverse.value,
            fold_case=_answer(self.fold_case),
            fold_accents=_answer(self.fold_accents),
            editor_marks=self.editor_marks.value,
            logograms=_marks(self.logograms),
            not_logograms=_marks(self.not_logograms),
            min_length=1 if least is None else least,
        )

    def reveal_options(self) -> None:
        """Open “More options” if one of them is in force."""
        chosen = self.splitting()
        self.query_one(Collapsible).collapsed = chosen == Splitting(signs=chosen.signs)

    def offer(self, languages: list[str], first: str = "") -> None:
        if languages != self.languages:
            self.languages = languages
            self.language.set_options(labelled([_ANY, *((name, name) for name in sorted(languages))]))
            self.language.value = first
            self.set_class(len(languages) > 1, "has-languages")
            if len(languages) > 1 and not first and self.signs.has_focus:
                self.language.focus()  # Tab came here from the file, before there was a field between.

    def swap(self, other: "SideForm") -> None:
        """Exchange files and options. Those that only the lost side has stay."""
        mine, theirs = (
            (form.file.input.value, form.languages, form.language.selection) for form in (self, other)
        )
        for form, (file, languages, language) in ((self, theirs), (other, mine)):
            form.file.input.fill(file)
            form.offer(languages, language or "")
            form.language.value = language or ""
        for one, two in zip(self._options(), other._options(), strict=True):
            one.value, two.value = two.value, one.value

    def _options(self) -> list[Any]:
        fields = self.query_one(Collapsible).query("Input, Select, Tick")
        return [self.signs, *(field for field in fields if field not in (self.illegible, self.undivided))]

    def show(self, lexicon: Lexicon | None) -> None:
        empty = "" if self.file.path else "Type a file's name above, or press `^o` to browse."
        self.words.can_focus = lexicon is not None
        self.words.show(lexicon.entries if lexicon else (), empty=empty)


def _signs(entry: Entry) -> cells.Cell:
    dot = cells.plain("·", cells.MUTED)
    return cells.joined(
        (cells.joined((cells.plain(s, cells.VALUE) for s in word), dot) for word in entry.variants), " | "
    )
