"""A fast, exact 2048 engine: environments, array functions and evaluation.

Boards are arrays of exponents (0 is empty, 1 is the tile 2). Actions 0 to 3 are up, right,
down and left.
"""

from importlib.util import find_spec

from tfe2048._advice import Adviser, Hint, hint
from tfe2048._arrays import (
    afterstates,
    from_exponents,
    from_tiles,
    pack,
    parse_board,
    read_boards,
    spawns,
    unpack,
)
from tfe2048._checks import AmbiguousBoardWarning
from tfe2048._data import Trajectories, move_values, trajectories
from tfe2048._evaluation import compare, evaluate
from tfe2048._expert import Expert, build_expert_tables
from tfe2048._native import VERSION
from tfe2048._network import Network
from tfe2048._odds import Odds, odds
from tfe2048._results import Comparison, Evaluation, Replay, load
from tfe2048._review import Overview, Review, review, review_many
from tfe2048._search import Search, ValueBelowGameOverWarning
from tfe2048._stateless import spawn, step
from tfe2048._symmetry import SYMMETRY_ACTIONS, canonical, symmetries
from tfe2048._tables import Table, solve
from tfe2048._training import train

__version__ = VERSION

UP, RIGHT, DOWN, LEFT = range(4)

__all__ = [
    "DOWN",
    "LEFT",
    "RIGHT",
    "SYMMETRY_ACTIONS",
    "UP",
    "Adviser",
    "AmbiguousBoardWarning",
    "Comparison",
    "Evaluation",
    "Expert",
    "Hint",
    "Network",
    "Odds",
    "Overview",
    "Replay",
    "Review",
    "Search",
    "Table",
    "Trajectories",
    "ValueBelowGameOverWarning",
    "afterstates",
    "build_expert_tables",
    "canonical",
    "compare",
    "evaluate",
    "from_exponents",
    "from_tiles",
    "hint",
    "load",
    "move_values",
    "odds",
    "pack",
    "parse_board",
    "read_boards",
    "review",
    "review_many",
    "solve",
    "spawn",
    "spawns",
    "step",
    "symmetries",
    "train",
    "trajectories",
    "unpack",
]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "TwentyFortyEight-v0",
        entry_point="tfe2048.env:TwentyFortyEightEnv",
        vector_entry_point="tfe2048.vector:TwentyFortyEightVectorEnv",
    )
