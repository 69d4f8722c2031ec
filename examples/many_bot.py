"""`bot.py` for many games at once: tfe run --strategy 'exec:python3 examples/many_bot.py'."""

import random
import sys

luck: dict[str, random.Random] = {}


def choose(game: str, legal: list[str]) -> str:
    toward_corner = [move for move in legal if move in ("left", "down")]
    return luck[game].choice(toward_corner or legal)


print("games 256", flush=True)
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "game":  # game INDEX SEED
        luck[words[0]] = random.Random(int(words[1]))
    elif kind == "moves":  # moves INDEX BOARD LEGAL,MOVES INDEX BOARD LEGAL,MOVES ...
        games = zip(words[::3], words[2::3], strict=True)
        print(" ".join(choose(game, legal.split(",")) for game, legal in games), flush=True)
        luck = {game: luck[game] for game in words[::3]}
