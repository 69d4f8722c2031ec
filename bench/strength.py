"""Charts mean score against the time of a move, on one thread.

`strength.py CHART.png TFE [--macroxue PATH] [--nneonneo PATH] [--tdl PATH --weights FILE.w]
[--tablebase FOLDER PYTHON]`. The last is 2048EndgameTablebase, and the Python that it was built for.
macroxue/2048-ai fills its lookup tables as it plays and keeps them in the current folder, so only
a second run is fair to it. The weights are a 4x6 network of TDL2048+, which both programs play.
"""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

SEED = 2027

# Each setting with its number of games.
OURS = {
    "expert": {"effort=1": 400, "effort=100": 400, "effort=3000": 100},
    "expectimax": {"depth=1": 500, "depth=2": 100, "depth=3": 60},
    "montecarlo": {"rollouts=20": 100, "rollouts=200": 20},
}
MACROXUE_DEPTHS = {1: 200, 2: 100, 3: 80}
NETWORK_DEPTHS = {1: 3000, 2: 210, 3: 30}
TDL_BLOCKS = 30
# For the two peers that take minutes for a game.
SLOW_GAMES = 3

# The fastest that 2048EndgameTablebase's own window offers.
TABLEBASE_SHARE_OF_TIME = "0.1"


class Point(NamedTuple):
    milliseconds: float
    score: float
    error: float
    """The standard error of the score."""


def point(scores: list[int], moves: int, seconds: float) -> Point:
    error = statistics.stdev(scores) / len(scores) ** 0.5
    return Point(1000 * seconds / moves, statistics.mean(scores), error)


def ours(program: str, spec: str, games: int) -> Point:
    flags = ["-s", spec, "-c", str(games), "--seed", str(SEED), "-t", "1", "--json"]
    run = json.loads(subprocess.check_output([program, "run", *flags]))
    error = run["score"]["sd"] / games**0.5
    return Point(1000 * run["seconds"] / run["moves"], run["score"]["mean"], error)


def macroxue(program: str, depth: int, games: int) -> Point:
    command = [program, "-d", str(depth), "-i", str(games), str(SEED)]
    pattern = r"score (\d+) max \d+ sum \d+\ngame# \d+ moves (\d+) seconds \S+ moves/s (\S+)"
    found = re.findall(pattern, subprocess.check_output(command, text=True))
    seconds = sum(int(moves) / float(speed) for _, moves, speed in found)
    all_moves = sum(int(moves) for _, moves, _ in found)
    return point([int(score) for score, _, _ in found], all_moves, seconds)


def nneonneo(program: str) -> Point:
    """It plays one game a call, with a seed and a depth of its own."""
    started = time.perf_counter()
    logs = [subprocess.check_output([program], text=True) for _ in range(SLOW_GAMES)]
    seconds, log = time.perf_counter() - started, "".join(logs)
    scores = [int(score) for score in re.findall(r"Your score is (\d+)", log)]
    return point(scores, log.count("Move #"), seconds)


def tablebase(program: str, folder: str, python: str) -> Point:
    bot = str(Path(__file__).with_name("tablebase_bot.py"))
    command = shlex.join([python, bot, folder, TABLEBASE_SHARE_OF_TIME])
    return ours(program, f"exec:{command}", SLOW_GAMES)


def tdl(program: str, weights: str, depth: int, games: int) -> Point:
    """It reports the means of blocks of games, which give the same standard error."""
    flags = f"-n 4x6patt -e {TDL_BLOCKS}x{games // TDL_BLOCKS} -d {depth}p -s {SEED}".split()
    # Its transposition table pays from three plies on.
    flags += ["-c", "64M"] if depth >= 3 else []
    log = subprocess.check_output([program, *flags, "-i", weights], text=True)
    blocks = re.findall(r"^\d+/\d+ \d+ms \S+ops\nlocal: +avg=(\d+)", log, re.MULTILINE)
    ((milliseconds, speed),) = re.findall(r"^summary +(\d+)ms ([\d.]+)ops", log, re.MULTILINE)
    seconds = int(milliseconds) / 1000
    return point([int(score) for score in blocks], round(seconds * float(speed)), seconds)


def measure(given: argparse.Namespace) -> Iterator[tuple[str, list[Point]]]:
    for name, settings in OURS.items():
        specs = {f"{name}:{key}": games for key, games in settings.items()}
        yield f"tfe {name}", [ours(given.tfe, spec, games) for spec, games in specs.items()]
    if given.tdl:
        depths, spec = NETWORK_DEPTHS.items(), f"ntuple:weights={given.weights},depth="
        yield "tfe ntuple", [ours(given.tfe, f"{spec}{depth}", games) for depth, games in depths]
        yield "TDL2048+, the same weights", [tdl(given.tdl, given.weights, *row) for row in depths]
    if given.macroxue:
        depths = MACROXUE_DEPTHS.items()
        yield "macroxue/2048-ai", [macroxue(given.macroxue, *row) for row in depths]
    if given.tablebase:
        name = f"2048EndgameTablebase, {SLOW_GAMES} games:\nno tables, a tenth of its time"
        yield name, [tablebase(given.tfe, *given.tablebase)]
    if given.nneonneo:
        yield "nneonneo/2048-ai", [nneonneo(given.nneonneo)]


def draw(curves: dict[str, list[Point]], path: str) -> None:
    figure = Figure(figsize=(8.5, 4), layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        times, scores, errors = zip(*points, strict=True)
        style = "o-" if name.startswith("tfe") else "s--"
        axes.errorbar(times, scores, errors, fmt=style, label=name, capsize=3)
    axes.set(xscale="log", xlabel="milliseconds a move", ylabel="mean score ± standard error")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "chart", "tfe", "--macroxue", "--nneonneo", "--tdl", "--weights":
        parser.add_argument(name)
    parser.add_argument("--tablebase", nargs=2)
    given = parser.parse_args()
    curves = {}
    # The chart is drawn after each curve, as all of them take over an hour.
    for name, points in measure(given):
        print(name, *points, sep="\n  ", flush=True)
        curves[name] = points
        draw(curves, given.chart)


if __name__ == "__main__":
    main()
