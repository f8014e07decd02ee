"""May I buy or play this technology, upgrade my tile, or win?"""

from companion.core.model import put
from companion.oblivion.helper import buying
from companion.oblivion.helper.sums import cost_now, symbols
from companion.oblivion.helper.verdicts import Reason, Verdict, paying, refused, unless_unnamed
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.effects import Ability, Step
from companion.oblivion.model.state import Game
from companion.oblivion.play import abilities, clout, empires, in_force, purchases, research, turns
from companion.oblivion.play.abilities import Usable

_ANY_ACTION = Ability(timing="action", text="", steps=(Step(do="remind"),))


def would_lead(game: Game, player: int) -> bool:
    """Whether a role is theirs before they could follow another."""
    return not game.tracking.turns or player in (game.turn.player, turns.leads_next(game))


def owns(game: Game, player: int, key: str) -> bool:
    return any(card.key == key for card in in_force.own_cards(game, player))


def may_research(game: Game, player: int, printed: int, *reasons: Reason) -> Verdict:
    """For anything of this printed cost."""
    leading = would_lead(game, player)
    cost, have = cost_now(game, player, "research", printed), symbols(game, player, "research", leading=leading)
    notes = [Reason("note", "following", f"That is {'leading' if leading else 'following'} Research.")]
    if unseen := sum(token.face is None for token in game.clout.held(player)):
        notes.append(Reason("note", "clout", f"Of your Clout, {unseen} is not seen here, and may show Research."))
    if game.turn.role == "research" and player != turns.leads_next(game) and (why := purchases.too_many(game, player)):
        notes.append(Reason("no", "research", why))
    return Verdict(
        (paying("research", cost, have), *reasons, *notes, *unless_unnamed(game, "changes that")), (cost, have)
    )


def may_upgrade(game: Game, player: int) -> Verdict:
    if game.players[player].improved:
        return Verdict((Reason("no", "tile:improved", "Your tile is improved already."),))
    instead = Reason("note", "upgrade", "It needs no planet, and takes the place of buying a technology.")
    return may_research(game, player, clout.UPGRADE_COST, instead)


def may_buy(game: Game, player: int, key: str) -> Verdict:
    card = research.tech_in_game(game, key)
    if card is None:
        return Verdict((Reason("no", "promo-cards", "It is not in this game."),))
    left = research.copies_left(game, card)
    if not left:
        taken = "It, or its other side, is already taken." if card.permanent else "It is already taken."
        return Verdict((Reason("no", "double-sided", taken),))
    if card.cost is None or not card.stacks:
        return Verdict((Reason("unknown", key, "The app does not know what it takes: read the card."),))
    planets, wild = research.face_up_types(game, player), research.wild_types(game, player)
    there = card.but(printed=tuple(left))
    short, needs = buying.nearest(there, planets, wild)[1], f"It needs {research.prerequisite(there)}."
    reason = Reason("short" if short.number else "yes", "research", needs, short.words())
    if 0 < short.number <= len(in_force.face_up(game, player)) - planets.total():
        reason = Reason("unknown", "research", f"{needs} A planet's type was not entered.")
    return may_research(game, player, card.cost, reason)


def may_play_any(game: Game) -> Verdict:
    if ban := in_force.banned_by(game, "tech_actions"):
        return Verdict((Reason("no", ban.key, f"“{ban.name}” is Active."),))
    return Verdict((Reason("yes", "actions", "No named Agenda bans it."), *unless_unnamed(game, "bans it")))


def may_play(game: Game, player: int, card: TechCard) -> Verdict:
    """For its Action or, if it is permanent, for its ability."""
    known, reasons = card.having(Ability), []
    if not owns(game, player, card.key):
        reasons.append(
            Reason(
                "short",
                card.key,
                f"It is not entered in {game.name(player)}'s Empire.",
                "the card, which is not entered",
            )
        )
        own = game.players[player]
        game = game.but(players=put(game.players, player, own.but(techs=(*own.techs, empires.tech_from_card(card)))))
    if card.permanent and not known:
        return Verdict((*reasons, Reason("note", card.key, "It works from your Empire, and is not played.")))
    # A card whose Action the app does not model is bound by the same turn and bans as one that it does.
    use = Usable(card, 0, known[0] if known else _ANY_ACTION)
    # A card that takes any number of tokens can be played with none.
    times = 0 if use.ability.repeat == "tokens" and abilities.is_played(card) else 1
    reasons += refused(each for each in abilities.refusals(game, player, use, times) if known or each.rule != card.key)
    reasons += [
        Reason("note", each.key, "Playing it earns 1 Influence.") for each in abilities.bounties(game, player, card)
    ]
    if abilities.is_played(card):
        reasons += unless_unnamed(game, "bans it")
        if game.tracking.turns and game.turn.player == player and game.turn.roles:
            reasons.append(Reason("note", "turn", "Your role has been led, and the Action phase comes before it."))
    return Verdict((*reasons, Reason("yes", card.key, "Nothing forbids it.")))


def may_win(game: Game) -> Verdict:
    if ban := in_force.banned_by(game, "alternate_victory"):
        return Verdict((Reason("no", ban.key, f"{ban.name} is Active."),))
    free = "Traditional Victory is not Active, so it turns on the card's condition."
    return Verdict((Reason("unknown", "alternate-victory", free),))
