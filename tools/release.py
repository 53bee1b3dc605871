"""Builds the archive for this system, in dist/: `uv run python tools/release.py`."""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "dist" / "foxfour"
LICENCE_WORDS = ("licen", "copying", "notice", "lgpl", "ofl")


def needed(name: str, found: dict[str, importlib.metadata.Distribution]) -> None:
    package = importlib.metadata.distribution(name)
    if found.setdefault(package.name, package) is package:
        for requirement in map(Requirement, package.requires or ()):
            if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
                needed(requirement.name, found)


def copy_licences(target: Path) -> None:
    """Those of Python and of every package that the program depends on."""
    packages: dict[str, importlib.metadata.Distribution] = {}
    for name in ("foxfour", "setuptools"):
        needed(name, packages)
    for name, package in packages.items():
        (target / name).mkdir(parents=True)
        (target / name / "METADATA.txt").write_text(package.read_text("METADATA") or "", encoding="utf-8")
        for file in package.files or ():
            if file.suffix in ("", ".txt", ".md", ".rst", ".APACHE", ".BSD") and any(
                word in file.as_posix().lower() for word in LICENCE_WORDS
            ):
                shutil.copyfile(str(file.locate()), target / name / "-".join(file.parts[1:])[-120:])
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (python := Path(folder) / "LICENSE.txt").exists():
            shutil.copyfile(python, target / "Python.txt")


def main() -> None:
    subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", "build.spec"], cwd=ROOT, check=True)
    copy_licences(FOLDER / "licences")
    for extra in ("LICENSE", "README.md"):
        shutil.copy(ROOT / extra, FOLDER)
    if sys.platform == "linux":
        for extra in ("tools/foxfour.desktop", "tools/add-to-menu.sh", "assets/art/icon.svg"):
            shutil.copy(ROOT / extra, FOLDER)
    name = f"foxfour-{importlib.metadata.version('foxfour')}-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    print(shutil.make_archive(str(FOLDER.parent / name), kind, FOLDER.parent, FOLDER.name))


if __name__ == "__main__":
    main()
