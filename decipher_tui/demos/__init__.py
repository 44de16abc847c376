"""Small problems that need no download. The texts, the word lists and their gold are model-written.

Only a known list has glosses: on both sides, they would give the pairs away.

The tablets are model-written Latin, spelt by rule in an invented syllabary with signs numbered at random.
It has one series for `l` and `r`, and one for `c` and `g`. It leaves out `h`, doubling, final consonants, and
`l m n r s` before a consonant. Any other consonant borrows the next vowel.
"""

from dataclasses import dataclass
from pathlib import Path

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Demo:
    """The files are ordinary input, and are imported as a user's would be."""

    name: str
    title: str
    description: str
    lost: Path
    known: Path
    gold: Path | None = None
    gold_alphabet: Path | None = None
    solves: bool = True  # As soon as it opens.


# The first is the default.
DEMOS = {
    demo.name: demo
    for demo in (
        Demo(
            "slavic",
            "Russian → Czech",
            "Recover Cyrillic from 300 model-written words a side, a fifth of them without a cognate.",
            lost=_HERE / "slavic" / "russian.txt",
            known=_HERE / "slavic" / "czech.tsv",
            gold=_HERE / "slavic" / "gold.tsv",
        ),
        Demo(
            "katakana",
            "Katakana → English",
            "Recover a syllabary from a model-written list of 300 Japanese loanwords and their English.",
            lost=_HERE / "katakana" / "katakana.txt",
            known=_HERE / "katakana" / "english.txt",
            gold=_HERE / "katakana" / "gold.tsv",
        ),
        Demo(
            "tablets",
            "Tablets → Latin",
            "For the tutorial: study, then read, 199 model-written lines in an invented syllabary.",
            lost=_HERE / "tablets" / "tablets.tsv",
            known=_HERE / "tablets" / "latin.tsv",
            gold_alphabet=_HERE / "tablets" / "values.tsv",
            solves=False,
        ),
    )
}
