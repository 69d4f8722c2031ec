import numpy as np
import pytest
from support import command

import tfe2048


def test_a_small_board_trains_as_on_the_command_line(tmp_path):
    ours = tfe2048.train(tmp_path / "a", size="2x3", games=300, seed=1, threads=1, steps=[0.5])
    flags = ["--size", "2x3", "--games", "300", "--seed", "1", "-t", "1", "--steps", "0.5"]
    assert ours["checksum"] == command("train", *flags, "--out", str(tmp_path / "b"))["checksum"]
    assert tfe2048.Network(tmp_path / "a").size == (2, 3)
    assert tfe2048.evaluate(ours["spec"], 10, seed=1).stats["size"] == "2x3"
    with pytest.raises(ValueError, match="2x3"):
        tfe2048.evaluate(ours["spec"], 10, size="3x3")


def test_progress_can_stop_a_training_which_is_saved(tmp_path):
    heard = []

    def hear(progress):
        heard.append(progress["share"])
        return progress["games"] == 0

    trained = tfe2048.train(tmp_path / "a", size="3x3", net="012", games=10**12, progress=hear)
    assert trained["partial"] and 0 < heard[-1] < 1
    assert tfe2048.Network(tmp_path / "a").values(np.ones((3, 3), np.uint8)) > 0


def test_a_policy_of_one_board_needs_no_adapter():
    one = tfe2048.evaluate(lambda board, mask: mask.argmax(), 20, seed=1, batched=False)
    many = tfe2048.evaluate(lambda boards, masks: masks.argmax(axis=1), 20, seed=1)
    assert one.digest == many.digest


def test_search_and_symmetries_take_any_size():
    search = tfe2048.Search(lambda after: 50.0 * (after == 0).sum(axis=(1, 2)), 2)
    both = tfe2048.compare([search, "random"], 30, seed=1, size="3x4")
    assert both.differences[0]["verdict"] == "better"
    board = np.arange(12, dtype=np.uint8).reshape(3, 4)
    forms = {form.tobytes() for form in tfe2048.symmetries(board, size="3x4")}
    assert forms == {np.flip(board, axes).tobytes() for axes in [(), 0, 1, (0, 1)]}
