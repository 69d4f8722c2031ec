"""Runs from given boards, and up to a tile."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from support import assert_same, command, priority, timeless

import tfe2048

BOARDS = ["5432000100000000", "6600000000000001", "8000000000000001"]
DEAD = "1212212112122121"


def tile_sums(boards):
    return np.where(boards, 2 ** boards.astype(int), 0).sum(axis=(1, 2))


def test_starts_and_a_goal_give_the_command_lines_statistics(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("\n".join(BOARDS))
    for ours, theirs in [
        ({"board": BOARDS[0]}, ["--board", BOARDS[0]]),
        ({"boards": path, "until": 256}, ["--boards", str(path), "--until", "256"]),
    ]:
        found = tfe2048.evaluate("greedy", 100, seed=1, **ours)
        expected = command("run", "-s", "greedy", "-c", "100", "--seed", "1", *theirs)
        assert timeless(found.stats) == timeless(expected)


def test_a_policy_and_an_executor_play_the_same_games():
    arguments = {"seed": 1, "boards": BOARDS, "until": 256, "save_at": 200, "keep_moves": True}
    expected = tfe2048.evaluate("priority:order=ldru", 50, **arguments)
    assert not expected.moves[2::3].any() and expected.largest_tiles.max() == 256
    with ProcessPoolExecutor(2) as pool:
        for strategy, executor in (priority, None), (priority, pool), ("priority", pool):
            found = tfe2048.evaluate(strategy, 50, **arguments, executor=executor, batch_size=7)
            assert found.digest == expected.digest
            assert_same(found.saved_boards, expected.saved_boards)
            assert_same(found.replay(49).actions, expected.replay(49).actions)


def test_every_form_of_a_list_gives_the_same_starts(tmp_path):
    exponents = np.stack([tfe2048.parse_board(board) for board in BOARDS])
    tiles, path = np.where(exponents, 2 ** exponents.astype(int), 0), tmp_path / "exponents.csv"
    np.savetxt(path, exponents.reshape(-1, 16), "%d", ",")
    forms = [BOARDS, exponents, list(exponents), tiles, tiles.tolist(), tfe2048.pack(exponents)]
    for boards in *forms, tfe2048.read_boards(path, exponents=True):
        result = tfe2048.evaluate("random", 5, seed=1, boards=boards)
        assert_same(
            np.stack([result.replay(i).boards[0] for i in range(5)]), exponents[[0, 1, 2, 0, 1]]
        )
    with pytest.raises(ValueError, match="exponents"):
        tfe2048.evaluate("random", boards=path)


def test_a_start_that_is_already_lost_is_a_game_of_no_moves():
    for strategy in "random", priority:
        result = tfe2048.evaluate(strategy, 4, seed=1, boards=[DEAD, BOARDS[0]])
        assert (result.moves == 0).tolist() == [True, False, True, False]


def test_one_run_supplies_the_next_ones_starts():
    first = tfe2048.evaluate("greedy", 40, seed=1, save_at=600)
    games = [first.replay(index).boards for index in np.flatnonzero(tile_sums(first.boards) >= 600)]
    assert 0 < len(games) < 40
    assert_same(first.saved_boards, np.stack([game[tile_sums(game) >= 600][0] for game in games]))
    second = tfe2048.compare(["greedy", "random"], 40, seed=2, boards=first.saved_boards)
    assert_same(second.strategies[1].replay(1).boards[0], first.saved_boards[1])
    assert tfe2048.evaluate("random", 3, save_at=60000).saved_boards.shape == (0, 4, 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": BOARDS[0], "boards": BOARDS}, "not both"),
        ({"boards": []}, "no board"),
        ({"boards": [BOARDS[0], "2 4 8"]}, r"boards\[1\]"),
        ({"boards": "nowhere.txt"}, "nowhere.txt"),
        ({"until": 1000}, "must be a tile"),
        ({"save_at": 0}, "save_at"),
    ],
)
def test_a_bad_start_or_goal_is_named(arguments, cause):
    with pytest.raises((ValueError, FileNotFoundError), match=cause):
        tfe2048.evaluate("random", **arguments)
