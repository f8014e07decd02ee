"""The arithmetic of one player's costs, hand size and symbols, each part with its source."""

from collections.abc import Iterable

from companion.oblivion.helper.verdicts import Part, Sum
from companion.oblivion.model.cards import Card
from companion.oblivion.model.effects import CostChange, Flagship, FollowerSymbol, HandSize, Translate
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role, stack_of, title
from companion.oblivion.play import in_force, position
from companion.oblivion.play.in_force import source_name

HAND_SIZE = 5


def cost_changes(game: Game, player: int, of: str, kind: str | None = None) -> list[tuple[Card, int]]:
    """`kind` is a planet's type, for the changes that are for one type alone."""
    costs = in_force.effects(game, player, CostChange)
    changes = [(card, cost.by) for card, cost in costs if cost.of == of and cost.only in (None, kind)]
    if of == "attack" and game.players[player].battlecruiser:
        changes += [(card, flagship.by) for card, flagship in in_force.effects(game, player, Flagship)]
    return changes


def cost_now(
    game: Game, player: int, of: str, printed: int | str, kind: str | None = None, more: Iterable[Part] = ()
) -> Sum:
    base = [("Printed cost", printed)] if isinstance(printed, int) else []
    changes = [(source_name(card), by) for card, by in cost_changes(game, player, of, kind)]
    return Sum(f"{title(of)} cost", (*base, *changes, *more), on_card=not base)


def hand_size(game: Game, player: int) -> Sum:
    changes, permanents = in_force.effects(game, player, HandSize), in_force.tally(game, player, "permanents")
    parts = [("To begin with", HAND_SIZE), *((planet.label, planet.hand) for planet in in_force.face_up(game, player))]
    parts += [(source_name(card), change.by + change.per_permanent * permanents) for card, change in changes]
    least = max((change.least for _, change in changes), default=0)
    parts.append((f"Never below {least}", max(0, least - sum(amount for _, amount in parts))))
    return Sum("Hand size", tuple(part for part in parts if part[1]))


def symbols(game: Game, player: int, role: Role, *, leading: bool) -> Sum:
    """Without playing a card. An Empire's Colonize symbols place no Colony, so are left out, as is an unseen face."""
    parts = [("Leading", _for_leading(game, player, role))] if leading else _for_following(game, player, role)
    if role != "colonize":
        parts += in_force.symbols(game, player, role)
    translators = {
        effect.source: card.name
        for card, effect in in_force.effects(game, player, Translate)
        if role in effect.into and not (leading and effect.only_following)
    }
    for source, name in translators.items():
        parts += [(f"{where}, by {name}", number) for where, number in in_force.symbols(game, player, source)]
    # A token is one symbol, whichever side is used.
    any_face = role == "politics" or "politics" in translators
    parts.append(("Clout tokens", sum(any_face or token.face == role for token in game.clout.held(player))))
    return Sum(f"{title(role)} symbols", tuple(part for part in parts if part[1]))


def _for_leading(game: Game, player: int, role: Role) -> int:
    if role == "politics":
        return game.politics.card if game.politics and game.politics.leader == player else position.role_card(game)
    # The role just led may have taken the stack's last card.
    led = game.turn.player == player and game.turn.role == role
    empty = game.tracking.turns and not game.left(stack_of(role)) and not led
    return 0 if empty and role == "colonize" else 1


def _for_following(game: Game, player: int, role: Role) -> list[Part]:
    extras = in_force.effects(game, player, FollowerSymbol) if game.settings.bureaucracy_errata else []
    return [(card.name, 1) for card, extra in extras if role in extra.roles]
