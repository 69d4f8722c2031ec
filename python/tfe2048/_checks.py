"""Brings users' arguments into the exact types that the native module takes."""

import operator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _native

Boards: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
Shape: TypeAlias = tuple[int, ...]
Integer = TypeVar("Integer", bound=np.integer[Any])

LARGEST_EXPONENT = 17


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


def boards(values: ArrayLike) -> tuple[Boards, Shape, Shape]:
    """The exponents, the shape of the batch, and the shape of one board."""
    cells = integers(values, np.uint8, LARGEST_EXPONENT, "exponents (1 is the tile 2, 11 is 2048)")
    for shape in (4, 4), (16,):
        if cells.shape[-len(shape) :] == shape:
            return cells.ravel(), cells.shape[: -len(shape)], shape
    raise ValueError(f"boards must have the shape (..., 4, 4) or (..., 16), not {cells.shape}")


def one_board(board: ArrayLike) -> list[int]:
    """The exponents of an observation, a packed board, or text or tile values for `tfe hint`."""
    if not isinstance(board, str) and np.ndim(board) == 0:
        packed = integers(board, np.uint64, 2**64 - 1, "packed boards")
        board = _native.unpack(packed.ravel())
    if not (isinstance(board, np.ndarray) and board.dtype == np.uint8):
        board = _native.parse_board(
            board if isinstance(board, str) else str(np.asarray(board).tolist())
        )
    cells, _, _ = boards(board)
    if cells.size != 16:
        raise ValueError(f"expected one board, not an array of shape {board.shape}")
    return list(cells.tobytes())


def actions(values: ArrayLike, count: int) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.shape != (count,):
        raise ValueError(f"expected actions of shape ({count},), not {array.shape}")
    if array.dtype == np.int64 and array.flags.carray:
        return array  # The native module checks the range, faster.
    return integers(array, np.int64, 3, "actions")


def whole(value: int, name: str, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number
