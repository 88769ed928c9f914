"""A dice race for sweep, which sends one JSON message a line and awaits each answer.

Standard output is for answers alone; print anything else to standard error.
"""

import json
import random
import sys


def send(message, **fields):
    print(json.dumps({"id": message["id"], **fields}), flush=True)


def move(policy, dice):
    """A steady side rolls one die. A bold one rolls two, and stays put on any 1 or 2."""
    if policy == "steady":
        return dice.randint(1, 6)
    rolls = dice.randint(1, 6), dice.randint(1, 6)
    return sum(rolls) if min(rolls) > 2 else 0


def play(message):
    settings, sides = message["settings"], message["sides"]
    # All chance comes from the seeds that are sent, so any game can be played again.
    dice = {side["name"]: random.Random(side["seed"]) for side in sides}
    squares = {"first": 0, "second": settings["head_start"]}
    turns = 0
    while True:
        turns += 1
        for side in sides:
            name = side["name"]
            squares[name] += move(side["policy"], dice[name])
            if message["replay"]:
                send(message, frame={"caption": f"{name} is on square {squares[name]}."})
            if squares[name] >= settings["track"]:
                send(message, winners=[name], end="finish", metrics={"turns": turns})
                return


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "play":
        play(message)
    else:
        send(message)
