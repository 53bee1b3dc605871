"""Keeps compiled kernels on disk: beside their source or, where that is read-only, in the user's cache.

Numba's own cache does not serve. Its settings are global to the process, a damaged file stops the program,
and it notices a change only in a kernel's own file, although the machine code holds all that the kernel
calls. Here a kernel may call kernels of its own package, of `game`, and of the package of its rules.
"""

import contextlib
import functools
import hashlib
import importlib.util
import inspect
import pickle
import uuid
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from game.folders import PROGRAM, cache_folder


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """A file for each signature and processor: a stamp of the sources, then the code under a checksum."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._source = Path(inspect.getfile(function))
        self._name = f"{self._source.stem}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stamp = self._stamp(signature)
        for path in self._paths(signature, context.codegen()):
            with contextlib.suppress(OSError, zlib.error):  # a missing or damaged file is made again
                content = path.read_bytes()
                if content.startswith(stamp):
                    parts = pickle.loads(zlib.decompress(content[len(stamp) :]))
                    return compiler.CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "its code holds addresses of this process"
        content = self._stamp(signature) + zlib.compress(serialize.dumps(compiled._reduce()), 1)
        for path in self._paths(signature, compiled.codegen):
            draft = path.with_name(f".{uuid.uuid4().hex}")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(content)
                draft.replace(path)
                return
            except OSError:
                with contextlib.suppress(OSError):
                    draft.unlink()

    def _paths(self, signature: Any, codegen: Any) -> list[Path]:
        target = f"{self._source.parent.name} {signature} {codegen.magic_tuple()}"
        name = f"{self._name}-{hashlib.sha256(target.encode()).hexdigest()[:16]}.kernel"
        return [self._source.parent / "__pycache__" / name, cache_folder() / "kernels" / name]

    def _stamp(self, signature: Any) -> bytes:
        classes = [kind.instance_class for kind in signature if hasattr(kind, "instance_class")]
        sources = [self._source, *(Path(inspect.getfile(kind)) for kind in classes)]
        return _stamp(frozenset(source.parent for source in sources))


@functools.cache
def _stamp(folders: frozenset[Path]) -> bytes:
    """The name of the `game` package is in it, because compiled code names the classes that it takes."""
    sources = {
        *(PROGRAM / "game").rglob("*.py"),
        *(path for folder in folders for path in folder.glob("*.py")),
    }
    texts = sorted(text for text in map(Path.read_bytes, sources) if b"game.jit" in text)
    versions = f"{__name__} {numba.__version__} {importlib.util.MAGIC_NUMBER!r}"
    return hashlib.sha256(b"".join([versions.encode(), *texts])).digest()
