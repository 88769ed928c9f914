"""A bot that counts its way through the legal moves."""
import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if "params" in message:
        step, count = message["params"]["step"], message["seed"]
    if message["type"] == "move":
        count += step
        answer["move"] = message["moves"][count % len(message["moves"])]
    print(json.dumps(answer), flush=True)
