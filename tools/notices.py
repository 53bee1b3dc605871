"""Gathers the licences of all that the executable holds."""

import importlib.metadata
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

_LICENCE = re.compile(r"licen[cs]e|copying|notice|lgpl|\bofl\b", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".h", ".html")
_WITHOUT_TEXTS = Path(__file__).with_name("licences")
"""Libraries that come inside pygame's wheel or with Python, and bring no licence along."""


def gather(bundled: Iterable[str], target: Path) -> None:
    """`bundled` has the path from which each file and module was taken."""
    sources = {Path(path) for path in bundled}
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(_WITHOUT_TEXTS, target / "libraries")
    for package in importlib.metadata.distributions():
        if package.name == "pyinstaller" or any(file.locate() in sources for file in package.files or ()):
            copy_licences(package, target / package.name)
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for python in Path(folder).glob("LICENSE*.txt"):
            shutil.copyfile(python, target / "Python.txt")
    if shutil.which("dpkg-query"):
        _copy_debians(
            {path for path in sources if path.parts[1:3] == ("usr", "lib") or path.parts[1:2] == ("lib",)},
            target / "system",
        )


def copy_licences(package: importlib.metadata.Distribution, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    (target / "METADATA.txt").write_text(package.read_text("METADATA") or "", encoding="utf-8")
    for file in package.files or ():
        if file.suffix not in _CODE and _LICENCE.search(file.as_posix()):
            shutil.copyfile(str(file.locate()), target / "-".join(file.parts[1:])[-80:])


def _copy_debians(libraries: set[Path], target: Path) -> None:
    """Of the system's libraries that Python's own modules need."""
    target.mkdir()
    patterns = [f"*/{library.name}" for library in libraries]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (text := Path("/usr/share/doc", package, "copyright")).exists():
            shutil.copyfile(text, target / f"{package}.txt")
