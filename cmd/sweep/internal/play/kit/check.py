"""Tests a Python game's copies, views and guesses, for `sweep check`. A port of the kit can do without."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Iterator
from typing import Any

from kit import CHANCE, CONTEXT, Game, Message, RulesError, Survey, Table, copier, parts, plain

Path = tuple[Any, ...]  # attributes, keys and indexes, from a game to one of its parts

SHARED = "a copy shares PATH with the game; copy() must copy that too"


def leaves(value: Any, path: Path = ()) -> dict[Path, Any]:
    """Flattens a plain value."""
    if not isinstance(value, (dict, list)):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, part in items for at, leaf in leaves(part, (*path, key)).items()}


def spell(path: Path) -> str:
    return "".join(f".{key}" if isinstance(key, str) else f"[{key}]" for key in path).lstrip(".")


def differences(a: Any, b: Any, path: Path = ()) -> Iterator[Path]:
    """Yields the piles and values in which two games differ."""
    ours, theirs = parts(a), parts(b)
    if plain(a) == plain(b):
        return
    is_pile = not isinstance(a, dict) and ours and all(isinstance(key, int) for key in ours)
    is_seats = isinstance(a, list) and len(a) <= 8 and all(isinstance(x, list) or has_list(x) for x in a)
    if ours and theirs and ours.keys() == theirs.keys() and len(path) < 4 and (is_seats or not is_pile):
        for key in ours:
            yield from differences(ours[key], theirs[key], (*path, key))
    else:
        yield path


def has_list(value: Any) -> bool:
    return any(isinstance(part, list) for part in (parts(value) or {}).values())


def part_at(value: Any, path: Path) -> Any:
    for key in path:
        value = (parts(value) or {})[key]
    return value


def require_same(a: Any, b: Any, problem: str) -> None:
    a, b = plain(a), plain(b)
    if a == b:
        return
    ours, theirs = leaves(a), leaves(b)
    for path in [*ours, *theirs]:
        if path not in ours or path not in theirs or ours[path] != theirs[path]:
            raise RulesError(problem.replace("PATH", spell(path) or "its value"))


class Check:
    """Plays at random, and tests copies, views and guesses on the way."""

    CHOICES = 8  # that are tested, for each side in each game

    def __init__(self, table: Table) -> None:
        self.table, self.kit = table, table.kit
        self.can_guess = not self.kit.hides or bool(self.kit.has & {"unseen", "guess"})

    def run(self) -> Message:
        kit, names = self.kit, self.table.names
        starts: list[Game] = []
        positions: list[list[list[Game]]] = [[] for _ in names]  # by side, game and choice
        for seed, *_ in self.table.request["deals"]:
            game = self.table.start(seed)
            starts.append(self.copy(game))
            survey, dealt_game = Survey(game), plain(game)
            for games in positions:
                games.append([])
            CHANCE.seed(seed + 1)
            for side in self.table.wander(game, random.Random(seed)):
                if len(positions[side][-1]) < self.CHOICES:
                    positions[side][-1].append(self.copy(game))
            require_same(dealt_game, starts[-1], SHARED)
            survey.refuse_own_dice(game)
            if CHANCE.used and getattr(kit.game_class, "chance", True) is False:
                raise RulesError("the class says chance = False, yet it draws chance after start()")
        for side, games in enumerate(positions):
            for seed, seen in enumerate(games):
                for game in seen[::3] if self.can_guess else []:
                    self.test_guess(game, side, seed)
        dealt = {path for a, b in zip(starts, starts[1:]) for path in differences(a, b)}
        if not kit.hides:
            known = ", ".join(sorted(map(spell, dealt)))
            return {"notes": ["hides nothing, so every side knows " + (f"what is dealt: {known}" if known else "all")]}
        notes = [f"never shows {name}: {self.never_shown(side, positions[side])}" for side, name in enumerate(names)]
        if not self.can_guess:
            return {"notes": [*notes, "has no unseen() or guess(), so search cannot play it"]}
        for side, games in enumerate(positions):
            self.test_peeking(side, [seen[0] for seen in games if seen], dealt)
        return {"notes": notes}

    def copy(self, game: Game) -> Game:
        twin = copier(game)()
        require_same(game, twin, "a copy differs from the game at PATH; write a copy() that has all of it")
        return twin

    def guess(self, game: Game, side: int, seed: int) -> Game:
        guesser = self.kit.guesser(game, side)
        CHANCE.seed(seed)
        return guesser()

    def known(self, game: Game, side: int) -> Any:
        return plain({"view": self.kit.view(game, side), "moves": game.moves(side), "mover": game.mover()})

    def ending(self, game: Game, seed: int) -> Any:
        CHANCE.seed(seed)
        movers = list(self.table.wander(game, random.Random(seed)))
        return plain([movers, game.result(), "metrics" in self.kit.has and game.metrics()])

    def test_guess(self, game: Game, side: int, seed: int) -> None:
        name, before, guess = self.table.names[side], plain(game), self.guess(game, side, seed)
        require_same(self.known(game, side), self.known(guess, side),
                     f"a guess changes PATH for {name}: either that leaks a secret, or the guess forgets it")
        require_same(self.guess(game, side, seed + 1), self.guess(guess, side, seed + 1),
                     f"a guess for {name} peeks: with the same view and seed, PATH depends on the real game")
        self.ending(guess, seed)
        require_same(before, game, SHARED)

    def grafts(self, side: int, game: Game, other: Game) -> Iterator[tuple[Path, Game | None]]:
        """Gives a game each part of another in turn, and yields it if the side cannot tell."""
        known, fresh = self.known(game, side), copier(game)
        for path in differences(game, other):
            ours, theirs, graft = part_at(game, path), copier(part_at(other, path))(), fresh()
            if len(parts(ours) or ()) != len(parts(theirs) or ()):
                continue
            try:
                owner = part_at(graft, path[:-1])
                if isinstance(owner, (dict, list)):
                    owner[path[-1]] = theirs
                else:
                    setattr(owner, path[-1], theirs)
                unseen = self.known(graft, side) == known
            except Exception:  # the parts do not fit together
                unseen = False
            yield path, graft if unseen else None

    def never_shown(self, side: int, games: list[list[Game]]) -> str:
        hidden: dict[Path, bool] = {}
        for ours, theirs in zip(games, games[1:]):
            for game, other in zip(ours, theirs):
                for path, graft in self.grafts(side, game, other):
                    hidden[path] = hidden.get(path, True) and graft is not None
        return ", ".join(sorted(spell(path) for path in hidden if hidden[path])) or "(nothing: it sees all that varies)"

    def test_peeking(self, side: int, firsts: list[Game], dealt: set[Path]) -> None:
        """Looks for what is dealt and unseen, affects play, and is right in every guess."""
        name = self.table.names[side]
        right: dict[tuple[Path, Path], list[bool]] = {}
        matters: set[Path] = set()
        for seed, (game, other) in enumerate(zip(firsts, firsts[1:])):
            for path, graft in self.grafts(side, game, other):
                if graft is None or path not in dealt:
                    continue
                with contextlib.suppress(Exception):  # a graft may be no legal position
                    versions = [game, graft, self.guess(game, side, seed), self.guess(graft, side, seed)]
                    a, b, guess_a, guess_b = (leaves(plain(part_at(g, path))) for g in versions)
                    for at in a:
                        if a[at] != b.get(at):
                            is_right = (a[at], b.get(at)) == (guess_a.get(at), guess_b.get(at))
                            right.setdefault((path, at), []).append(is_right)
                    if self.ending(copier(game)(), seed) != self.ending(graft, seed):
                        matters.add(path)
        CONTEXT.clear()
        for (path, at), trials in right.items():
            if len(trials) >= 5 and all(trials) and path in matters:
                raise RulesError(f"every guess for {name} has the real {spell(path + at)}, which its view does not "
                                 "show, so search would peek or foresee; hide it in the guess, or show it")
        bags = [sorted(map(repr, leaves(plain(game)).values())) for game in firsts]
        for seed, game in enumerate(firsts if len(firsts) >= 20 and all(bag == bags[0] for bag in bags) else []):
            if sorted(map(repr, leaves(plain(self.guess(game, side, seed))).values())) != bags[0]:
                raise RulesError(f"every deal has the same cards, but a guess for {name} has others")
