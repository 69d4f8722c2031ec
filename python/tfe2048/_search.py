"""Expectimax search over a value function written in Python."""

import math
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _rules
from tfe2048._checks import Boards, Flags
from tfe2048._rules import Rules

ValueFunction: TypeAlias = Callable[[Boards], ArrayLike]

MOST_DEPTH = 24
# The batch sizes that the native search takes.
FEWEST_LEAVES, MOST_LEAVES = 64, 2**20


class ValueBelowGameOverWarning(UserWarning):
    """A value function rates a board below a lost game, so search would rather lose than go there."""


@dataclass(frozen=True)
class Search:
    """A policy that looks `depth` moves ahead and has `value` judge the boards it ends on.

    `value` gets up to `batch_size` distinct afterstates `(n, rows, columns)`, gathered from many games, and
    returns `n` numbers. A move is worth `reward_per_point` times its points, plus `reward_per_move`,
    plus `discount` times what follows; a lost game is worth `game_over`. With `prune`, unlikely
    spawns are followed less deeply. No value is kept from one move to the next, so the function
    may go on learning.
    """

    value: ValueFunction
    depth: int = 2
    _: KW_ONLY
    reward_per_point: float = 1.0
    reward_per_move: float = 0.0
    game_over: float = 0.0
    discount: float = 1.0
    prune: bool = True
    batch_size: int = 8192

    def __post_init__(self) -> None:
        if not callable(self.value):
            raise TypeError(f"value must be a function of boards, not {type(self.value).__name__}")
        _checks.whole(self.depth, "depth", 1, MOST_DEPTH)
        _checks.whole(self.batch_size, "batch_size", FEWEST_LEAVES, MOST_LEAVES)
        for name in "reward_per_point", "reward_per_move", "game_over":
            if not abs(getattr(self, name)) <= float(np.finfo(np.float32).max):
                raise ValueError(f"{name} must be finite as a float32, not {getattr(self, name)}")
        if not 0 <= self.discount <= 1:
            raise ValueError(f"discount must be from 0 to 1, not {self.discount}")

    def __str__(self) -> str:
        return f"{_checks.name_of(self.value)} at depth {self.depth}"

    def __call__(self, boards: ArrayLike, masks: Flags | None = None) -> NDArray[np.int64]:
        """The best action on each board, with the usual new tiles. Masks are not needed."""
        shape = np.shape(boards)
        is_flat = len(shape) < 2 or shape[-1] == _rules.STANDARD.cells
        return Rater(self, _rules.checked(None if is_flat else (shape[-2], shape[-1]))).choose(
            boards
        )


class Rater:
    """A search at work under one set of rules. It serves one thread, until a call fails."""

    def __init__(self, search: Search, rules: Rules) -> None:
        self._search, self._rules = search, rules
        self._native = _native.Searcher(search, rules)
        self._batch: _checks.Shape = (0,)
        self._has_warned = False

    def choose(self, boards: ArrayLike, stop: _native.Stop | None = None) -> NDArray[np.int64]:
        """The best action on each board."""
        cells, self._batch, _ = _checks.boards(boards, self._rules)
        self._native.start(cells)
        while (leaves := self._native.next_leaves()) is not None:
            if stop is not None and stop.is_set():
                raise CancelledError
            self._native.answer(self._judge(leaves))
        return self._native.actions().reshape(self._batch)

    def values(self) -> NDArray[np.float32]:
        """What the last choice went by: each action's value, and NaN where it is illegal."""
        return self._native.values().reshape(*self._batch, 4)

    def _judge(self, leaves: Boards) -> NDArray[np.float32]:
        count, answer = len(leaves), np.asarray(self._search.value(leaves))
        if answer.shape not in ((count,), (count, 1)) or answer.dtype.kind not in "biuf":
            raise ValueError(
                f"the value function must return {count} numbers, one for each board, not "
                f"{answer.dtype} of shape {answer.shape}"
            )
        values = np.require(answer, np.float32, ["C", "A"]).ravel()
        lowest, highest = float(values.min()), float(values.max())
        if not (math.isfinite(lowest) and math.isfinite(highest)):
            at = int(np.isfinite(values).argmin())
            raise ValueError(
                f"the value function returned {answer.flat[at]} for {leaves[at].tolist()}; values "
                "must be finite as float32"
            )
        if lowest < np.float32(self._search.game_over) and self._search.depth > 1:
            self._warn_once()
        return values

    def _warn_once(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            _checks.warn(
                f"the value function goes below game_over={self._search.game_over}, so search may "
                "prefer to lose; set game_over below its lowest value",
                ValueBelowGameOverWarning,
            )
