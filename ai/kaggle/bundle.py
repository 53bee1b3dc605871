"""Joins the program's own modules into one file that imports none of them."""

import ast
import textwrap
from pathlib import Path

from game.folders import PROGRAM

_OWN_PACKAGES = ("ai", "game")
_INSTALLED_AS = "foxfour."
_STANDALONE = "ai.kaggle.standalone"
_ENTRY = f"{_STANDALONE}.entry"
_JIT = "game.jit"
OPTIONAL = "game.wide"
"""It needs Numba, and the file does without it."""
_WORTH_COMPILING = {
    f"ai.solvers.connectx.{name}" for name in ("bitboards", "book", "ordering", "search", "table")
}
"""Compiling is on the clock, and on Kaggle's site again in every game. The solver gains most from it."""


def bundled(heading: str, data: str) -> str:
    """`heading` becomes a comment, and `data` the value of DATA in `standalone/entry.py`."""
    modules = copied_modules()
    entry = modules.pop(_ENTRY)
    place = entry.index(f"agent_of = {_variable(f'{_STANDALONE}.agent')}")
    comment = "".join(f"# {line}".rstrip() + "\n" for line in heading.splitlines())
    parts = [_path(f"{_STANDALONE}.namespace").read_text(encoding="utf-8")]
    for module, source in modules.items():
        body = textwrap.indent(source + "\nreturn locals()\n", "    ")
        parts.append(f"@as_{'optional_' * (module == OPTIONAL)}module\ndef {_variable(module)}():\n{body}")
    return (
        comment
        + entry[:place]
        + "\n\n".join([*parts, entry[place:].replace('DATA = ""', f"DATA = {data!r}")])
    )


def copied_modules() -> dict[str, str]:
    """The source of each, after all that it imports, and with those imports made plain assignments."""
    modules: dict[str, str] = {}
    _add(_ENTRY, modules)
    return modules


def _add(module: str, modules: dict[str, str]) -> str:
    """Returns the variable that holds it."""
    if module not in modules:
        modules[module] = _with_own_imports_bound(module, modules)
    return _variable(module)


def _with_own_imports_bound(module: str, modules: dict[str, str]) -> str:
    source = _path(module).read_text(encoding="utf-8")
    lines = source.splitlines(keepends=True)
    for node in reversed(ast.parse(source).body):
        if not isinstance(node, ast.ImportFrom):
            continue
        if (origin := (node.module or "").removeprefix(_INSTALLED_AS)).split(".")[0] in _OWN_PACKAGES:
            if origin == _JIT:
                origin = f"{_STANDALONE}.{'compiled' if module in _WORTH_COMPILING else 'plain'}"
            lines[node.lineno - 1 : node.end_lineno] = [
                f"{alias.asname or alias.name} = {_value(origin, alias.name, modules)}\n"
                for alias in node.names
            ]
    return "".join(lines)


def _value(origin: str, name: str, modules: dict[str, str]) -> str:
    if _path(f"{origin}.{name}").is_file():
        return _add(f"{origin}.{name}", modules)
    return f"{_add(origin, modules)}.{name}"


def _path(module: str) -> Path:
    return PROGRAM.joinpath(*module.split(".")).with_suffix(".py")


def _variable(module: str) -> str:
    return module.replace(".", "_")
