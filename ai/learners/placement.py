"""Short timings, which decide whether a piece of work goes to the GPU."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_REPEATS = 3


def seconds_for(work: Callable[[], object], threads: int = 1) -> float:
    """For each call, with so many threads calling at once. A first call, which may compile, is left out."""
    work()
    with ThreadPoolExecutor(threads) as pool:
        began = time.perf_counter()
        list(pool.map(lambda _: work(), range(_REPEATS * threads)))
        return (time.perf_counter() - began) / (_REPEATS * threads)


def devices_in_words(gradients: str, play: str = "CPU") -> str:
    return gradients if gradients == play else f"{gradients} learns, {play} plays"
