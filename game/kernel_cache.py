"""Keeps compiled kernels on disk: beside their source or, where that is read-only, in the user's cache.

Numba's own cache does not serve. Its settings are global to the process, a damaged file stops the program,
and it notices a change only in a kernel's own file, although the machine code holds all that the kernel
calls. Here a kernel may call kernels of its own package, of `game`, and of the package of its rules.
"""

import contextlib
import functools
import hashlib
import importlib.util
import pickle
import sys
import uuid
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numba
from llvmlite import binding
from numba.core import caching, codegen, compiler, serialize

from game.folders import PROGRAM, cache_folder

SHIPPED = PROGRAM / "kernels"
"""A release carries kernels that were compiled for a baseline processor."""

_X86_64_V3 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"
_BASELINES = {"x86_64": ("x86-64-v3", _X86_64_V3), "arm64": ("apple-m1", "")}


def baseline() -> str | None:
    """LLVM's name for the processor that shipped kernels need, unless this one lacks some of it."""
    name, needs = _BASELINES.get(binding.get_process_triple().partition("-")[0], (None, ""))
    return name if set(needs.split()) <= host_features() else None


@functools.cache
def host_features() -> set[str]:
    """Empty where LLVM cannot tell, as on Apple silicon."""
    return {name[1:] for name in codegen.get_host_cpu_features().split(",") if name.startswith("+")}


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """A file for each signature and processor: a stamp of the sources, then the code under a checksum."""

    gathering: ClassVar[Path | None] = None
    """Where `tools.make_kernels` collects the kernels to ship."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._source = _source_of(function)
        self._name = f"{self._source.stem}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stamp = self._stamp(signature)
        shipped = [SHIPPED / self._file_name(signature, processor)] if (processor := baseline()) else []
        for path in [*self._own_paths(signature, context.codegen()), *shipped]:
            with contextlib.suppress(OSError, zlib.error):  # a missing or damaged file is made again
                content = path.read_bytes()
                if content.startswith(stamp):
                    parts = pickle.loads(zlib.decompress(content[len(stamp) :]))
                    return compiler.CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "its code holds addresses of this process"
        level = 0 if self.gathering else 1  # a download is packed as a whole
        content = self._stamp(signature) + zlib.compress(serialize.dumps(compiled._reduce()), level)
        for path in self._own_paths(signature, compiled.codegen):
            draft = path.with_name(f".{uuid.uuid4().hex}")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(content)
                draft.replace(path)
                return
            except OSError:
                with contextlib.suppress(OSError):
                    draft.unlink()

    def _own_paths(self, signature: Any, generator: Any) -> list[Path]:
        """The executable writes nothing into its own folder, which a signature may cover."""
        _system, processor, features = generator.magic_tuple()
        name = self._file_name(signature, processor + features)
        if self.gathering:
            return [self.gathering / name]
        beside = [] if getattr(sys, "frozen", False) else [self._source.parent / "__pycache__" / name]
        return [*beside, cache_folder() / "kernels" / name]

    def _file_name(self, signature: Any, processor: str) -> str:
        target = f"{self._source.parent.name} {signature} {sys.platform} {processor}"
        return f"{self._name}-{hashlib.sha256(target.encode()).hexdigest()[:16]}.kernel"

    def _stamp(self, signature: Any) -> bytes:
        classes = [kind.instance_class for kind in signature if hasattr(kind, "instance_class")]
        sources = [self._source, *(_source_of(kind) for kind in classes)]
        return _stamp(frozenset(source.parent for source in sources))


def _source_of(defined: Any) -> Path:
    return Path(sys.modules[defined.__module__].__file__ or "")


@functools.cache
def _stamp(folders: frozenset[Path]) -> bytes:
    """The name of the `game` package is in it, because compiled code names the classes that it takes."""
    sources = {
        *(PROGRAM / "game").rglob("*.py"),
        *(path for folder in folders for path in folder.glob("*.py")),
    }
    texts = sorted({text for text in map(Path.read_bytes, sources) if b"game.jit" in text})
    versions = f"{__name__} {numba.__version__} {importlib.util.MAGIC_NUMBER!r}"
    return hashlib.sha256(b"".join([versions.encode(), *texts])).digest()
