"""Counting a player's symbols for a role, with translators and Clout."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper.modifiers import source_name
from companion.oblivion.model.effects import FollowerSymbol, Symbols, Translate, Wild
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role, stack_of, title
from companion.oblivion.play import in_force, position

Part = tuple[str, int]


@dataclass(frozen=True)
class Sum:
    """Arithmetic to show."""

    title: str
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return max(0, sum(amount for _, amount in self.parts))


def in_empire(game: Game, player: int, role: Role, inquiry: Inquiry) -> list[Part]:
    """Those that serve in every Role phase: on Agendas, the tile, technologies and face-up planets."""
    on_cards = in_force.effects(game, player, Symbols)
    parts = [(source_name(card), effect.count) for card, effect in on_cards if effect.role == role]
    parts += [(planet.label, planet.symbols.count(role)) for planet in in_force.face_up(game, player)]
    if not game.tracking.empires:
        label, detail = f"{title(role)} symbols in your Empire", "On planets and technologies in play"
        parts.append(("Your Empire", inquiry.number(f"empire:{role}", label, detail=detail)))
    return [part for part in parts if part[1]]


def symbols(game: Game, player: int, role: Role, inquiry: Inquiry, *, leading: bool) -> Sum:
    """The most that a player could bring to a role. Colonize symbols in an Empire place no Colony, so are left out."""
    parts = [("Leading", _for_leading(game, player, role))] if leading else _for_following(game, player, role)
    hand = inquiry.number(f"hand:{role}", f"{title(role)} symbols in your hand")
    if role != "colonize":
        parts += in_empire(game, player, role, inquiry)
    parts.append(("Cards in hand", hand))
    for card, wild in in_force.effects(game, player, Wild):
        if wild.of != role and (leading or wild.following):
            what = "Resources" if wild.of == "resource" else f"Plain {title(wild.of)} cards"
            parts.append((f"{what}, by {card.name}", inquiry.number(f"wild:{wild.of}", f"{what} that you would use")))
    translators = {
        effect.source: card.name
        for card, effect in in_force.effects(game, player, Translate)
        if role in effect.into and not (leading and effect.only_following)
    }
    for source, name in translators.items():
        parts += [(f"{what}, by {name}", number) for what, number in _translated(game, player, source, inquiry)]
    # A token is one symbol, whichever side is used.
    if role == "politics" or "politics" in translators:
        parts.append(("Clout tokens", _tokens(game, player, inquiry)))
    else:
        parts.append((f"{title(role)} Clout tokens", _showing(game, player, role, inquiry)))
    return Sum(f"{title(role)} symbols", tuple(part for part in parts if part[1]))


def enough(game: Game, player: int, role: Role, cost: int, inquiry: Inquiry, *, leading: bool) -> Sum:
    """The same, but asking nothing if what the app knows already pays the cost."""
    known = symbols(game, player, role, Inquiry(), leading=leading)
    return known if known.total >= cost else symbols(game, player, role, inquiry, leading=leading)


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


def _translated(game: Game, player: int, source: Role | Literal["ship"], inquiry: Inquiry) -> Iterator[Part]:
    if source == "ship":
        yield "Ships", inquiry.number("ships", "Ships you would spend")
        return
    own = sum(number for _, number in in_empire(game, player, source, inquiry))
    where = "on technology cards" if source == "politics" else "in your hand"
    detail = "In your hand. Politics role cards do not count" if source == "politics" else ""
    hand = inquiry.number(f"translated:{source}", f"{title(source)} symbols {where}", detail=detail)
    yield f"{title(source)} symbols", max(0, own) + hand


def _tokens(game: Game, player: int, inquiry: Inquiry) -> int:
    return len(game.clout.held(player)) if game.tracking.clout else inquiry.number("clout", "Your Clout tokens")


def _showing(game: Game, player: int, role: Role, inquiry: Inquiry) -> int:
    """The faces in this view are counted; the rest are asked about."""
    label = f"Clout tokens showing {title(role)}"
    if not game.tracking.clout:
        return inquiry.number(f"clout:{role}", label)
    faces = [token.face for token in game.clout.held(player)]
    known, unseen = sum(face == role for face in faces), faces.count(None)
    return inquiry.number(f"clout:{role}", label, known, least=known, most=known + unseen) if unseen else known
