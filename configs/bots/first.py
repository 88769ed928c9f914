"""The smallest bot: it plays any game, by making the first legal move."""
import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "move":
        answer["move"] = message["moves"][0]
    print(json.dumps(answer), flush=True)
