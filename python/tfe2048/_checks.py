"""Brings users' arguments into the exact types that the native module takes."""

import inspect
import operator
import os
import warnings
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _native
from tfe2048._rules import STANDARD, Rules

Boards: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Shape: TypeAlias = tuple[int, ...]
Integer = TypeVar("Integer", bound=np.integer[Any])

# On the standard board, and on any.
LARGEST_EXPONENT = 17
LARGEST_GRID_EXPONENT = 26
MOST_THREADS = 1024

# Whether each exponent is also a tile's value, or the 0 of an empty cell.
_IS_ALSO_A_TILE = np.isin(np.arange(LARGEST_GRID_EXPONENT + 1), [0, 2, 4, 8, 16])


class AmbiguousBoardWarning(UserWarning):
    """Numbers could be exponents or tile values. `from_exponents` and `from_tiles` say which."""


def warn(message: str, category: type[Warning]) -> None:
    """Warns at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def integers(values: ArrayLike, dtype: type[Integer], largest: int, name: str) -> NDArray[Integer]:
    """A contiguous array of `dtype`, checked before the cast so that nothing wraps."""
    array = np.asarray(values)
    if array.size:
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must be integers from 0 to {largest}, not {array.dtype}")
        for extreme in int(array.min()), int(array.max()):
            if not 0 <= extreme <= largest:
                raise ValueError(f"{name} must be from 0 to {largest}, not {extreme}")
    return np.require(array, dtype, ["C", "A"])


def exponents(values: ArrayLike, rules: Rules = STANDARD) -> tuple[Boards, Shape, Shape]:
    """The cells in a row, the shape of the batch, and the shape of one board."""
    name = "exponents (1 is the tile 2, 11 is 2048; from_tiles converts tile values)"
    cells = integers(values, np.uint8, rules.largest_exponent, name)
    for shape in rules.shape, (rules.cells,):
        if cells.shape[-len(shape) :] == shape:
            return cells.ravel(), cells.shape[: -len(shape)], shape
    raise ValueError(
        f"boards must have the shape (..., {rules.rows}, {rules.columns}) or (..., {rules.cells}), "
        f"not {cells.shape}, as the size is {rules.rows}x{rules.columns}"
    )


def boards(values: ArrayLike, rules: Rules = STANDARD) -> tuple[Boards, Shape, Shape]:
    """Like `exponents`, where the caller has not said that they are."""
    array = np.asarray(values)
    cells, batch, board = exponents(array, rules)
    if array.dtype != np.uint8 and _reads_both_ways(cells):
        _warn_of_two_readings("exponents (4 is the tile 16)")
    return cells, batch, board


def _reads_both_ways(cells: Boards) -> bool:
    # The first few boards nearly always settle it.
    return all(_IS_ALSO_A_TILE[part].all() for part in (cells[:64], cells)) and bool(cells.any())


def _warn_of_two_readings(reading: str) -> None:
    warn(
        f"these numbers could be exponents or tile values, and are read as {reading}; say which "
        "with tfe2048.from_exponents(...) or tfe2048.from_tiles(...)",
        AmbiguousBoardWarning,
    )


def warn_if_also_exponents(tiles: NDArray[Any]) -> None:
    if tiles.dtype.kind in "iuf" and 0 < tiles.max(initial=0) <= LARGEST_EXPONENT:
        _warn_of_two_readings("tile values")


def one_board(board: ArrayLike, rules: Rules = STANDARD) -> list[int]:
    """The exponents of an observation, a packed board, or text or tile values for `tfe hint`."""
    if isinstance(board, str):
        board = _native.parse_board(board, exponents=False, rules=rules)
    elif np.ndim(board) == 0:
        board = _native.unpack(integers(board, np.uint64, 2**64 - 1, "packed boards").ravel())
    elif not (isinstance(board, np.ndarray) and board.dtype == np.uint8):
        numbers = np.asarray(board)
        board = _native.parse_board(str(numbers.tolist()), exponents=False, rules=rules)
        warn_if_also_exponents(numbers)
    cells, _, _ = exponents(board, rules)
    if cells.size != rules.cells:
        raise ValueError(f"expected one board, not an array of shape {board.shape}")
    return list(cells.tobytes())


def actions(values: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.shape != (count,):
        raise ValueError(f"expected actions of shape ({count},), not {array.shape}")
    if array.dtype == np.int64 and array.flags.carray:
        return array  # The native module checks the range, faster.
    return integers(array, np.int64, 3, "actions")


def refuse_unknown(options: Mapping[str, object], known: list[str]) -> None:
    for name in options:
        if name not in known:
            raise TypeError(f"unknown option {name!r}; the options are {', '.join(known)}")


def whole(value: int, name: str, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def tile(value: int, name: str, rules: Rules = STANDARD) -> int:
    number = whole(value, name, 2, 2**rules.largest_exponent)
    if number.bit_count() != 1:
        raise ValueError(f"{name} must be a tile, such as 2048, not {number}")
    return number


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def seed_from(generator: np.random.Generator) -> int:
    """Below 2**53, like every seed that the engine picks."""
    if not isinstance(generator, np.random.Generator):
        raise TypeError(f"expected a generator from np.random.default_rng, not {generator!r}")
    return int(generator.integers(2**53))


def threads(count: int | None) -> int:
    """None is all cores."""
    return whole((os.cpu_count() or 1) if count is None else count, "threads", 1, MOST_THREADS)
