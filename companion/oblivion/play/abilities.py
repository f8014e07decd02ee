"""Cards that a player chooses to use, payouts that they claim, and the choices that those leave."""

from dataclasses import dataclass

from companion.core.moves import Move
from companion.core.refusal import Refusal
from companion.oblivion.model import cards
from companion.oblivion.model.cards import Card, TechCard
from companion.oblivion.model.effects import Ability, DrawOn, Payout, TechBounty
from companion.oblivion.model.facts import Campaigned, Used
from companion.oblivion.model.state import Chore, Game, Turn
from companion.oblivion.play import clout, empires, ending, in_force, influence, steps, turns
from companion.oblivion.play.moves import Play, check_count, finish_chore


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
    """Without tracked Empires, any technology might be in the player's hand."""
    unknown = [] if game.tracking.empires else empires.techs_in_game(game)
    own = {card.key: card for card in (*in_force.own_cards(game, player), *in_force.active_agendas(game), *unknown)}
    return [Usable(card, index, each) for card in own.values() for index, each in enumerate(card.having(Ability))]


def is_played(card: Card) -> bool:
    """A technology that is played from the hand."""
    return isinstance(card, TechCard) and not card.permanent


def starts_turn(game: Game, player: int, ability: Ability) -> bool:
    """Whether using it shows that the player's turn has begun."""
    coming = ending.following(game, game.turn) if turns.role_is_done(game) and not game.ending.over else None
    return ability.timing != "any" and coming is not None and coming.player == player != game.turn.player


def most_times(game: Game, player: int, ability: Ability) -> int | None:
    """How often it may be repeated, if the app can tell."""
    if ability.repeat == "gold":
        return 1 + in_force.gold(game, player) if game.tracking.empires else None
    if ability.repeat == "tokens":
        return len(game.clout.held(player)) if game.tracking.clout else None
    return 1


def refusals(game: Game, player: int, use: Usable, times: int = 1) -> list[Refusal]:
    found = []
    name, ability = game.name(player), use.ability
    if use not in usable(game, player):
        found.append(Refusal(use.card.key, f"{use.card.name} is not working for {name}."))
    if game.tracking.turns and ability.timing != "any" and not starts_turn(game, player, ability):
        if game.turn.player != player:
            found.append(Refusal("actions", f"It is not {name}'s turn."))
        elif ability.timing == "once" and use.mark in game.turn.used:
            found.append(Refusal(use.card.key, f"{use.card.name} works once a turn, and has been used."))
    if is_played(use.card) and (ban := in_force.banned_by(game, "tech_actions")):
        found.append(Refusal(ban.key, f"Technology cards cannot be played as Actions while {ban.name} is active."))
    held = len(game.clout.held(player))
    if ability.steps[0].do == "discard" and game.tracking.clout and held < times:
        found.append(Refusal("clout", f"It takes {times} Clout, and {name} holds {held}.", possible=False))
    elif (most := most_times(game, player, ability)) is not None and times > most and ability.repeat != "tokens":
        found.append(Refusal(use.card.key, f"{name} may do it {most} times at most."))
    return found


def role_mark(game: Game, source: str, player: int) -> str:
    return f"{source}/{player}/{len(game.turn.roles)}"


def claims_left(game: Game, player: int, card: Card) -> bool:
    """A payout comes once in a role; Party Whip's once for each opponent."""
    followed = any(on.event == "followed" for on in card.having(DrawOn))
    return game.turn.used.count(role_mark(game, card.key, player)) < (len(game.players) - 1 if followed else 1)


class UseAbility(Move):
    player: int
    source: str
    index: int = 0
    times: int = 1
    gold: int | None = None
    """The player's gold Politics symbols, when their Empire is not tracked."""

    def play(self, play: Play) -> None:
        card = cards.by_key()[self.source]
        use = Usable(card, self.index, card.having(Ability)[self.index])
        check_count(play, "That", self.times)
        if starts_turn(play.state, self.player, use.ability):
            turns.pass_turn(play)
        play.judge(refusals(play.state, self.player, use, self.times))
        play.record(Used(player=self.player, source=card.key, mark=use.mark if use.ability.timing == "once" else ""))
        steps.perform(play, self.player, card.key, use.ability.steps, self.times, self.gold)
        for agenda, bounty in in_force.effects(play.state, self.player, TechBounty):
            if is_played(card) and getattr(card, "cost", None) == bounty.cost and play.state.tracking.influence:
                # Marked, so that the Agenda's own question is not asked as well.
                mark = role_mark(play.state, agenda.key, self.player)
                play.record(Used(player=self.player, source=agenda.key, mark=mark))
                influence.pay(play, self.player, 1, agenda.key)
        if use.ability.timing == "action":
            finish_chore(play, self.player, "action")


class Claim(Move):
    """Yes to a reminder's question: this player did trade that Resource, dissent, or have a follower."""

    relative = True
    player: int
    source: str

    def play(self, play: Play) -> None:
        game, card = play.state, cards.by_key()[self.source]
        if not claims_left(game, self.player, card):
            play.refuse(card.key, f"{game.name(self.player)} has already had that in this role.")
        play.record(Used(player=self.player, source=card.key, mark=role_mark(game, card.key, self.player)))
        copies = max(1, sum(own is card for own in in_force.own_cards(game, self.player)))
        for payout in card.having(Payout):
            steps.perform(play, self.player, card.key, payout.steps, copies)
        if card.having(DrawOn):
            clout.draw(play, self.player, 1, card.key)


class SettleChore(Move):
    """Strike off a reminder. With `earned`, a "most ..." Agenda pays for the turn that it was asked about."""

    relative = True
    chore: Chore
    earned: bool = False

    def play(self, play: Play) -> None:
        chore = self.chore
        if chore not in play.state.chores:
            return
        if self.earned:
            influence.pay(play, chore.player, 1, chore.source, Turn(round=chore.round, player=chore.player))
        finish_chore(play, chore.player, chore.task, source=chore.source)


def within_reach(game: Game, chore: Chore) -> list[int]:
    """The slots that Executive Order can activate: the rightmost cards, whatever gaps lie between."""
    return [slot for slot, card in enumerate(game.board.upcoming) if card][-chore.count :]


class OrderAgenda(Move):
    player: int
    slot: int

    def play(self, play: Play) -> None:
        chore = finish_chore(play, self.player, "executive")
        if chore is None or not any(play.state.board.upcoming[self.slot : self.slot + 1]):
            play.impossible("tech:executive-order", "Play Executive Order first, then choose an Upcoming Agenda.")
        if self.slot not in within_reach(play.state, chore):
            play.refuse(chore.source, f"It reaches only the {chore.count} rightmost Upcoming Agendas.")
        steps.activate(play, self.player, self.slot, chore.source)


class Campaign(Move):
    player: int
    planet: int

    def play(self, play: Play) -> None:
        chore = finish_chore(play, self.player, "campaign")
        if chore is None or empires.find_planet(play.state, self.player, self.planet) is None:
            play.impossible("tech:campaign-trail", "Play Campaign Trail first, then choose a face-down planet.")
        play.record(Campaigned(player=self.player, planet=self.planet, cost=chore.count))
