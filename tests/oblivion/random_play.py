"""Random games, mistakes and corrections included."""

import contextlib

from companion.core.changes import Unsure
from companion.core.refusal import Refused
from companion.oblivion.looking.figures import Look
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Costs, Options, Tracking
from companion.oblivion.model.state import Agenda, Planet
from companion.oblivion.model.words import FACES, PLANET_TYPES, RESOURCES, ROLES, ROWS, STACKS
from companion.oblivion.play import (
    abilities,
    agendas,
    clout,
    corrections,
    empires,
    influence,
    politics,
    position,
    turns,
)
from companion.oblivion.play.reminders import reminders
from tests.oblivion.looking import leads, set_clout, set_influence, set_stack, set_turn
from tests.oblivion.tables import Table


def random_table(rng):
    flags = ("escalation", "exotica", "traditional", "extended", "app_bag", "app_deck", "ties_pay")
    return Table(rng.randint(2, 5), seed=str(rng.random()), **{flag: rng.random() < 0.6 for flag in flags})


def _in_politics(rng, game, player):
    at = position.position_of(game, game.politics.leader)
    proposal = rng.choice(list(position.proposals(at)) or [position.Proposal(kind="annex")])
    symbols = rng.randint(0, 4)
    return [
        politics.Declare(proposal=proposal),
        politics.choosing(game, game.politics, proposal),
        politics.Boost(symbols=rng.randint(0, 9)),
        politics.Answer(player=player, symbols=symbols, tokens=rng.randint(0, symbols)),
        politics.PlayClout(player=player),
        rng.choice([politics.FinishPolitics(), politics.SetLeader(player=player), set_clout(0, 2)]),
    ]


def _correction(rng, game, player):
    slots = [tuple(range(rng.randint(4, 7), 1, -1)) for _ in ROWS]
    return rng.choice(
        [
            set_stack(stack=rng.choice(STACKS), cards=rng.randint(0, 20)),
            set_influence(player=player, influence=rng.randint(0, 6)),
            set_clout(player=rng.choice([player, None]), tokens=rng.randint(0, 12)),
            set_turn(round=rng.randint(1, 9), player=player),
            leads(player, rng.choice(["fertile", "types", "permanents"]), rng.randint(0, 3)),
            Look(figures={"next": rng.choice([player, -1])}),
            corrections.SetFirst(player=player),
            corrections.SetTrigger(round=None),
            corrections.SetLogistics(player=rng.choice([player, None])),
            corrections.SetBottom(bottom=game.board.bottom[1:]),
            corrections.SetTracking(tracking=Tracking(**{name: rng.random() < 0.8 for name in Tracking.model_fields})),
            corrections.SetSettings(
                settings=game.settings.with_costs(len(game.players), Costs(upcoming=slots[0], active=slots[1])),
                options=Options(**{name: rng.random() < 0.6 for name in Options.model_fields}),
            ),
        ]
    )


def random_move(rng, game):
    player = rng.choice(game.seats)
    if game.politics and rng.random() < 0.8:
        return rng.choice(_in_politics(rng, game, player))
    use = rng.choice(abilities.usable(game, player))
    known = rng.choice([0, *(each.id for each in game.players[player].planets)])
    planet = Planet(id=known, type=rng.choice(PLANET_TYPES), up=rng.random() < 0.6, influence=3, annex=4)
    moves = [
        turns.LeadRole(role=rng.choice(ROLES), second=rng.random() < 0.1),
        turns.LeadRole(role="politics"),
        rng.choice([turns.EndTurn(), turns.SkipTo(player=player)]),
        turns.MoveCards(stack=rng.choice(STACKS), by=rng.choice([-1, 1]), player=player),
        rng.choice([influence.AddInfluence(player=player), influence.Trade(player=player, amount=rng.randint(0, 3))]),
        clout.DrawClout(player=player, count=rng.randint(1, 9)),
        rng.choice([clout.DiscardClout(player=player, face_up=rng.random() < 0.5), clout.SpendClout(player=player)]),
        rng.choice(
            [
                clout.Recon(player=player, face=rng.choice(FACES)),
                clout.Reshuffle(),
                clout.SetTile(player=player, improved=True),
            ]
        ),
        agendas.SetSlot(
            row=rng.choice(ROWS),
            slot=rng.randint(0, 3),
            card=rng.choice([None, Agenda(), *[Agenda(number=rng.randint(1, 36))] * 6]),
        ),
        agendas.SetResource(slot=0, resource=rng.choice(RESOURCES)),
        empires.SetPlanet(player=player, planet=planet.but(clout_slots=rng.randint(0, 1))),
        rng.choice(
            [
                empires.RemovePlanet(player=player, id=planet.id),
                *(empires.RemoveTech(player=player, id=tech.id) for tech in game.players[player].techs[:1]),
            ]
        ),
        empires.AddTech(player=player, tech=empires.tech_from_card(rng.choice(list(cards.techs().values())[:18]))),
        abilities.UseAbility(player=player, source=use.card.key, index=use.index),
        rng.choice([abilities.OrderAgenda(player=player, slot=2), abilities.Campaign(player=player, planet=planet.id)]),
        _correction(rng, game, player),
        *[reply.move for reminder in reminders(game) for reply in reminder.replies][:2],
    ]
    return rng.choice(moves)


def play_randomly(rng, table, tries):
    """Yields the state before each move that was made."""
    for _ in range(tries):
        journal = table.journal
        with contextlib.suppress(Refused):
            try:
                table.play(random_move(rng, table.game), anyway=rng.random() < 0.3)
            except Unsure as unsure:
                table.journal = journal.change(rng.choice(list(unsure.answers.values())), anyway=True)
        if table.journal is not journal:
            yield journal.state
