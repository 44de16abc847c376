"""The all-pairs kernel against the limit of the core's loads, on one thread and in CPU time.

python -m tests.benchmarks.loads

The peer does nothing but load and add, from a table as large as the kernel's and from one that fits the
first cache. The kernel runs with no beam, so that its loads can be counted.
"""

import time

import numba
import numpy as np

from solver import Settings
from solver.coding import encode
from solver.progress import Monitor
from solver.soft.lanes import LANES, load, repeat, store
from solver.soft.search import search
from solver.soft.shortlist import Effort, shortlist
from solver.soft.task import Task
from tests.solver.planted import plant

SMALL_TABLE = 4096  # Floats.


@numba.njit
def only_loads(table, passes):
    a = b = c = d = repeat(0)
    for _ in range(passes):
        for x in range(0, len(table) - 4 * LANES + 1, 4 * LANES):
            a, b = a + load(table, x), b + load(table, x + LANES)
            c, d = c + load(table, x + 2 * LANES), d + load(table, x + 3 * LANES)
    store(table, 0, (a + b + c + d) * repeat(0))


def least_seconds(call):
    times = []
    for _ in range(5):
        began = time.thread_time()
        call()
        times.append(time.thread_time() - began)
    return min(times)


def loads_a_second(floats):
    room, passes = np.zeros(floats + 16, np.float32), 10**9 // floats
    table = room[-room.ctypes.data % 64 // 4 :][:floats]
    return passes * floats / LANES / least_seconds(lambda: only_loads(table, passes))


def measure(script):
    task, effort = (
        Task(encode(plant(3000, script=script).problem), Settings(script=script)),
        Effort(Monitor()),
    )
    model, entries = search(task, (0,), effort)[0].refinement.model(), np.arange(task.lost_count)
    seconds = least_seconds(lambda: shortlist(model, task.known_weights, entries, 12, effort))
    lost, known, outcomes = model.lists.lost, model.lists.known, model.emissions.shape[1]
    alike = (lost.codes[1:] == lost.codes[:-1]) & (lost.codes[1:] >= 0)
    depths = lost.lengths.sum() - np.cumprod(alike & (lost.starts[1:, 1:] == lost.starts[:-1, 1:]), 1).sum()
    cells = np.maximum.reduceat(known.lengths[model.lists.order], range(0, len(known.lengths), LANES)) + 1
    # A cell loads its state, its stop and its drop, and an emission for each length of value.
    rate = depths * cells.sum() * (3 + outcomes // model.channel.codes) / seconds
    floats = int(outcomes * cells.mean()) // 4 * 4 * LANES
    pair = seconds / task.lost_count / task.known_count
    shares = (f"{rate / loads_a_second(size):.0%}" for size in (floats, SMALL_TABLE))
    print(f"| {script} | {pair * 1e9:.1f} | {floats // 256} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    print(
        "| Script | ns a pair | Table, KB | Of its loads' limit | Of the first cache's |\n" + "|---" * 5 + "|"
    )
    measure("alphabet")
    measure("syllabary")
