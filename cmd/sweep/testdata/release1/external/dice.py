"""A game in which each side rolls one die, and left adds a bonus."""
import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    answer = {"id": message["id"]}
    if message["type"] == "play":
        left, right = (1 + side["seed"] % 6 for side in message["sides"])
        left += message["settings"]["bonus"]
        if message["replay"]:
            frame = {"caption": "Both roll.", "text": f"{left} against {right}"}
            print(json.dumps({"id": message["id"], "frame": frame}), flush=True)
        answer["winners"] = ["left"] if left > right else ["right"] if right > left else []
        answer["end"] = "tie" if left == right else "higher"
        answer["metrics"] = {"gap": abs(left - right), "mean": (left + right) / 2}
    print(json.dumps(answer), flush=True)
