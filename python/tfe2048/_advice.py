"""Hints, and trained networks."""

import json
import os
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native

_ACTIONS = {"up": 0, "right": 1, "down": 2, "left": 3}


class RatedMove(TypedDict):
    board: str
    points: int
    value: float | None


class Hint(TypedDict):
    """What `tfe hint --json` prints, and the best move as an `action`. None marks what is illegal."""

    board: str
    best: str | None
    action: int | None
    moves: dict[str, RatedMove | None]


class Adviser:
    """Gives many hints by one strategy, whose weights are read only once."""

    def __init__(self, strategy: str = "expectimax", *, threads: int | None = None) -> None:
        if not isinstance(strategy, str):
            raise TypeError(f"a strategy is a spec such as network.spec(), not {strategy!r}")
        threads = (os.cpu_count() or 1) if threads is None else threads
        self._threads = _checks.whole(threads, "threads", 1, 1024)
        self._native = _native.Adviser(strategy)

    def hint(self, board: ArrayLike, *, four_chance: float = 0.1) -> Hint:
        """A uint8 array, such as an observation, is exponents; other arrays are tile values."""
        answer = json.loads(self._native.hint(_checks.one_board(board), four_chance, self._threads))
        best = answer["best"]
        return Hint(
            board=answer["board"], best=best, action=_ACTIONS.get(best), moves=answer["moves"]
        )


def hint(board: ArrayLike, strategy: str = "expectimax", *, four_chance: float = 0.1) -> Hint:
    """The best move on a board and the value of each; see `Adviser.hint`."""
    return Adviser(strategy).hint(board, four_chance=four_chance)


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
        cells, batch, _ = _checks.boards(afterstates)
        return self._native.values(cells).reshape(batch)

    def spec(self, depth: int = 1) -> str:
        """The strategy that searches with this file, for `evaluate`, `compare` and `hint`."""
        stages = ",stages=" + "/".join(map(str, self.stages)) if self.stages else ""
        return f"ntuple:weights={self.path},depth={depth}{stages}"

    def __reduce__(self) -> tuple[type["Network"], tuple[str, tuple[int, ...]]]:
        return Network, (self.path, self.stages)
