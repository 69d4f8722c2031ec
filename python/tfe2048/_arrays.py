"""The rules for whole batches of boards, for search and TD learning.

Boards are exponents of any integer dtype, shaped `(..., 4, 4)` or `(..., 16)`. Resulting boards
are uint8, in the same form.
"""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native
from tfe2048._checks import Boards, Flags

# The tile of each exponent.
_TILES = np.array([0] + [2**exponent for exponent in range(1, _checks.LARGEST_EXPONENT + 1)])


def from_exponents(boards: ArrayLike) -> Boards:
    """The same numbers as uint8, which every function here reads as exponents."""
    cells, batch, board = _checks.exponents(boards)
    return cells.reshape(*batch, *board)


def from_tiles(boards: ArrayLike) -> Boards:
    """The exponents of boards of tile values, with 0 for an empty cell."""
    tiles = np.asarray(boards)
    if tiles.dtype.kind not in "iuf":
        raise TypeError(f"tile values must be numbers, not {tiles.dtype}")
    exponents = np.searchsorted(_TILES, tiles).clip(max=_checks.LARGEST_EXPONENT)
    strays = tiles[_TILES[exponents] != tiles]
    if strays.size:
        raise ValueError(f"{strays[0]} is not a tile: tiles are powers of two from 2 to 131072")
    return from_exponents(exponents)


def afterstates(boards: ArrayLike) -> tuple[Boards, NDArray[np.int32], Flags]:
    """For each of the four actions: the board before its new tile, the points, and legality.

    The shapes are `(..., 4, 4, 4)`, `(..., 4)` and `(..., 4)`. An illegal action leaves the board
    as it is.
    """
    cells, batch, board = _checks.boards(boards)
    after, points, legal = _native.afterstates(cells)
    return after.reshape(*batch, 4, *board), points.reshape(*batch, 4), legal.reshape(*batch, 4)


def spawns(boards: ArrayLike, four_chance: float = 0.1) -> tuple[Boards, NDArray[np.float64]]:
    """Every way in which the next tile can appear: boards `(..., 32, 4, 4)` and probabilities.

    Outcome `2 * cell` puts a 2 there and `2 * cell + 1` a 4. An impossible one has probability 0
    and leaves the board as it is.
    """
    cells, batch, board = _checks.boards(boards)
    outcomes, probabilities = _native.spawns(cells, four_chance)
    return outcomes.reshape(*batch, 32, *board), probabilities.reshape(*batch, 32)


def pack(boards: ArrayLike) -> NDArray[np.uint64]:
    """Each board in 64 bits, the top-left cell highest. A tile above 32768 is an error."""
    cells, batch, _ = _checks.boards(boards)
    return _native.pack(cells).reshape(batch)


def unpack(numbers: ArrayLike) -> Boards:
    """The boards `(..., 4, 4)` that `pack` made these numbers of."""
    if isinstance(numbers, list | tuple) and all(type(number) is int for number in numbers):
        # NumPy would take a mix of small and large Python integers for floats.
        numbers = np.array(
            [_checks.whole(n, "packed boards", 0, 2**64 - 1) for n in numbers], np.uint64
        )
    packed = _checks.integers(numbers, np.uint64, 2**64 - 1, "packed boards")
    return _native.unpack(packed.ravel()).reshape(*packed.shape, 4, 4)


def parse_board(text: str, *, exponents: bool = False) -> Boards:
    """The exponents `(4, 4)` of a board written in any way that `tfe hint` reads.

    With `exponents`, the numbers in the text are exponents and not tile values.
    """
    return _native.parse_board(text, exponents)


def read_boards(path: str | os.PathLike[str], *, exponents: bool = False) -> Boards:
    """The boards `(n, 4, 4)` in a file, as `tfe run --boards` reads it; see `parse_board`."""
    return _native.read_boards(path, exponents)
