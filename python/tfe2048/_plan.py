"""Which games a run plays."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from tfe2048 import _checks, _native
from tfe2048._arrays import exponents_of
from tfe2048._checks import Boards
from tfe2048._rules import Rules

Starts: TypeAlias = ArrayLike | Sequence[ArrayLike] | os.PathLike[str]

# Each game takes about 60 bytes here; `tfe run` has no such limit.
MOST_GAMES = 100_000_000
# Every cell full, from 131072 down to 4.
LARGEST_TILE_SUM = 2**18 - 4
# Under other rules, games are cut off at this sum.
TILE_SUM_LIMIT = 2**27
MOST_MOVES = 100_000_000


@dataclass(frozen=True, eq=False)
class Plan:
    """The native module reads these fields. `count` is the whole run's, and `shard` counts from 1."""

    count: int
    seed: int
    rules: Rules
    # Empty for new games.
    starts: Boards
    until: int | None
    save_at: int | None = None
    max_moves: int | None = None
    keep_moves: bool = False
    shard: int = 1
    shards: int = 1


def checked(
    count: int,
    *,
    seed: int | None,
    rules: Rules,
    board: ArrayLike | None,
    boards: Starts | None,
    until: int | None,
    save_at: int | None = None,
    max_moves: int | None = None,
) -> Plan:
    count = _checks.whole(count, "count", 1, MOST_GAMES)
    largest_sum = LARGEST_TILE_SUM if rules.is_standard else TILE_SUM_LIMIT
    return Plan(
        count=count,
        seed=_native.random_seed() if seed is None else _checks.whole(seed, "seed", 0, 2**64 - 1),
        rules=rules,
        starts=_starts(board, boards, rules)[:count].copy(),
        until=None if until is None else _checks.tile(until, "until", rules),
        save_at=None if save_at is None else _checks.whole(save_at, "save_at", 1, largest_sum),
        max_moves=None
        if max_moves is None
        else _checks.whole(max_moves, "max_moves", 1, MOST_MOVES),
    )


def _starts(board: ArrayLike | None, boards: Starts | None, rules: Rules) -> Boards:
    if board is not None and boards is not None:
        raise ValueError("give board or boards, not both")
    if board is not None:
        starts = np.array([_checks.one_board(board, rules)], np.uint8)
    elif boards is not None:
        starts = _several(boards, rules)
    else:
        return np.empty((0, *rules.shape), np.uint8)
    if not starts.size:
        raise ValueError("boards holds no board")
    return starts.reshape(-1, *rules.shape)


def _several(boards: Starts, rules: Rules) -> Boards:
    """Each board is read as one alone would be."""
    if isinstance(boards, str | os.PathLike):
        return _native.read_boards(boards, exponents=False, rules=rules)
    if isinstance(boards, np.ndarray) and boards.dtype == np.uint8:
        return _checks.exponents(boards, rules)[0]
    if isinstance(boards, np.ndarray) and boards.dtype.kind in "iuf" and boards.ndim > 1:
        starts = exponents_of(boards, rules)
        _checks.warn_if_also_exponents(boards)
        return starts
    if not isinstance(boards, Sequence | np.ndarray):
        raise TypeError(f"boards is a list, an array or a file's path, not {boards!r}")
    return np.array([_one_of(boards[at], at, rules) for at in range(len(boards))], np.uint8)


def _one_of(board: ArrayLike, position: int, rules: Rules) -> list[int]:
    try:
        return _checks.one_board(board, rules)
    except ValueError as error:
        raise ValueError(f"boards[{position}]: {error}") from None
