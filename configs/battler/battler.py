"""A card battler. Each side has 20 life, and a deck of four copies of its faction's cards.

A turn brings one card and more mana. A side then summons units and attacks with those that are
ready, until it ends the turn. A unit with guard must be attacked first, one with rush is ready
at once, and one with drain heals its owner by its attack.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

LIFE, COPIES, OPENING_HAND, MOST_UNITS, MOST_MANA, FATIGUE, TURN_LIMIT = 20, 4, 3, 5, 10, 3, 60
HERO = -1  # as the target of an attack

# ("summon", card), ("attack", own unit's place, enemy unit's place or HERO), or ("end",)
Move = tuple[Any, ...]
# A unit is [card, attack, health, ready]. Plain lists are quick to copy.
Unit = list[Any]
CARD, ATTACK, HEALTH, READY = range(4)


class Game:
    effort = 300  # the search's default

    def start(self, setup: Any, rng: Random) -> None:
        self.cards = {row["name"]: row for row in setup.sheets["cards"]}
        self.sides = setup.sides
        self.decks = [self.shuffled(setup.settings[f"{side}.deck"], rng) for side in setup.sides]
        sizes = OPENING_HAND, OPENING_HAND + setup.settings.get("bonus", 1)
        self.hands = [[deck.pop() for _ in range(size)] for deck, size in zip(self.decks, sizes)]
        self.boards: list[list[Unit]] = [[], []]
        self.summoned: list[list[str]] = [[], []]
        self.life = [LIFE, LIFE]
        self.turn = 0
        self.begin_turn()

    def shuffled(self, faction: str, rng: Random) -> list[str]:
        deck = [name for name, card in self.cards.items() if card["faction"] == faction] * COPIES
        if not deck:
            raise ValueError(f"no card is of the faction {faction}")
        rng.shuffle(deck)
        return deck

    def begin_turn(self) -> None:
        side = self.mover()
        self.mana = min(MOST_MANA, self.turn // 2 + 1)
        if self.decks[side]:
            self.hands[side].append(self.decks[side].pop())
        else:
            self.life[side] -= FATIGUE
        for unit in self.boards[side]:
            unit[READY] = True

    def mover(self) -> int:
        return self.turn % 2

    def moves(self, side: int) -> list[Move]:
        board, enemies = self.boards[side], self.boards[1 - side]
        moves: list[Move] = []
        if len(board) < MOST_UNITS:
            held = sorted(set(self.hands[side]))
            moves += [("summon", name) for name in held if self.cards[name]["cost"] <= self.mana]
        guards = [place for place, unit in enumerate(enemies) if self.cards[unit[CARD]]["keyword"] == "guard"]
        for place, unit in enumerate(board):
            if unit[READY]:
                moves += [("attack", place, target) for target in guards or range(HERO, len(enemies))]
        return [*moves, ("end",)]

    def apply(self, move: Move, rng: Random) -> None:
        if move[0] == "summon":
            self.summon(self.mover(), self.cards[move[1]])
        elif move[0] == "attack":
            self.attack(self.mover(), move[1], move[2])
        else:
            self.turn += 1
            if self.turn < TURN_LIMIT:
                self.begin_turn()

    def summon(self, side: int, card: dict[str, Any]) -> None:
        self.hands[side].remove(card["name"])
        self.mana -= card["cost"]
        self.boards[side].append([card["name"], card["attack"], card["health"], card["keyword"] == "rush"])
        self.summoned[side].append(card["name"])

    def attack(self, side: int, place: int, target: int) -> None:
        unit = self.boards[side][place]
        unit[READY] = False
        if self.cards[unit[CARD]]["keyword"] == "drain":
            self.life[side] += unit[ATTACK]
        if target == HERO:
            self.life[1 - side] -= unit[ATTACK]
            return
        enemy = self.boards[1 - side][target]
        enemy[HEALTH] -= unit[ATTACK]
        unit[HEALTH] -= enemy[ATTACK]
        self.boards = [[unit for unit in board if unit[HEALTH] > 0] for board in self.boards]

    def result(self) -> dict[str, Any] | None:
        if self.life[0] <= 0 or self.life[1] <= 0:
            return {"winners": [0 if self.life[1] <= 0 else 1], "end": "lethal"}
        return {"winners": [], "end": "timeout"} if self.turn == TURN_LIMIT else None

    def view(self, side: int) -> dict[str, Any]:
        return {
            "turn": self.turn, "mana": self.mana, "life": self.life[side], "enemy_life": self.life[1 - side],
            "costs": {name: self.cards[name]["cost"] for name in sorted(self.hands[side])},
            "hand": sorted(self.hands[side]), "board": self.boards[side], "enemies": self.boards[1 - side],
        }

    def unseen(self, side: int) -> dict[str, list[list[str]]]:
        return {"own": [self.decks[side]], "enemy": [self.hands[1 - side], self.decks[1 - side]]}

    def kind(self, move: Move) -> str | None:
        """Gives `sweep audit` two kinds of move to take away."""
        if move[0] != "attack":
            return None
        return "hit_hero" if move[2] == HERO else "hit_unit"

    def metrics(self) -> dict[str, int]:
        return {"turns": min(self.turn + 1, TURN_LIMIT)}

    def facts(self) -> dict[str, list[str]]:
        return {f"{side}.summoned": cards for side, cards in zip(self.sides, self.summoned)}


def weighing_hero(weight: float) -> Callable[[dict[str, Any], list[Move], Random], Move]:
    """Returns a policy that summons its dearest card, and then makes its best trades."""

    def worth(view: dict[str, Any], move: Move) -> float:
        if move[0] == "end":
            return -5
        if move[0] == "summon":
            return float(100 + view["costs"][move[1]])
        _, attack, health, _ = view["board"][move[1]]
        if move[2] == HERO:
            return float(1000 if attack >= view["enemy_life"] else weight * attack)
        _, their_attack, their_health, _ = view["enemies"][move[2]]
        killed = their_attack + their_health if attack >= their_health else 0
        lost = attack + health if their_attack >= health else 0
        return float(killed - lost)

    return lambda view, moves, rng: max(moves, key=lambda move: worth(view, move))


POLICIES = {"greedy": weighing_hero(1), "aggro": weighing_hero(9), "trader": weighing_hero(0.2)}
