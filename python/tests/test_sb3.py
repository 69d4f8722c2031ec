"""Runs only where Stable-Baselines3 is installed, because that needs PyTorch."""

import gymnasium as gym
import numpy as np
import pytest
from support import ID, assert_same

vec_env = pytest.importorskip("stable_baselines3.common.vec_env")


def test_the_adapter_equals_dummy_vec_env():
    from tfe2048.sb3 import TwentyFortyEightVecEnv

    options = {"observation": "flat", "max_episode_steps": 120}
    ours, rng = TwentyFortyEightVecEnv(9, **options), np.random.default_rng(1)
    theirs = vec_env.DummyVecEnv([lambda: gym.make(ID, **options)] * 9)
    assert list(ours.seed(3)) == list(theirs.seed(3))
    assert_same(ours.reset(), theirs.reset())
    for _ in range(400):
        assert_same(*(np.stack(env.env_method("action_masks")) for env in (ours, theirs)))
        actions = rng.integers(4, size=9)
        (*arrays, infos), (*expected, their_infos) = ours.step(actions), theirs.step(actions)
        assert_same(tuple(arrays), tuple(expected))
        for position in np.flatnonzero(arrays[2]):
            for key in "terminal_observation", "TimeLimit.truncated", "score":
                assert_same(infos[position][key], their_infos[position][key])


def test_episodes_are_reported_as_a_monitor_would():
    from tfe2048.sb3 import TwentyFortyEightVecEnv

    options = {"max_episode_steps": 30, "illegal_reward": -1}
    both = [TwentyFortyEightVecEnv(4, **options) for _ in range(2)]
    both[1], rng, reported = vec_env.VecMonitor(both[1]), np.random.default_rng(1), 0
    for steps in 10, 95:
        for env in both:
            env.seed(3)
            env.reset()
        for actions in rng.integers(4, size=(steps, 4)):
            for ours, theirs in zip(*(env.step(actions)[3] for env in both), strict=True):
                if "episode" in theirs:
                    assert all(ours["episode"][key] == theirs["episode"][key] for key in "rl")
                    reported += 1
    assert reported == 12


def test_reset_options_are_used_or_refused():
    from tfe2048.sb3 import TwentyFortyEightVecEnv

    env = TwentyFortyEightVecEnv(2)
    env.set_options({"board": "5500000000000000"})
    assert (env.reset()[:, :2] == 5).all()
    env.set_options({"bord": "5500000000000000"})
    with pytest.raises(TypeError, match="bord"):
        env.reset()
