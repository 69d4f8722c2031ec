import numpy as np
from support import assert_same, some_boards

import tfe2048


def test_the_eight_forms_come_in_the_stated_order():
    boards = some_boards(50)
    for board, forms in zip(boards, tfe2048.symmetries(boards), strict=True):
        flips = [board, board[:, ::-1], board[::-1], board[::-1, ::-1]]
        turns = [board.T, np.rot90(board, -1), np.rot90(board), board[::-1, ::-1].T]
        assert_same(forms, np.stack(flips + turns))
    assert tfe2048.symmetries(boards.reshape(5, 10, 16)).shape == (5, 10, 8, 16)


def test_a_permuted_action_does_the_same_on_each_form():
    boards = some_boards(200)
    after, points, legal = tfe2048.afterstates(boards)
    for number, actions in enumerate(tfe2048.SYMMETRY_ACTIONS):
        found = tfe2048.afterstates(tfe2048.symmetries(boards)[:, number])
        expected = tfe2048.symmetries(after)[:, :, number], points, legal
        assert_same(tuple(array[:, actions] for array in found), expected)


def test_all_forms_share_the_canonical_one():
    boards = some_boards(200)
    forms = tfe2048.symmetries(boards)
    least, numbers = tfe2048.canonical(boards)
    assert_same(forms[np.arange(200), numbers], least)
    assert (tfe2048.canonical(forms)[0] == least[:, None]).all()
    small = boards % 16
    assert_same(
        tfe2048.pack(tfe2048.canonical(small)[0]),
        tfe2048.pack(tfe2048.symmetries(small)).min(axis=1),
    )
