"""Training on two threads beside one: `training_threads.py PATH_TO_TFE [ROUNDS]`.

Each round trains the default recipe for the same games both ways, and scores both networks.
"""

import json
import subprocess
import sys
import tempfile
from typing import Any

GAMES = 6000
ROUNDS = 3


def tfe(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *map(str, arguments), "--json"]))


def speed_and_score(threads: int, seed: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/net.safetensors"
        trained = tfe("train", "--out", path, "--games", GAMES, "--seed", seed, "-t", threads)
        played = tfe("run", "-s", f"ntuple:weights={path}", "-c", 2000, "--seed", 2026)
    return trained["moves"] / trained["seconds"], played["score"]["mean"]


def main() -> None:
    for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else ROUNDS):
        (one, score_of_one), (two, score_of_two) = (speed_and_score(n, seed) for n in (1, 2))
        print(
            f"seed {seed}: {one:,.0f} and {two:,.0f} moves/s, {two / one:.2f} times; "
            f"scores {score_of_one:,.0f} and {score_of_two:,.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
