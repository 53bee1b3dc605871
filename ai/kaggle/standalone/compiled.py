"""Stands in for `game.jit` in the solver: Numba where the host has it, and else plain Python."""

from typing import Any

import numpy as np

from ai.kaggle.standalone import plain

try:
    import numba
except ImportError:
    numba = None

HAS_NUMBA = numba is not None

lean_kernel: Any = plain.lean_kernel
record_type: Any = plain.record_type
if HAS_NUMBA:
    lean_kernel = numba.njit(nogil=True, error_model="numpy", _nrt=False, forceinline=True)
    record_type = np.dtype
