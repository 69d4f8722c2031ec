"""Draws a board as text or as pixels."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tfe2048 import _native
from tfe2048._checks import Boards

_TILE, _GAP = 80, 4
_FRAME, _EMPTY = (70, 76, 88), (104, 112, 126)

# Each digit is five rows of three dots, a row to an octal digit.
_DIGITS = "75557 26227 71747 71717 55711 74717 74757 71222 75757 75717"


@cache
def _tile(exponent: int) -> NDArray[np.uint8]:
    hue = 0.55 * exponent + np.array([0.0, 2.1, 4.2])
    colour = 205 + 50 * np.cos(hue) if exponent else _EMPTY
    pixels = np.full((_TILE, _TILE, 3), colour).astype(np.uint8)
    if exponent:
        glyphs = [_DIGITS.split()[int(digit)] for digit in str(1 << exponent)]
        rows = ["0".join(f"{int(glyph[row]):03b}" for glyph in glyphs) for row in range(5)]
        dots = np.array([[dot == "1" for dot in row] for row in rows])
        scale = min(6, (_TILE - 8) // dots.shape[1])
        ink = dots.repeat(scale, 0).repeat(scale, 1)
        top, left = ((_TILE - side) // 2 for side in ink.shape)
        pixels[top : top + ink.shape[0], left : left + ink.shape[1]][ink] = 30
    return pixels


def render(board: Boards, mode: str | None) -> Any:
    if mode == "ansi":
        return _native.board_text(board.tolist()) + "\n"
    if mode != "rgb_array":
        return None
    height, width = (cells * (_TILE + _GAP) + _GAP for cells in board.shape)
    picture = np.full((height, width, 3), _FRAME, np.uint8)
    for (row, column), exponent in np.ndenumerate(board):
        top, left = (_GAP + place * (_TILE + _GAP) for place in (row, column))
        picture[top : top + _TILE, left : left + _TILE] = _tile(int(exponent))
    return picture
