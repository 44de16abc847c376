"""The options that say how one side's words are read and split."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import click

from decipher_tui.workbench.words.lookup import normal
from solver.lexicon import SIDES, Side
from store.words.splitting import MODES

Command = Callable[..., None]
Options = dict[str, Any]

ONE_SIDE = (
    "Options marked (both) set both lists, and the others the lost list. With --lost- or --known- "
    "in front, as in --known-signs or --known-reverse, any of them sets that list alone."
)


class Sided(NamedTuple):
    """An option that each side has for itself. `field` is its name in `Source` or `Splitting`."""

    flag: str
    field: str
    both: bool
    help: str
    kind: Options


def _marks(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...] | None:
    """None if the option is absent. An empty mark, as in `--break ''`, means to have none."""
    return tuple(mark for text in given for mark in normal(text).split()) if given else None


def _digraphs(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...] | None:
    return _marks(context, option, tuple(text.replace(",", " ") for text in given))


def _conditions(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[tuple[str, str], ...] | None:
    if not all("=" in condition for condition in given):
        raise click.BadParameter("write it as COLUMN=VALUE.")
    return tuple(normal(condition).partition("=")[::2] for condition in given) or None


_MARKS = {"metavar": "MARK", "multiple": True, "callback": _marks}
_SIGNS = _MARKS | {"metavar": "SIGN"}
_SWITCH = {"is_flag": True, "default": None}

SOURCE_OPTIONS = [
    Sided("column", "column", False, "The language, or the column by name or number.", {"metavar": "NAME"}),
    Sided("text", "running_text", False, "The file is a running text, if that is not seen.", _SWITCH),
    Sided("header", "header", False, "The first row is a header, if that is not seen.", _SWITCH),
    Sided("gloss", "gloss", True, "The column of meanings, if it has no usual name.", {"metavar": "COLUMN"}),
    Sided(
        "where",
        "where",
        False,
        "Only the rows with this value. Repeatable.",
        {"metavar": "COLUMN=VALUE", "multiple": True, "callback": _conditions},
    ),
    Sided("sheet", "sheet", True, "The sheet of a workbook.", {"metavar": "NAME"}),
    Sided("encoding", "encoding", True, "The encoding, if it is detected wrongly.", {"metavar": "NAME"}),
]
SPLITTING_OPTIONS = [
    Sided("signs", "signs", True, "How words split, if that is not seen.", {"type": click.Choice(MODES)}),
    Sided(
        "digraphs",
        "digraphs",
        True,
        "Signs of several letters, as in ch,sz.",
        _MARKS | {"metavar": "LIST", "callback": _digraphs},
    ),
    Sided("split-cells", "split_cells", True, "Read “tama, ama (rare)” as two variants.", _SWITCH),
    Sided("fold-case", "fold_case", True, "Turn capitals into small letters.", _SWITCH),
    Sided("fold-accents", "fold_accents", True, "Count marked letters as their plain ones.", _SWITCH),
    Sided("editor-marks", "editor_marks", False, "Read a text's brackets, logograms and numbers.", _SWITCH),
    Sided("logogram", "logograms", False, "A sign that stands for a word. Repeatable.", _SIGNS),
    Sided("not-logogram", "not_logograms", False, "A sign that does not. Repeatable.", _SIGNS),
    Sided("illegible", "illegible", False, "A mark for a sign that cannot be read. Repeatable.", _MARKS),
    Sided("break", "breaks", False, "A mark that makes its word a fragment. Repeatable.", _MARKS),
    Sided("divider", "dividers", False, "A mark between the words of a text. Repeatable.", _MARKS),
    Sided("undivided", "undivided", False, "The text marks few word boundaries or none.", _SWITCH),
    Sided("reverse", "reverse", False, "The signs are stored against the reading order.", _SWITCH),
    Sided(
        "min-length", "min_length", False, "Leave out words with fewer signs.", {"type": int, "metavar": "N"}
    ),
]


def sided(options: list[Sided], prefixes: tuple[str, ...] = ("", *SIDES)) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for flag, field, both, summary, kind in reversed(options):
            for prefix in prefixes:
                lead = f"--{prefix}-" if prefix else "--"
                flags = f"{lead}{flag}/{lead}no-{flag}" if kind is _SWITCH else lead + flag
                about = summary + (" (both)" if both and len(prefixes) > 1 else "")
                option = click.option(flags, f"{prefix}_{field}", help=about, hidden=bool(prefix), **kind)
                command = option(command)
        return command

    return decorate


def chosen(options: list[Sided], side: Side, given: Options) -> Options:
    """The fields that the command line sets for one side."""
    values = {}
    for option in options:
        general = given.get(f"_{option.field}") if option.both or side == "lost" else None
        own = given.get(f"{side}_{option.field}")
        if (value := general if own is None else own) is not None:
            values[option.field] = value
    return values


def own_flags(side: Side, given: Options) -> Iterator[str]:
    """Those of the given options that set this side alone."""
    for flag, field, both, *_ in (*SOURCE_OPTIONS, *SPLITTING_OPTIONS):
        prefixes = (side, "") if side == "lost" and not both else (side,)
        if any(given[f"{prefix}_{field}"] is not None for prefix in prefixes):
            yield flag
