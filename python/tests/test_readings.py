"""Arrays that could hold exponents or tile values."""

import gymnasium as gym
import numpy as np
import pytest
from support import FIXTURE, ID, some_boards

import tfe2048

BOTH_WAYS = np.array([[2, 4, 2, 0]] + [[0] * 4] * 3)
AS_EXPONENTS, AS_TILES = 0x2420 << 48, 0x1210 << 48

pytestmark = pytest.mark.filterwarnings("error")


def read_by_hint(board):
    return int(tfe2048.hint(board, "greedy")["board"], 16)


def read_by_reset(board):
    return tfe2048.pack(gym.make(ID).reset(options={"board": board})[0])


@pytest.mark.parametrize(
    ("read", "default"),
    [(tfe2048.pack, AS_EXPONENTS), (read_by_hint, AS_TILES), (read_by_reset, AS_TILES)],
)
def test_two_readings_warn_until_the_caller_says_which(read, default):
    for board in BOTH_WAYS, BOTH_WAYS.tolist():
        with pytest.warns(tfe2048.AmbiguousBoardWarning, match="from_tiles"):
            assert read(board) == default
        assert read(tfe2048.from_exponents(board)) == AS_EXPONENTS
        assert read(tfe2048.from_tiles(board)) == AS_TILES


def test_every_array_function_warns_at_the_callers_line():
    for function in tfe2048.afterstates, tfe2048.spawns, tfe2048.Network(FIXTURE).values:
        with pytest.warns(tfe2048.AmbiguousBoardWarning) as caught:
            function(BOTH_WAYS)
        assert [warning.filename for warning in caught] == [__file__]


def test_one_reading_needs_no_warning():
    assert tfe2048.pack(np.stack([BOTH_WAYS] * 9 + [BOTH_WAYS + 1]))[0] == AS_EXPONENTS
    assert tfe2048.pack(0 * BOTH_WAYS) == 0
    assert read_by_hint(16 * BOTH_WAYS) == 0x5650 << 48


def test_tile_values_convert_exactly_or_not_at_all():
    boards = some_boards(200)
    tiles = np.where(boards, 2 ** boards.astype(int), 0)
    for dtype in "i4", "u8", "f4":
        np.testing.assert_array_equal(tfe2048.from_tiles(tiles.astype(dtype)), boards, strict=True)
    for stray in 1, 3, -2, 2.5, 262144, np.nan:
        with pytest.raises(ValueError, match="is not a tile"):
            tfe2048.from_tiles([stray] + [0] * 15)
