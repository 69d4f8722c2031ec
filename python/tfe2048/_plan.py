"""Which games a run plays."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tfe2048 import _checks, _native
from tfe2048._arrays import from_tiles, read_boards
from tfe2048._checks import Boards

Starts: TypeAlias = ArrayLike | Sequence[ArrayLike] | os.PathLike[str]

# Each game takes about 60 bytes here; `tfe run` has no such limit.
MOST_GAMES = 100_000_000
# Every cell full, from 131072 down to 4.
LARGEST_TILE_SUM = 2**18 - 4


@dataclass(frozen=True, eq=False)
class Plan:
    """The native module reads these fields. `count` is the whole run's, and `shard` counts from 1."""

    count: int
    seed: int
    four_chance: float
    # Empty for new games.
    starts: Boards
    until: int | None
    save_at: int | None = None
    keep_moves: bool = False
    shard: int = 1
    shards: int = 1


def checked(
    count: int,
    *,
    seed: int | None,
    four_chance: float,
    board: ArrayLike | None,
    boards: Starts | None,
    until: int | None,
    save_at: int | None = None,
) -> Plan:
    count = _checks.whole(count, "count", 1, MOST_GAMES)
    return Plan(
        count=count,
        seed=_native.random_seed() if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        four_chance=four_chance,
        starts=_starts(board, boards)[:count].copy(),
        until=None if until is None else _checks.tile(until, "until"),
        save_at=None if save_at is None else _checks.whole(save_at, "save_at", 1, LARGEST_TILE_SUM),
    )


def _starts(board: ArrayLike | None, boards: Starts | None) -> Boards:
    if board is not None and boards is not None:
        raise ValueError("give board or boards, not both")
    if board is not None:
        starts = np.array([_checks.one_board(board)], np.uint8)
    elif boards is not None:
        starts = _several(boards)
    else:
        return np.empty((0, 4, 4), np.uint8)
    if not starts.size:
        raise ValueError("boards holds no board")
    return starts.reshape(-1, 4, 4)


def _several(boards: Starts) -> Boards:
    """Each board is read as one alone would be."""
    if isinstance(boards, str | os.PathLike):
        return read_boards(boards)
    if isinstance(boards, np.ndarray) and boards.dtype == np.uint8:
        return _checks.exponents(boards)[0]
    if isinstance(boards, np.ndarray) and boards.dtype.kind in "iuf" and boards.ndim > 1:
        starts = from_tiles(boards)
        _checks.warn_if_also_exponents(boards)
        return starts
    if not isinstance(boards, Sequence | np.ndarray):
        raise TypeError(f"boards is a list, an array or a file's path, not {boards!r}")
    return np.array([_one_of(boards[at], at) for at in range(len(boards))], np.uint8)


def _one_of(board: ArrayLike, position: int) -> list[int]:
    try:
        return _checks.one_board(board)
    except ValueError as error:
        raise ValueError(f"boards[{position}]: {error}") from None
