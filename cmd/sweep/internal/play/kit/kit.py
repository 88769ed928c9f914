"""The kit for Python: it plays a designer's class Game for sweep, as docs/kits.md describes.

sweep sends this text in its hello, and then has serve() called. It needs Python 3.9.
"""

from __future__ import annotations

import contextlib
import copy
import enum
import functools
import importlib.util
import io
import json
import math
import os
import pickle
import random
import sys
import time
import traceback
import types
from collections.abc import Callable, Generator, Iterator
from typing import Any

Game = Any  # an instance of the designer's class
Message = dict[str, Any]
Sheets = dict[str, list[Message]]

MAX_MOVES = 100_000  # in a game, real or simulated
BATCH_SECONDS = 0.01  # after which the rest of a batch is given back
ENDLESS = f"the game passed {MAX_MOVES:,} moves; end it in result() at a limit on turns"
UNREAD = "but start() did not read setup.sheets; take the rows from there in every game, not from a file or a cache"
NO_MOVES = "moves() is empty, yet result() is None; offer a pass, or end the game"


class RulesError(Exception):
    """A broken rule of the kit's, which has no line in the designer's file."""


class Stream(random.Random):
    """A generator that notes its first use.

    Seeding a Mersenne Twister takes longer than a trivial game, so that is put off: the first
    few draws are hashes of the seed.
    """

    HASHED = 4

    def __init__(self) -> None:
        self.awake = True
        self.seed(0)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.pending, self.used, self.gauss_next = a, False, None
        self.hashes_left = self.HASHED if type(a) is int else 0
        if self.awake:
            self.awake = False
            # Every other method draws through these two.
            self.__dict__.update(random=self.early_random, getrandbits=self.early_bits)

    def wake(self) -> None:
        if not self.awake:
            self.awake, self.used, self.hashes_left = True, True, 0
            del self.__dict__["random"], self.__dict__["getrandbits"]
            super().seed(self.pending)

    def early_random(self) -> float:
        if self.hashes_left:
            return self.early_bits(53) / 2**53
        self.wake()
        return self.random()

    def early_bits(self, count: int) -> int:
        if not self.hashes_left or count > 64:
            self.wake()
            return self.getrandbits(count)
        x: int = (self.pending * self.HASHED + self.hashes_left) * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF
        self.used, self.hashes_left = True, self.hashes_left - 1
        return ((x ^ x >> 32) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF) >> 64 - count

    def getstate(self) -> tuple[Any, ...]:
        return self.pending, self.hashes_left, self.awake and super().getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.seed(state[0])
        self.hashes_left = state[1]
        if state[2]:
            self.wake()
            super().setstate(state[2])

    def __reduce__(self) -> Any:
        return "CHANCE"  # so a copy of a game that keeps its rng foresees nothing


# CHANCE is every rng that the rules are given, and is behind the module random too.
CHANCE = Stream()
# CONTEXT says where the play was when an exception passed, from the inside out.
CONTEXT: list[str] = []


# Values of any class


def parts(value: Any) -> dict[Any, Any] | None:
    """Returns what a container or an object holds, or None for a simple value."""
    if isinstance(value, dict):
        return value
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value))
    if isinstance(value, (set, frozenset)):
        return dict(enumerate(sorted(value, key=fingerprint)))
    if isinstance(value, (str, enum.Enum, random.Random, types.ModuleType)) or callable(value):
        return None
    if hasattr(value, "__dict__"):
        return dict(vars(value))
    if hasattr(value, "__len__") and hasattr(value, "__getitem__"):
        return dict(enumerate(value))
    return {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())} or None


def plain(value: Any, outer: tuple[int, ...] = ()) -> Any:
    """Returns a value as JSON can hold it, with no address in it."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return plain(value.tolist())
    inner = None if id(value) in outer else parts(value)
    if inner is None:
        return getattr(value, "name", None) or repr(value).split(" at 0x")[0][:80]
    outer += (id(value),)
    if not isinstance(value, dict) and isinstance(next(iter(inner), 0), int):
        return [plain(part, outer) for part in inner.values()]
    return {str(plain(key)): plain(part, outer) for key, part in inner.items()}


def text_of(value: Any) -> str:
    """Spells a move or a view for a person."""
    has_own = any("__str__" in vars(base) for base in type(value).__mro__[:-1])
    return str(value) if has_own else json.dumps(plain(value), ensure_ascii=False)


def after(move: Any) -> str:
    return "at its start" if move is None else f"after {text_of(move):.200}"


def fingerprint(value: Any) -> bytes:
    """Returns bytes that stand for a value, whichever of its parts are one object."""
    out = io.BytesIO()
    pickler = pickle.Pickler(out)
    pickler.fast = True
    try:
        pickler.dump(value)
    except (ValueError, RecursionError):  # it has a cycle
        return pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return repr(plain(value)).encode()
    return out.getvalue()


def copier(value: Any) -> Callable[[], Any]:
    """Returns a maker of deep copies. The value must not change while that is in use."""
    if hasattr(value, "apply") and callable(getattr(type(value), "copy", None)):
        return value.copy  # type: ignore[no-any-return]
    try:
        data = pickle.dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):  # it holds a lambda, say
        return lambda: copy.deepcopy(value)
    return lambda: pickle.loads(data)


class Survey(pickle.Pickler):
    """Finds a game's own generators, and whether its fingerprint has all of it."""

    def __init__(self, game: Game) -> None:
        super().__init__(io.BytesIO())
        self.generators: list[bytes] = []
        self.whole = True
        try:
            self.dump(game)
        except (pickle.PicklingError, AttributeError, TypeError):
            self.whole = False

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is random.Random or kind.__module__.startswith("numpy.random"):
            self.generators.append(pickle.dumps(value))
            return int, ()
        self.whole = self.whole and not any("__getstate__" in vars(base) for base in kind.__mro__[:-1])
        return NotImplemented

    def refuse_own_dice(self, later: Game) -> None:
        if self.generators and self.generators != Survey(later).generators:
            raise RulesError("the game draws from a generator of its own, so a copy foresees the dice; use rng")


# Real games


class Kit:
    """The designer's file, and the pipes to sweep."""

    def __init__(self) -> None:
        self.input = os.fdopen(os.dup(0), "rb")
        self.output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.id = 0
        self.encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=plain).encode

    def load(self, hello: Message) -> Message:
        for name in random.__all__:
            if hasattr(CHANCE, name):
                setattr(random, name, getattr(CHANCE, name))
        sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[-1]))
        spec = importlib.util.spec_from_file_location("__rules__", sys.argv[-1])
        assert spec and spec.loader
        module = sys.modules["__rules__"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.game_class: Any = getattr(module, "Game", None)
        self.has = {name for name in dir(self.game_class) if callable(getattr(self.game_class, name, None))}
        for name in ("start", "mover", "moves", "apply", "result"):
            if name not in self.has:
                raise RulesError(f"{sys.argv[-1]} needs a class Game with a method {name}()")
        self.hides = bool(self.has & {"view", "unseen", "guess"})
        self.policies = dict(getattr(module, "POLICIES", {}))
        self.sheets: Sheets = hello.get("sheets") or {}
        self.cells = {f"{row[hello['sheet_names'][sheet]]}.{column}": (sheet, i, column)
                      for sheet, rows in self.sheets.items() for i, row in enumerate(rows) for column in row}
        return {"policies": list(self.policies), "has_kinds": "kind" in self.has,
                "hides": self.hides, "effort": getattr(self.game_class, "effort", 0)}

    def send(self, answer: Message) -> None:
        self.output.write(self.encode({"id": self.id, **answer}).encode() + b"\n")
        self.output.flush()

    def receive(self) -> Message:
        message: Message = json.loads(self.input.readline() or sys.exit())
        self.id = message["id"]
        return message

    def pools(self, game: Game, side: int) -> list[list[list[Any]]]:
        unseen = game.unseen(side)
        pools = list(unseen.values()) if isinstance(unseen, dict) else [unseen]
        if not all(isinstance(pile, list) for pool in pools for pile in pool):
            raise RulesError("unseen() must return a list of the game's own lists, as in [self.stock]")
        return pools

    def redeal(self, game: Game, side: int, arrange: Callable[[list[Any]], None]) -> Game:
        """Pools what a side has not seen, has that arranged, and deals it back."""
        for pool in self.pools(game, side):
            cards = [card for pile in pool for card in pile]
            arrange(cards)
            for pile in pool:
                pile[:], cards = cards[:len(pile)], cards[len(pile):]
        return game

    def view(self, game: Game, side: int) -> Any:
        if "view" in self.has:
            return game.view(side)
        if "unseen" in self.has:
            return self.redeal(copier(game)(), side, lambda cards: cards.__setitem__(slice(None), [None] * len(cards)))
        return game

    def guesser(self, game: Game, side: int) -> Callable[[], Game]:
        """Returns a maker of games that fit what a side knows. It draws from CHANCE."""
        fresh = copier(game)
        if "guess" in self.has:
            view = copier(self.view(game, side))
            return lambda: (blank := fresh()).guess(view(), side, CHANCE) or blank
        if "unseen" in self.has:
            ordered = copier(self.redeal(fresh(), side, lambda cards: cards.sort(key=fingerprint)))
            return lambda: self.redeal(ordered(), side, CHANCE.shuffle)
        if self.hides:
            raise RulesError("search would see what view() hides; add unseen(side), or guess(view, side, rng)")
        return fresh


def copy_sheets(sheets: Sheets) -> Sheets:
    return {name: [row.copy() for row in rows] for name, rows in sheets.items()}


class Setup:
    """What start() is given. It has sheets among its vars() only once they have been read."""

    def __init__(self, settings: Message, sides: list[str], sheets: Sheets) -> None:
        self.settings, self.sides, self._sheets = settings, sides, sheets

    @functools.cached_property
    def sheets(self) -> Sheets:
        return copy_sheets(self._sheets)


class Table:
    """Plays the games of one message, which have the same settings and seats."""

    def __init__(self, kit: Kit, request: Message) -> None:
        self.kit, self.request, self.seats = kit, request, request["sides"]
        self.names = [seat["name"] for seat in self.seats]
        self.name_of = {key: name for side, name in enumerate(self.names) for key in (side, name)}
        self.sheets = copy_sheets(kit.sheets)
        self.changed = [key for key in request["settings"] if key in kit.cells]
        for key in self.changed:
            sheet, row, column = kit.cells[key]
            self.sheets[sheet][row][column] = request["settings"][key]
        nested = any(isinstance(value, (list, dict)) for value in request["settings"].values())
        self.settings = copier(request["settings"]) if nested else request["settings"].copy
        self.plays_at_random = {side: seat["policy"] == "random" and "random" not in kit.policies
                                for side, seat in enumerate(self.seats)}
        self.streams = {side: Stream() for side, seat in enumerate(self.seats) if seat["policy"] in kit.policies}
        self.tells = [name for name in ("metrics", "facts", "events")
                      if name in kit.has and (name == "metrics" or request.get("explain"))]
        self.survey: Survey | None = None  # of the game in hand, from its first search

    def start(self, seed: int) -> Game:
        CHANCE.seed(seed)
        game = self.kit.game_class()
        setup = Setup(self.settings(), self.names[:], self.sheets)
        game.start(setup, CHANCE)
        if self.changed and "sheets" not in vars(setup):
            raise RulesError(f"{self.changed[0]} is changed, {UNREAD}")
        return game

    def play(self, seeds: list[int]) -> Message:
        """Takes the set-up's seed and then each side's, and returns the result."""
        game = self.start(seeds[0])
        self.seeds, self.survey = seeds[1:], None
        for side, stream in self.streams.items():
            stream.seed(self.seeds[side])
        replay, made, mover, move = self.request["replay"], 0, None, None
        try:
            if replay:
                self.send_frame(game, None, None)
            while (result := game.result()) is None:
                side = game.mover()
                at_once = isinstance(side, (list, tuple))
                move, mover = [self.choose(game, s) for s in side] if at_once else self.choose(game, side), side
                made += 1
                game.apply(move, CHANCE)
                if replay:
                    self.send_frame(game, mover, move)
                if made == MAX_MOVES:
                    raise RulesError(ENDLESS)
            if self.survey:
                self.survey.refuse_own_dice(game)
            answer = self.read(result)
            for name in self.tells:
                answer[name] = dict(game.metrics()) if name == "metrics" else plain(getattr(game, name)())
            return answer
        except Exception:
            CONTEXT.append(f"move {made} was {text_of(move):.200}, by {self.who(mover)}" if made else "before any move")
            raise

    def who(self, mover: Any) -> str:
        return " and ".join(self.names[side] for side in (mover if isinstance(mover, (list, tuple)) else [mover]))

    def read(self, result: Any) -> Message:
        """Turns what result() gave into the protocol's winners, end and places."""
        try:
            if not isinstance(result, dict):
                return {"winners": [self.name_of[side] for side in ([result] if type(result) is int else result)]}
            answer = {**result, **(self.read(result["winners"]) if "winners" in result else {})}
            if isinstance(places := result.get("places"), dict):
                answer["places"] = [places.get(side, places.get(name)) for side, name in enumerate(self.names)]
            if result.keys() <= {"winners", "end", "places"}:
                return answer if places else {"winners": [], **answer}
        except (KeyError, TypeError):
            pass
        raise RulesError(f"result() gave {result!r:.200}; give None, a list of the winning sides from 0 to "
                         f"{len(self.names) - 1}, or a dict with winners, end or places")

    def choose(self, game: Game, side: int) -> Any:
        if side not in self.plays_at_random:
            raise RulesError(f"mover() gave {side!r:.80}; give a side from 0 to {len(self.names) - 1}, or a list")
        moves = game.moves(side)
        if not len(moves):
            raise RulesError(NO_MOVES)
        if self.plays_at_random[side]:
            # Knuth's linear congruential generator, which costs nothing to seed.
            state = self.seeds[side] = (self.seeds[side] * 6364136223846793005 + 1442695040888963407) % 2**64
            return moves[state * len(moves) >> 64]
        seat = self.seats[side]
        if seat["bot"]:
            ask = {"side": seat["name"], "view": plain(self.kit.view(game, side)), "moves": plain(list(moves))}
            if self.request["replay"]:
                ask.update(text=self.show(game, side), labels=[text_of(move) for move in moves])
            self.kit.send({"ask": ask})
            return moves[self.kit.receive()["index"]]
        if len(moves) == 1:
            return moves[0]
        if seat["policy"] == "search":
            return Search(self, game, side).choose()
        view = copier(self.kit.view(game, side))()
        move = self.kit.policies[seat["policy"]](view, list(moves), self.streams[side], **seat["params"])
        if move in moves:
            return moves[moves.index(move)]
        for legal in moves:  # it may have picked a copy, out of its view
            if plain(legal) == plain(move):
                return legal
        raise RulesError(f"the policy {seat['policy']} chose {text_of(move):.200}, which is not among its moves")

    def show(self, game: Game, side: int) -> str:
        return str(game.show(side)) if "show" in self.kit.has else text_of(self.kit.view(game, side))

    def send_frame(self, game: Game, mover: Any, move: Any) -> None:
        frame: Message = {"caption": "The game starts.", "text": self.show(game, 0), "event": {"event": "start"}}
        if mover is not None:
            frame["caption"] = f"{self.who(mover)} {'play' if isinstance(mover, list) else 'plays'} {text_of(move)}."
            frame["event"] = {"event": "move", "side": self.who(mover), "move": plain(move)}
        if self.kit.hides:  # so a move may be hidden too, and only the view can tell
            frame["views"] = {name: {
                "caption": frame["caption"] if mover in (None, side) else f"A move by {self.who(mover)}.",
                "text": self.show(game, side),
            } for side, name in enumerate(self.names)}
            frame["text"] = "\n".join(f"{name} sees:\n{seen['text']}" for name, seen in frame["views"].items())
        self.kit.send({"frame": frame})

    def play_batch(self) -> Message:
        results: list[Message] = []
        deadline = time.monotonic() + BATCH_SECONDS
        try:
            for seeds in self.request["deals"]:
                results.append(self.play(seeds))
                if time.monotonic() > deadline:
                    break
        except Exception as error:
            results.append(report(error))
        return {"results": results}

    def wander(self, game: Game, picker: random.Random) -> Iterator[int]:
        """Plays at random to the end, and yields each side that is about to choose."""
        move = None
        try:
            for _ in range(MAX_MOVES):
                if game.result() is not None:
                    return
                mover = game.mover()
                at_once = isinstance(mover, (list, tuple))
                yield from mover if at_once else [mover]
                options = [game.moves(side) for side in (mover if at_once else [mover])]
                if not all(map(len, options)):
                    raise RulesError(NO_MOVES)
                chosen = [picker.choice(moves) for moves in options]
                move = chosen if at_once else chosen[0]
                game.apply(move, CHANCE)
            raise RulesError(ENDLESS)
        except Exception:
            CONTEXT.append(f"in a random game, {after(move)}")
            raise

    def find_kinds(self) -> Message:
        kinds: dict[str, set[str]] = {name: set(getattr(self.kit.game_class, "kinds", ())) for name in self.names}
        moves_left = 5000
        for seed, *_ in self.request["deals"]:
            with contextlib.suppress(Exception):  # the run will meet it, and can replay it
                game = self.start(seed)
                for side in self.wander(game, random.Random(seed)):
                    kinds[self.names[side]].update(game.kind(move) for move in game.moves(side))
                    moves_left -= 1
            if moves_left < 0:
                break
        return {"kinds": {name: sorted(k for k in found if isinstance(k, str) and k) for name, found in kinds.items()}}


# Simulated games

Lane = Generator[list[Any], tuple[int, list[int]], None]


class Search:
    """Steps the simulations of one choice, which sweep's search directs."""

    def __init__(self, table: Table, game: Game, side: int) -> None:
        self.table, self.kit, self.game, self.side = table, table.kit, game, side
        self.without = table.seats[side]["params"].get("without", "none")
        self.guided = "playout" in self.kit.has
        self.keys: dict[int, int] = {}

    def options(self, game: Game, side: int) -> Any:
        moves = game.moves(side)
        if not len(moves):
            raise RulesError(NO_MOVES)
        if side == self.side and self.without != "none":
            return [move for move in moves if game.kind(move) != self.without] or moves
        return moves

    def choose(self) -> Any:
        kit, game, side = self.kit, self.game, self.side
        self.moves = self.options(game, side)
        if len(self.moves) == 1:
            return self.moves[0]
        survey = self.table.survey = self.table.survey or Survey(game)
        survey.refuse_own_dice(game)
        real_chance, mover = CHANCE.getstate(), game.mover()
        self.guess = kit.guesser(game, side)
        before = fingerprint(game)
        self.table.seeds[side] += 1 << 31
        self.picker = random.Random(self.table.seeds[side])
        kit.send({"search": {
            "side": side, "count": len(self.moves), "hidden": kit.hides or not survey.whole, "guided": self.guided,
            "at_once": isinstance(mover, (list, tuple)) and len(mover) > 1,
        }})
        try:
            index = self.serve()
        finally:
            if fingerprint(game) != before:
                raise RulesError("playing a copy changed the real game; run sweep check")
        CHANCE.setstate(real_chance)
        return self.moves[index]

    def serve(self) -> int:
        """Answers each advance, and returns the index of the move that is chosen."""
        lanes: dict[int, Lane] = {}
        seeds: dict[int, int] = {}
        while (message := self.kit.receive())["type"] == "advance":
            stops = []
            for lane, watch, seed, *given in message["steps"]:
                seeds[lane] = seed if seed >= 0 else seeds[lane] + (1 << 31)
                CHANCE.seed(seeds[lane])
                if seed >= 0:
                    lanes[lane] = self.simulate(watch, given)
                stops.append(next(lanes[lane]) if seed >= 0 else lanes[lane].send((watch, given)))
            self.kit.send({"stops": stops})
        return int(message["index"])

    def simulate(self, watch: int, given: list[int]) -> Lane:
        """Plays one lane. It yields at each stop, and is sent the next step's watch and indexes."""
        game, certain, length, move = self.guess(), True, 0, None
        pick, unguided = self.picker.random, not self.guided and self.without == "none"
        try:
            while (result := game.result()) is None:
                mover = game.mover()
                if unguided and not watch and not given and type(mover) is int:  # most of the time goes here
                    moves, certain = game.moves(mover), False
                    move = (moves if len(moves) else self.options(game, mover))[int(pick() * len(moves))]
                else:
                    at_once = isinstance(mover, (list, tuple))
                    sides = sorted(mover, key=lambda side: side != self.side) if at_once else [mover]
                    chosen = {}
                    for side in sides:
                        moves = self.options(game, side)
                        if length == 0 and side == self.side and len(moves) != len(self.moves):
                            raise RulesError("a copy or a guess has other moves than the real game; run sweep check")
                        if len(moves) > 1 and not given and watch >> side & 1:
                            key = self.keys.setdefault(hash(fingerprint(self.kit.view(game, side))), len(self.keys))
                            watch, given = yield [side, self.flag(certain), len(moves), key, int(len(sides) > 1)]
                            certain = True
                        if len(moves) == 1:
                            chosen[side] = moves[0]
                        elif given:
                            chosen[side] = moves[given.pop(0)]
                        else:
                            chosen[side], certain = self.playout(game, moves, at_once), False
                    move = [chosen[side] for side in mover] if at_once else chosen[mover]
                    certain = certain and len(sides) == 1
                game.apply(move, CHANCE)
                length += 1
                if length == MAX_MOVES:
                    raise RulesError(ENDLESS)
            stop: list[float] = [-1, self.flag(certain), self.winners(result), length]
            aim = self.table.request.get("aim")
            if aim and (points := game.metrics()[aim]) is not None:
                stop.append(float(points))
        except Exception:
            CONTEXT.append(f"in a game that {self.table.names[self.side]}'s search imagined, {after(move)}")
            raise
        yield stop

    @staticmethod
    def flag(certain: bool) -> int:
        return int(certain and not CHANCE.used)

    def playout(self, game: Game, moves: Any, at_once: bool) -> Any:
        if self.guided and not at_once:
            return game.playout(moves, self.picker)
        return moves[int(self.picker.random() * len(moves))]

    def winners(self, result: Any) -> int:
        """Returns a bit for each winner."""
        answer, names = self.table.read(result), self.table.names
        if not answer.get("winners") and (places := answer.get("places")):
            return sum(1 << side for side, place in enumerate(places) if place == min(filter(None, places)))
        return sum(1 << side for side, name in enumerate(names) if name in answer["winners"])


# Messages


def report(error: BaseException) -> Message:
    """Prints the designer's part of a traceback, and returns the answer that says what failed."""
    if isinstance(error.__cause__, StopIteration):  # as a generator passes it on
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith("<")]
    for frame in own:
        frame.filename = frame.filename.removeprefix(os.getcwd() + os.sep)
    text = str(error) if isinstance(error, RulesError) else f"{type(error).__name__}: {error}"
    if own:
        print("Traceback (most recent call last):\n" + "".join(traceback.format_list(own)) + text, flush=True)
        last = next((frame for frame in reversed(own) if not os.path.isabs(frame.filename)), own[-1])
        text = f"{last.filename}:{last.lineno}: {text}"
    refuses = isinstance(error, ValueError) and not CONTEXT and any(frame.name == "start" for frame in own)
    return {"error" if refuses else "fault": "; ".join([text, *CONTEXT])}


def check(source: str, table: Table) -> Message:
    """Runs the text of check.py, which imports this file by a name that no designer's has."""
    sys.modules["sweep_kit"] = sys.modules[__name__]
    names: Message = {}
    exec(compile(source.replace("from kit import", "from sweep_kit import"), "<check>", "exec"), names)
    return dict(names["Check"](table).run())


def serve(message: Message) -> None:
    kit = Kit()
    kit.id, checks = message["id"], message["checks"]
    handlers: dict[str, Callable[[Message], Message]] = {
        "hello": kit.load,
        "play": lambda m: Table(kit, m).play([m["seed"], *(seat["seed"] for seat in m["sides"])]),
        "batch": lambda m: Table(kit, m).play_batch(),
        "kinds": lambda m: Table(kit, m).find_kinds(),
        "check": lambda m: check(checks, Table(kit, m)),
    }
    while True:
        try:
            kit.send(handlers[message["type"]](message) if message["type"] in handlers else {})
        except Exception as error:
            kit.send(report(error))
        CONTEXT.clear()
        message = kit.receive()
