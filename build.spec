"""Builds the executable: `uv run pyinstaller build.spec` makes dist/foxfour/."""

import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

import pygame
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)

OWN_PACKAGES = ("ui", "ai", "game")

# Reachable through optional imports of our libraries, and never used.
UNUSED_PACKAGES = [
    *("jax", "jaxlib", "torch", "scipy", "pandas", "sklearn", "tensorboard", "tensorboardX", "clang", "grpc", "openvino"),
    *("IPython", "tkinter", "pytest", "_pytest", "hypothesis", "mypy", "pydantic.mypy", "pydantic.v1"),
    *("pettingzoo", "gymnasium", "pyspiel", "bitbully", "kaggle_environments"),
]
UNUSED_FILES = (
    "tensorflow/include/*",
    "tensorflow/xla_aot_runtime_src/*",
    "pygame_gui/data/NotoSans[A-Z]*",
    "matplotlib/mpl-data/sample_data/*",
    "matplotlib/mpl-data/images/*",
    "matplotlib/mpl-data/fonts/afm/*",
    "matplotlib/mpl-data/fonts/pdfcorefonts/*",
    "*.pyi",
)
# PyInstaller's own --strip corrupts NumPy's OpenBLAS. These three hold nearly all that there is to gain.
STRIPPED = ("libtensorflow_cc.so*", "libtensorflow_framework.so*", "libllvmlite.so")


def used(entries):
    return [entry for entry in entries if not any(fnmatch(Path(entry[0]).as_posix(), p) for p in UNUSED_FILES)]


def for_agents():
    """A user's agent may import any of the standard library and of NumPy."""
    left_out = {"antigravity", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "this", "tkinter", "turtle", "turtledemo", "distutils", "venv"}
    names = [name for name in sys.stdlib_module_names - left_out if name[0] != "_" and find_spec(name)]
    packages = [find_spec(name) for name in names if find_spec(name).submodule_search_locations]
    inside = [f"{spec.name}.{found.name}" for spec in packages for found in iter_modules(spec.submodule_search_locations) if not found.name.startswith(("_", "test"))]
    return [*names, *inside, *(f"numpy.{name}" for name in ("fft", "lib.stride_tricks", "linalg", "ma", "polynomial", "random", "typing"))]


def icon():
    """PyInstaller converts it to what the system wants. On Linux the desktop entry names the icon."""
    path = Path(workpath) / "icon.png"
    pygame.image.save(pygame.image.load_sized_svg("assets/art/icon.svg", (512, 512)), path)
    return None if sys.platform == "linux" else str(path)


analysis = Analysis(
    ["main.py"],
    datas=[("assets", "assets"), ("models", "models"), ("LICENSE", "."), *collect_data_files("pygame_gui"), *collect_data_files("bitbully_databases", includes=["**/*distances.dat"])],
    hiddenimports=[
        *(module for package in OWN_PACKAGES for module in collect_submodules(package, lambda name: not name.startswith("ui.python"))),
        "matplotlib.backends.backend_agg",
        "matplotlib.backends.backend_svg",
        *for_agents(),
    ],
    excludes=UNUSED_PACKAGES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    # Numba finds its cache through the source file. Without one, the cache depends on the working directory.
    module_collection_mode={"ai": "py", "game": "py"},
)
executable = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="foxfour", icon=icon(), console=False, upx=False)
bundle = COLLECT(executable, used(analysis.binaries), used(analysis.datas), name="foxfour", upx=False)

if sys.platform == "linux" and shutil.which("strip"):
    for pattern in STRIPPED:
        for library in Path(bundle.name).rglob(pattern):
            if not library.is_symlink():
                subprocess.run(["strip", "--strip-unneeded", library], check=True)
