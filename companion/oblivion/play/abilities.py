"""Cards that a player chooses to use, payouts that they claim, and the choices that those leave."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.core.moves import Move
from companion.core.refusal import Refusal
from companion.core.text import count
from companion.oblivion.model import cards
from companion.oblivion.model.cards import Card, TechCard
from companion.oblivion.model.effects import Ability, DrawOn, Payout, TechBounty
from companion.oblivion.model.facts import CORRECTION, Campaigned, Used
from companion.oblivion.model.state import Chore, Game
from companion.oblivion.play import clout, empires, in_force, influence, questions, research, steps, tasks, turns
from companion.oblivion.play.moves import Addition, ByPlayer, Play, check_count, finish_chore

FREE_TECH_COST = 3
"""Of the technology that an activation bonus gives."""


@dataclass(frozen=True)
class Usable:
    card: Card
    index: int
    """Among the card's abilities."""
    ability: Ability

    @property
    def mark(self) -> str:
        return f"{self.card.key}/{self.index}"


def usable(game: Game, player: int) -> list[Usable]:
    """Any technology might be in the player's hand, told or not."""
    possible = [cards.techs()[card.key] for card in research.in_boxes(game.options)]
    own = {card.key: card for card in (*in_force.own_cards(game, player), *in_force.active_agendas(game), *possible)}
    return [Usable(card, index, each) for card in own.values() for index, each in enumerate(card.having(Ability))]


def is_played(card: Card) -> bool:
    """A technology that is played from the hand."""
    return isinstance(card, TechCard) and not card.permanent


def worth_telling(game: Game, player: int) -> list[Usable]:
    """Those that change something tracked."""
    return [use for use in usable(game, player) if any(tasks.is_tracked(game, step.do) for step in use.ability.steps)]


def tile_draw(game: Game, player: int) -> "UseAbility":
    return UseAbility(player=player, source=cards.tile(game.players[player].improved).key)


def most_times(game: Game, player: int, ability: Ability) -> int | None:
    """How often its card lets it be done, if the app can tell."""
    if ability.repeat == "gold" and in_force.knows_gold(game, player):
        return 1 + in_force.gold(game, player)
    return None if ability.repeat else 1


class Unknown(NamedTuple):
    """A number on which an ability's result depends, and which the app lacks."""

    question: str
    field: Literal["gold", "times"]
    answers: range


def unknown(game: Game, player: int, ability: Ability) -> Unknown | None:
    if any(step.per_gold for step in ability.steps) and not in_force.knows_gold(game, player):
        return Unknown("How many gold Politics symbols?", "gold", range(6))
    match ability.repeat:
        case "asked":
            return Unknown(ability.question, "times", range(1, 11))
        case "tokens":
            return Unknown("How many tokens?", "times", range(len(game.clout.held(player)) + 1))
        case "gold" if (most := most_times(game, player, ability)) != 1:
            return Unknown("How many times?", "times", range(1, (most or 6) + 1))
    return None


def bounties(game: Game, player: int, card: Card) -> list[Card]:
    """The Agendas that pay for playing this card, by its printed cost."""
    cost = research.corrected(card, game.settings).cost if isinstance(card, TechCard) and is_played(card) else None
    return [agenda for agenda, bounty in in_force.effects(game, player, TechBounty) if cost == bounty.cost]


def _clout_short(game: Game, player: int, ability: Ability, times: int) -> int:
    return max(0, times - len(game.clout.held(player))) if ability.steps[0].do == "discard" else 0


def refusals(game: Game, player: int, use: Usable, times: int = 1) -> list[Refusal]:
    found = []
    name, ability = game.name(player), use.ability
    if use not in usable(game, player):
        found.append(Refusal(use.card.key, f"{use.card.name} is not working for {name}."))
    if game.tracking.turns and ability.timing != "any" and not turns.is_coming(game, player):
        if game.turn.player != player:
            found.append(Refusal("actions", f"It is not {name}'s turn."))
        elif ability.timing == "once" and use.mark in game.turn.used:
            found.append(Refusal(use.card.key, f"{use.card.name} works once a turn, and has been used."))
    if is_played(use.card) and (ban := in_force.banned_by(game, "tech_actions")):
        found.append(Refusal(ban.key, f"Technology cards cannot be played as Actions while {ban.name} is active."))
    if short := _clout_short(game, player, ability, times):
        reason = f"It takes {times} Clout, and {name} holds {times - short}."
        found.append(Refusal("clout", reason, possible=not game.tracking.app_bag))
    elif (most := most_times(game, player, ability)) is not None and times > most:
        found.append(Refusal(use.card.key, f"{name} may do it {count(most, 'time')} at most."))
    return found


def _used_in_role(game: Game, player: int, card: Card) -> Used:
    return Used(player=player, source=card.key, mark=f"{card.key}/{player}/{len(game.turn.roles)}")


def claims_left(game: Game, player: int, card: Card) -> bool:
    """A payout comes once in a role; Party Whip's once for each opponent."""
    followed = any(on.event == "followed" for on in card.having(DrawOn))
    return game.turn.used.count(_used_in_role(game, player, card).mark) < (len(game.players) - 1 if followed else 1)


class UseAbility(ByPlayer):
    source: str
    index: int = 0
    times: int = 1
    gold: int | None = None
    """The player's gold Politics symbols, where their Empire does not say."""

    @property
    def use(self) -> Usable:
        card = cards.by_key()[self.source]
        return Usable(card, self.index, card.having(Ability)[self.index])

    def play(self, play: Play) -> None:
        use = self.use
        if use.card in (cards.tile(False), cards.tile(True)):  # An edit may have turned the tile over since.
            use = tile_draw(play.state, self.player).but(index=self.index).use
        card = use.card
        check_count(play, "That", self.times)
        play.judge(refusals(play.state, self.player, use, self.times))
        play.record(Used(player=self.player, source=card.key, mark=use.mark if use.ability.timing == "once" else ""))
        if untold := _clout_short(play.state, self.player, use.ability, self.times):  # The table insists.
            clout.take(play, self.player, untold, CORRECTION)
        if use.ability.timing == "action":
            finish_chore(play, self.player, "action")
        steps.perform(play, self.player, card.key, use.ability.steps, self.times, self.gold)
        for agenda in bounties(play.state, self.player, card):
            # Marked, so that the Agenda's own question is not asked as well.
            play.record(_used_in_role(play.state, self.player, agenda))
            influence.pay(play, self.player, 1, agenda.key)
        empires.show_tech(play, self.player, card.key)


class Claim(Addition):
    """Yes to a reminder's question: this player did trade that Resource, dissent, or have a follower."""

    source: str

    def play(self, play: Play) -> None:
        game, card = play.state, cards.by_key()[self.source]
        if not claims_left(game, self.player, card):
            play.refuse(card.key, f"{game.name(self.player)} has already had that in this role.")
        play.record(_used_in_role(game, self.player, card))
        questions.met(play, card.key, again=True)
        for payout in card.having(Payout):
            steps.perform(play, self.player, card.key, payout.steps, in_force.copies(game, self.player, card))
        if card.having(DrawOn):
            clout.draw(play, self.player, 1, card.key)


class SettleChore(Move):
    """Strike off a reminder."""

    relative = True
    chore: Chore

    def play(self, play: Play) -> None:
        finish_chore(play, self.chore.player, self.chore.task, source=self.chore.source)


def within_reach(game: Game, chore: Chore) -> list[int]:
    """The slots that Executive Order can activate: the rightmost cards, whatever gaps lie between."""
    return [slot for slot, card in enumerate(game.board.upcoming) if card][-chore.count :]


class OrderAgenda(ByPlayer):
    slot: int

    def play(self, play: Play) -> None:
        chore = finish_chore(play, self.player, "executive")
        if chore is None or play.state.board.at("upcoming", self.slot) is None:
            play.impossible("tech:executive-order", "Play Executive Order first, then choose an Upcoming Agenda.")
        if self.slot not in within_reach(play.state, chore):
            play.refuse(chore.source, f"It reaches only the {chore.count} rightmost Upcoming Agendas.")
        steps.activate(play, self.player, self.slot, chore.source)


class Campaign(ByPlayer):
    planet: int

    def play(self, play: Play) -> None:
        chore = finish_chore(play, self.player, "campaign")
        if chore is None or empires.find_planet(play.state, self.player, self.planet) is None:
            play.impossible("tech:campaign-trail", "Play Campaign Trail first, then choose a face-down planet.")
        play.record(Campaigned(player=self.player, planet=self.planet, cost=chore.count))
