"""Whole games beside macroxue/2048-ai: `strength.py PATH_TO_TFE PATH_TO_2048 GAMES DEPTH SPEC...`.

The peer plays GAMES at its search DEPTH. Then it takes turns with each SPEC for a few games on one
thread, for the time of a move. It keeps its lookup tables in the current folder.
"""

import json
import re
import statistics
import subprocess
import sys
from typing import NamedTuple

ROUNDS = 3
GAMES_IN_A_ROUND = 2
SEED = 2027

# Standard errors on each side of a 95% interval.
WIDTH_95 = 1.96


class Game(NamedTuple):
    score: int
    largest: int
    moves: int
    seconds: float


def theirs(games: int, seed: int) -> list[Game]:
    command = [sys.argv[2], "-d", sys.argv[4], "-i", str(games), str(seed)]
    pattern = r"score (\d+) max (\d+) sum \d+\ngame# \d+ moves (\d+) seconds \S+ moves/s (\S+)"
    found = re.findall(pattern, subprocess.check_output(command, text=True))
    return [
        Game(int(score), int(largest), int(moves), int(moves) / float(speed))
        for score, largest, moves, speed in found
    ]


def our_milliseconds(spec: str, seed: int) -> float:
    flags = ["-s", spec, "-c", str(GAMES_IN_A_ROUND), "--seed", str(seed), "-t", "1", "--json"]
    answer = json.loads(subprocess.check_output([sys.argv[1], "run", *flags]))
    return float(1000 * answer["seconds"] / answer["moves"])


def milliseconds(games: list[Game]) -> float:
    return 1000 * sum(game.seconds for game in games) / sum(game.moves for game in games)


def show_strength(games: list[Game]) -> None:
    scores = [game.score for game in games]
    error = WIDTH_95 * statistics.stdev(scores) / len(scores) ** 0.5
    print(f"the peer: {statistics.mean(scores):,.0f} ± {error:,.0f} over {len(games)} games")
    for tile in 16384, 32768, 65536:
        print(f"  {tile} in {sum(game.largest >= tile for game in games)} games")
    print(f"  {milliseconds(games):.3f} ms a move", flush=True)


def main() -> None:
    show_strength(theirs(int(sys.argv[3]), SEED))
    for seed in range(SEED, SEED + ROUNDS * GAMES_IN_A_ROUND, GAMES_IN_A_ROUND):
        peer = milliseconds(theirs(GAMES_IN_A_ROUND, seed))
        for spec in sys.argv[5:]:
            own = our_milliseconds(spec, seed)
            print(f"{spec}: {own:.3f} ms, {own / peer:.2f} times the peer's {peer:.3f}", flush=True)


if __name__ == "__main__":
    main()
