import numpy as np
import pytest
from support import assert_same, slide, some_boards

import tfe2048


def test_a_step_is_a_slide_and_one_new_tile():
    boards, rng = some_boards(500), np.random.default_rng(1)
    actions = rng.integers(4, size=500)
    found, points, masks = tfe2048.step(boards, actions, rng)
    assert_same(masks, tfe2048.afterstates(found)[2])
    for board, action, after, gained in zip(boards, actions, found, points, strict=True):
        slid, expected = slide(board, action)
        new = after != slid
        assert gained == expected and not slid[new].any()
        assert after[new].tolist() in ([[1], [2]] if (slid != board).any() else [[]])


def test_spawns_fall_as_often_as_their_probabilities_say():
    board, count = tfe2048.parse_board("g034567812305600"), 100_000
    found = tfe2048.spawn([board] * count, np.random.default_rng(1), four_chance=0.25)
    outcomes, chances = tfe2048.spawns(board, 0.25)
    shares = [(found == outcome).all(axis=(1, 2)).mean() for outcome in outcomes]
    assert shares == pytest.approx(chances, abs=0.005)


def test_the_generator_alone_decides_the_luck():
    boards, rng = np.zeros((3, 20, 16), np.uint8), np.random.default_rng(1)
    first, second = tfe2048.spawn(boards, rng), tfe2048.spawn(boards, rng)
    assert_same(first, tfe2048.spawn(boards, np.random.default_rng(1)))
    assert (first != second).any() and not boards.any()
    assert tfe2048.step(first, tfe2048.LEFT, rng)[2].shape == (3, 20, 4)
    assert tfe2048.step(first[0, 0], tfe2048.LEFT, rng)[0].shape == (16,)
    with pytest.raises(TypeError, match="default_rng"):
        tfe2048.spawn(boards, 1)
    for actions in 4, [0, 1, 2]:
        with pytest.raises(ValueError, match="action"):
            tfe2048.step(first, actions, rng)
