"""The strategy `expert`, its training and its tables."""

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
    trained = tfe2048.train_expert(tmp_path / "ours", games=500, seed=1)
    flags = "--model", "expert", "--games", "500", "--seed", "1"
    assert trained["checksum"] == command("train", *flags, "--out", str(tmp_path / "t"))["checksum"]
    assert tfe2048.hint("1100_0000_0000_0000", trained["spec"])["best"]
    with pytest.raises(FileExistsError):
        tfe2048.train_expert(tmp_path / "ours")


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
