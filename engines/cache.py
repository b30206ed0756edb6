"""Machine code kept on disk, in place of numba's own cache.

That one watches only a function's own file and ignores the bounds-check flag, so stale rules can
run silently. Its index can be crossed by two processes that compile at once, as the nodes of a
first game do. And it imports the whole compiler before it loads anything.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import config, serialize
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from engines.sources import sources_digest


class MachineCode:
    """One function's compilations, a file for each signature. A failing disk only costs time."""

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        self._function, self._allocates = function, allocates

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self.path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        if hashlib.sha256(stored[32:]).digest() != stored[:32]:
            return None
        if self._allocates:
            rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(stored[32:]))

    def save_overload(self, signature: Any, result: Any) -> None:
        assert not result.library.has_dynamic_globals, f"{self._function} cannot be cached"
        path = self.path(signature, result.codegen)
        draft = path.with_suffix(f".{uuid.uuid4().hex[:8]}")
        code = serialize.dumps(result._reduce())
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(path)

    def path(self, signature: Any, codegen: Any) -> Path:
        machine = repr(([str(kind) for kind in signature], codegen.magic_tuple()))
        name = f"{self._function.__name__}-{hashlib.sha256(machine.encode()).hexdigest()[:16]}"
        return folder_for(self._function.__code__.co_filename) / name


@cache
def folder_for(file: str) -> Path:
    """A folder named for all that goes into this source file's machine code."""
    source = Path(file).resolve()
    tools = (sys.version, numba.__version__, bool(config.BOUNDSCHECK))
    digest = hashlib.sha256(repr(tools).encode() + sources_digest(source, with_ours=True))
    home = os.environ.get("NODEALER_CACHE_DIR") or platformdirs.user_cache_dir("nodealer", False)
    return Path(home) / f"{source.parent.name}-{source.stem}-{digest.hexdigest()[:16]}"
