"""Stands in for `game.jit` in the solver: Numba where the host has one that works, and else plain Python."""

from typing import Any

from ai.kaggle.standalone import plain
from game import wide

HAS_NUMBA = wide is not None
"""`bundle` makes that module None where it cannot be loaded."""

_chosen: Any = wide or plain
claim, count_bits, fence, hashed = _chosen.claim, _chosen.count_bits, _chosen.fence, _chosen.hashed
integer_type, new_records = _chosen.integer_type, _chosen.new_records
lean_kernel: Any = plain.lean_kernel
if HAS_NUMBA:
    import numba

    lean_kernel = numba.njit(nogil=True, error_model="numpy", _nrt=False, forceinline=True)
