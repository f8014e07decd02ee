"""Suggestions for each moment of a Politics role, from what one player may know."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from companion.core.model import put
from companion.core.text import count
from companion.oblivion.advice import weights
from companion.oblivion.advice.outlook import Outlook, outlook_of
from companion.oblivion.advice.plans import Plan, plans
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.ranking import Ranked, Ranking
from companion.oblivion.model.effects import DrawOn
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import clout, in_force, politics
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import Offer, Position

MOST_SUPPORT = 8


@dataclass(frozen=True)
class Declaration:
    offer: Offer
    ranked: Ranked
    """What it does by itself, if it succeeds with no more support than it needs."""
    support: int
    """The fewest symbols that followers must give."""
    forced: int
    """The tokens that the Leader then has to spend."""
    spare: int

    @property
    def standing(self) -> Literal["certain", "forced", "support"]:
        return "support" if self.support else "forced" if self.forced else "certain"

    @property
    def terms(self) -> str:
        costs, tokens = f"Costs {self.offer.price}", f"{self.forced} Clout"
        if self.standing == "certain":
            return f"{costs}, leaving {self.spare} for a further proposal." if self.spare else f"{costs}."
        spares = f"{self.offer.tokens} from followers spares {'it' if self.forced == 1 else 'them'}."
        if self.standing == "forced":
            return f"{costs}. Unsupported, it forces out {tokens}; {spares}"
        needs = f"{costs}. Needs {self.support} from followers"
        return f"{needs}, which forces out {tokens}; {spares}" if self.forced else f"{needs}."


@dataclass(frozen=True)
class Support:
    """One answer that a follower could give. No symbols is a dissent."""

    symbols: int
    drawn: int
    pool: int
    carried: bool
    """Whether the declared proposal then has to be done."""
    likely: Plan
    """The plan that ranks first for the Leader."""
    lead: float
    """The change in the follower's lead, compared with dissenting."""


def declarations(position: Position, outlook: Outlook, whip: int = 0) -> list[Declaration]:
    """All that could be declared, best first. `whip` is the tokens that having a follower brings the Leader."""
    ranking, found = Ranking(outlook, position), []
    for proposal in rules.proposals(position):
        if rules.target_refusals(position, proposal):
            continue
        offer, at = rules.offer(position, proposal), replace(position, declared=proposal)
        if not rules.must_do_declared(at):
            at = rules.drawing(at, whip)
            at = replace(at, pool=at.pool + max(1, offer.tokens - at.tokens))
        paid = rules.offer(at, proposal)
        plan = Plan.nothing(at).then(paid)
        found.append(Declaration(offer, ranking.value(plan), at.pool - position.pool, paid.tokens, plan.end.pool))
    return sorted(found, key=lambda each: (ranking.order(each.ranked), each.offer.price))


def ranked_plans(position: Position, outlook: Outlook) -> list[Ranked]:
    return Ranking(outlook, position).rank(plans(position))


def opening(game: Game, player: int, inquiry: Inquiry) -> Position:
    """The role that a player would open: the role card, gold symbols, and the boost that they say they have."""
    role = game.politics if game.politics and game.politics.leader == player else None
    position = rules.position_of(game.but(politics=None), player)
    label = "Symbols from your hand" if game.tracking.empires else "Symbols from hand and Empire"
    gold = in_force.gold(game, player)
    detail = f"Besides the role card{f' and {gold} gold that the app knows of' if gold else ''}"
    boost = inquiry.number("boost", label, detail=detail)
    position = replace(position, pool=(role.card if role else rules.role_card(game)) + gold + boost)
    return _told(game, player, replace(position, tokens=position.tokens or (role.own_clout if role else 0)), inquiry)


def whip_tokens(game: Game, player: int) -> int:
    whips = sum(on.event == "followed" for _, on in in_force.effects(game, player, DrawOn))
    return whips * (1 + clout.extra_draws(game, player))


def supported(game: Game, role: Politics, inquiry: Inquiry) -> Position:
    """The Leader's position once support is closed, those who have not answered dissenting."""
    position = rules.position_of(game.but(politics=role), role.leader)
    return at_close(game, role, _told(game, role.leader, position, inquiry))


def at_close(game: Game, role: Politics, position: Position) -> Position:
    """With the tokens that Party Whip is yet to bring."""
    followers = 0 if role.spending else sum(map(bool, role.support))
    return rules.drawing(position, followers * whip_tokens(game, role.leader))


def tokens_drawn(game: Game, role: Politics, player: int) -> int:
    """By an opponent of the Leader's, for their answer."""
    draws = [1 for drawer, _ in politics.draws_at_close(game, role) if drawer == player]
    return sum(draw + clout.extra_draws(game, player) for draw in (*draws, role.support[player]) if draw)


def supports(game: Game, role: Politics, player: int, inquiry: Inquiry) -> Iterator[Support]:
    """A dissent, then following with each number of symbols."""
    gold = in_force.gold(game, player)
    guess = min(MOST_SUPPORT, max(3, gold + 2, role.support[player] or 0))
    most = inquiry.number("most", "The most you could give", guess, least=1, most=MOST_SUPPORT)
    ranking, dissenting = None, 0.0
    for symbols in range(most + 1):
        answered = role.but(support=put(role.support, player, symbols))
        position = by_backs(supported(game, answered, inquiry))
        ranking = ranking or Ranking(outlook_of(game, role.leader, inquiry, own=False), position)
        likely, drawn = ranking.rank(plans(position))[0], tokens_drawn(game, answered, player)
        cards = -weights.SYMBOL_GIVEN * max(0, symbols - gold) if symbols else weights.CARD
        # A card is worth something for just as long as a token is.
        own = ranking.token(player) * (drawn + cards / weights.TOKEN)
        lead = ranking.lead(likely.gains, player) + own
        dissenting = dissenting if symbols else lead
        yield Support(symbols, drawn, position.pool, rules.must_do_declared(position), likely.plan, lead - dissenting)


def by_backs(position: Position) -> Position:
    """As an opponent sees it: a Clout slot is on a planet's front."""
    planets = position.planets and tuple(replace(planet, clout_slots=0) for planet in position.planets)
    return replace(position, planets=planets)


def consequence(game: Game, role: Politics, support: Support) -> str:
    """What the Leader can do after this answer."""
    leader, plan = game.name(role.leader), support.likely
    if not support.carried:
        instead = f"may {plan.words} instead" if plan.steps else "has nothing worth doing instead"
        return f"With {support.pool} in the pool the declaration fails; {leader} {instead}."
    (at, first), *rest = plan.steps
    spending = f", spending {count(first.tokens, 'Clout token')}" if first.tokens else ""
    more = f", and can go on to {Plan(tuple(rest), plan.end).words}" if rest else ""
    return f"With {support.pool} in the pool {leader} must {rules.describe(at, first.proposal)}{spending}{more}."


def _told(game: Game, leader: int, position: Position, inquiry: Inquiry) -> Position:
    """With what the table says of the Leader's untracked Clout and planets, where those could matter."""
    prices = [rules.price(position, proposal) or 0 for proposal in rules.proposals(position)]
    at_stake = sum(sorted(prices)[-3:]) if position.declared else max(prices, default=0)
    if not game.tracking.clout and at_stake > position.pool:
        tokens = inquiry.number("clout", f"{game.name(leader)}'s Clout tokens", position.tokens)
        position = replace(position, tokens=tokens)
    if position.planets is not None:
        return position
    declared = position.declared
    if declared and declared.kind == "annex" and position.victory is None:
        return replace(position, untracked=())
    cheapest = replace(position, untracked=rules.PRINTED_ANNEX_COSTS[:1])
    if declared and not any(each.kind == "annex" for plan in plans(cheapest) for each in plan.proposals):
        return position
    options = ["None", *(f"Annex {cost}" if cost else "No Annex cost" for cost in rules.PRINTED_ANNEX_COSTS)]
    chosen = inquiry.choice("planet", f"{game.name(leader)}'s face-down planet", options)
    return (
        position
        if chosen is None
        else replace(position, untracked=rules.PRINTED_ANNEX_COSTS[max(0, chosen - 1) : chosen])
    )
