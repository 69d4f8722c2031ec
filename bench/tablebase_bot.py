"""2048EndgameTablebase's player, with no tables but its built-in 3 MB, as a bot on one thread.

Run it with the peer's Python: `tablebase_bot.py PATH_TO_PEER SHARE_OF_ITS_USUAL_TIME`.
"""

import importlib
import sys

import numpy as np

MOVES = {1: "left", 2: "right", 3: "up", 4: "down"}

# Its boards hold no larger tile, so it sees 65536 as 32768.
HIGHEST_EXPONENT = 15


def main(folder: str, share_of_time: str) -> None:
    sys.path.insert(0, folder)
    core = importlib.import_module("native_core.ai_core")
    searcher = core.AIPlayer(0)
    searcher.max_threads = 1
    logic = importlib.import_module("engine_core.AIPlayer").CoreAILogic()
    logic.time_limit_ratio = float(share_of_time)
    for kind, *words in map(str.split, sys.stdin):
        if kind != "move":
            continue
        exponents = np.minimum([int(digit, 18) for digit in words[0]], HIGHEST_EXPONENT)
        packed = int("".join(f"{exponent:x}" for exponent in exponents), 16)
        searcher.reset_board(core.resolve_32768_doubles(packed))
        tiles = np.where(exponents > 0, 1 << exponents, 0).reshape(4, 4)
        counts = np.bincount(exponents, minlength=HIGHEST_EXPONENT + 1).astype(np.uint32)
        move, legal = MOVES.get(logic.calculate_step(searcher, tiles, counts)), words[1].split(",")
        # It gives no move once every one loses.
        print(move if move in legal else legal[0], flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
