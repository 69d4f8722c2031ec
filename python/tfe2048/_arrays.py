"""The rules for whole batches of boards, for search and TD learning.

Boards are exponents of any integer dtype, shaped `(..., 4, 4)` or `(..., 16)`. Resulting boards
are uint8, in the same form. For other boards give `size`, such as `"3x4"`, and for other new tiles
`spawns`, such as `{2: 0.8, 4: 0.15, 8: 0.05}`.
"""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _rules
from tfe2048._checks import Boards, Flags
from tfe2048._rules import Rules, Size, Spawns

# The tile of each exponent.
_TILES = np.array([0] + [2**exponent for exponent in range(1, _checks.LARGEST_GRID_EXPONENT + 1)])


def from_exponents(
    boards: ArrayLike, *, size: Size | None = None, spawns: Spawns | None = None
) -> Boards:
    """The same numbers as uint8, which every function here reads as exponents."""
    cells, batch, board = _checks.exponents(boards, _rules.checked(size, spawns))
    return cells.reshape(*batch, *board)


def from_tiles(
    boards: ArrayLike, *, size: Size | None = None, spawns: Spawns | None = None
) -> Boards:
    """The exponents of boards of tile values, with 0 for an empty cell."""
    return exponents_of(boards, _rules.checked(size, spawns))


def exponents_of(boards: ArrayLike, rules: Rules) -> Boards:
    tiles = np.asarray(boards)
    if tiles.dtype.kind not in "iuf":
        raise TypeError(f"tile values must be numbers, not {tiles.dtype}")
    exponents = np.searchsorted(_TILES, tiles).clip(max=rules.largest_exponent)
    strays = tiles[_TILES[exponents] != tiles]
    if strays.size:
        largest = 2**rules.largest_exponent
        raise ValueError(f"{strays[0]} is not a tile: tiles are powers of two from 2 to {largest}")
    cells, batch, board = _checks.exponents(exponents, rules)
    return cells.reshape(*batch, *board)


def afterstates(
    boards: ArrayLike, *, size: Size | None = None, spawns: Spawns | None = None
) -> tuple[Boards, NDArray[np.int32], Flags]:
    """For each of the four actions: the board before its new tile, the points, and legality.

    The shapes are `(..., 4, 4, 4)`, `(..., 4)` and `(..., 4)`. An illegal action leaves the board
    as it is.
    """
    rules = _rules.checked(size, spawns)
    cells, batch, board = _checks.boards(boards, rules)
    after, points, legal = _native.afterstates(cells, rules)
    return after.reshape(*batch, 4, *board), points.reshape(*batch, 4), legal.reshape(*batch, 4)


def spawns(
    boards: ArrayLike,
    four_chance: float = 0.1,
    *,
    size: Size | None = None,
    spawns: Spawns | None = None,
) -> tuple[Boards, NDArray[np.float64]]:
    """Every way in which the next tile can appear: boards `(..., 32, 4, 4)` and probabilities.

    Outcome `2 * cell` puts a 2 there and `2 * cell + 1` a 4. An impossible one has probability 0
    and leaves the board as it is. With larger new tiles each cell has an outcome for every tile up
    to the largest.
    """
    rules = _rules.checked(size, spawns, four_chance)
    cells, batch, board = _checks.boards(boards, rules)
    outcomes, probabilities = _native.spawns(cells, rules)
    count = probabilities.shape[1]
    return outcomes.reshape(*batch, count, *board), probabilities.reshape(*batch, count)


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


def parse_board(
    text: str, *, exponents: bool = False, size: Size | None = None, spawns: Spawns | None = None
) -> Boards:
    """The exponents `(4, 4)` of a board written in any way that `tfe hint` reads.

    With `exponents`, the numbers in the text are exponents and not tile values.
    """
    return _native.parse_board(text, exponents, _rules.checked(size, spawns))


def read_boards(
    path: str | os.PathLike[str],
    *,
    exponents: bool = False,
    size: Size | None = None,
    spawns: Spawns | None = None,
) -> Boards:
    """The boards `(n, 4, 4)` in a file, as `tfe run --boards` reads it; see `parse_board`."""
    return _native.read_boards(path, exponents, _rules.checked(size, spawns))
