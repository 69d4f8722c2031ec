"""N-tuple networks."""

import os
import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _fingerprints, _native, _rules


def _rows(pattern: str, table: ArrayLike, stages: int) -> NDArray[np.float32]:
    if not (isinstance(pattern, str) and re.fullmatch("[0-9a-fA-F]{1,8}", pattern)):
        raise ValueError(
            f"a pattern is up to eight cells as hex digits, like '0145', not {pattern!r}"
        )
    weights, shape = np.require(table, np.float32, ["C", "A"]), (stages, 16 ** len(pattern))
    if np.atleast_2d(weights).shape != shape:
        wanted = shape if stages > 1 else shape[1:]
        raise ValueError(
            f"the table of {pattern} must have the shape {wanted}, not {weights.shape}"
        )
    return weights.reshape(shape)


class Network:
    """An n-tuple network from `tfe train`, or a `.w` file of TDL2048+ with its `stages`.

    `symmetries` says whether a `.w` file reads its patterns in all eight, where they leave that in
    doubt. It pickles as its path, so a worker reads the file itself.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        stages: Sequence[int] = (),
        symmetries: bool | None = None,
    ) -> None:
        self.path = os.path.abspath(path)
        self.stages = tuple(stages)
        self.symmetries = symmetries
        self._native = _native.Network(self.path, self.stages, symmetries)
        self._rules = _rules.checked(self._native.size())
        self.size = self._rules.shape

    @classmethod
    def from_tables(
        cls,
        tables: Mapping[str, ArrayLike],
        path: str | os.PathLike[str],
        *,
        stages: Sequence[int] = (),
        overwrite: bool = False,
    ) -> "Network":
        """Saves a network with these weights at `path`, and gives it.

        A key is a pattern such as `"0145"`: cells in reading order, as hex digits. Its table has
        `16 ** cells` weights, with the first-named cell as the lowest digit of the index. With
        `stages`, the thresholds of `tfe train`, each table has a row for each stage.
        """
        if not isinstance(tables, Mapping) or not tables:
            raise TypeError("tables is a dict of patterns and weights, such as {'0145': array}")
        rows = [_rows(pattern, table, len(stages) + 1) for pattern, table in tables.items()]
        by_stage = [row for stage in zip(*rows, strict=True) for row in stage]
        _native.save_network(",".join(tables), stages, by_stage, path, overwrite)
        return cls(path)

    def values(self, afterstates: ArrayLike) -> NDArray[np.float32]:
        """The points expected from each board, which has slid and awaits its new tile.

        On 4x4 a board with a tile above 32768 is judged as search judges it, with its large tiles halved.
        """
        _fingerprints.note(self.path, self._native.fingerprint())
        cells, batch, _ = _checks.boards(afterstates, self._rules)
        return self._native.values(cells).reshape(batch)

    def spec(self, depth: int = 1) -> str:
        """The strategy that searches with this file, for `evaluate`, `compare` and `hint`."""
        stages = ",stages=" + "/".join(map(str, self.stages)) if self.stages else ""
        symmetries = {None: "", True: ",symmetries=on", False: ",symmetries=off"}[self.symmetries]
        return f"ntuple:weights={self.path},depth={depth}{stages}{symmetries}"

    def __reduce__(self) -> tuple[type["Network"], tuple[str, tuple[int, ...], bool | None]]:
        return Network, (self.path, self.stages, self.symmetries)
