"""Candidates for broken words: known words that hold the part which survives."""

import numpy as np

from solver import decoding
from solver.coding import Array, Words
from solver.soft import constants as const
from solver.soft.kernels import Side
from solver.soft.model import Lists, Model
from solver.soft.shortlist import Effort, shortlist
from solver.soft.task import Task
from solver.solution import CANDIDATES, Candidate


def fragment_candidates(task: Task, whole: Model, effort: Effort) -> list[Candidate]:
    """A few signs fit many words, so these are never accepted, and have no confidence."""
    if (words := task.coded.fragments) is None:
        return []
    legible = ((words.codes >= 0) & (words.codes < len(words.signs))).sum(axis=1)
    usable = np.unique(words.entry[legible >= const.LEAST_STEM])
    ends = np.array([words.entries[entry].broken_ends for entry in usable], bool).reshape(-1, 2)
    candidates: list[Candidate] = []
    for broken in np.unique(ends, axis=0):
        model, entries = _open_at(whole, words, *broken), usable[(ends == broken).all(axis=1)]
        found = shortlist(model, task.known_weights, entries, CANDIDATES, effort, beam=const.BEAM)
        listed = found.odds > 0
        rows, columns = found.rows[listed], found.columns[listed]
        score, none = (
            np.log(found.odds[listed] * task.known_weights[found.known[listed]]),
            np.zeros(len(rows)),
        )
        steps = model.alignments(rows, columns)
        candidates += decoding.candidates(task.coded, rows, columns, score, none, none > 0, steps, lost=words)
    return candidates


def _open_at(model: Model, words: Words, start: bool, end: bool) -> Model:
    """All of a fragment is stem. Where it is broken, the known word may go on for any length."""
    known = model.lists.known
    inside = np.arange(known.codes.shape[1]) <= known.lengths[:, None]
    anywhere = np.asarray(inside / (known.lengths[:, None] + 1), np.float32)
    known = known._replace(starts=anywhere if start else known.starts, stops=anywhere if end else known.stops)
    places = np.arange(words.codes.shape[1] + 1)

    def cut_at(position: Array) -> Array:
        return np.asarray(places == position[:, None], np.float32)

    no_affix = np.ones((len(words.codes), len(places)), np.int16)
    lost = Side(
        words.codes.astype(np.int32),
        words.lengths,
        cut_at(0 * words.lengths),
        cut_at(words.lengths),
        no_affix,
        no_affix,
    )
    backgrounds = np.ones(len(words.codes)), np.ones(words.codes.shape, np.float32)
    return Model(
        Lists(model.channel, words, lost, known, *backgrounds, np.ones_like(model.lists.pairing)),
        model.emissions,
    )
