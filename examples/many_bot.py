"""A bot that takes many games at once: tfe run --strategy 'exec:python3 examples/many_bot.py'."""

import sys

print("games 256", flush=True)
for line in sys.stdin:
    kind, *words = line.split()
    if kind == "moves":  # moves INDEX BOARD LEGAL,MOVES INDEX BOARD LEGAL,MOVES ...
        answers: list[str] = ["down" if "down" in legal else legal[0] for legal in words[2::3]]
        print(" ".join(answers), flush=True)
