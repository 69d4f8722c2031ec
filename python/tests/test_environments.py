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


MAKERS = [gym.make, lambda id: gym.make_vec(id, 3)]


def future_of(env):
    """The boards of the next moves, and the starts of the next episodes."""
    actions = (np.full(env.action_space.shape, turn % 4) for turn in range(20))
    moves = np.stack([env.step(action)[0] for action in actions])
    return {moves.tobytes(), np.stack([env.reset()[0] for _ in range(9)]).tobytes()}


@pytest.mark.parametrize("make", MAKERS)
def test_assigning_np_random_decides_the_spawns(make):
    def future(seed, started):
        env = make(ID)
        if started:
            env.reset(seed=1)
        env.unwrapped.np_random = np.random.default_rng(seed)
        if not started:
            env.reset()
        return future_of(env)

    for started in True, False:
        assert future(5, started) == future(5, started)
        assert future(5, started).isdisjoint(future(6, started))


@pytest.mark.parametrize("make", MAKERS)
def test_a_reseeded_copy_keeps_its_game_but_not_its_luck(make):
    env = make(ID)
    env.reset(seed=1, options={"board": "5500000000000000"})
    left = np.full(env.action_space.shape, tfe2048.LEFT)
    env.step(left)
    twins = [copy.deepcopy(env) for _ in range(5)]
    for twin, seed in zip(twins, [None, None, 7, 7, 8], strict=True):
        twin.unwrapped.reseed(seed)
    board, reward, *_, info = twins.pop().step(left)
    assert np.all(board[..., 0, 0] == 6) and np.all(info["score"] - reward == 64)
    futures = [future_of(one) for one in (env, *twins)]
    assert len(set.union(*futures)) == 2 * 4 and futures[3] == futures[4]


def test_call_get_attr_and_set_attr_answer_as_sync_does():
    options = {"render_mode": "ansi", "disable_env_checker": True}
    both = gym.make_vec(ID, 3, **options), gym.make_vec(ID, 3, "sync", **options)
    for env in both:
        env.set_attr("np_random", [np.random.default_rng(seed) for seed in (4, 5, 6)])
        env.set_attr("level", [1, 2, 3])
        env.set_attr("doubled", lambda number: 2 * number)
    assert_same(*(env.reset() for env in both))
    for name in "action_masks", "render", "render_mode", "observation_space", "level":
        assert_same(*(env.get_attr(name) for env in both))
    assert_same(*(env.call("doubled", 4) for env in both))
    for env in both:
        env.reset(seed=3)
        assert env.get_attr("np_random_seed") == (3, 4, 5)
        env.set_attr("np_random", np.random.default_rng(9))
        with pytest.raises(AttributeError, match="nothing"):
            env.call("nothing")
        with pytest.raises(ValueError, match="2"):
            env.set_attr("level", [1, 2])
    assert future_of(both[0]) == future_of(both[1])
    with pytest.raises(AttributeError, match="fixed"):
        both[0].set_attr("four_chance", 0.5)
