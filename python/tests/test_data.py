"""Move values, trajectories and networks made from tables."""

import numpy as np
import pytest
from safetensors.numpy import load_file
from support import FIXTURE, assert_same, priority, some_boards

import tfe2048

NAMES = "up", "right", "down", "left"


def room(boards):
    return (boards == 0).sum(axis=(1, 2))


@pytest.mark.parametrize("spec", ["greedy", "expectimax:depth=2", "montecarlo:rollouts=5"])
def test_move_values_are_the_hints_in_action_order(spec):
    boards, adviser = some_boards(60), tfe2048.Adviser(spec)
    hints = [adviser.hint(board, four_chance=0.2)["moves"] for board in boards]
    expected = [[hint[name]["value"] if hint[name] else np.nan for name in NAMES] for hint in hints]
    for threads in 1, 3:
        found = tfe2048.move_values(boards, spec, four_chance=0.2, threads=threads)
        assert_same(found, np.array(expected, np.float32))


def test_move_values_keep_the_batchs_shape_and_need_values():
    boards = some_boards(6)
    for strategy in "greedy", tfe2048.Search(room):
        assert tfe2048.move_values(boards.reshape(2, 3, 16), strategy).shape == (2, 3, 4)
        assert tfe2048.move_values(boards[0], strategy).shape == (4,)
        assert tfe2048.move_values(boards[:0], strategy).shape == (0, 4)
    with pytest.raises(ValueError, match="no values"):
        tfe2048.move_values(boards, "random")
    with pytest.raises(TypeError, match="Search"):
        tfe2048.move_values(boards, priority)


@pytest.mark.parametrize("strategy", ["random", "greedy", priority, tfe2048.Search(room, 1)])
def test_trajectories_are_the_games_of_a_run_in_bounded_chunks(strategy):
    games = {"seed": 1, "boards": ["1000000000000001", "7000000000000000"], "until": 128}
    run = tfe2048.evaluate(strategy, 120, **games)
    chunks = list(tfe2048.trajectories(strategy, 120, **games, chunk_moves=600, batch_size=5))
    assert len(chunks) > 4 and max(len(chunk.boards) for chunk in chunks) < 900
    joined = {name: np.concatenate([vars(c)[name] for c in chunks]) for name in vars(chunks[0])}
    replays = [run.replay(index) for index in range(120)]
    boards = np.concatenate([game.boards[:-1] for game in replays])
    has_values = strategy not in ("random", priority)
    values = np.full((len(boards), 4), np.nan, np.float32)
    expected = {
        "boards": boards,
        "actions": np.concatenate([game.actions for game in replays]),
        "rewards": np.concatenate([game.rewards for game in replays]),
        "values": tfe2048.move_values(boards, strategy) if has_values else values,
        "indices": np.arange(120),
        "lengths": run.moves,
        "final_boards": run.boards,
    }
    assert_same(joined, expected)


def test_trajectories_refuse_at_once_and_play_on_demand():
    with pytest.raises(ValueError, match="greedy"):
        tfe2048.trajectories("gredy")
    for strategy in "greedy", priority:
        assert next(tfe2048.trajectories(strategy, 10**8, chunk_moves=100)).indices[0] == 0


def test_a_network_from_a_files_tables_is_that_network(tmp_path):
    tensors, path = load_file(FIXTURE), tmp_path / "net.safetensors"
    tables = {
        name: [tensors[f"weights.{stage}.{name}"] for stage in (0, 1)] for name in ("01", "45")
    }
    network, boards = tfe2048.Network.from_tables(tables, path, stages=[256]), some_boards(200) % 11
    assert_same(network.values(boards), tfe2048.Network(FIXTURE).values(boards))
    assert tfe2048.evaluate(network.spec(), 20, seed=1).mean > 1000
    with pytest.raises(FileExistsError, match="overwrite=True"):
        tfe2048.Network.from_tables({"0": np.arange(16)}, path)
    corners = tfe2048.Network.from_tables({"0": np.arange(16)}, path, overwrite=True)
    assert corners.values(tfe2048.parse_board("1002090000003004")) == 2 * (1 + 2 + 3 + 4)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"01": np.zeros((16, 16))}, r"shape \(256,\)"),
        ({"4x6": np.zeros(16)}, "hex digits"),
        ({"00": np.zeros(256)}, "00"),
        ({"0": np.full(16, np.nan)}, "finite|NaN|number"),
    ],
)
def test_bad_tables_are_named_and_save_nothing(tables, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        tfe2048.Network.from_tables(tables, tmp_path / "net.safetensors")
    assert not list(tmp_path.iterdir())


def test_a_network_judges_a_65536_with_its_large_tiles_halved():
    network = tfe2048.Network(FIXTURE)
    real, halved = map(tfe2048.parse_board, ["gf30001000200000", "fe30001000200000"])
    assert network.values(real) == network.values(halved) != 0
