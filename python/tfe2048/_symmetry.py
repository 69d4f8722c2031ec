"""The ways to turn or mirror a board, which the rules treat alike."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tfe2048 import _checks, _native, _rules
from tfe2048._checks import Boards
from tfe2048._rules import Size

# Action `SYMMETRY_ACTIONS[s, a]` on form `s` does what action `a` does on the board itself.
SYMMETRY_ACTIONS = _native.symmetry_actions()
SYMMETRY_ACTIONS.flags.writeable = False


def symmetries(boards: ArrayLike, *, size: Size | None = None) -> Boards:
    """Each board's eight forms `(..., 8, 4, 4)`, whose actions `SYMMETRY_ACTIONS` gives.

    In order: itself, mirrored left to right, mirrored top to bottom, half a turn, transposed,
    a quarter turn clockwise, one anticlockwise, and transposed about the other diagonal.
    A `size` that is not square has only the first four.
    """
    rules = _rules.checked(size)
    cells, batch, board = _checks.boards(boards, rules)
    forms = _native.symmetries(cells, rules)
    return forms.reshape(*batch, forms.shape[1], *board)


def canonical(boards: ArrayLike, *, size: Size | None = None) -> tuple[Boards, NDArray[np.int64]]:
    """The one form that all of a board's forms share, and its number among `symmetries`."""
    rules = _rules.checked(size)
    cells, batch, board = _checks.boards(boards, rules)
    forms, numbers = _native.canonical(cells, rules)
    return forms.reshape(*batch, *board), numbers.reshape(batch)
