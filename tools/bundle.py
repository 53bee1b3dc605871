"""Makes the download from the packages of the running Python.

`tools/release.py` and `tools/wine.sh` call it.
"""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST, INSTALLERS = ROOT / "dist", ROOT / "tools" / "installers"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
WORK = ROOT / "build" / sys.platform
KERNELS = ROOT / "build" / f"kernels-{sys.platform}"


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def pack_for_linux(name: str) -> Path:
    for extra in (
        INSTALLERS / "foxfour.desktop",
        INSTALLERS / "add-to-menu.sh",
        ROOT / "assets/art/icon.svg",
    ):
        shutil.copy(extra, DIST / "foxfour")
    archive, squeeze = DIST / f"{name}.tar.xz", "xz --threads=0 --x86 --lzma2=preset=6,dict=64MiB"
    run("tar", "-c", "-I", squeeze, "--owner=0", "--group=0", "-f", archive, "-C", DIST, "foxfour")
    return archive


def pack_for_windows(name: str) -> Path:
    """Under Wine, Linux's own makensis does it, which `tools/wine.sh` then runs."""
    installer = DIST / f"{name}-setup.exe"
    if "WINEPREFIX" not in os.environ:
        usual = Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe")
        run(shutil.which("makensis") or usual, "-V2", f"-DVERSION={VERSION}", INSTALLERS / "windows.nsi")
    return installer


def pack_for_macos(name: str) -> Path:
    image, content = DIST / f"{name}.dmg", WORK / "image"
    shutil.rmtree(content, ignore_errors=True)
    run("ditto", DIST / "Fox & Four.app", content / "Fox & Four.app")
    (content / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "Fox & Four", "-srcfolder", content, "-format", "ULMO", image)
    return image


def main(variant: list[str]) -> None:
    run(sys.executable, "-m", "tools.make_kernels", KERNELS)
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"  # LZMA does far better on what zlib has left alone
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--workpath", WORK, "build.spec")
    pack = {"linux": pack_for_linux, "win32": pack_for_windows, "darwin": pack_for_macos}[sys.platform]
    system = platform.system().replace("Darwin", "macos")
    print(pack("-".join(["foxfour", VERSION, system, platform.machine(), *variant]).lower()))


if __name__ == "__main__":
    main(sys.argv[1:])
