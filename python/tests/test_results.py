"""Results as records, replays, reports and tables, and comparisons of finished ones."""

import pickle
import shlex
import sys

import numpy as np
import pytest
from support import ROOT, assert_same, command, command_text, priority, slide, timeless

import tfe2048


@pytest.fixture(scope="module")
def result():
    return tfe2048.evaluate(priority, 60, seed=3, board="5432000100000000", until=512)


def test_a_policys_record_is_the_command_lines_to_merge_and_replay(result, tmp_path):
    path = tmp_path / "games.jsonl"
    result.save(path)
    assert timeless(command("merge", str(path))) == timeless(result.stats)
    tables, _speed = str(result).split("\nspeed")
    assert command_text("merge", str(path)).startswith(tables)
    assert str(result.scores[7]) in command_text("replay", str(path), "--index", "7").replace(
        ",", ""
    )
    [loaded] = tfe2048.load(path)
    assert timeless(loaded.stats) == timeless(result.stats)
    assert_same(vars(loaded.replay(7)), vars(result.replay(7)))


def test_a_replay_follows_the_rules_to_the_games_end(result):
    game = pickle.loads(pickle.dumps(result)).replay(59)
    for board, action, reward, following in zip(
        game.boards[:-1], game.actions, game.rewards, game.boards[1:], strict=True
    ):
        after, points = slide(board, action)
        assert points == reward and following[following != after].tolist() in ([1], [2])
    assert game.rewards.sum() == result.scores[59] and (game.boards[-1] == result.boards[59]).all()
    with pytest.raises(ValueError, match="from 0 to 59"):
        result.replay(60)


def test_a_game_without_moves_needs_its_strategy():
    def mine(boards, masks):
        return priority(boards, masks)

    result = tfe2048.evaluate(mine, 3, seed=1, keep_moves=False)
    with pytest.raises(ValueError, match="keep_moves"):
        result.replay(0)
    with pytest.raises(ValueError, match="but the record has"):
        result.replay(0, "greedy")
    assert len(result.replay(0, "priority").actions) == result.moves[0]


def test_a_records_command_runs_only_when_the_caller_repeats_it(tmp_path):
    spec = "exec:" + shlex.join([sys.executable, str(ROOT / "examples/bot.py")])
    tfe2048.evaluate(spec, 1, seed=1).save(tmp_path / "bot.jsonl")
    [loaded] = tfe2048.load(tmp_path / "bot.jsonl")
    with pytest.raises(ValueError, match="would run a command"):
        loaded.replay(0)
    assert loaded.replay(0, spec).rewards.sum() == loaded.scores[0]


def test_a_file_is_replaced_only_on_request(result, tmp_path):
    comparison = tfe2048.compare([result, "random"])
    for write, name in [
        (result.save, "run.csv"),
        (result.report, "run.html"),
        (comparison.save, "comparison.jsonl"),
        (comparison.report, "comparison.html"),
    ]:
        path = tmp_path / name
        path.write_text("precious")
        with pytest.raises(FileExistsError, match="overwrite=True"):
            write(path)
        assert path.read_text() == "precious"
        write(path, overwrite=True)
        assert "priority" in path.read_text("utf-8")
        with pytest.raises(FileNotFoundError, match="nowhere"):
            write(tmp_path / "nowhere" / name)


def test_a_label_stays_text_in_the_report(tmp_path):
    tfe2048.evaluate(priority, 9, label="<b>mine</b>").report(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert "&lt;b&gt;mine" in page and "<b>mine" not in page and "<svg" in page


def test_finished_results_compare_as_if_played_together(tmp_path):
    together = tfe2048.compare({"a": priority, "b": "greedy"}, 200, seed=3, tile=256)
    shards = [tmp_path / f"{number}.jsonl" for number in (1, 2)]
    for number, path in enumerate(shards, 1):
        options = ["-c", "200", "--seed", "3", "--shard", f"{number}/2", "--out", str(path)]
        command("run", "-s", "greedy", *options)
    first, [second] = tfe2048.evaluate(priority, 200, seed=3), tfe2048.load(*shards)
    together.save(tmp_path / "both.jsonl")
    for entries in (
        {"a": first, "b": second},
        {"a": priority, "b": second},
        tfe2048.load(tmp_path / "both.jsonl"),
    ):
        found = tfe2048.compare(entries, tile=256)
        assert found.differences == together.differences
        assert found.stats["rates"] == together.stats["rates"]
        assert [one.stats["strategy"] for one in found.strategies] == ["a", "b"]
    reached = [np.mean(one.largest_tiles >= 256) for one in together.strategies]
    assert together.stats["rates"][0]["rate"] == pytest.approx(reached[0] - reached[1])
    assert all(seconds > 0 for seconds in together.stats["seconds_per_move"])


def test_results_of_different_games_are_not_compared(result):
    def never(boards, masks):
        raise AssertionError("refuse before playing")

    other = tfe2048.evaluate("random", 60, seed=4)
    for entries in [result, other], [never, result, other]:
        with pytest.raises(ValueError, match="seed"):
            tfe2048.compare(entries)
    with pytest.raises(ValueError, match="fixes the games"):
        tfe2048.compare([result, never], 100)


def test_what_is_no_record_is_named(tmp_path):
    (tmp_path / "notes.jsonl").write_text("hello\n")
    with pytest.raises(ValueError, match=r"notes\.jsonl, line 1"):
        tfe2048.load(tmp_path / "notes.jsonl")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        tfe2048.load(tmp_path / "nowhere.jsonl")
