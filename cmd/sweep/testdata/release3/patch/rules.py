from random import Random
from typing import Any


class Game:
    """One toss, in which each point of power is worth a tenth."""

    def start(self, setup: Any, rng: Random) -> None:
        cards = setup.sheets["cards"]
        first, second = (
            sum(card["power"] for card in cards if card["faction"] == setup.settings[f"{side}.deck"])
            for side in setup.sides
        )
        self.chance = 0.5 + (first - second) / 10
        self.winners: list[int] | None = None

    def mover(self) -> int:
        return 0

    def moves(self, side: int) -> list[str]:
        return ["toss"]

    def apply(self, move: str, rng: Random) -> None:
        self.winners = [0 if rng.random() < self.chance else 1]

    def result(self) -> list[int] | None:
        return self.winners
