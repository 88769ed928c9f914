"""Skirmish, a small card game with one card too good for its cost, as an external game.

Each side is dealt five of twenty cards. In each of five turns, both get 2 gold and
may pay for one card, which goes on one of their three lanes. A side takes a lane if
it has more power there, and the side with more lanes wins.
"""
import json
import random
import sys

# Each card's cost and power.
CARDS = {
    "rat": (1, 1), "scout": (1, 2), "page": (1, 2), "imp": (1, 2),
    "archer": (2, 3), "wolf": (2, 3), "monk": (2, 3), "thief": (2, 3), "witch": (2, 6),
    "guard": (2, 3), "knight": (3, 4), "bear": (3, 4), "priest": (3, 4), "ranger": (3, 4),
    "ogre": (4, 5), "golem": (4, 5), "wyvern": (4, 5), "troll": (4, 5),
    "giant": (5, 6), "dragon": (5, 7),
}
TURNS, LANES = 5, 3


def play(request):
    def send(**fields):
        print(json.dumps({"id": request["id"], **fields}), flush=True)

    cards = {**CARDS, "witch": (2, request["settings"].get("witch_power", 6))}
    names = [side["name"] for side in request["sides"]]
    rngs = [random.Random(side["seed"]) for side in request["sides"]]
    deck = random.Random(request["seed"]).sample(list(cards), 2 * TURNS)
    hands = [deck[:TURNS], deck[TURNS:]]
    gold, power = [0, 0], [[0] * LANES, [0] * LANES]
    facts = {"north_hand": list(hands[0]), "north_opening": "pass"}
    events = []

    def show(caption):
        if request["replay"]:
            rows = [f"{name:6} lanes {power[i]}  hand: {' '.join(hands[i])}" for i, name in enumerate(names)]
            send(frame={"caption": caption, "text": "\n".join(rows)})

    show("The deal.")
    for turn in range(1, TURNS + 1):
        seen = [list(lanes) for lanes in power]  # both sides move at once
        for me, name in enumerate(names):
            gold[me] += 2
            affordable = [card for card in hands[me] if cards[card][0] <= gold[me]]
            if not affordable:
                events.append({"event": "pass", "side": name, "turn": turn})
                show(f"{name} passes.")
                continue
            card = max(affordable, key=lambda card: cards[card][1])
            behind = [lane for lane in range(LANES) if seen[me][lane] <= seen[1 - me][lane]]
            lane = rngs[me].choice(behind or range(LANES))
            hands[me].remove(card)
            gold[me] -= cards[card][0]
            power[me][lane] += cards[card][1]
            events.append({"event": "play", "side": name, "turn": turn, "at": [me, lane]})
            if turn == 1 and me == 0:
                facts["north_opening"] = f"cost {cards[card][0]}"
            show(f"{name} plays the {card} on lane {lane}.")

    lead = sum((a > b) - (a < b) for a, b in zip(*power))
    story = {"facts": facts, "events": events, "board": [2, LANES]} if request.get("explain") else {}
    send(winners=[names[0]] if lead > 0 else [names[1]] if lead < 0 else [], end="scored", **story)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "play":
        play(message)
    else:
        print(json.dumps({"id": message["id"]}), flush=True)
