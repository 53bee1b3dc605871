"""Bounds on the scores of positions, shared by all threads without a lock.

An entry is two words: the position's key XOR the data, and the data. An entry that two threads wrote at once
then matches no key. A bucket has two entries, and keeps the one that took more work.
"""

import numpy as np

from game.jit import lean_kernel
from game.state import Ints

UNBOUNDED = 64
"""More than any score."""

_BUCKET_WORDS = 4
_CACHE_LINE = 64
_GOLDEN = 0x1E3779B97F4A7C15

# The data: the lower bound, the upper bound, and the nodes that it took.
_UPPER_SHIFT = 8
_WORK_SHIFT = 16
_NOTHING_KNOWN = 2 * UNBOUNDED << _UPPER_SHIFT


def new_table(megabytes: int) -> Ints:
    """`megabytes` is a power of two. Memory is only taken up as it is written to."""
    words = megabytes * 2**20 // 8
    room = np.zeros(words + _CACHE_LINE // 8, np.int64)
    first = -room.ctypes.data % _CACHE_LINE // 8
    return room[first : first + words]


@lean_kernel
def _bucket(table: Ints, key: int) -> int:
    return ((key ^ key >> 29) * _GOLDEN >> 30) & (len(table) - _BUCKET_WORDS)


@lean_kernel
def look_up(table: Ints, key: int) -> int:
    """It has no branch, so that the processor can wait for several at once."""
    place = _bucket(table, key)
    first, second = table[place + 1], table[place + 3]
    data = second if table[place + 2] ^ second == key else _NOTHING_KNOWN
    return first if table[place] ^ first == key else data


@lean_kernel
def lower_bound(data: int) -> int:
    return (data & 0xFF) - UNBOUNDED


@lean_kernel
def upper_bound(data: int) -> int:
    return (data >> _UPPER_SHIFT & 0xFF) - UNBOUNDED


@lean_kernel
def packed(lower: int, upper: int, work: int) -> int:
    return lower + UNBOUNDED | upper + UNBOUNDED << _UPPER_SHIFT | work << _WORK_SHIFT


@lean_kernel
def store(table: Ints, key: int, lower: int, upper: int, work: int) -> None:
    known = look_up(table, key)
    work = max(work, known >> _WORK_SHIFT)
    data = packed(max(lower, lower_bound(known)), min(upper, upper_bound(known)), work)
    place = _bucket(table, key)
    if table[place] ^ table[place + 1] != key:
        if work < table[place + 1] >> _WORK_SHIFT:
            place += 2
        else:
            table[place + 2], table[place + 3] = table[place], table[place + 1]
    table[place], table[place + 1] = key ^ data, data
