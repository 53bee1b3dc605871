"""A contract for import-linter."""

import ast
import sys
from typing import Any

from importlinter import Contract, ContractCheck, output

from ai.kaggle.bundle import OPTIONAL, copied_modules


class KaggleFile(Contract):
    """Goes by what the bundler copies. An import inside a function is never run there, and does not count."""

    def check(self, graph: Any, verbose: bool, **_options: Any) -> ContractCheck:
        strays = [
            f"{module} imports {name}"
            for module, source in copied_modules().items()
            if module != OPTIONAL
            for node in ast.parse(source).body
            if isinstance(node, ast.Import | ast.ImportFrom)
            for name in (
                [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            if name.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
