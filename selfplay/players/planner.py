"""A player with a plan: every legal action is valued by rules of thumb, and the best is taken."""

from collections.abc import Callable
from random import Random
from typing import Any

from selfplay.engine import actions, empire, politics, roles, symbols, turns
from selfplay.engine.actions import Act
from selfplay.engine.cards import ROLE_CARDS, Card, Planet
from selfplay.engine.events import Play, Proposal
from selfplay.engine.table import Game, Token
from selfplay.players.tastes import Taste
from selfplay.players.worth import Worth

Chooser = Callable[[Game], Any]
"""Returns one of the game's legal actions."""
CARD_DRAWN = 0.3


def at_random(rng: Random) -> Chooser:
    return lambda game: rng.choice(game.legal_actions())


def planner(taste: Taste, rng: Random) -> Chooser:
    def choose(game: Game) -> Any:
        step = game.step
        worth, value = Worth(game, step.seat, taste), VALUES[type(step)]
        whim = taste.whim if type(step) in (roles.Lead, actions.Action, empire.Buy, politics.Declare) else 0.01
        return max(game.legal_actions(), key=lambda option: value(worth, step, option) + whim * rng.random())

    return choose


def _action(worth: Worth, _: actions.Action, act: Act | None) -> float:
    if act is None:
        return 0
    # A card played now is missing from the role.
    kept = 0.4 * worth.card(act.card) if act.card and act.card.symbols else 0
    return _effect(worth, act.effect) - kept + (26 in worth.game.active and act.card is not None and act.card.cost == 3)


def _effect(worth: Worth, effect: str) -> float:
    game, seat, me, later = worth.game, worth.seat, worth.me, worth.later
    match effect:
        case "tile":
            return worth.token * (1.45 if me.improved else 1) * worth.likes["politics"]
        case "draw 2" | "Improved Survey":
            return 0.35 if effect == "draw 2" else 1.0
        case "fighter" | "fighters 2":
            return worth.gains("warfare", 1 if effect == "fighter" else 2, True)
        case "attack" | "War Path":
            ready = empire.can_attack(game, seat)
            return worth.flip(ready) + 0.2 * (effect == "War Path" and len(ready) > 1)
        case "Mobilization":
            return 1.2 + bool(me.down)
        case "colony":
            return worth.gains("colonize", 1, True)
        case "Terraforming":
            close = [planet for planet in me.down if empire.colonies_missing(game, seat, planet) <= 2]
            return worth.gains("colonize", 2, True) + worth.flip(close)
        case "settle" | "settle twice":
            ready = empire.can_settle(game, seat)
            return worth.flip(ready) + 2 * (effect == "settle twice" and len(ready) > 1)
        case "settle, colony":
            return worth.flip(empire.can_settle(game, seat)) + worth.gains("colonize", 1, True)
        case "produce" | "produce 2" | "Farming Subsidy":
            return worth.gains("produce", 1 if effect == "produce" else 2, True) - worth.token * (effect[0] == "F")
        case "trade":
            return min(worth.gains("trade", 1, True), 1)
        case "research" | "Improved Research" | "Data Network":
            junk = sum([_remove(worth, None, card) > 0 for card in me.hand])
            return 0.45 * min(junk, 2) * later + (0 if effect == "research" else 0.75)
        case "politics" | "Artificial Intelligence":
            return 0.75 - 1.15 * (worth.likes["politics"] - 0.55) * (effect == "politics") - 0.4 * (1 - later)
        case "Improved Trade":
            return 1.55
        case "Diverse Markets" | "Specialization":
            return 0.65 * min(3, len(me.resources)) - 0.2
        case "Genetic Engineering":
            return 0.85 * len(set(me.empty))
        case "Survey Team":
            return worth.gains("survey", 2, True)
        case "clout" | "clout 2" | "recon":
            return worth.token * (2.15 if effect == "clout 2" else 1.15)
        case "Wheel & Deal":
            return 1.6 * worth.token * min(len(me.resources) and 3, 1 + symbols.gold(game, seat))
        case "Call In A Favor":
            gold = symbols.gold(game, seat)
            return 1.0 + worth.token * (gold - 1) if gold or me.clout else 0
        case "Political Annexation":
            return worth.flip([planet for planet, _ in actions.Annexation(seat).options(game)])
        case "Campaign Trail":
            have = symbols.means(game, seat, "politics")
            return 1.05 * (have.free + len(have.tokens) > 2 and any(not planet.annex for planet in me.down))
        case "Executive Order":
            return max([0.0, *map(worth.proposal, actions.ExecutiveOrder(seat).options(game))])
    return 0.25 * bool(me.slotted) * worth.likes["trade"]


def _join(worth: Worth, step: roles.Join, option: Play | Planet | None) -> float:
    leads = step.seat == worth.game.turn
    if option is None:
        return CARD_DRAWN
    if isinstance(option, Planet):
        return worth.flip([option]) + 0.01 * worth.planet(option)
    # The Leader draws a new hand in a moment, while a follower's cards are missed in their own turn.
    spent = option.cards * (0.03 if leads else 0.1) + option.tokens * worth.token * 0.8
    return worth.gains(step.role, option.symbols + leads, leads) - spent


def _remove(worth: Worth, _: object, card: Card | None) -> float:
    if card is None or card.cost:
        return -1 if card else 0
    me = worth.me
    if len(me.deck) + len(me.hand) + len(me.discards) < 9:
        return -1
    liking = max([worth.likes[role] for role in card.symbols])
    return 0.6 - liking - (0.15 if card.name in ("research", "politics") else 0)


def _cleanup(worth: Worth, _: turns.Cleanup, card: Card | None) -> float:
    if card is None:
        return 0
    spare = card.name == "survey" and worth.me.hand.count(card) > 2
    return 0.6 - worth.card(card) + 0.25 * spare


def _take_card(worth: Worth, _: actions.TakeCard, stack: str) -> float:
    card = ROLE_CARDS[stack]
    return worth.card(card) + 0.4 * max(worth.likes[role] for role in card.symbols) - worth.haste(stack)


def _tuck(worth: Worth, step: empire.Tuck, planet: Planet) -> float:
    missing = empire.colonies_missing(worth.game, step.seat, planet)
    return 0.4 * worth.planet(planet) - missing if missing > 0 else -9 + 20 * step.settles


def _resource(worth: Worth, step: actions.NameResource, kind: str) -> float:
    me, game = worth.me, worth.game
    if step.specialize:
        return me.resources.count(kind)
    if not step.agenda:
        return (kind in game.agenda_resources.values()) - 0.6 * me.resources.count(kind)
    theirs = sum(
        kind in game.players[other].resources + game.players[other].empty for other in game.opponents(step.seat)
    )
    return 2 * (kind in me.resources) + (me.resources + me.empty).count(kind) - theirs / (len(game.players) - 1)


def _swap(worth: Worth, step: actions.Swap, swap: tuple[str, str] | None) -> float:
    if swap is None:
        return 0
    named = worth.game.agenda_resources.values()
    return step.deal + 0.3 * (swap[0] in worth.me.slotted) + (swap[1] in named) - (swap[0] in named) - 0.1


def _discard(worth: Worth, _: empire.Discard, token: Token) -> float:
    return (token.slot is not None) - worth.likes[token.face]


def _declare(worth: Worth, step: politics.Declare, proposal: Proposal) -> float:
    game = worth.game
    have = symbols.means(game, step.seat, "politics")
    short = politics.price(game, step.seat, proposal) - 1 - have.free
    # A declaration that fails still leaves a fallback, so hoping for a little help costs little.
    chance = (0.25 + 0.1 * len(game.players)) ** max(0, short - len(have.tokens))
    return chance * (worth.proposal(proposal) - worth.token * min(max(0, short), len(have.tokens)))


def _support(worth: Worth, step: politics.Support, play: Play | None) -> float:
    if play is None:
        return CARD_DRAWN
    game, role = worth.game, politics.role_of(worth.game)
    short = politics.price(game, role.leader, role.declared) - role.pool - len(game.players[role.leader].clout)
    harm = 0.1 * play.symbols
    if 0 < short <= play.symbols:
        harm += worth.proposal(role.declared, role.leader)
        if role.declared.agenda:
            sign = 1 if role.declared.kind == "activate" else -1
            harm -= sign * worth.lasting(role.declared.agenda, step.seat)
    drawn = 1.3 * worth.token * (play.symbols - play.tokens) - 0.05 * play.tokens
    return drawn - 0.1 * play.cards - 0.4 * play.ships - worth.taste.wary * harm / (len(game.players) - 1)


def _propose(worth: Worth, step: politics.Propose, proposal: Proposal | None) -> float:
    if proposal is None:
        return 0
    tokens = max(0, politics.price(worth.game, step.seat, proposal) - politics.role_of(worth.game).pool)
    return worth.proposal(proposal) - worth.token * tokens


VALUES: dict[type, Callable[[Worth, Any, Any], float]] = {
    actions.Action: _action,
    actions.Remove: _remove,
    actions.TakeCard: _take_card,
    actions.Swap: _swap,
    actions.NameResource: _resource,
    actions.Subsidy: lambda worth, _, tokens: -abs(2 * tokens - len(worth.me.empty) + 0.5),
    actions.Recon: lambda worth, _, face: worth.likes[face],
    actions.Campaign: lambda worth, _, planet: worth.planet(planet) - 2 * bool(planet.annex),
    actions.Annexation: lambda worth, _, option: worth.planet(option[0]),
    actions.ExecutiveOrder: lambda worth, _, proposal: worth.proposal(proposal),
    empire.Flip: lambda worth, _, planet: worth.planet(planet),
    empire.Tuck: _tuck,
    empire.Trade: lambda worth, _, extra: extra[0] * (1 - worth.later * worth.likes["warfare"]) + extra[1] * 0.5,
    empire.Buy: lambda worth, _, tech: worth.tech(tech) if tech else 0,
    empire.Discard: _discard,
    roles.Lead: lambda worth, _, role: worth.leading(role),
    roles.Join: _join,
    roles.Keep: lambda worth, _, planet: worth.prospect(planet),
    politics.Declare: _declare,
    politics.Canvass: lambda worth, _, play: play.symbols - 1.1 * play.ships * (worth.likes["warfare"] > 1),
    politics.Support: _support,
    politics.Propose: _propose,
    turns.Phases: lambda worth, step, role_first: role_first == (not empire.can_settle(worth.game, step.seat)),
    turns.Ability: lambda worth, _, option: option is not None,
    turns.Cleanup: _cleanup,
}
