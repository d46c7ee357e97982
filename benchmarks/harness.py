"""What every bench_<area>.py uses: a row of the table, and a timer."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

SHORTEST_BATCH = 0.02
"""Quick calls are repeated until a batch lasts this many seconds, well above the clock's noise."""

BUDGET = 5.0
"""A slow call is not repeated once it has used this many seconds."""


@dataclass(frozen=True)
class Row:
    """One measurement, with the peer's from the same run if there is one. Times are in seconds."""

    name: str
    ours: float
    peer_name: str | None = None
    peer: float | None = None
    target: str = ""


def timed(fn: Callable[[], object], repeats: int = 7) -> float:
    """Return the median seconds per call of `fn` over `repeats` batches, after a warm-up call."""

    def batch(calls: int) -> float:
        start = perf_counter()
        for _ in range(calls):
            fn()
        return perf_counter() - start

    fn()
    calls = 1
    while (seconds := batch(calls)) < SHORTEST_BATCH:
        calls *= 4
    batches = [seconds]
    while len(batches) < repeats and sum(batches) < BUDGET:
        batches.append(batch(calls))
    return statistics.median(batches) / calls
