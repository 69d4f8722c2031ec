"""Two builds of tfe in turns, on one thread: `releases.py OLD NEW [NAME...]`.

Both must give the same digest or checksum.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROUNDS = 5
EXAMPLES = Path(__file__).parents[1] / "examples"
WORK = {
    "4x4": "run --seed 1 -c 5e6",
    "3x3": "run --seed 1 -c 2e6 --size 3x3",
    "3x4": "run --seed 1 -c 1e6 --size 3x4",
    "5x5": "run --seed 1 -c 2e5 --size 5x5",
    "table": "run --seed 1 -c 20000 -s table:path={folder}/3x3.table",
    "bot": "run --seed 1 -c 500 -s {bot}",
    "solve": "solve --formation L3 --target 256 --out {folder}/L3.table --overwrite",
    "train": "train --seed 1 --games 10000 --method td --out {folder}/net --overwrite",
}


def run(program: str, flags: str, **names: str) -> dict[str, Any]:
    words = [word.format(**names) for word in flags.split()]
    answer: dict[str, Any] = json.loads(subprocess.check_output([program, *words, "--json", "-q"]))
    return answer


def ratio(old: str, new: str, flags: str, folder: str) -> float:
    """The new build gets the bot that asks for many games, which plays the same moves."""
    before, after = (
        run(program, f"{flags} -t 1", folder=folder, bot=f"exec:python3 {EXAMPLES / bot}")
        for program, bot in [(old, "bot.py"), (new, "many_bot.py")]
    )
    for key in "digest", "checksum":
        if before.get(key) != after.get(key):
            sys.exit(f"{flags}: the {key}s differ")
    return float(before["seconds"] / after["seconds"])


def main(old: str, new: str, *names: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in names or WORK:
            if name == "table":
                run(old, "solve --size 3x3 --score --out {folder}/3x3.table", folder=folder)
            ratios = [ratio(old, new, WORK[name], folder) for _ in range(ROUNDS)]
            median = statistics.median(ratios)
            print(f"{name}: {median:.2f} ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
