"""The strategy `expert`, its training and its tables."""

import pickle

import numpy as np
import pytest
from support import command

import tfe2048


def test_the_expert_plays_the_command_lines_games():
    ours = tfe2048.evaluate("expert:effort=10", 2, seed=1, until=4096)
    flags = "--strategy", "expert:effort=10", "--count", "2", "--seed", "1", "--until", "4096"
    theirs = command("run", *flags)
    for key in "digest", "fingerprint":
        assert ours.stats[key] == theirs[key]


def test_a_training_is_the_command_lines(tmp_path):
    trained = tfe2048.train(tmp_path / "ours", model="expert", games=500, seed=1)
    flags = "--model", "expert", "--games", "500", "--seed", "1"
    assert trained["checksum"] == command("train", *flags, "--out", str(tmp_path / "t"))["checksum"]
    assert tfe2048.hint("1100_0000_0000_0000", trained["spec"])["best"]
    with pytest.raises(FileExistsError):
        tfe2048.train(tmp_path / "ours", model="expert")


def test_tables_are_the_command_lines(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    spec = tfe2048.build_expert_tables(ours, rounds=3, threads=1)
    command("expert-tables", "--rounds", "3", "--out", str(theirs))
    assert ours.read_bytes() == theirs.read_bytes()

    hint = tfe2048.hint("edc2_9ab1_1210_0010", spec)
    assert 0.5 < hint["moves"][hint["best"]]["value"] < 1

    with pytest.raises(FileExistsError, match="resume=True"):
        tfe2048.build_expert_tables(ours, rounds=3)
    with pytest.raises(ValueError, match="of 3 rounds, not 4"):
        tfe2048.build_expert_tables(ours, rounds=4, resume=True)


@pytest.mark.parametrize("size", ["4x4", "3x3", "4x3"])
def test_an_expert_values_afterstates_as_it_values_moves(size):
    expert = pickle.loads(pickle.dumps(tfe2048.Expert(size=size)))
    boards = next(iter(tfe2048.trajectories("greedy", 3, seed=1, size=size))).boards
    afterstates, _, legal = tfe2048.afterstates(boards, size=size)
    glance = expert.values(afterstates[legal])
    np.testing.assert_allclose(glance, expert.move_values(boards)[legal], atol=1e-6)
    searched = expert.values(afterstates[legal], effort=100)
    assert 0 < np.abs(searched - glance).mean() < 0.05
