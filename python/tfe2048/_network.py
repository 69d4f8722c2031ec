"""N-tuple networks."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native

_used: ContextVar[dict[str, str] | None] = ContextVar("networks used", default=None)


@contextmanager
def fingerprints_of_those_used() -> Iterator[dict[str, str]]:
    """Collects them by path, so that shards can tell if a policy met different weights."""
    fingerprints: dict[str, str] = {}
    outer = _used.set(fingerprints)
    try:
        yield fingerprints
    finally:
        _used.reset(outer)


class Network:
    """An n-tuple network from `tfe train`, or a `.w` file of TDL2048+ with its `stages`.

    It pickles as its path, so a worker reads the file itself.
    """

    def __init__(self, path: str | os.PathLike[str], stages: Sequence[int] = ()) -> None:
        self.path = os.path.abspath(path)
        self.stages = tuple(stages)
        self._native = _native.Network(self.path, self.stages)

    def values(self, afterstates: ArrayLike) -> NDArray[np.float32]:
        """The points expected from each board, which has slid and awaits its new tile."""
        if (used := _used.get()) is not None and self.path not in used:
            used[self.path] = self._native.fingerprint()
        cells, batch, _ = _checks.boards(afterstates)
        return self._native.values(cells).reshape(batch)

    def spec(self, depth: int = 1) -> str:
        """The strategy that searches with this file, for `evaluate`, `compare` and `hint`."""
        stages = ",stages=" + "/".join(map(str, self.stages)) if self.stages else ""
        return f"ntuple:weights={self.path},depth={depth}{stages}"

    def __reduce__(self) -> tuple[type["Network"], tuple[str, tuple[int, ...]]]:
        return Network, (self.path, self.stages)
