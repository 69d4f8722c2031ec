"""Steps a second of the environments beside their peers, NumPy in and out.

Run it on one core, with the named peers installed:
`taskset -c 0 python bench/environments.py pufferlib pgx gymnasium-2048`.
"""

import importlib
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np

OURS = "tfe2048:TwentyFortyEight-v0"
BATCH = 4096
ROUNDS = 9

Step = Callable[[Any], object]


def vector(size: str = "4x4", observation: str = "exponents") -> Step:
    env = gym.make_vec(OURS, BATCH, size=size, observation=observation)
    env.reset(seed=1)
    return env.step


def single(name: str) -> Step:
    env = gym.make(name)
    env.reset(seed=1)

    def step(action: int) -> None:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()

    return step


def pgx_vector() -> Step:
    jax, pgx = importlib.import_module("jax"), importlib.import_module("pgx")
    env = pgx.make("2048")
    resetting = importlib.import_module("pgx.experimental").auto_reset(env.step, env.init)
    key = jax.random.PRNGKey(1)
    state = jax.vmap(env.init)(jax.random.split(key, BATCH))

    def advance(state: Any, key: Any, actions: Any) -> tuple[Any, Any]:
        key, used = jax.random.split(key)
        return jax.vmap(resetting)(state, actions, jax.random.split(used, BATCH)), key

    compiled = jax.jit(advance)

    def step(actions: Any) -> object:
        nonlocal state, key
        state, key = compiled(state, key, actions)
        results = state.observation, state.rewards, state.terminated, state.legal_action_mask
        return [np.asarray(result) for result in results]

    return step


def pufferlib_race() -> tuple[str, Step, Step]:
    """Its versions observe 16 exponents or one-hot cells, and we do as it does."""
    env = importlib.import_module("pufferlib.ocean.g2048.g2048").G2048(BATCH)
    env.reset(seed=1)
    observation = "exponents" if env.single_observation_space.shape == (4, 4) else "one_hot"
    return f"beside PufferLib, both {observation}", vector(observation=observation), env.step


def rate(step: Step, actions: Any) -> float:
    step(actions[0])  # pgx compiles on its first call.
    started = time.perf_counter()
    for action in actions:
        step(action)
    return float(np.size(actions) / (time.perf_counter() - started))


def race(name: str, ours: Step, theirs: Step, actions: Any, slower_by: int) -> None:
    fewer = actions[: len(actions) // slower_by]
    rounds = [(rate(ours, actions), rate(theirs, fewer)) for _ in range(ROUNDS)]
    ratios = sorted(own / other for own, other in rounds)
    own, other = (statistics.median(side) for side in zip(*rounds, strict=True))
    print(
        f"{name}: {own:,.0f} and {other:,.0f} steps/s, "
        f"{statistics.median(ratios):.1f} times ({ratios[0]:.1f} to {ratios[-1]:.1f})"
    )


def main() -> None:
    peers = sys.argv[1:]
    rng = np.random.default_rng(1)
    batches, singles = rng.integers(4, size=(4000, BATCH)), rng.integers(4, size=200_000).tolist()
    for size in "3x3", "4x4", "5x5":
        rates = sorted(rate(vector(size), batches[:1000]) for _ in range(ROUNDS))
        low, middle, high = rates[0], statistics.median(rates), rates[-1]
        print(f"batch {BATCH} on {size}: {middle:,.0f} steps/s ({low:,.0f} to {high:,.0f})")
    if "pufferlib" in peers:
        race(*pufferlib_race(), batches, slower_by=5)
    if "pgx" in peers:
        race("beside pgx", vector(), pgx_vector(), batches, slower_by=40)
        one_hot = vector(observation="one_hot")
        race("beside pgx, both one_hot", one_hot, pgx_vector(), batches[:1000], slower_by=10)
    if "gymnasium-2048" in peers:
        peer = single("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0")
        race("single beside gymnasium-2048", single(OURS), peer, singles, slower_by=40)


if __name__ == "__main__":
    main()
