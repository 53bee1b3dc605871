"""Bounds on the scores of positions, shared by all threads.

An entry holds its whole key, so none is mistaken for another. It is a sequence lock: its version is odd while
a thread writes it, and a reader takes it only if the version was even and stayed the same. A bucket has two
entries, and keeps the one that took more work.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

from game.jit import claim, fence, hashed, lean_kernel, new_records

Table: TypeAlias = NDArray[Any]

UNBOUNDED = 256
"""More than any score."""

# What is known, from the lowest bit: the version, the lower and upper bounds, and the nodes that it took.
_VERSION = 2**22 - 1
_LOWER_SHIFT = 22
_UPPER_SHIFT = 32
_BOUND = 2**10 - 1
_WORK_SHIFT = 42
_MOST_WORK = 2**21 - 1
_NOTHING_KNOWN = 2 * UNBOUNDED << _UPPER_SHIFT


def new_table(megabytes: int, words: int) -> Table:
    """`megabytes` is a power of two."""
    return new_records((megabytes * 2**17 >> words.bit_length(),), "known", "key", words)


@lean_kernel
def _bucket(table: Table, key: int) -> int:
    return hashed(key) >> 30 & len(table) - 2


@lean_kernel
def _read(entry: Any, key: int, otherwise: int) -> int:
    known = entry.known
    fence()
    matches = entry.key == key
    fence()
    return known if matches & (entry.known == known & ~1) else otherwise


@lean_kernel
def look_up(table: Table, key: int) -> int:
    """It has no branch, so that the processor can wait for several at once."""
    place = _bucket(table, key)
    return _read(table[place], key, _read(table[place + 1], key, _NOTHING_KNOWN))


@lean_kernel
def lower_bound(known: int) -> int:
    return (known >> _LOWER_SHIFT & _BOUND) - UNBOUNDED


@lean_kernel
def upper_bound(known: int) -> int:
    return (known >> _UPPER_SHIFT & _BOUND) - UNBOUNDED


@lean_kernel
def packed(lower: int, upper: int, work: int) -> int:
    return lower + UNBOUNDED << _LOWER_SHIFT | upper + UNBOUNDED << _UPPER_SHIFT | work << _WORK_SHIFT


@lean_kernel
def _write(entry: Any, key: int, known: int, shared: bool) -> None:
    """Unless another thread is writing there."""
    before = entry.known & ~1
    if not shared or claim(entry, before):
        entry.key = key
        fence()
        entry.known = known & ~_VERSION | before + 2 & _VERSION


@lean_kernel
def store(table: Table, key: int, lower: int, upper: int, work: int, shared: bool) -> None:
    known, place = look_up(table, key), _bucket(table, key)
    most_work = min(max(work, known >> _WORK_SHIFT), _MOST_WORK)
    merged = packed(max(lower, lower_bound(known)), min(upper, upper_bound(known)), most_work)
    first, second = table[place], table[place + 1]
    first_key = first.key
    if first_key != key and most_work < first.known >> _WORK_SHIFT:
        _write(second, key, merged, shared)
        return
    if first_key != key:
        _write(second, first_key, _read(first, first_key, _NOTHING_KNOWN), shared)
    _write(first, key, merged, shared)
