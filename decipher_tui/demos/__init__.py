"""Small problems that need no download. The word lists and their gold are model-written.

Only a known list has glosses: on both sides, they would give the pairs away.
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
    gold: Path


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
    )
}
