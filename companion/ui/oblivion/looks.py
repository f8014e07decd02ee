"""One colour and one icon for each role and planet type, and how tokens and Agendas are drawn."""

import flet as ft

from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Face, PlanetType, Role, Stack, title
from companion.ui.kit import kit
from companion.ui.kit import theme as t

ROLE_LOOKS: dict[Role, tuple[str, ft.IconData]] = {
    "survey": ("#5fd68a", ft.Icons.TRAVEL_EXPLORE),
    "warfare": ("#ff7b72", ft.Icons.ROCKET_LAUNCH),
    "colonize": ("#ffa657", ft.Icons.FLAG),
    "produce": ("#f5dd5d", ft.Icons.FACTORY),
    "trade": ("#c79bff", ft.Icons.SWAP_HORIZ),
    "research": ("#6cb6ff", ft.Icons.LIGHTBULB),
    "politics": ("#c9d1e0", ft.Icons.ACCOUNT_BALANCE),
}
PLANET_LOOKS: dict[PlanetType | None, tuple[str, ft.IconData]] = {
    "advanced": ("#c7b3ff", ft.Icons.SATELLITE_ALT),
    "fertile": ("#7fdca0", ft.Icons.PARK),
    "metallic": ("#ff9a8a", ft.Icons.VOLCANO),
    "prestige": ("#d5dbe8", ft.Icons.DIAMOND),
    "utopian": ("#ffe08a", ft.Icons.WB_SUNNY),
    "exotic": ("#6fe3e1", ft.Icons.FLARE),
    "asteroid": ("#c9b79c", ft.Icons.GRAIN),
    None: ("#aab4d4", ft.Icons.PUBLIC),
}
INFLUENCE, CLOUT = ft.Icons.STAR_ROUNDED, ft.Icons.TOLL


def role_disc(role: Role, size: int = 28) -> ft.Control:
    return kit.disc(*ROLE_LOOKS[role], size)


def stack_disc(stack: Stack, size: int = 28) -> ft.Control:
    return role_disc("produce" if stack == "produce_trade" else stack, size)


def planet_disc(type: PlanetType | None, size: int = 28) -> ft.Control:
    return kit.disc(*PLANET_LOOKS[type], size)


def token(face: Face | None, size: int = 40) -> ft.Control:
    """A Clout token by its role or, when that is not known, by its Politics side."""
    return role_disc(face or "politics", size)


def token_button(face: Face | None, action: kit.Action | None, name: str, selected: bool | None = None) -> ft.Control:
    label = kit.text(title(face) if face else "Unknown", t.TINY, center=True)
    content = kit.column(token(face, 36), label, gap=2, center=True)
    color, outline = (t.ACCENT_SOFT, t.ACCENT) if selected else (t.PANEL, None)
    return kit.tappable(
        name, content, action, color=color, outline=outline, padding=t.TIGHT, height=64, selected=selected
    )


def agenda_marks(card: AgendaCard, size: int = 18) -> ft.Control:
    """What is pictured on the card: its role symbols or an icon, after a star, an arrow or a cross."""
    before = {
        "most": (INFLUENCE, t.GOLD),
        "crossed": (ft.Icons.BLOCK, t.BAD),
        "arrows": (ft.Icons.ARROW_FORWARD, t.MUTED),
    }
    pictured = [role_disc(role, size) for role in card.roles] or [
        kit.icon(getattr(ft.Icons, card.icon.upper()), size, t.TEXT)
    ]
    lead = [kit.icon(before[card.look][0], size - 4, before[card.look][1])] if card.look in before else []
    return ft.Row([*lead, *pictured], spacing=1, tight=True)


def short_name(game: Game, player: int) -> str:
    return kit.short(game.name(player), [each.name for each in game.players])
