"""The rules once more, as plainly as possible, and comparison of nested results."""

import json
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "crates/tfe-ai/tests/fixtures/format-1.safetensors"
ID = "tfe2048:TwentyFortyEight-v0"


def slide(board, action):
    turns = (action + 1) % 4
    rows, points = [], 0
    for row in np.rot90(board, turns).tolist():
        tiles, merged = [tile for tile in row if tile], []
        while tiles:
            tile = tiles.pop(0)
            if tiles and tiles[0] == tile and tile < 17:
                tile = tiles.pop(0) + 1
                points += 1 << tile
            merged.append(tile)
        rows.append(merged + [0] * (4 - len(merged)))
    return np.rot90(np.array(rows, np.uint8), -turns), points


def some_boards(count):
    rng = np.random.default_rng(1)
    tiles = rng.integers(1, 4, (count, 4, 4)) + rng.integers(0, 15, (count, 1, 1))
    return (tiles * (rng.random((count, 4, 4)) < rng.random((count, 1, 1)) + 0.3)).astype(np.uint8)


def priority(boards, masks):
    """`priority:order=ldru`."""
    return np.argmax(masks * np.array([1, 2, 3, 4]), axis=1)


def command_text(*arguments):
    """`cargo test` has built the command. Asking Cargo to run it would build it again."""
    line = [ROOT / "target/debug/tfe", *arguments]
    return subprocess.run(line, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.decode()


def command(*arguments):
    return json.loads(command_text(*arguments, "--json"))


def timeless(stats):
    return {key: value for key, value in stats.items() if key not in ("seconds", "backend")}


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for key in ours:
            assert_same(ours[key], theirs[key])
    elif isinstance(ours, tuple) or (isinstance(ours, np.ndarray) and ours.dtype == object):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)
