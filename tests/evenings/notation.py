"""An evening's game as text, and what lay on the table at each moment of it. Nothing here comes from the app.

    players 3; first B; upcoming 27 2 14 9
    B: takes Colonize; leads Trade; trades 2; A trades 1; A spends 1; (gains 1 for 27)
    spare 3 0 1

A line is a turn, and a deed is its player's unless it names another. A deed in parentheses follows by the rules from
the one before, or from the turn's end, so nobody enters it. `[until 21]` is a deed that was forgotten until that turn,
and `[as Survey until 11]` a role tapped wrongly. `spare` is each player's Resources and Fighters at the end.

    leads ROLE            takes STACK              uses CARD           puts RESOURCE
    trades N              gains N [for AGENDA]     draws N             spends N
    flips TYPE N [NAME]   gets TECH                loses TECH          upgrades, downgrades
    declares activate AGENDA | dismiss AGENDA | annex COST             boosts N    follows N
    activates AGENDA      dismisses AGENDA         annexes COST        deals AGENDA...
"""

import re
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from selfplay.engine import cards

SEATS = "ABCDE"
STACKS = ("Survey", "Warfare", "Colonize", "Produce/Trade", "Research", "Politics")
MOST = {25: "Permanent", 27: "Fertile", 28: "Metallic", 29: "Advanced", 30: "Prestige", 31: "types"}
_DEED = re.compile(r"(\()?(?:([A-E]) )?([a-z]+) ?(.*?)\)?(?: \[(?:as (\w+) )?until (\d+)\])?")


class Planet(NamedTuple):
    type: str
    influence: int


@cache
def tech(name):
    return next(card for card in cards.technologies() if card.name == name)


@dataclass
class Player:
    influence: int = 0
    clout: int = 0
    improved: bool = False
    planets: tuple[Planet, ...] = ()
    techs: tuple[str, ...] = ()

    @property
    def total(self):
        return self.influence + sum(each.influence for each in (*self.planets, *map(tech, self.techs)))

    def tally(self, what):
        if what == "Permanent":
            return sum(tech(name).permanent for name in self.techs)
        types = [planet.type for planet in self.planets]
        return len(set(types)) if what == "types" else types.count(what)


@dataclass
class Table:
    players: list[Player]
    stacks: dict[str, int]
    supply: int
    upcoming: list[int | None]
    active: list[int | None] = field(default_factory=lambda: [None] * len(cards.SLOT_COSTS))
    round: int = 0
    player: int = 0

    def copy(self):
        players, rows = [*map(copy, self.players)], (self.upcoming[:], self.active[:])
        return Table(players, dict(self.stacks), self.supply, *rows, self.round, self.player)

    def leader(self, agenda):
        """Who alone has the most of what this Agenda pays for."""
        tallies = [player.tally(MOST[agenda]) for player in self.players]
        return tallies.index(max(tallies)) if tallies.count(max(tallies)) == 1 else None

    def do(self, seat, verb, what):
        player, words = self.players[seat], what.split()
        match verb:
            case "leads" | "takes":
                stack = next(stack for stack in STACKS if what in (stack, *stack.split("/")))
                self.stacks[stack] = max(0, self.stacks[stack] - 1)
            case "trades" | "gains":
                player.influence += int(words[0])
                self.supply -= int(words[0])
            case "draws" | "spends":
                player.clout += int(what) if verb == "draws" else -int(what)
                assert player.clout >= 0, f"{SEATS[seat]} spends Clout that they lack"
            case "flips":
                player.planets += (Planet(words[0], int(words[1])),)
            case "gets":
                player.techs += (tech(what).name,)
            case "loses":
                at = player.techs.index(what)
                player.techs = player.techs[:at] + player.techs[at + 1 :]
            case "upgrades" | "downgrades":
                player.improved = verb == "upgrades"
            case "activates":
                self.upcoming[self.upcoming.index(int(what))] = None
                self.active.pop(self.active.index(None) if None in self.active else -1)
                self.active.insert(0, int(what))
            case "dismisses":
                self.active[self.active.index(int(what))] = None
            case "deals":
                self.upcoming = [*map(int, words), *filter(None, self.upcoming[:-1])]
                assert len(self.upcoming) == len(self.active), f"deals {what} does not fill the row"
            case _:
                assert verb in ("uses", "puts", "declares", "boosts", "follows", "annexes"), f"no deed is {verb!r}"


@dataclass
class Deed:
    turn: int
    player: int
    verb: str
    what: str
    role: str
    """The one that had been led in its turn by then, if any."""
    before: Table
    table: Table
    """Once it, and all that follows from it, is done."""
    mistaken_for: str = ""
    noticed_in: int = 0

    @property
    def number(self):
        return int(self.what.split()[0])


@dataclass
class Turn:
    number: int
    player: int
    deeds: list[Deed]
    payouts: list[int]
    """The "most ..." Agendas that paid as it ended."""
    table: Table


@dataclass
class Evening:
    opening: Table
    first: int
    expansions: list[str]
    turns: list[Turn]
    spare: list[int]

    @property
    def table(self):
        return self.turns[-1].table

    @property
    def seats(self):
        return range(len(self.opening.players))

    @property
    def triggered_in(self):
        needed = cards.TABLES[len(self.seats)][2]
        tables = (turn.table for turn in self.turns)
        return next(each.round for each in tables if each.supply <= 0 or [*each.stacks.values()].count(0) >= needed)

    @property
    def winners(self):
        merits = [(player.total, spare) for player, spare in zip(self.table.players, self.spare, strict=True)]
        return [seat for seat in self.seats if merits[seat] == max(merits)]


def read(text):
    head, *lines, spare = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    given = dict(part.split(maxsplit=1) for part in head.split("; "))
    players, first = int(given["players"]), SEATS.index(given["first"])
    full, supply, _ = cards.TABLES[players]
    stacks = {
        stack: size - players * dealt for stack, size, dealt in zip(STACKS, full, cards.STARTING_DECK, strict=True)
    }
    opening = Table([Player() for _ in range(players)], stacks, supply, [*map(int, given["upcoming"].split())])
    opening.player, table, turns = first, opening, []
    for number, line in enumerate(lines, 1):
        table = table.copy()
        table.round, table.player = (number - 1) // players + 1, SEATS.index(line[0])
        turns.append(_turn(number, table, line[3:].split("; ")))
        table = turns[-1].table
    return Evening(opening, first, given.get("with", "").split(), turns, [*map(int, spare.split()[1:])])


def _turn(number, table, parts):
    deeds, payouts, role = [], [], ""
    for part in parts:
        automatic, who, verb, what, mistaken_for, noticed_in = _DEED.fullmatch(part).groups("")
        seat, before, table = SEATS.index(who) if who else table.player, table, table.copy()
        table.do(seat, verb, what)
        role = what if verb == "leads" else role
        deed = Deed(number, seat, verb, what, role, before, table, mistaken_for, int(noticed_in or 0))
        if not automatic:
            deeds.append(deed)
        elif " for " in what:
            payouts.append(int(what.split()[-1]))
        else:
            deeds[-1].table = table
    return Turn(number, table.player, deeds, payouts, table)


def written(name):
    """One of the evenings in `games`."""
    return read((Path(__file__).parent / "games" / f"{name}.txt").read_text(encoding="utf-8"))
