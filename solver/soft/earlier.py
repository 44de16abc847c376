"""An earlier run's shortlists, so that a rerun on very long lists searches only for the words it touches."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from solver.coding import Array
from solver.soft.channel import Tally
from solver.soft.shortlist import Shortlist
from solver.soft.task import Task
from solver.soft.values import main_values


@dataclass(frozen=True)
class Earlier:
    """It says which pairs are worth scoring. Their odds are always the present model's."""

    lists: int  # A checksum of the rows that it numbers.
    readings: list[str]  # Of each sign, when it was made.
    packed: str  # int32 [row or column, lost entry, candidate], with -1 in an empty place.

    @classmethod
    def of(cls, task: Task, tally: Tally, found: Shortlist) -> "Earlier":
        pairs = np.where(found.odds > 0, [found.rows, found.columns], -1).astype("<i4")
        return cls(
            _checksum(task), _readings(task, tally), b64encode(zlib.compress(pairs.tobytes(), 1)).decode()
        )

    @classmethod
    def recall(cls, task: Task, saved: dict[str, Any] | None) -> "Earlier | None":
        return cls(**saved) if saved and saved["lists"] == _checksum(task) else None

    def shortlist(
        self, task: Task, tally: Tally, entries: Array, size: int, search: Callable[[Array], Shortlist]
    ) -> Shortlist:
        """`search` is for the entries with a rejected pair, or with a sign that is now read otherwise."""
        lost, known = task.coded.lost, task.coded.known
        changed = np.flatnonzero(np.not_equal(self.readings, _readings(task, tally)))
        touched = np.zeros(task.lost_count, bool)
        touched[lost.entry[np.isin(lost.codes, changed).any(axis=1)]] = True
        touched[[entry for entry, _ in task.coded.constraints.rejects]] = True
        saved = np.frombuffer(zlib.decompress(b64decode(self.packed)), "<i4").reshape(2, task.lost_count, -1)
        pairs = np.full((2, len(entries), size), -1, np.int32)
        pairs[..., : saved.shape[2]] = saved[:, entries, :size]
        if (anew := touched[entries]).any():
            found = search(entries[anew])
            pairs[:, anew] = np.where(found.odds > 0, [found.rows, found.columns], -1)
        (rows, columns), listed = pairs.clip(0), (pairs[0] >= 0).astype(float)
        return Shortlist(entries, rows, columns, known.entry[columns], listed, np.ones(listed.shape))


def _checksum(task: Task) -> int:
    lost, known = task.coded.lost, task.coded.known
    arrays = lost.codes, lost.entry, known.codes, known.entry, task.known_weights
    return zlib.crc32(b"".join(each.tobytes() for each in arrays) + str(lost.signs).encode("unicode_escape"))


def _readings(task: Task, tally: Tally) -> list[str]:
    """A pin of a value that the sign has anyway leaves its reading as it is."""
    ruled = task.coded.constraints
    readings = ["locked" * (sign in ruled.locks) for sign in range(len(task.coded.lost.signs))]
    for mark, mappings in (("+", ruled.pins.union(main_values(tally))), ("-", ruled.bans)):
        for sign, value in sorted(mappings):
            readings[sign] += f"{mark}{value}"
    return readings
