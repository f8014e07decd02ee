"""Whole games of random moves, legal or done anyway."""

import random
from collections import Counter
from contextlib import suppress
from typing import get_args

import pytest

from companion.core.journal import Journal
from companion.core.refusal import Refused
from companion.core.timeline import evolve
from companion.twilight import activation, corrections, encounters, galaxy, piles, victory
from companion.twilight.counters import FACES, Box
from companion.twilight.rules import RULES
from companion.twilight.units import SHIPS
from tests.twilight.tables import Table


def candidates(game, rng):
    player, die = rng.choice(game.seats), rng.choice([None, rng.randint(1, 10)])
    planets = tuple(galaxy.NewPlanet(artifact=rng.random() < 0.1) for _ in range(rng.randint(0, 3)))
    new = galaxy.NewSystem(planets=planets, outer=rng.random() < 0.4)
    system = game.active.system if game.activation else 0
    counter = rng.choice([at for at, each in enumerate(game.counters) if each.system == system] or [0])
    planet = rng.choice(game.planets_in(system) or [0])
    asked = game.counters[game.encounter.counter if game.encounter else counter]
    face = rng.choice([face.id for face, left in piles.unseen(game, asked.box).items() if left] or ["peaceful"])
    if game.encounter and rng.random() < 0.95:
        yield from (encounters.NameFace(face=face), encounters.Roll(die=die), encounters.PickSettler())
        yield from (encounters.Fight(won=rng.choice([None, True, False])), encounters.Pay(), encounters.Decline())
        yield from (encounters.Keep(), encounters.Look(counter=counter), encounters.Build(ships={"cruiser": 1}))
        return
    yield activation.Activate(player=player, new=new)
    yield activation.Activate(player=player, system=rng.randrange(len(game.systems)))
    yield activation.SetFleet(fleet={ship: rng.randint(0, 2) for ship in SHIPS})
    yield from [activation.Land(planet=planet, troops=rng.randint(1, 4))] * 3
    yield from (activation.Probe(), activation.Raze(counter=counter), activation.Arrive())
    yield from (
        activation.Note(player=player, counter=counter, face=face),
        galaxy.NameArtifact(counter=counter, face=face),
    )
    yield rng.choice(
        [
            galaxy.HoldPlanet(planet=planet, player=player),
            victory.Score(player=player, points=rng.choice([1, -1])),
            victory.HoldVote(),
            activation.Deactivate(),
            corrections.SetCounter(counter=counter, gone=rng.random() < 0.5),
        ]
    )


def random_game(seed, tries=700):
    rng = random.Random(seed)
    table = Table(str(seed), dealt=seed % 2 == 0, territorial=seed % 3 == 0, custodians=True)
    for _ in range(tries):
        move = rng.choice(list(candidates(table.game, rng)))
        with suppress(Refused):
            table.play(move, anyway=not hasattr(move, "face") and rng.random() < 0.1)
    return table


@pytest.fixture(scope="module", params=range(6))
def table(request):
    return random_game(request.param)


def test_counters_are_conserved(table):
    for game in table.journal.states[::5]:
        drawn = [each for each in game.counters if each.pile != "custodian"]
        named = Counter(each.face for each in drawn if each.face)
        left = {face.id: copies for box in get_args(Box) for face, copies in piles.unseen(game, box).items()}
        assert named + Counter(left) == Counter(game.options.mix)
        assert not Counter(each.box for each in drawn) - Counter(
            FACES[face].box for face in (named + Counter(left)).elements()
        )
        assert not game.options.dealt or named.total() == len(drawn)
    assert sum(each.gone for each in table.game.counters) > 10


def test_a_stored_game_replays_to_the_same_state_and_every_move_is_told(table):
    journal = table.journal
    game = RULES.state.model_validate_json(journal.states[0].model_dump_json())
    for entry in journal.entries:
        facts = [
            RULES.facts[RULES.tags[type(fact)]].model_validate_json(fact.model_dump_json()) for fact in entry.facts
        ]
        assert RULES.narrate(game, facts, None)
        game = evolve(game, facts)
    assert game == journal.state


def test_undoing_a_roll_and_making_it_again_gives_the_same_dice():
    journal = Table(dealt=True, custodians=True).play(activation.Activate(player=0, system=0)).journal
    fought = journal.play(activation.Land(planet=0, troops=2)).play(encounters.Fight())
    assert fought.step("undo").play(encounters.Fight()).entries == fought.entries


@pytest.mark.parametrize("viewer", [None, 1])
def test_changing_every_face_that_a_viewer_has_not_seen_changes_nothing_for_them(table, viewer):
    journal = table.journal
    known = {at for at, each in enumerate(journal.state.counters) if each.face_up or viewer in each.seen_by}
    entries = []
    for before, entry in zip(journal.states, journal.entries, strict=False):
        facts, placed = [], len(before.counters)
        for fact in entry.facts:
            if RULES.tags[type(fact)] == "placed":
                if placed not in known:
                    fact = fact.but(counter=fact.counter.but(face="lazax"))
                placed += 1
            elif RULES.tags[type(fact)] == "noted" and fact.counter not in known:
                fact = fact.but(face="lazax")
            facts.append(fact)
        entries.append(type(entry)(entry.id, entry.at, entry.actor, tuple(facts)))
    other = Table()
    other.journal = Journal.replay(RULES, "", journal.states[0], entries)
    assert other.game != table.game
    assert other.view(viewer) == table.view(viewer)
    assert other.log(viewer) == table.log(viewer)
