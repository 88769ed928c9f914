"""A card game for sweep. One side leads a card and the other answers. The greater power takes
both cards' prizes and leads next, and each side then draws. The most prizes win.
"""

from __future__ import annotations

from random import Random
from typing import Any

Card = dict[str, Any]  # a row of cards.csv


class Game:
    def start(self, setup: Any, rng: Random) -> None:
        """Deals. All chance comes from rng, so that any game can be played again."""
        self.decks: list[list[Card]] = []
        for side in setup.sides:
            faction = setup.settings[f"{side}.deck"]
            deck = [card for card in setup.sheets["cards"] if card["faction"] == faction] * 3
            rng.shuffle(deck)
            self.decks.append(deck)
        self.hands = [[deck.pop() for _ in range(setup.settings["hand_size"])] for deck in self.decks]
        self.openings = [self.moves(0), self.moves(1)]
        self.led: Card | None = None
        self.played: list[str] = []
        self.prizes = [0, 0]
        self.side = 0

    def mover(self) -> int:
        return self.side

    def moves(self, side: int) -> list[str]:
        return sorted({card["name"] for card in self.hands[side]})

    def apply(self, move: str, rng: Random) -> None:
        hand, deck = self.hands[self.side], self.decks[self.side]
        card = next(card for card in hand if card["name"] == move)
        hand.remove(card)
        self.played.append(move)
        if deck:
            hand.append(deck.pop())
        if self.led is None:
            self.led, self.side = card, 1 - self.side
            return
        if card["power"] <= self.led["power"]:
            self.side = 1 - self.side
        self.prizes[self.side] += card["prize"] + self.led["prize"]
        self.led = None

    def result(self) -> list[int] | None:
        """Gives None until the game is over, and then the winners."""
        if self.hands[self.side]:
            return None
        return [side for side in (0, 1) if self.prizes[side] == max(self.prizes)]

    def metrics(self) -> dict[str, int]:
        return {"margin": abs(self.prizes[0] - self.prizes[1])}

    def facts(self) -> dict[str, list[str]]:
        """Gives what `sweep explain` splits the games by: the cards that each side was dealt."""
        return {"first.opening": self.openings[0], "second.opening": self.openings[1]}

    def view(self, side: int) -> dict[str, Any]:
        """Gives what a side knows. It is all that a policy is handed."""
        hand = sorted((card["power"], card["name"]) for card in self.hands[side])
        return {"hand": hand, "led": self.led, "played": self.played, "prizes": self.prizes}

    def unseen(self, side: int) -> dict[str, list[list[Card]]]:
        """Gives the piles that the search shuffles together, to guess what it cannot see."""
        return {"own": [self.decks[side]], "rival": [self.hands[1 - side], self.decks[1 - side]]}


def thrifty(view: dict[str, Any], moves: list[str], rng: Random) -> str:
    """Answers with the weakest card that wins, or else the weakest of all. It leads at random."""
    if view["led"] is None:
        return rng.choice(moves)
    winning = [(power, name) for power, name in view["hand"] if power > view["led"]["power"]]
    return str(min(winning or view["hand"])[1])


POLICIES = {"thrifty": thrifty}
