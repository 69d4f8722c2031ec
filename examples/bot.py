"""A tiny bot: tfe run --strategy 'exec:python3 examples/bot.py'."""

import random
import sys

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "game":  # game INDEX SEED
        random.seed(int(words[1]))
    elif kind == "move":  # move BOARD LEGAL,MOVES
        legal: list[str] = words[1].split(",")
        toward_corner = [move for move in legal if move in ("left", "down")]
        print(random.choice(toward_corner or legal), flush=True)
