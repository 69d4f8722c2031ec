import gymnasium as gym
import pytest
from support import ID, command, priority

import tfe2048

BLUNDER = b"edc29ab112100010\n1000edc09ab21221\n"


def test_a_blunder_is_found_in_bytes_and_in_a_file(tmp_path):
    (tmp_path / "game.txt").write_bytes(BLUNDER)
    review = tfe2048.review(BLUNDER)
    assert review.stats == tfe2048.review(tmp_path / "game.txt", threads=1).stats
    assert review.mistakes == review.steps
    assert (review.steps[0]["played"], review.steps[0]["grade"]) == ("down", "blunder")
    assert review.accuracy == 0
    review.report(tmp_path / "game.html")
    for text in str(review), (tmp_path / "game.html").read_text(encoding="utf-8"):
        assert "move 1, blunder: down" in text


def test_a_small_board_is_judged_exactly():
    review = tfe2048.review(b"110/000\n200/001\n", size="2x3")
    assert review.steps[0]["basis"] == "exact"


def test_faults_name_their_cause(tmp_path):
    with pytest.raises(ValueError, match="move 2, to line 3"):
        tfe2048.review(BLUNDER + b"1100000000000005\n")
    with pytest.raises(FileNotFoundError):
        tfe2048.review(tmp_path / "missing.txt")
    with pytest.raises(ValueError, match="no values"):
        tfe2048.review(BLUNDER, "random")


@pytest.mark.parametrize("size", ["4x4", "2x3"])
def test_a_result_its_replay_and_its_boards_are_reviewed_like_its_file(tmp_path, size):
    result = tfe2048.evaluate("random", 3, seed=1, size=size)
    result.save(tmp_path / "games.jsonl")
    assert tfe2048.review(result).steps == tfe2048.review(tmp_path / "games.jsonl").steps
    steps = tfe2048.review(tmp_path / "games.jsonl", index=1).steps
    replay = result.replay(1)
    assert tfe2048.review(result, index=1).steps == tfe2048.review(replay).steps == steps
    from_boards = tfe2048.review(replay.boards, size=size).steps
    assert [step["outlooks"] for step in from_boards] == [step["outlooks"] for step in steps]
    with pytest.raises(TypeError, match="not dict"):
        tfe2048.review(result.stats)
    with pytest.raises(ValueError, match="a row of boards"):
        tfe2048.review(replay.boards[0], size=size)


def test_a_plain_hint_has_the_chances_of_a_review():
    step = tfe2048.review(next(iter(tfe2048.trajectories("expert", 1, until=16))).boards).steps[0]
    hint = tfe2048.hint(step["board"])
    assert hint.pop("advice") == {
        "target": step["goal"],
        "best": step["best"],
        "basis": step["basis"],
        "chances": step["outlooks"],
    }
    assert hint == tfe2048.hint(step["board"], "expectimax")


def test_many_games_have_habits_as_on_the_command_line(tmp_path):
    result = tfe2048.evaluate("greedy", 4, seed=1, size="2x3")
    result.save(tmp_path / "games.jsonl")
    overview = tfe2048.review_many(tmp_path, all_games=True)
    assert overview.stats == command("review", str(tmp_path), "--all")
    assert overview.accuracy == tfe2048.review_many(result).accuracy
    assert len(overview.games) == 4 and overview.habits[0]["examples"]
    overview.save_mistakes(tmp_path / "boards.txt")
    assert len(tfe2048.read_boards(tmp_path / "boards.txt", size="2x3")) > 4


def test_a_policy_a_spec_and_an_environment_have_one_regret(tmp_path):
    judge = tfe2048.solve("2x3", "score", tmp_path / "table").spec()
    flags = ["-s", "priority", "--size", "2x3", "-c", "1", "--seed", "1", "--judge", judge]
    regret = command("run", *flags)["regret"]
    ours = tfe2048.evaluate(priority, 1, seed=1, size="2x3", judge=judge)
    assert ours.stats["regret"] == regret
    env, total, is_over = gym.make(ID, size="2x3", judge=judge), 0, False
    board, info = env.reset(seed=1)
    while not is_over:
        board, _, is_over, _, info = env.step(priority(board, info["action_mask"][None])[0])
        total += info["regret"]
    assert total == pytest.approx(regret["mean"]) and total > 0


def test_walls_never_merge():
    hint = tfe2048.hint("0120_1334_ffff_ffff", walls=True)
    assert hint["moves"]["left"]["board"] == "12001440ffffffff"
