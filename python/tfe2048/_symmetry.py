"""The eight ways to turn or mirror a board, which the rules treat alike."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native
from tfe2048._checks import Boards

# Action `SYMMETRY_ACTIONS[s, a]` on form `s` does what action `a` does on the board itself.
SYMMETRY_ACTIONS = _native.symmetry_actions()
SYMMETRY_ACTIONS.flags.writeable = False


def symmetries(boards: ArrayLike) -> Boards:
    """Each board's eight forms `(..., 8, 4, 4)`, whose actions `SYMMETRY_ACTIONS` gives.

    In order: itself, mirrored left to right, mirrored top to bottom, half a turn, transposed,
    a quarter turn clockwise, one anticlockwise, and transposed about the other diagonal.
    """
    cells, batch, board = _checks.boards(boards)
    return _native.symmetries(cells).reshape(*batch, 8, *board)


def canonical(boards: ArrayLike) -> tuple[Boards, NDArray[np.int64]]:
    """The one form that all eight of a board's forms share, and its number among `symmetries`."""
    cells, batch, board = _checks.boards(boards)
    forms, numbers = _native.canonical(cells)
    return forms.reshape(*batch, *board), numbers.reshape(batch)
