"""Crazy eights for two to four players, as an external game for sweep.

In turn, each player covers the top card with one of its suit or rank, or with a
wild card, or else draws. The first with no cards wins. If the stock is empty and
nobody can play, those with the fewest cards share the game.
"""
import json
import random
import sys

DECK = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]


def careful(view, moves, params, rng):
    """Play from the longest suit, keeping wild cards while the hand has over spend_at cards."""
    hand = view["hand"]
    keep_wilds = len(hand) > params.get("spend_at", 0)

    def worth(card):
        wild = card[0] in view["wild"]
        return wild != keep_wilds, sum(c[1] == card[1] for c in hand)

    return max(moves, key=worth)


POLICIES = {"careful": careful, "random": lambda view, moves, params, rng: rng.choice(moves)}


def play(request):
    def send(**fields):
        print(json.dumps({"id": request["id"], **fields}), flush=True)

    def choose(side, view, moves):
        if side["bot"]:
            send(ask={"side": side["name"], "view": view, "moves": moves})
            return json.loads(sys.stdin.readline())["move"]
        return POLICIES[side["policy"]](view, moves, side["params"], rngs[side["name"]])

    def picture(caption, viewer=None):
        rows = [f"{name:6}" + " ".join(c if viewer in (None, name) else "##" for c in hand)
                for name, hand in hands.items()]
        return {"caption": caption, "text": "\n".join([f"top   {top}, stock {len(stock)}"] + rows)}

    def show(caption):
        if request["replay"]:
            send(frame={**picture(caption), "views": {name: picture(caption, name) for name in hands}})

    sides, settings = request["sides"], request["settings"]
    hand_size, wild = settings.get("hand_size", 5), str(settings.get("wild", "8"))
    if set(settings) - {"hand_size", "wild"}:
        return send(error="the only settings are hand_size and wild")
    if len(sides) < 2 or not 1 <= hand_size * len(sides) < len(DECK):
        return send(error="seat two to four players, and deal them 1 to 51 cards in all")

    stock = random.Random(request["seed"]).sample(DECK, len(DECK))
    rngs = {side["name"]: random.Random(side["seed"]) for side in sides}
    top = stock.pop()
    hands = {side["name"]: [stock.pop() for _ in range(hand_size)] for side in sides}
    show("The deal.")

    turns = draws = passes = 0
    while all(hands.values()) and passes < len(sides):
        side = sides[turns % len(sides)]
        name, hand = side["name"], hands[side["name"]]
        turns += 1
        moves = [c for c in hand if c[0] == top[0] or c[1] == top[1] or c[0] in wild]
        passes = 0 if moves or stock else passes + 1
        if moves:
            view = {"hand": hand, "top": top, "wild": wild, "stock": len(stock),
                    "cards": {n: len(h) for n, h in hands.items()}}
            top = choose(side, view, moves)
            hand.remove(top)
            show(f"{name} plays {top}.")
        elif stock:
            hand.append(stock.pop())
            draws += 1
            show(f"{name} draws.")
        else:
            show(f"{name} passes.")

    fewest = min(len(hand) for hand in hands.values())
    send(winners=[name for name, hand in hands.items() if len(hand) == fewest],
         end="blocked" if fewest else "out",
         metrics={"turns": turns, "draw_share": draws / turns})


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "play":
        play(message)
    else:
        print(json.dumps({"id": message["id"]}), flush=True)
