"""Files of pairs: signs with their values, or words with their cognates or translations."""

from collections.abc import Iterator
from pathlib import Path

from solver.errors import DecipherError
from store.formats.opening import is_cog, open_columns

Pair = tuple[str, str]

_LEFT, _RIGHT = ("lost", "sign"), ("known", "value", "letter")
# The columns of our own exports that tell homophones apart.
_CLUES = ("lost_gloss", "lost_id"), ("gloss", "known_id")


def read_mappings(path: Path) -> list[Pair]:
    """The columns `sign` and `value`, or `lost` and `known`, or else the first two."""
    return list(dict.fromkeys(pair for pair, _ in read_pairs(path)))


def read_pairs(path: Path) -> list[tuple[Pair, Pair]]:
    """The same, each with any glosses and ids that the file gives for its two words."""
    cog = is_cog(path)
    table = open_columns(path, _LEFT, headed=cog)
    left, right = table.find(*_LEFT), table.find(*_RIGHT)
    if left is None or right is None:
        left, right = 0, 1
    clues = [[place for place in map(table.find, names) if place is not None] for names in _CLUES]

    def rows() -> Iterator[tuple[Pair, Pair]]:
        for line, cells in table.rows():
            if table.width == 1 and len(cells := cells[0].split()) != 2:
                raise DecipherError(
                    f"{path}, line {line}: two columns are expected, with a tab between them."
                )
            if cells[left] and cells[right] and not (cog and "_" in (cells[left], cells[right])):
                of_lost, of_known = ("|".join(cells[place] for place in places) for places in clues)
                yield (cells[left], cells[right]), (of_lost, of_known)

    pairs = list(rows())
    if pairs and not table.header and _is_header([pair for pair, _ in pairs]):
        del pairs[0]
    if not pairs:
        raise DecipherError(f"{path} has no pairs.")
    return pairs


def _is_header(pairs: list[Pair]) -> bool:
    """Whether the first row names two scripts, above rows of signs and values that are all shorter."""
    first, *rest = pairs
    if first[0].casefold() in _LEFT and first[1].casefold() in _RIGHT:
        return True
    return bool(rest) and min(map(len, first)) > 2 and all(len(value) <= 2 for _, value in rest)
