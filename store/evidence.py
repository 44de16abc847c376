"""Corpus statistics, the dictionary and the user's weights in the project file."""

import hashlib
import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from solver.errors import DecipherError
from solver.evidence.names import ScoreName
from solver.lexicon import Side
from store import versions
from store.projects.connection import ProjectFile

if TYPE_CHECKING:
    from solver.evidence.usage import Usage

_TABLES = ("nearby", "adjacent", "dated")


class Corpus(NamedTuple):
    """What is known of a corpus without loading its statistics."""

    name: str
    language: str
    documents: int
    tokens: int
    dates: int


def pack(usage: "Usage") -> bytes:
    """An .npz file of plain arrays."""
    import numpy as np

    words = np.frombuffer("\n".join(usage.words).encode(), np.uint8)
    arrays = {"words": words, "counts": usage.counts, "days": usage.days}
    for name in _TABLES:
        table = getattr(usage, name)
        # The gaps between a row's indices, which are in order, compress far better than the indices.
        gaps = np.diff(table.indices.astype(np.int32, copy=False), prepend=np.int32(0))
        counts = table.data.astype(np.min_scalar_type(table.data.max(initial=0)))
        arrays |= {f"{name}_counts": counts, f"{name}_gaps": gaps, f"{name}_starts": table.indptr}
    packed = io.BytesIO()
    # numpy's own writer has no choice of level, and takes several times as long.
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, values in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, values, allow_pickle=False)
    return packed.getvalue()


def _unpack(packed: bytes) -> "Usage":
    import numpy as np
    from scipy.sparse import csr_array

    from solver.evidence.usage import Usage

    arrays = np.load(io.BytesIO(packed), allow_pickle=False)
    words, days = arrays["words"].tobytes().decode().split("\n"), arrays["days"]

    def table(name: str, columns: int) -> csr_array:
        counts, starts = (
            arrays[f"{name}_counts"].astype(np.float32),
            arrays[f"{name}_starts"].astype(np.int32),
        )
        indices = arrays[f"{name}_gaps"].cumsum(dtype=np.int32)
        found = csr_array((counts, indices, starts), (len(words), columns))
        found.check_format()  # Projects are mailed, and scipy trusts its indices.
        return found

    nearby, adjacent = table("nearby", len(words)), table("adjacent", len(words))
    return Usage(words, arrays["counts"], nearby, adjacent, days, table("dated", len(days)))


def save_corpus(file: ProjectFile, side: Side, corpus: Corpus, packed: bytes) -> None:
    with file.tables() as db:
        db.table("corpora").insert({"side": side, **corpus._asdict(), "statistics": packed}, replace=True)
        _mark(file, "corpora")


def corpora(file: ProjectFile) -> dict[Side, Corpus]:
    rows = file.rows("select side, name, language, documents, tokens, dates from corpora order by side desc")
    return {side: Corpus(*fields) for side, *fields in rows}


def usage(file: ProjectFile, side: Side) -> "Usage | None":
    packed = file.value("select statistics from corpora where side = ?", (side,))
    try:
        return None if packed is None else _unpack(packed)
    except (ValueError, KeyError, zipfile.BadZipFile) as error:
        raise DecipherError(f"The statistics of the {side} corpus are damaged. Import it again.") from error


def save_dictionary(file: ProjectFile, pairs: Sequence[tuple[str, str]]) -> None:
    with file.writing() as db:
        db.execute("delete from dictionary")
        db.executemany("insert into dictionary values (?, ?)", pairs)
        _mark(file, "dictionary")


def dictionary(file: ProjectFile) -> list[tuple[str, str]]:
    return file.rows("select lost, known from dictionary order by 1, 2")


def remove_corpora(file: ProjectFile) -> None:
    """The dictionary goes too, since it only seeds the context score."""
    with file.writing() as db:
        db.execute("delete from corpora")
        _mark(file, "corpora")
        save_dictionary(file, [])


def save_weights(file: ProjectFile, chosen: Mapping[ScoreName, float]) -> None:
    with file.writing() as db:
        db.execute("delete from weights")
        db.executemany("insert into weights values (?, ?)", chosen.items())
        _mark(file, "weights")


def weights(file: ProjectFile) -> dict[ScoreName, float]:
    """Those that the user has set."""
    return dict(file.rows("select score, weight from weights"))


def _mark(file: ProjectFile, table: str) -> None:
    """The version follows the content, so that putting things back makes a result current again."""
    rows, digest = file.rows(f"select * from {table} order by 1, 2"), hashlib.sha256()
    for row in rows:
        for cell in row:
            digest.update(cell if isinstance(cell, bytes) else repr(cell).encode())
    versions.mark(file, table, digest.hexdigest()[:16] if rows else "")
