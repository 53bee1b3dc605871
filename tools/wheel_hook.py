"""Puts our packages under the one importable name `foxfour` as a wheel is built, and mends their imports."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("ui", "ai", "game")
DATA = ("assets", "models")
INTERFACE = Path("ui/python/__init__.py")
_OWN_IMPORT = re.compile(rf"^(\s*from )(?=({'|'.join(PACKAGES)})[. ])", re.MULTILINE)


def lay_out(root: Path, package: Path) -> None:
    for name in (*PACKAGES, *DATA):
        shutil.copytree(root / name, package / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(root / "main.py", package / "__main__.py")
    shutil.copy(root / INTERFACE, package / "__init__.py")
    (package / "py.typed").touch()
    for path in package.rglob("*.py"):
        path.write_text(_OWN_IMPORT.sub(r"\1foxfour.", path.read_text("utf-8")), "utf-8", newline="\n")


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """An editable checkout keeps its own top level, and gets `foxfour` beside that."""
        self._scratch = tempfile.TemporaryDirectory()
        package = Path(self._scratch.name) / "foxfour"
        if version == "editable":
            package.mkdir()
            (package / "__init__.py").write_text("from ui.python import __all__, __dir__, __getattr__\n")
            (package / "__main__.py").write_text(
                "from main import main\n\nif __name__ == '__main__':\n    main()\n"
            )
        else:
            lay_out(Path(self.root), package)
        build_data["force_include_editable" if version == "editable" else "force_include"][str(package)] = (
            "foxfour"
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
