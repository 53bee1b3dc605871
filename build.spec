"""Builds the executable: `uv run pyinstaller build.spec` makes dist/foxfour/. tools/release.py makes a download."""

import os
import shutil
import subprocess
import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

import pygame
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)

from tools import notices
from tools.bundle import KERNELS, VERSION

NAME = "Fox & Four"
OWN_PACKAGES = ("ui", "ai", "game")

# Reachable through optional imports of our libraries, and never used.
UNUSED_PACKAGES = [
    *("jax", "jaxlib", "torch", "scipy", "pandas", "sklearn", "tensorboard", "tensorboardX", "clang", "grpc", "openvino"),
    *("IPython", "readline", "pytest", "_pytest", "hypothesis", "mypy", "pydantic.mypy", "pydantic.v1", "PIL.AvifImagePlugin", "PIL.ImageTk"),
    *("pettingzoo", "gymnasium", "pyspiel", "bitbully", "kaggle_environments"),
    *(["tkinter"] if sys.platform == "linux" else []),  # see ui/system_dialog.py
]
UNUSED_FILES = (
    "tensorflow/include/*",
    "tensorflow/xla_aot_runtime_src/*",
    "pygame_gui/data/NotoSans[A-Z]*",
    "matplotlib/mpl-data/sample_data/*",
    "matplotlib/mpl-data/images/*",
    "matplotlib/mpl-data/fonts/afm/*",
    "matplotlib/mpl-data/fonts/pdfcorefonts/*",
    # Native code that nothing of ours loads.
    "onnxruntime/capi/libonnxruntime.*",
    "onnxruntime/capi/onnxruntime.dll",
    "*/_xla_ops.so",
    "*/_pywrap_profiler_plugin.*",
    "*/stablehlo_extension.*",
    "_tcl_data/tzdata/*",
    "_tk_data/images/*",
    "*.pyi",
    "*.lib",
)
# PyInstaller's own --strip corrupts NumPy's OpenBLAS. These hold nearly all that there is to gain.
STRIPPED = ("libtensorflow*.so*", "*pywrap*.so", "libllvmlite.so", "libpython3*.so*", "lib-dynload/*.so", "kiwisolver/*.so", "fontTools/*/*.so")


def used(entries):
    return [entry for entry in entries if not any(fnmatch(Path(entry[0]).as_posix(), p) for p in UNUSED_FILES)]


def for_agents():
    """A user's agent may import any of the standard library and of NumPy."""
    left_out = {"antigravity", "ensurepip", "idlelib", "lib2to3", "nis", "pydoc_data", "readline", "this", "tkinter", "turtle", "turtledemo", "distutils", "venv"}
    names = [name for name in sys.stdlib_module_names - left_out if name[0] != "_" and find_spec(name)]
    packages = [find_spec(name) for name in names if find_spec(name).submodule_search_locations]
    inside = [f"{spec.name}.{found.name}" for spec in packages for found in iter_modules(spec.submodule_search_locations) if not found.name.startswith(("_", "test"))]
    return [*names, *inside, *(f"numpy.{name}" for name in ("fft", "lib.stride_tricks", "linalg", "ma", "polynomial", "random", "typing"))]


def icon():
    """On Linux the desktop entry names the icon. The installer for Windows uses this file too."""
    if sys.platform == "linux":
        return None
    path = Path(SPECPATH, "build", "icon.ico" if sys.platform == "win32" else "icon.icns")
    image = pygame.image.load_sized_svg("assets/art/icon.svg", (1024, 1024))
    Image.frombytes("RGBA", image.size, pygame.image.tobytes(image, "RGBA")).save(path)
    return str(path)


def version_for_windows():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"ProductName": NAME, "FileDescription": NAME, "ProductVersion": VERSION, "FileVersion": VERSION, "LegalCopyright": "MIT licence"}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])])


def microsofts_runtime():
    """A bare Windows lacks it, and TensorFlow opens these by name."""
    folder = next(path for path in (Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")) if (path / "msvcp140_1.dll").exists())
    return [(folder / name, ".") for name in ("msvcp140.dll", "msvcp140_1.dll")]


analysis = Analysis(
    ["main.py"],
    binaries=microsofts_runtime() if sys.platform == "win32" else [],
    datas=[
        *(("assets", "assets"), ("models", "models"), ("LICENSE", ".")),
        *([(KERNELS, "kernels")] if KERNELS.exists() else []),
        *collect_data_files("pygame_gui"),
        *collect_data_files("bitbully_databases", includes=["**/*distances.dat"]),
    ],
    hiddenimports=[
        *(module for package in OWN_PACKAGES for module in collect_submodules(package, lambda name: not name.startswith("ui.python"))),
        "matplotlib.backends.backend_agg",
        "matplotlib.backends.backend_svg",
        *for_agents(),
    ],
    excludes=UNUSED_PACKAGES,
    runtime_hooks=["tools/installers/without_profiler.py"],
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
    # The kernels' cache and the Kaggle export read the source.
    module_collection_mode={"ai": "pyz+py", "game": "pyz+py"},
)
binaries, datas, licences = used(analysis.binaries), used(analysis.datas), Path(workpath, "licences")
notices.gather([entry[1] for entry in (*analysis.pure, *binaries, *datas)], licences)
datas += Tree(str(licences), "licences")

# On Windows a program either has a console or cannot print, so there are two, as with python and pythonw.
consoles = {"foxfour": True, "foxfourw": False} if sys.platform == "win32" else {"foxfour": False}
modules, version = PYZ(analysis.pure), version_for_windows() if sys.platform == "win32" else None
executables = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, icon=icon(), version=version, console=console, upx=False)
    for name, console in consoles.items()
]
bundle = COLLECT(*executables, binaries, datas, name="foxfour", upx=False)

if sys.platform == "darwin":
    BUNDLE(bundle, name=f"{NAME}.app", icon=icon(), bundle_identifier="foxfour", version=VERSION, info_plist={"NSHighResolutionCapable": True, "LSApplicationCategoryType": "public.app-category.board-games"})

if sys.platform == "linux" and shutil.which("strip"):
    for pattern in STRIPPED:
        for library in Path(bundle.name).rglob(pattern):
            if not library.is_symlink():
                subprocess.run(["strip", "--strip-unneeded", library], check=True)
