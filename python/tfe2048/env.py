"""`TwentyFortyEight-v0` as one Gymnasium environment."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from tfe2048 import _checks, _native, _options
from tfe2048._checks import Boards, Flags
from tfe2048._regrets import Regrets
from tfe2048._render import render
from tfe2048._rules import STANDARD

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["TwentyFortyEightEnv"]


class TwentyFortyEightEnv(gymnasium.Env[Boards, int | np.integer[Any]]):
    """The original game. Actions 0 to 3 are up, right, down and left; the reward is the points."""

    metadata = _options.metadata()
    # For pickles that have none of their own.
    _rules = STANDARD
    _regrets: Regrets | None = None

    def __init__(self, **options: "Unpack[_options.EnvOptions]") -> None:
        native, self._rules, self.observation_space = _options.read(options)
        self.action_space = Discrete(4)
        self.render_mode = options.get("render_mode")
        self._game = _native.Single(native)
        self._regrets = _options.regrets(options, self._rules)
        self._is_seeded = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Boards, dict[str, Any]]:
        """Starts the seed's game 0, or without a seed its next game; on `options["board"]` if given."""
        _checks.refuse_unknown(options or {}, ["board"])
        board = _options.start((options or {}).get("board"), self._rules)
        super().reset(seed=seed)
        if seed is None and not self._is_seeded:
            seed = _checks.seed_from(self.np_random)
        start = self._game.reset(None if seed is None else _options.engine_seed(seed), board)
        self._is_seeded = True
        if self._regrets:
            start[1]["regret"] = 0.0
        return start

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Boards, float, bool, bool, dict[str, Any]]:
        if not self._is_seeded:
            raise ResetNeeded("call reset before step")
        if not self._regrets:
            return self._game.step(action)
        before = self._game.board()
        observation, reward, terminated, truncated, info = self._game.step(action)
        info["regret"] = float(self._regrets.of(before[None], [int(action)])[0])
        return observation, reward, terminated, truncated, info

    @property
    def np_random(self) -> np.random.Generator:
        """Assigning a generator gives this episode and the following ones their luck from it."""
        return super().np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        if self._is_seeded:
            self._game.reseed(_checks.seed_from(generator))
        self._np_random, self._np_random_seed = generator, -1

    def reseed(self, seed: int | None = None) -> None:
        """Gives the game new luck and keeps its board and score, so a copy cannot see the future."""
        self.np_random = np.random.default_rng(seed)

    def action_masks(self) -> Flags:
        """Whether each action is legal; none is on a dead board."""
        return self._game.mask()

    def render(self) -> Any:
        return render(self._game.board(), self.render_mode)
