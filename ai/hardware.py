"""What this computer has to offer."""

import os
import shutil
import sys
from pathlib import Path


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_bytes() -> int:
    import psutil

    return psutil.virtual_memory().available


def has_bfloat16() -> bool:
    """Without instructions for it, it is slower than float32."""
    from game.kernel_cache import host_features

    return bool({"avx512bf16", "amx-bf16"} & host_features())


def has_nvidia_card() -> bool:
    """Its driver brings nvidia-smi. Linux also lists a card that has no driver."""
    vendors = Path("/sys/bus/pci/devices").glob("*/vendor")
    return bool(shutil.which("nvidia-smi")) or any(path.read_text().strip() == "0x10de" for path in vendors)


def how_to_enable_the_card() -> str:
    if sys.platform != "linux":
        return "TensorFlow can use it only on Linux, which on Windows means WSL 2"
    if not shutil.which("nvidia-smi"):
        return "install NVIDIA's driver for it"
    if getattr(sys, "frozen", False):
        return "use the build that carries CUDA, whose name ends in gpu, and check that its driver is recent"
    return "add the CUDA libraries, with `uv run --extra gpu foxfour`, and check that its driver is recent"
