"""N-tuple speed beside TDL2048+, on one thread: `learning.py PATH_TO_TFE PATH_TO_TDL2048`.

Both train 4x6 by TD(0) for 100,000 games, and then take turns playing the peer's network.
With the peer's `.w` file as a third argument, they only play that.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from typing import Any

ROUNDS = 3

# Each depth's number of games, for a few seconds of the peer's play.
GAMES = {1: 2000, 2: 60, 3: 3}


def ours(line: str) -> tuple[float, Any]:
    """Moves a second, and the whole answer."""
    answer = json.loads(subprocess.check_output([sys.argv[1], *line.split(), "-t", "1", "--json"]))
    return answer["moves"] / answer["seconds"], answer


def theirs(line: str) -> tuple[float, str]:
    """Moves a second, and the mean score of the last block of games."""
    text = subprocess.check_output([sys.argv[2], "-n", "4x6patt", *line.split()], text=True)
    blocks = re.findall(r"^\d+/\d+ (\d+)ms ([\d.]+)ops\nlocal: +avg=(\d+)", text, re.MULTILINE)
    moves = sum(int(time) * float(speed) for time, speed, _ in blocks)
    return moves / sum(int(time) for time, _, _ in blocks), blocks[-1][2]


def show(name: str, rounds: list[tuple[float, float]]) -> None:
    ratios = sorted(own / other for own, other in rounds)
    own, other = (statistics.median(side) for side in zip(*rounds, strict=True))
    spread = f"{statistics.median(ratios):.2f} times ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{name}: {own:,.0f} and {other:,.0f} moves/s, {spread}", flush=True)


def time_play(weights: str) -> None:
    for depth, games in GAMES.items():
        line = f"run -s ntuple:weights={weights},depth={depth},prune=off -c {3 * games}"
        peer_line = f"-i {weights} -e 1x{games} -d {depth}p"
        show(f"depth {depth}", [(ours(line)[0], theirs(peer_line)[0]) for _ in range(ROUNDS)])


def main() -> None:
    if len(sys.argv) > 3:
        time_play(sys.argv[3])
        return
    with tempfile.TemporaryDirectory() as folder:
        own, peer = f"{folder}/net.safetensors", f"{folder}/net.w"
        trained, _ = ours(f"train --net 4x6 --method td --games 100000 --seed 1 --out {own}")
        show("training", [(trained, theirs(f"-t 100 -a 0.1 -o {peer}")[0])])
        for name, path in ("our network", own), ("the peer's network", peer):
            score = ours(f"run -s ntuple:weights={path} -c 5000 --seed 2026")[1]["score"]
            print(f"{name} scores {score['mean']:.0f}, 95% interval {score['ci95']}")
        print("and in the peer, over as many games,", theirs(f"-i {peer} -e 1x5000")[1])
        time_play(peer)


if __name__ == "__main__":
    main()
