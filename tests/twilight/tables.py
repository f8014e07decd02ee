"""Positions written compactly, played through the real journal."""

from itertools import count

import pytest

from companion.core.journal import Journal
from companion.core.refusal import Refused
from companion.twilight.activation import Activate, Arrive, Land, Note, SetFleet
from companion.twilight.counters import FACES
from companion.twilight.encounters import Look, NameFace
from companion.twilight.galaxy import NewPlanet, NewSystem
from companion.twilight.reference import reference
from companion.twilight.rules import RULES
from companion.twilight.setup import Setup, opening
from companion.twilight.state import Options

ANN, BEN, CHO = range(3)


class Table:
    def __init__(self, seed="seed", **options):
        setup = Setup(names=("Ann", "Ben", "Cho"), options=Options(**{"custodians": False, **options}))
        self.journal = Journal.replay(RULES, seed, opening(setup))
        self._names = count(1)

    @property
    def game(self):
        return self.journal.state

    def view(self, viewer):
        return RULES.view(self.game, viewer)

    def play(self, *moves, anyway=False):
        for move in moves:
            self.journal = self.journal.play(move, anyway=anyway)
        return self

    def refuses(self, move, words, *, possible=True):
        with pytest.raises(Refused, match=words) as refusal:
            self.play(move)
        assert refusal.value.possible == possible
        assert {each.rule for each in refusal.value.refusals} <= {"", *(entry.key for entry in reference().articles)}
        if possible:
            assert self.journal.play(move, anyway=True).entries[-1].overruled

    def go(self, player=ANN, planets=1, artifact=False, outer=False, **fleet):
        """Activate a new system. Its first planet and counter become `planet` and `counter`."""
        self.planet, self.counter = len(self.game.planets), len(self.game.counters)
        self.system = len(self.game.systems)
        new = tuple(NewPlanet(artifact=artifact and not at) for at in range(planets))
        self.play(Activate(player=player, new=NewSystem(planets=new, outer=outer)))
        return self.play(SetFleet(fleet=fleet)) if fleet else self

    def again(self, player=ANN):
        return self.play(Activate(player=player, system=self.system))

    def land(self, troops=2):
        return self.play(Land(planet=self.planet, troops=troops))

    def lines(self, viewer=None):
        at = len(self.journal.entries) - 1
        return RULES.narrate(self.journal.states[at], self.journal.entries[at].facts, viewer)

    def log(self, viewer=None):
        pairs = zip(self.journal.states, self.journal.entries, strict=False)
        return [line for state, entry in pairs for line in RULES.narrate(state, entry.facts, viewer)]

    @property
    def told(self):
        return " | ".join(line.text for line in self.lines())

    @property
    def todo(self):
        return " | ".join(line.todo for line in self.lines() if line.todo)

    @property
    def holder(self):
        return self.game.planets[self.planet].holder

    @property
    def gone(self):
        return self.game.counters[self.counter].gone

    @property
    def fleet(self):
        return self.game.active.fleet


def landed_on(face, troops=2, seed="seed", **fleet):
    return Table(seed).go(**fleet).land(troops).play(NameFace(face=face))


def arrived_at(face, seed="seed", **fleet):
    return Table(seed).go(planets=0, **fleet).play(Arrive(), NameFace(face=face))


def only(**copies):
    """A mix of just these domain counters, with the usual space counters and Artifacts."""
    others = {face.id: face.copies for face in FACES.values() if face.box != "domain"}
    return others | {face.replace("_", "-"): number for face, number in copies.items()}


def lazax_seen_by(player):
    """By Native Intelligence. Then Ann brings a Fighter there."""
    table = Table().go().go(player).land().play(NameFace(face="intelligence"), Look(counter=0))
    table.play(Note(player=player, counter=0, face="lazax"))
    return table.play(Activate(player=ANN, system=1), SetFleet(fleet={"fighter": 1}))
