"""The symbols that a player has for a role without playing a card."""

from companion.oblivion.helper.modifiers import source_name
from companion.oblivion.helper.verdicts import Part, Sum
from companion.oblivion.model.effects import FollowerSymbol, Symbols, Translate
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role, stack_of, title
from companion.oblivion.play import in_force, position


def in_empire(game: Game, player: int, role: str) -> list[Part]:
    """Those that serve in every Role phase: on Agendas, the tile, technologies and face-up planets."""
    on_cards = in_force.effects(game, player, Symbols)
    parts = [(source_name(card), effect.count) for card, effect in on_cards if effect.role == role]
    return parts + [(each.label, 1) for each in in_force.face_up(game, player) for of in each.symbols if of == role]


def symbols(game: Game, player: int, role: Role, *, leading: bool) -> Sum:
    """Colonize symbols in an Empire place no Colony, so are left out. So is a token whose face this view lacks."""
    parts = [("Leading", _for_leading(game, player, role))] if leading else _for_following(game, player, role)
    if role != "colonize":
        parts += in_empire(game, player, role)
    translators = {
        effect.source: card.name
        for card, effect in in_force.effects(game, player, Translate)
        if role in effect.into and not (leading and effect.only_following)
    }
    for source, name in translators.items():
        parts += [(f"{where}, by {name}", number) for where, number in in_empire(game, player, source)]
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
