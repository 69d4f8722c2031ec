"""Trains sb3-contrib's MaskablePPO and compares it with random play: `maskable_ppo.py [STEPS]`."""

import sys

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize

import tfe2048
from tfe2048.sb3 import TwentyFortyEightVecEnv


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 2_000_000
    env = VecNormalize(TwentyFortyEightVecEnv(256, observation="one_hot"), norm_obs=False)
    model = MaskablePPO(
        "MlpPolicy",
        env,
        n_steps=32,
        batch_size=1024,
        n_epochs=3,
        learning_rate=1e-3,
        gae_lambda=0.8,
        policy_kwargs={"net_arch": [128, 64]},
        seed=1,
    )
    model.learn(steps)

    def ppo(boards: NDArray[np.uint8], masks: NDArray[np.bool_]) -> ArrayLike:
        one_hot = np.eye(18, dtype=np.uint8)[boards]
        return np.asarray(model.predict(one_hot, action_masks=masks, deterministic=True)[0])

    comparison = tfe2048.compare([ppo, "random", "greedy"], 2000, seed=2026)
    print(*comparison.strategies, sep="\n")


if __name__ == "__main__":
    main()
