"""Moves and new tiles for boards that belong to no game, with luck from a NumPy generator."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _rules
from tfe2048._checks import Boards, Flags
from tfe2048._rules import Size, Spawns


def spawn(
    boards: ArrayLike,
    rng: np.random.Generator,
    *,
    four_chance: float = 0.1,
    size: Size | None = None,
    spawns: Spawns | None = None,
) -> Boards:
    """Each board with one new tile. A full one stays as it is."""
    rules = _rules.checked(size, spawns, four_chance)
    cells, batch, board = _checks.boards(boards, rules)
    return _native.spawn(cells, _checks.seed_from(rng), rules).reshape(*batch, *board)


def step(
    boards: ArrayLike,
    actions: ArrayLike,
    rng: np.random.Generator,
    *,
    four_chance: float = 0.1,
    size: Size | None = None,
    spawns: Spawns | None = None,
) -> tuple[Boards, NDArray[np.int32], Flags]:
    """The boards after their actions and new tiles, the points, and the masks `(..., 4)` there.

    There is an action for each board, or one for all. An illegal one leaves the board as it is.
    A game is over where its mask is all false.
    """
    rules = _rules.checked(size, spawns, four_chance)
    cells, batch, board = _checks.boards(boards, rules)
    chosen = _checks.integers(actions, np.int64, 3, "actions")
    if chosen.shape not in ((), batch):
        raise ValueError(f"expected one action or actions of shape {batch}, not {chosen.shape}")
    chosen = np.broadcast_to(chosen, batch).ravel()
    after, points, masks = _native.step(cells, chosen, _checks.seed_from(rng), rules)
    return after.reshape(*batch, *board), points.reshape(batch), masks.reshape(*batch, 4)
