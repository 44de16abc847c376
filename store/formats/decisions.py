"""A file of decisions, as the export writes it."""

from pathlib import Path

from solver.decisions import Decision, Kind
from solver.errors import DecipherError
from store.formats.opening import open_columns


def read_decisions(path: Path) -> list[Decision]:
    table = open_columns(path, ["subject"], headed=True)
    required = [table.require(name) for name in ("kind", "subject", "target")]
    optional = [table.find(name) for name in ("note", "after_run")]
    decisions = []
    for line, cells in table.rows():
        kind, subject, target = (cells[column] for column in required)
        note, after_run = ("" if column is None else cells[column] for column in optional)
        if kind.lower() not in list(Kind):
            kinds = ", ".join(Kind)
            raise DecipherError(f"{path}, line {line}: “{kind}” is not a kind of decision ({kinds}).")
        decisions.append(Decision(Kind(kind.lower()), subject, target, note, after_run == "yes"))
    if not decisions:
        raise DecipherError(f"{path} has no decisions.")
    return decisions
