"""Editing the past: later entries keep their places, seen counters their faces, and hidden ones their secret."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from companion.core.changes import Change
from companion.core.refusal import Refused
from companion.core.timeline import Stamp
from companion.core.turns import turns_of
from companion.twilight.activation import Activate, Deactivate, Land, Probe, Raze
from companion.twilight.corrections import SetCounter
from companion.twilight.encounters import NameFace, Roll
from companion.twilight.galaxy import Chart, HoldPlanet, NewPlanet, NewSystem
from companion.twilight.rules import RULES
from tests.twilight.tables import ANN, BEN, CHO, Table, only
from tests.twilight.test_random_games import candidates, random_game

GIFTS = only(peaceful=2, wealth_2=2, wealth_4=2, technology=2, industry=2)


def system(*names):
    return NewSystem(planets=tuple(NewPlanet(name=name) for name in names))


def holders(game):
    return {planet.name: planet.holder for planet in game.planets[1:]}


def faces(game):
    return {game.place_of(at): each.face for at, each in enumerate(game.counters)}


def misfits(journal):
    return [entry.misfit for entry in journal.entries if entry.misfit]


def test_an_activation_that_names_its_system_is_one_turn():
    table = Table().go().play(Deactivate()).go(BEN)
    assert [turn.opened.active.player for turn in turns_of(table.journal.timeline)] == [ANN, BEN]


def test_a_system_put_in_earlier_shifts_no_later_landing_name_or_face():
    table = Table(dealt=True, mix=GIFTS).go(ANN, 2).land().go(BEN).land()
    edited = table.journal.play(Activate(player=CHO, new=system("", "")), at=0)
    assert holders(edited.state) == {
        "Planet 4": None,
        "Planet 5": None,
        "Planet 1": ANN,
        "Planet 2": None,
        "Planet 3": BEN,
    }
    assert faces(table.game).items() <= faces(edited.state).items()
    assert not misfits(edited)


@pytest.mark.parametrize("seed", "abcdef")
def test_a_counter_put_in_earlier_is_one_that_was_still_in_the_box(seed):
    table = Table(seed, dealt=True, mix=only(peaceful=1, radiation=2, lazax=1)).go(planets=3)
    edited = table.journal.play(Chart(new=system("Quann")), at=0)
    assert Counter(faces(edited.state).values()) == {"peaceful": 1, "radiation": 2, "lazax": 1}


@pytest.mark.parametrize("seed", "abcdef")
def test_a_system_removed_and_entered_anew_has_the_counter_that_was_seen(seed):
    table = Table(seed, dealt=True, mix=GIFTS).play(Activate(player=ANN, new=system("Quann")), Land(planet=1, troops=1))
    without = table.journal.change(Change(replace={0: None}))
    assert len(misfits(without)) == 1
    anew = without.play(Activate(player=BEN, new=system("quann")), at=0)
    assert (anew.state.counters[0].face, holders(anew.state)) == (table.game.counters[0].face, {"quann": BEN})


def test_a_correction_in_the_past_takes_no_face_from_a_counter_that_was_seen_later():
    table = Table(dealt=True, mix=only(peaceful=1, wealth_2=1)).go(planets=2).land()
    seen = table.game.counters[0].face
    assert table.journal.play(SetCounter(counter=1, face=seen), at=1).state.counters[0].face == seen


def test_a_probe_does_not_fall_to_another_system_or_another_player():
    table = Table(dealt=True, mix=GIFTS).go(ANN, fighter=1).play(Chart(new=system("Quann")))
    table.play(Activate(player=ANN, system=2), Probe())
    for change in ({3: None}, {3: table.journal.entries[3].move.but(player=BEN)}):
        edited = table.journal.change(Change(replace=change))
        assert [each.seen_by for each in edited.state.counters] == [(), ()]
        assert len(misfits(edited)) == 1


def test_a_named_face_does_not_fall_to_another_counter():
    table = Table().go(planets=2).land().play(NameFace(face="peaceful"))
    table.play(Land(planet=2, troops=1), NameFace(face="wealth-4"))
    edited = table.journal.change(Change(replace={2: None, 3: None}))
    assert (list(faces(edited.state).values()), len(misfits(edited))) == ([None, None], 1)


@pytest.mark.parametrize(("planet", "named"), [(1, ["peaceful", None]), (2, [None, None])])
def test_a_landing_told_again_goes_before_the_face_that_waited_for_it(planet, named):
    table = Table().go(planets=2).land().play(NameFace(face="peaceful"))
    landing = len(table.journal.entries) - 2
    again = table.journal.change(Change(replace={landing: None})).play(Land(planet=planet, troops=1))
    assert (list(faces(again.state).values()), len(misfits(again))) == (named, planet - 1)


def test_a_landing_on_a_bare_planet_turns_over_no_counter_that_an_edit_puts_back():
    table = Table(dealt=True).go().play(SetCounter(counter=0, gone=True)).land()
    edited = table.journal.change(Change(replace={1: None}))
    assert (edited.state.counters[0].face_up, len(misfits(edited))) == (False, 1)


def test_what_an_edit_would_change_does_not_tell_an_artifact_from_a_blank():
    def effect(token):
        table = Table(dealt=True, mix={"biohazard": 1, token: 1}).go(artifact=True).land(1)
        more = RULES.variants(table.journal.states[1], table.journal.entries[1].move)["2 Ground Forces"]
        return table.journal.preview(Change(replace={1: more})).text

    assert effect("armory") == effect("blank") != ""


def test_an_edit_says_what_changes_and_what_to_do_on_the_table():
    table = Table().go().land().play(NameFace(face="peaceful"), Deactivate(), HoldPlanet(planet=0, player=CHO))
    edit = table.journal.preview(Change(replace={0: table.journal.entries[0].move.but(player=BEN)}))
    assert (edit.text, edit.todo) == ("Ben holds Planet 1", "Give Ben the card of Planet 1")


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_no_edit_of_a_random_game_changes_a_seen_counter_or_shows_a_hidden_one(seed):
    def known(game):
        pairs = zip(game.ids("counter"), game.counters, strict=True)
        return {name: each.face for name, each in pairs if (each.face_up or each.seen_by) and each.box != "artifact"}

    rng, journal = random.Random(seed), random_game(seed, 150).journal
    seen = known(journal.state)
    assert len(seen) > 5
    for number in range(40):
        at = rng.randrange(len(journal.entries))
        others = RULES.variants(journal.states[at], journal.entries[at].move).values()
        edited = journal.change(Change(replace={at: rng.choice([None, *others])}))
        assert known(edited.state).items() <= seen.items()
        with suppress(Refused):
            move = rng.choice(list(candidates(journal.states[at], rng)))
            now = known(journal.play(move, Stamp(f"edit {number}", 0), at=at).state)
            assert all(now[name] == seen[name] for name in now.keys() & seen.keys())


def test_a_probe_told_anew_takes_the_place_of_the_one_that_no_longer_fits():
    table = Table(dealt=True, mix=GIFTS).go(CHO, fighter=1, dreadnought=1).play(Probe(), Deactivate())
    table.again(CHO).play(Raze(counter=table.counter))
    given = table.journal.change(Change(replace={0: table.journal.entries[0].move.but(player=ANN)}))
    anew = given.play(Probe(), at=3)
    assert [type(entry.move) for entry in anew.entries].count(Probe) == 1
    assert (misfits(anew), [entry.overruled for entry in anew.entries if entry.overruled]) == ([], [])


@pytest.mark.parametrize("seed", "abcdef")
def test_a_roll_removed_and_made_anew_falls_the_same(seed):
    table = Table(seed, dealt=True, mix=only(defense=1)).go().land(3).play(Roll())
    last = len(table.journal.entries) - 1
    assert (
        table.journal.change(Change(replace={last: None})).play(Roll()).entries[-1].facts
        == table.journal.entries[-1].facts
    )
