"""One realistic game of 36 turns for three players, with three slips, tap by tap.

Each line is a turn. Player 1 has the most Fertile planets from round 4 on.
"""

import re

from tests.evenings.phone import Phone
from tests.evenings.scribes import agenda

A, B, C = "Player 1", "Player 2", "Player 3"
FINISH = re.compile(r"^(Activate|Dismiss|Annex)$")


def card(stack):
    return ["Action", re.compile(rf"^{stack}, \d+ left: take")]


def gives(name, symbols):
    return f"{name} follows with {symbols}"


def tile(name):
    return f"Tile: {name}"


def spend(name):
    return f"Spend Clout: {name}"


def turns(empires):
    """A set holds the Agendas that are dealt, which are named when the picker opens."""

    def settles(*taps):
        return ["Action", *taps] if empires else []

    def flips(planet):
        return ["Flipped which?", planet] if empires else []

    styku = settles("Flipped which?", "Styku")
    return [
        ["Name them", *map(agenda, (27, 2, 14, 9)), *card("Colonize"), "Colonize"],
        [*card("Warfare"), "Warfare"],
        [tile(C), "Colonize"],
        [*settles("Drawde"), "Survey", spend(C)],
        [*settles("Chrispen"), "Survey"],
        [*settles("Pomerene"), "Politics", "Upcoming, cost 3", gives(A, 1), FINISH, {17, 20}],
        [tile(A), "Colonize", spend(A)],
        ["Warfare"],  # Its card is forgotten until the next turn.
        ["Action", f"{B}'s Action", card("Warfare")[1], *card("Produce/Trade"), "Survey"],
        [*styku, "Politics", "Upcoming, cost 3", gives(B, 1), gives(C, 2), FINISH, {18, 21}],
        [tile(B), *([] if empires else [f"Leads: {A}"]), "Warfare", spend(C), *flips("Voson")],
        ["Colonize", *flips("Lyttle")],
        ["Produce", spend(C)],
        ["Research", spend(A), f"Upgraded: {A}"],
        ["Trade", f"{C} trades 2", f"{A} trades 2"],
        [tile(A), "Survey"],
        [f"Add Influence: {B}", "Politics", "Upcoming, cost 2", gives(A, 1), spend(B), FINISH, {15}],
        [tile(C), "Produce"],
        ["Colonize"],
        ["Survey", spend(B)],  # It was Warfare.
        [*card("Produce/Trade"), "Trade", f"{C} trades 2", spend(C), f"{A} trades 1"],
        ["Research", spend(A), spend(A)],
        ["Log", "Turn 20", "Warfare", "Apply", "Politics", "Upcoming, cost 2", FINISH, {24}],
        ["Politics", "Annex a planet", gives(B, 2), FINISH, {19}],
        [],  # These two are told in the third.
        [],
        [tile(A), "Produce", f"Add Influence: {B}", "Survey", "Research"],
        ["Trade", f"{A} trades 3", f"{B} trades 1", f"{C} trades 2"],
        ["Politics", re.compile(r"^Active, cost \d: Most Fertile"), gives(C, 1), FINISH, {23}],
        [tile(C), "Colonize"],
        ["Produce"],
        ["Warfare"],
        ["Trade", f"{C} trades 2", f"{A} trades 2"],
        ["Trade", f"{A} trades 1"],
        ["Warfare"],
        ["Research", "End turn"],
    ]


async def enter(*, empires=False, count=36, finishing=False):
    """Returns the phone. Without `finishing`, a Politics role ends like any other: with the next turn's first tap."""
    phone = await Phone.at_a_new_game(3, empires, twice=False, expansions=["Escalation"])
    dealt = []
    for step in (step for turn in turns(empires)[:count] for step in turn):
        if isinstance(step, set):
            dealt += sorted(step)
        elif step is not FINISH or finishing:
            await phone.tap(step)
        while dealt and phone.says("Which Agenda?"):
            await phone.tap(agenda(dealt.pop(0)))
    return phone
