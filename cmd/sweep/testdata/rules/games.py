"""Games with known answers, and with planted faults. A test adds a line that names one as Game.

games.js has the same ones.
"""

import functools
import os
import random

POLICIES = {}


class Turns:
    """What the games share: two sides take turns until there are winners."""

    turn, winners = 0, None

    def mover(self):
        return self.turn % 2

    def result(self):
        return self.winners


LINES = (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421)


class TicTacToe(Turns):
    chance = False

    def start(self, setup, rng):
        self.marks = [0, 0]

    def moves(self, side):
        return [square for square in range(9) if not (self.marks[0] | self.marks[1]) >> square & 1]

    def apply(self, square, rng):
        side = self.turn % 2
        self.marks[side] |= 1 << square
        self.turn += 1
        if any(self.marks[side] & line == line for line in LINES):
            self.winners = [side]
        elif self.turn == 9:
            self.winners = []


@functools.cache
def worth(mine, theirs):
    """Of tic-tac-toe, to the side that has just moved."""
    if any(mine & line == line for line in LINES):
        return 1
    return -max((worth(theirs | 1 << s, mine) for s in range(9) if not (mine | theirs) >> s & 1), default=0)


def perfect(game, moves, rng):
    rng.shuffle(moves)
    if isinstance(game, Nim):
        total = functools.reduce(int.__xor__, game.heaps)
        return max(moves, key=lambda move: game.heaps[move[0]] - move[1] == game.heaps[move[0]] ^ total)
    side = game.mover()
    return max(moves, key=lambda square: worth(game.marks[side] | 1 << square, game.marks[1 - side]))


POLICIES["perfect"] = perfect


class Nim(Turns):
    def start(self, setup, rng):
        self.heaps = [1, 3, 5, 7]

    def moves(self, side):
        return [(heap, taken + 1) for heap, size in enumerate(self.heaps) for taken in range(size)]

    def apply(self, move, rng):
        self.heaps[move[0]] -= move[1]
        if not any(self.heaps):
            self.winners = [self.turn]
        self.turn = 1 - self.turn


class ConnectFour(Turns):
    def start(self, setup, rng):
        self.columns = [[] for _ in range(7)]

    def moves(self, side):
        return [column for column in range(7) if len(self.columns[column]) < 6]

    def apply(self, column, rng):
        side, row = self.turn % 2, len(self.columns[column])
        self.columns[column].append(side)
        self.turn += 1
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            run = 1
            for sign in (1, -1):
                c, r = column + sign * across, row + sign * up
                while 0 <= c < 7 and 0 <= r < len(self.columns[c]) and self.columns[c][r] == side:
                    run, c, r = run + 1, c + sign * across, r + sign * up
            if run >= 4:
                self.winners = [side]
                return
        if self.turn == 42:
            self.winners = []

    def show(self, side):
        return "/".join("".join(map(str, column)) for column in self.columns)


class Stakes(Turns):
    """Rock, paper, scissors with unequal stakes. With bias, one move of each side is the best."""

    def start(self, setup, rng):
        self.wins = [[500, 375, 750], [625, 500, 475], [250, 525, 500]]
        if setup.settings.get("bias"):
            self.wins = [[900, 900, 100], [700, 700, 300], [500, 500, 0]]

    def mover(self):
        return [1, 0]

    def moves(self, side):
        return [0, 1, 2]

    def apply(self, moves, rng):
        self.winners = [0 if rng.randrange(1000) < self.wins[moves[1]][moves[0]] else 1]


class Points(Turns):
    def start(self, setup, rng):
        self.points = setup.settings["sure"]

    def moves(self, side):
        return ["sure", "die"]

    def apply(self, move, rng):
        self.winners, self.rolled = [], move == "die"
        if self.rolled:
            self.points = rng.randint(1, 6)

    def metrics(self):
        return {"points": self.points, "rolled": self.rolled}


class Gamble(Turns):
    """The first side wins `safe` games in a hundred, or else makes the `other` move."""

    def start(self, setup, rng):
        self.safe, self.other, self.at = setup.settings["safe"], setup.settings["other"], "start"
        self.coin, self.rng = [rng.randrange(2)], rng

    def mover(self):
        return int(self.at in ("dare", "hide"))

    def moves(self, side):
        return ["safe", self.other] if self.at == "start" else [0, 1]

    def apply(self, move, rng):
        if move == "safe":
            self.winners = int(rng.randrange(100) >= self.safe)
        elif move in ("roll", "kept", "global"):
            dice = {"roll": rng, "kept": self.rng, "global": random}[move]
            self.winners = int(4 < dice.randint(1, 6) + dice.randint(1, 6) < 10)
        elif self.at == "start":
            self.at = move
        elif self.at == "hide":
            self.at, self.coin = "name", [move]
        else:
            self.winners = self.mover() if move == self.coin[0] else 1 - self.mover()


class Secret(Gamble):
    def view(self, side):
        return [self.at, self.coin if self.at in ("peek", "dare") else None]

    def guess(self, view, side, rng):
        self.coin = view[1] or [rng.randrange(2)]


class Shortcut(Turns):
    """It is won at once by a jump, or by a step and then a jump. A rest is a draw."""

    def start(self, setup, rng):
        self.stepped = False

    def moves(self, side):
        return ["jump", "step"] if self.stepped else ["jump", "step", "rest"]

    def apply(self, move, rng):
        self.winners = {"jump": [0], "rest": [], "step": [1] if self.stepped else None}[move]
        self.stepped = True

    def kind(self, move):
        return move


class Card:
    """It has no equality, no order, and an address in its repr."""

    def __init__(self, rank):
        self.rank = rank


class Tricks(Turns):
    """The higher card takes a trick, and each side then draws."""

    def start(self, setup, rng):
        deck = [Card(rank) for rank in rng.sample(range(24), 24)]
        self.hands, self.stock, self.played, self.tricks = [deck[:5], deck[5:10]], deck[10:], [], [0, 0]

    def moves(self, side):
        return self.hands[side]

    def apply(self, card, rng):
        hand = self.hands[self.turn % 2]
        hand.remove(card)
        if self.stock:
            hand.append(self.stock.pop())
        self.played.append(card)
        self.turn += 1
        if self.turn % 2 == 0:
            self.tricks[card.rank > self.played[-2].rank] += 1
        if self.turn == 22:
            self.winners = [int(self.tricks[1] > self.tricks[0])]

    def unseen(self, side):
        return [self.hands[1 - side], self.stock]


class Viewed(Tricks):
    def view(self, side):
        return {"hand": self.hands[side], "played": self.played, "tricks": self.tricks}


def spoiler(view, moves, rng):
    card = view["hand"][0]
    view["hand"].clear()
    moves.clear()
    return card


POLICIES["spoiler"] = spoiler
POLICIES["nth"] = lambda view, moves, rng, n=0: moves[n]
POLICIES["illegal"] = lambda view, moves, rng: "resign"


class Coin(Turns):
    moves = apply = print

    def start(self, setup, rng):
        self.winners = [rng.random() < 0.5]


class Talker(TicTacToe):
    def apply(self, square, rng):
        print("thinking")
        super().apply(square, rng)


class Last(Turns):
    """The last seat that is taken wins by putting itself first."""

    def start(self, setup, rng):
        self.seats = len(setup.sides)

    def mover(self):
        return self.seats - 1

    def moves(self, side):
        return list(range(self.seats))

    def apply(self, first, rng):
        self.winners = {"places": [1 if side == first else 2 for side in range(self.seats)]}


# Each of the rest has one fault.


class LeakyView(Viewed):
    def view(self, side):
        return {**super().view(side), "next": self.stock[-1:]}


class UsedLeak(LeakyView):
    def unseen(self, side):
        return [self.hands[1 - side]]

    def view(self, side):
        return {**super().view(side), "stock": self.stock}


class ForgetsStock(Viewed):
    def unseen(self, side):
        return [self.hands[1 - side]]


class ShufflesCopies(Viewed):
    def unseen(self, side):
        return [self.hands[1 - side][:], self.stock[:]]


class ShufflesOwnHand(Viewed):
    def unseen(self, side):
        return [*self.hands, self.stock]


class Guessing(Viewed):
    """This one is sound."""

    def guess(self, view, side, rng):
        seen = {card.rank for card in view["hand"] + view["played"]}
        cards = [Card(rank) for rank in range(24) if rank not in seen]
        rng.shuffle(cards)
        held = len(self.hands[1 - side])
        self.hands[1 - side], self.stock = cards[:held], cards[held:]


class KeepsTop(Guessing):
    def guess(self, view, side, rng):
        top = self.stock[-1:]
        super().guess(view, side, rng)
        self.stock[-1:] = top


class KeepsHand(Viewed):
    def guess(self, view, side, rng):
        rng.shuffle(self.hands[1 - side])
        rng.shuffle(self.stock)


class Invents(Guessing):
    def guess(self, view, side, rng):
        super().guess(view, side, rng)
        self.stock = [Card(rng.randrange(24)) for _ in self.stock]


class NoGuess(TicTacToe):
    def view(self, side):
        return self.marks[side]


class Shallow(TicTacToe):
    def copy(self):
        twin = Shallow()
        twin.__dict__.update(self.__dict__)
        return twin


class Blank(TicTacToe):
    def copy(self):
        twin = Blank()
        twin.start(None, None)
        return twin


class OwnDice(Viewed):
    def start(self, setup, rng):
        super().start(setup, rng)
        self.dice = random.Random(rng.random())

    def apply(self, card, rng):
        self.tricks[self.dice.randrange(2)] += 1
        super().apply(card, rng)


class BrokenPromise(TicTacToe):
    def apply(self, square, rng):
        super().apply(rng.choice(self.moves(0)), rng)


class Endless(Turns):
    def start(self, setup, rng):
        pass

    def moves(self, side):
        return ["wait"]

    def apply(self, move, rng):
        pass


class Slip(Turns):
    """One game in ten goes wrong, in the way that `how` says."""

    def start(self, setup, rng):
        if setup.settings["how"] == "refuse":
            raise ValueError("how cannot be refuse")
        self.how = setup.settings["how"] if rng.randrange(10) == 0 else ""

    def moves(self, side):
        return [] if self.how == "stuck" else ["left", "right"]

    def apply(self, move, rng):
        if self.how == "exit":
            os._exit(3)
        if self.how == "raise":
            self.missing.append(move)  # the slip
        self.winners = [7] if self.how == "winner" else [0]


class Keeper(Turns):
    """The first side wins as often as the sheet says, unless `how` has the rules keep something."""

    kept = {"games": 0}

    def start(self, setup, rng):
        how = setup.settings["how"]
        self.odds = 50 if how == "unread" else setup.sheets["cards"][0]["odds"]
        self.kept["games"] += 1
        if how == "cache":
            self.odds = self.kept.setdefault("odds", self.odds)
        if how == "soon" or how == "late" and self.kept["games"] > 200:
            self.odds = 100 * (self.kept["games"] % 2)

    def moves(self, side):
        return ["toss"]

    def apply(self, move, rng):
        self.winners = [int(rng.randrange(100) >= self.odds)]
