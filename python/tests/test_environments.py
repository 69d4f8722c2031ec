import copy
import pickle
import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from support import ID, assert_same, priority, slide

import tfe2048

OPTIONS = [
    {},
    {"observation": "flat", "max_episode_steps": 17, "illegal_reward": -2.5},
    {"observation": "one_hot", "end_on_illegal": True, "four_chance": 0.5},
    {"start_board": "ggff_0000_1234_4321", "max_episode_steps": 40},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_gymnasiums_checker_has_no_complaint(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gym.make(ID, **options).unwrapped)


def test_episodes_follow_the_rules_and_are_the_games_of_a_run():
    env, expected = gym.make(ID), tfe2048.evaluate("priority:order=ldru", 3, seed=7)
    for index in range(3):
        (board, info), over = env.reset(seed=None if index else 7), False
        while not over:
            legal = [(slide(board, action)[0] != board).any() for action in range(4)]
            assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist() == legal
            action = priority(None, np.array([legal]))[0]
            after, points = slide(board, action)
            board, reward, over, _, info = env.step(action)
            assert reward == points and board[board != after].tolist() in ([1], [2])
        assert info["score"] == expected.scores[index] and not info["action_mask"].any()
        assert (board == expected.boards[index]).all()


def test_illegal_moves_large_tiles_and_bad_actions():
    for options, expected in [
        ({}, (0, False)),
        ({"illegal_reward": -3, "end_on_illegal": True}, (-3, True)),
    ]:
        env = gym.make(ID, **options)
        start, _ = env.reset(options={"board": "gg00000000000000"})
        board, reward, over, _, info = env.step(tfe2048.UP)
        assert (reward, over) == expected and info["illegal"] and (board == start).all()
    env.reset(options={"board": start})
    board, reward, *_ = env.step(tfe2048.LEFT)
    assert (board[0, 0], reward) == (17, 131072)
    for action in 4, -1, 256, 2**70, 1.5, "up", None:
        with pytest.raises(ValueError, match="an action is"):
            env.step(action)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("options", OPTIONS)
def test_the_vector_environment_equals_sync_step_for_step(mode, options):
    count, rng = 67, np.random.default_rng(1)
    ours = gym.make_vec(ID, count, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: gym.make(ID, **options)] * count, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert ours.metadata["autoreset_mode"] is mode
    endings = 0
    for seed in 2**64 - 5, [None if at % 2 else at for at in range(count)]:
        assert_same(ours.reset(seed=seed), theirs.reset(seed=seed))
        for _ in range(130):
            actions = rng.integers(4, size=count)
            result = ours.step(actions)
            assert_same(result, theirs.step(actions))
            ended = result[2] | result[3]
            endings += ended.sum()
            if mode is AutoresetMode.DISABLED and ended.any():
                assert_same(*(env.reset(options={"reset_mask": ended}) for env in (ours, theirs)))
    assert endings > 20


@pytest.mark.parametrize("make", [gym.make, lambda *id, **options: gym.make_vec(*id, 5, **options)])
def test_copies_keep_the_random_state_and_results_are_never_reused(make):
    env = make(ID, max_episode_steps=9)
    env.reset()
    for _ in range(9):
        kept = env.step(env.action_space.sample())
    before, twins = copy.deepcopy(kept), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for turn in range(30):
        action = env.action_space.sample()
        first, *others = (one.reset() if turn == 20 else one.step(action) for one in (env, *twins))
        for other in others:
            assert_same(first, other)
    assert_same(kept, before)


def test_a_refused_call_changes_nothing():
    env = gym.make_vec(ID, 2, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(gym.error.ResetNeeded):
        env.step([0, 0])
    env.reset(seed=1, options={"boards": ["1100000000000000", "2200000000000000"]})
    for actions in [0, 4], [0, -1], np.array([0, 259], "u2"), [0.0, 1.0], [0], 1:
        with pytest.raises((ValueError, TypeError), match="action"):
            env.step(actions)
    with pytest.raises(ValueError, match="no legal move"):
        env.reset(options={"boards": ["1000000000000000", "1212212112122121"]})
    assert env.step(np.array([3, 0, 3], "u1")[::2])[1].tolist() == [4, 8]
    with pytest.raises(RuntimeError, match="reset_mask"):
        env.step([0, 0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"observation": "onehot"}, "one_hot"),
        ({"four_chance": 2}, "from 0 to 1"),
        ({"illegal_reward": float("nan")}, "finite"),
        ({"penalty": 1}, "illegal_reward"),
        ({"start_board": "2 4 8"}, "16"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    for make in gym.make, gym.make_vec:
        with pytest.raises((ValueError, TypeError), match=cause):
            make(ID, **options)


def test_rendering_tells_every_tile_apart():
    text, pictures = (gym.make(ID, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(options={"board": "h000000000000001"})
    assert "131072" in text.render()
    seen = set()
    for exponent in range(1, 18):
        pictures.reset(options={"board": np.array([exponent] + [0] * 15, np.uint8)})
        seen.add(pictures.render().tobytes())
    assert len(seen) == 17 and pictures.render().shape == (340, 340, 3)
