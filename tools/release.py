"""Builds the download for this system, in dist/: `uv run python tools/release.py [--gpu]`.

It builds in an environment of its own, which holds nothing that the program does not need.
"""

import argparse
import importlib.metadata
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true", help="Linux only: carry CUDA, which takes gigabytes")
    gpu = parser.parse_args().gpu
    if gpu and sys.platform != "linux":
        parser.error("TensorFlow can use a GPU only on Linux")
    folder = ROOT / "build" / ("gpu-environment" if gpu else "environment")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

    def uv(*arguments: str) -> None:
        environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(folder)}
        subprocess.run(
            [os.environ.get("UV", "uv"), "--quiet", *arguments], cwd=ROOT, env=environment, check=True
        )

    sync = ("sync", "--python", sys.executable, "--no-dev", "--group", "build")
    if gpu:
        uv(*sync, "--extra", "gpu")
    elif sys.platform == "linux":  # only there does the usual package hold GPU code
        uv(*sync, "--no-install-package", "tensorflow")
        version = importlib.metadata.version("tensorflow")
        # Under `python -m uv`, it would otherwise install into that Python.
        uv("pip", "install", "--python", str(python), "--no-deps", f"tensorflow-cpu=={version}")
    else:
        uv(*sync)
    subprocess.run([python, "-m", "tools.bundle", *["gpu"] * gpu], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
