"""A ctf attacker that shoots the flag's holder, and chases whom it can see."""
import json
import random
import sys


def choose(view, moves, params, rng):
    walks = [m for m in moves if m["action"] == "walk"]
    targets = [m["to"] for m in moves if m["action"] == "shoot"]
    defenders = [p for p in view["pieces"] if p["side"] == "defender"]
    defenders.sort(key=lambda p: not p["has_flag"])

    # The last `reserve` shots are kept for the holder.
    for p in defenders:
        worth_it = p["has_flag"] or view["stock"] > params.get("reserve", 0)
        if worth_it and p["at"] in targets and not view["flag"]:
            return {"action": "shoot", "to": p["at"]}
    if not walks:
        return {"action": "pass"}

    rng.shuffle(walks)
    goal = view["flag"] or (defenders[0]["at"] if defenders else None)
    if goal is None:
        return walks[0]
    return min(walks, key=lambda m: abs(m["to"][0] - goal[0]) + abs(m["to"][1] - goal[1]))


for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "start":
        params, rng = message["params"], random.Random(message["seed"])
    elif message["type"] == "move":
        answer["move"] = choose(message["view"], message["moves"], params, rng)
    print(json.dumps(answer), flush=True)
