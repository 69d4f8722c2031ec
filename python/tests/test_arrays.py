import pickle

import numpy as np
import pytest
from safetensors.numpy import load_file
from support import FIXTURE, assert_same, command, slide, some_boards

import tfe2048


def test_afterstates_follow_the_plain_rule():
    boards = some_boards(500)
    for board, after, points, legal in zip(boards, *tfe2048.afterstates(boards), strict=True):
        for action in range(4):
            expected, gained = slide(board, action)
            assert (after[action] == expected).all()
            assert (points[action], legal[action]) == (gained, (expected != board).any())


def test_spawns_cover_each_empty_cell():
    board = tfe2048.parse_board("g134567812345600")
    outcomes, chances = tfe2048.spawns(board, four_chance=0.25)
    assert chances.tolist() == [0] * 28 + [0.375, 0.125] * 2
    assert outcomes[28:, 3, 2:].tolist() == [[1, 0], [2, 0], [0, 1], [0, 2]]
    assert (outcomes[:28] == board).all()


def test_packing_round_trips_and_never_wraps():
    board = tfe2048.parse_board("32k 4 8 16 / . . . 32 / . . . . / 2 . . .")
    assert tfe2048.pack(board) == 0xF234_0005_0000_1000
    assert (tfe2048.unpack([0xF234_0005_0000_1000, 1])[0] == board).all()
    with pytest.raises(ValueError, match="above 32768"):
        tfe2048.pack(np.full((4, 4), 16, np.uint8))
    for number in -1, 2**64, 1.0, [-1, 2**63]:
        with pytest.raises((ValueError, TypeError), match="packed boards must be"):
            tfe2048.unpack(number)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">u2", "i4", "u4", ">i8", "u8"])
def test_any_integer_type_and_strides_give_one_answer(dtype):
    boards = some_boards(24)
    typed = boards.astype(dtype)
    unaligned = np.frombuffer(b"\0" + typed.tobytes(), dtype, offset=1).reshape(typed.shape)
    views = np.asfortranarray(typed), typed[::-1].copy()[::-1], typed.repeat(2, 2)[..., ::2]
    for view in (*views, unaligned, typed.tolist()):
        assert_same(tfe2048.afterstates(view), tfe2048.afterstates(boards))
    assert tfe2048.afterstates(typed.reshape(2, 12, 16))[0].shape == (2, 12, 4, 16)
    assert tfe2048.spawns(typed[:0])[0].shape == (0, 32, 4, 4)


@pytest.mark.parametrize("function", [tfe2048.afterstates, tfe2048.spawns, tfe2048.pack])
def test_what_is_no_board_is_refused(function):
    for cell in 18, 256, -1, -255, 2**40, 1.0, True, "1":
        with pytest.raises((ValueError, TypeError), match="from 0 to 17"):
            function(np.full((4, 4), cell))
    for shape in (), (4,), (5, 4), (4, 4, 1):
        with pytest.raises(ValueError, match="shape"):
            function(np.zeros(shape, int))


def test_a_hint_is_the_command_lines_for_every_form_of_board():
    text = "5100500050005000"
    expected = command("hint", text)
    tiles = [[32, 2, 0, 0]] + [[32, 0, 0, 0]] * 3
    for board in text, tfe2048.parse_board(text), tiles, np.array(tiles), int(text, 16):
        hint = tfe2048.hint(board)
        assert ["up", "right", "down", "left"][hint.pop("action")] == hint["best"]
        assert hint == expected
    assert tfe2048.hint("1212212112122121")["action"] is None
    with pytest.raises(ValueError, match="exponents"):
        tfe2048.hint(tfe2048.parse_board(text).astype(int))


def test_numpy_reads_a_network_as_the_manual_says():
    tensors, network = load_file(FIXTURE), pickle.loads(pickle.dumps(tfe2048.Network(FIXTURE)))
    for board in some_boards(100) % 11:
        stage, total = int(board.max() >= 8), 0.0
        for view in (np.rot90(side, turns) for side in (board, board.T) for turns in range(4)):
            for pattern in "01", "45":
                index = sum(int(view.flat[int(c, 16)]) << 4 * n for n, c in enumerate(pattern))
                total += tensors[f"weights.{stage}.{pattern}"][index]
        assert network.values(board) == pytest.approx(total, abs=0.01)
    assert tfe2048.evaluate(network.spec(depth=2), 20, seed=1).mean > 2000
    with pytest.raises(FileNotFoundError, match="nowhere"):
        tfe2048.Network("nowhere")
    with pytest.raises(ValueError, match="not a network"):
        tfe2048.Network(__file__)
