"""Positions for tests, written compactly."""

import pytest

from companion.core.chance import Chance
from companion.core.changes import Change
from companion.core.journal import Journal
from companion.core.refusal import Refused
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.state import Agenda, Planet, Proposal
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.empires import AddTech, SetPlanet, running_total, tech_from_card
from companion.oblivion.play.politics import Declare, FinishPolitics, PlanAhead
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Confirm, Finish
from companion.oblivion.score.race import unconfirmed

NAMES = ("Ann", "Ben", "Cho", "Dev", "Eli")
ANN, BEN, CHO, DEV, ELI = range(5)


def row(numbers):
    return tuple(Agenda(number=number) if number else None for number in numbers)


def numbers(cards_in_row):
    """0 stands for a card that is not named yet."""
    return [card and (card.number or 0) for card in cards_in_row]


def activate(slot):
    return Proposal(kind="activate", slot=slot)


def dismiss(slot):
    return Proposal(kind="dismiss", slot=slot)


def annex(planet=None, **more):
    return Proposal(kind="annex", planet=planet, **more)


def use(player, name, index=0, **more):
    return UseAbility(player=player, source=name if ":" in name else cards.tech_key(name), index=index, **more)


def active(*numbers, **choices):
    return Table(active=[*numbers, None, None, None][:4], **choices)


def opening(players=3, upcoming=None, active=None, **choices):
    """`choices` are fields of Options, Tracking or Settings."""

    def picked(model):
        return model(**{name: choices.pop(name) for name in list(choices) if name in model.model_fields})

    setup = Setup(
        players=players, names=NAMES, options=picked(Options), tracking=picked(Tracking), settings=picked(Settings)
    )
    game = open_game(setup, Chance("setup"))
    board = game.board.but(
        upcoming=row(upcoming) if upcoming else game.board.upcoming, active=row(active) if active else game.board.active
    )
    return game.but(board=board, **choices)


class Table:
    def __init__(self, *args, seed="seed", **choices):
        self.journal = Journal.replay(RULES, seed, opening(*args, **choices))

    @property
    def game(self):
        return self.journal.state

    def play(self, *moves, anyway=False):
        for move in moves:
            if isinstance(move, Finish):
                self.confirmed()
            self.journal = self.journal.play(move, anyway=anyway)
        return self

    def edit(self, **change):
        self.journal = self.journal.change(Change(**change), anyway=True)
        return self

    def against(self, move):
        """The rules that it breaks, though the table may insist."""
        with pytest.raises(Refused) as refused:
            self.journal.play(move)
        assert refused.value.possible
        return [refusal.rule for refusal in refused.value.refusals]

    def impossible(self, move):
        """The rule by which it is refused even if the table insists."""
        with pytest.raises(Refused) as refused:
            self.journal.play(move, anyway=True)
        return refused.value.refusals[-1].rule

    def ignores(self, move):
        return self.journal.play(move) is self.journal

    def lead(self, *roles):
        return self.play(*(LeadRole(role=role) for role in roles))

    def enact(self, declared, *further):
        """A whole Politics role, told by its outcome."""
        self.lead("politics").play(Declare(proposal=declared))
        return self.play(*([PlanAhead(further=further)] if further else []), FinishPolitics())

    def planet(self, player):
        """The id of the one that came last."""
        return self.game.players[player].planets[-1].id

    def give_planet(self, player, **planet):
        return self.play(SetPlanet(player=player, planet=Planet(**planet)))

    def give_tech(self, player, *names):
        techs = (tech_from_card(cards.techs()[cards.tech_key(name)]) for name in names)
        return self.play(*(AddTech(player=player, tech=tech) for tech in techs))

    def confirmed(self):
        """Each player says that their total is right."""
        return self.play(
            *(Confirm(player=seat, total=running_total(self.game, seat)) for seat in unconfirmed(self.game))
        )

    def held(self, player):
        return len(self.game.clout.held(player))

    def tokens(self, player):
        return tuple(token.id for token in self.game.clout.held(player))

    def to_do(self):
        return [(chore.player, chore.task) for chore in self.game.chores]

    def influence(self):
        return [player.influence for player in self.game.players]

    def last_lines(self, viewer=None):
        at = len(self.journal.entries) - 1
        return RULES.narrate(self.journal.states[at], self.journal.entries[at].facts, viewer)
