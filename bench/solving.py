"""A table beside 2048EndgameTablebase: `solving.py PATH_TO_TFE PATH_TO_PEER PEER_PYTHON [NAME TILE]`.

The table is `L3` to 256, unless another formation or a size such as `3x3` is named.
The peer's path is its folder, with its native modules built. Both write uncompressed tables.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

NAME, TARGET = sys.argv[4:] or ["L3", "256"]
IS_WHOLE_BOARD = "x" in NAME

# Ours runs this often before the peer's one run, and as often after it.
ROUNDS_EACH_SIDE = 1

# The peer times itself, which leaves out the start of Python. It shares its work among four threads
# whatever OpenMP allows, and then crashes, so its own option is set too.
PEER_PROGRAM = """
import sys, time
from engine_core import BookBuilder
usual_options = BookBuilder._build_native_run_options
def on_one_thread(*arguments):
    options = usual_options(*arguments)
    options.num_threads = 1
    return options
BookBuilder._build_native_run_options = on_one_thread
started = time.perf_counter()
build = BookBuilder.v_start_build if "x" in sys.argv[1] else BookBuilder.start_build
build(sys.argv[1], int(sys.argv[2]).bit_length() - 1, sys.argv[3])
print(time.perf_counter() - started)
"""


class Built(NamedTuple):
    seconds: float
    size: int


def ours(threads: int) -> Built:
    with tempfile.TemporaryDirectory() as folder:
        kind = "size" if IS_WHOLE_BOARD else "formation"
        flags = f"solve --{kind} {NAME} --target {TARGET} -t {threads} --json --quiet"
        command = [sys.argv[1], *flags.split(), "--out", str(Path(folder, "table"))]
        answer = json.loads(subprocess.check_output(command))
    return Built(answer["seconds"], answer["bytes"])


def peer() -> Built:
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output(
            [sys.argv[3], "-c", PEER_PROGRAM, NAME, TARGET, str(Path(folder, "table_"))],
            cwd=sys.argv[2],
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
            stderr=subprocess.DEVNULL,
        )
        size = sum(file.stat().st_size for file in Path(folder).glob("*.book"))
    return Built(float(output.split()[-1]), size)


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    rounds = [(ours(1), ours(2)) for _ in range(ROUNDS_EACH_SIDE)]
    theirs = peer()
    rounds += [(ours(1), ours(2)) for _ in range(ROUNDS_EACH_SIDE)]
    seconds, size = statistics.median(one.seconds for one, _ in rounds), rounds[0][0].size
    print(f"the peer: {theirs.seconds:.1f} s, {theirs.size:,} bytes")
    print(f"tfe:      {seconds:.1f} s, {size:,} bytes")
    print("speed on one thread: ", spread([theirs.seconds / one.seconds for one, _ in rounds]))
    print("two threads over one:", spread([one.seconds / two.seconds for one, two in rounds]))
    print(f"bytes:                {size / theirs.size:.3f}")


if __name__ == "__main__":
    main()
