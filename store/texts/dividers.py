"""Where the words of a running text end."""

import re
from collections.abc import Iterable
from itertools import filterfalse
from typing import Any

from store.words.splitter import Splitter, any_of

# Unicode's punctuation beyond ASCII, less what stands inside words or is an editor's.
SEPARATORS = r"[[\p{Po}∙⋮⫶\u05be\u200b]--[\x00-\x7f•…†‡′″‴§¶׳״՚՛՜՞՟་༌॰＇＊＃＠＆]]"
# One mark that ends a clause. A row of them is more likely a break.
_CLAUSE_END = r"(?<![.,;!])[.,;!](?!\S)"
# An editor's remarks that could pass for words.
APPARATUS = re.compile(
    r"\W*(?:(?:vac|vest|mut|sup|inf)\.|vacat|vacant|vestigia|deest|desunt|lacuna|\(sic\)|\(\?\))\W*"
)
_UNMARKED = str.maketrans("", "", '[]⟦⟧⸢⸣⌜⌝⌞⌟()"“”«».,;')


def rough_words(lines: Iterable[str]) -> Iterable[str]:
    """Near enough to the text's different words to tell how it is spelt."""
    import regex

    chunks = " ".join(filterfalse(APPARATUS.fullmatch, dict.fromkeys(" ".join(lines).split()))).translate(
        _UNMARKED
    )
    return dict.fromkeys(regex.sub(SEPARATORS, " ", chunks, flags=regex.V1).split())


def word_pattern(
    splitter: Splitter, others: Iterable[str] = ("•", _CLAUSE_END), separators: str = SEPARATORS
) -> Any:
    """It finds the words of a line. `others` are patterns that divide beside the separators."""
    import regex

    splitting = splitter.splitting
    declared = any_of({*splitting.dividers, *splitter.marks(splitting.dividers)})
    dividers = "|".join(declared or [separators, *others])
    # What the person has declared to be a sign or a break does not divide, unless that is declared too.
    marks = {*splitting.illegible, *splitting.digraphs, *splitting.breaks} - {*splitting.dividers}
    kept = "".join(f"{mark}|" for mark in any_of(marks) if not re.fullmatch(r"\w+", mark))
    character = rf"(?:{kept}(?!{dividers})\S)"
    return regex.compile(
        rf"(?:{dividers})(*SKIP)(*FAIL)|" * bool(declared)
        + (rf"{character}(?:\s*{character})*" if splitter.mode == "spaces" else f"{character}+"),
        regex.V1,
    )
