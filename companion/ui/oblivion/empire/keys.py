"""A player's Empire: one tap for each card, on their page, from the table, or right after the role."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game, Planet, Tech
from companion.oblivion.model.words import PARTS, PlanetType, title
from companion.oblivion.play import empires, research
from companion.oblivion.play.clout import SetTile
from companion.oblivion.play.empires import AddTech, RemoveTech, SetBattlecruiser, SetOtherTile, SetPlanet, tech_worth
from companion.oblivion.play.purchases import Buy
from companion.oblivion.score import scoring
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import details
from companion.ui.oblivion.cards.tiles import planet_tile, tech_tile
from companion.ui.oblivion.empire import planets
from companion.ui.oblivion.empire.planets import BLANK
from companion.ui.oblivion.empire.techs import open_techs
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import influence, short_name
from companion.ui.oblivion.tabs import OblivionScreen

TYPES: tuple[PlanetType, ...] = (*research.STANDARD_TYPES, "prestige")
VALUES = (2, 3, 4, 5)
TECH_VALUES = {2: "cost 5", 5: "cost 7", 3: "Escalation 7"}
Enter = Callable[[Move], kit.Action]


def _planet_key(entry: SetPlanet, kind: PlanetType, value: int, enter: Enter = Counting) -> ft.Control:
    move = entry.but(planet=entry.planet.but(type=kind, influence=value, up=True))
    return planet_tile(f"Add planet: {title(kind)} {value}", enter(move), kind, value)


def planet_keys(
    screen: OblivionScreen, player: int, enter: Enter = Counting, *, flipped: bool = False, was: Planet = BLANK
) -> ft.Control:
    entry = SetPlanet(player=player, planet=was, just_flipped=flipped)

    def line(kind: PlanetType, values: tuple[int, ...] = VALUES, *more: ft.Control) -> ft.Control:
        name = kit.row(kit.text(title(kind), t.TINY + 1, t.MUTED, lines=1))
        return kit.even([name, *(_planet_key(entry, kind, each, enter) for each in values), *more], 2)

    other = kit.chip(
        "Other", partial(planets.open_flip, screen, player, was, flipped), name="Another planet, or one by name"
    )
    exotica: tuple[PlanetType, ...] = ("exotic", "asteroid") if screen.game.options.exotica else ()
    return kit.column(*map(line, (*TYPES, *exotica)), line("utopian", VALUES[:-1], other), gap=2)


def tech_keys(screen: OblivionScreen, player: int, enter: Enter = Counting) -> ft.Control:
    """By value, and by name those that change something that the app follows."""
    game = screen.game
    values = [value for value in TECH_VALUES if game.options.escalation or value != 3]
    keys = [
        tech_tile(
            f"Add technology: {each}, {TECH_VALUES[each]}",
            enter(AddTech(player=player, tech=tech_worth(each))),
            each,
            TECH_VALUES[each],
        )
        for each in values
    ]
    other = kit.chip("Other", partial(open_techs, screen, player), name="Another technology, or one by name")
    named = [
        kit.chip(
            card.name,
            enter(AddTech(player=player, tech=empires.tech_from_card(card))),
            name=f"Add technology: {card.name}",
        )
        for card in research.worth_naming(game)
    ]
    return kit.column(kit.even([*keys, other], 2), kit.wrap(named, t.TIGHT), gap=t.TIGHT)


def role_keys(screen: OblivionScreen, player: int) -> list[ft.Control]:
    """What the role just led most likely brought its Leader."""
    game, more = screen.game, partial(open_cards, screen, player)
    name = short_name(game, player)

    def whose(card: str) -> ft.Control:
        return kit.row(kit.text(f"{name}'s\nnew {card}", t.TINY, t.GOLD, bold=True, lines=3, center=True, expand=True))

    def key(label: str, action: kit.Action | None, said: str) -> ft.Control:
        return kit.tappable(said, kit.text(label, t.TINY + 1, center=True), action, color=t.RAISED, padding=2)

    if game.turn.role != "research":
        entry = SetPlanet(player=player, planet=BLANK, just_flipped=True)
        keys = [_planet_key(entry, kind, value) for kind in TYPES for value in VALUES[:-1]]
        other = kit.icon_button(f"Flipped which? {name}", ft.Icons.MORE_HORIZ, partial(open_flips, screen, player))
        return [whose("planet"), *keys, other]
    keys = [tech_tile(f"Add technology: {each}", Buy(player=player, tech=tech_worth(each)), each) for each in (2, 5)]
    tile = None if game.players[player].improved else Buy(player=player)
    return [
        whose("tech"),
        *keys,
        key("Improved tile", tile, f"Upgraded: {game.name(player)}'s tile"),
        key("Another tech", more, f"Bought which? {name}"),
        key("What can\nI buy?", screen.at(InGame.BUY), "What can I buy?"),
    ]


@sheet()
def open_flips(screen: OblivionScreen, player: int, was: Planet = BLANK) -> Titled:
    return f"{short_name(screen.game, player)} flips a planet", [planet_keys(screen, player, flipped=True, was=was)]


@sheet()
def open_cards(screen: OblivionScreen, player: int) -> Titled:
    """From the table. One card, and it is back there."""
    keys = [planet_keys(screen, player), tech_keys(screen, player)]
    return f"{short_name(screen.game, player)} gains", [
        *(keys[::-1] if screen.game.turn.role == "research" else keys),
        tile_switch(screen.game, player),
        kit.button("The whole Empire", screen.at(InGame.SCORE, player), "quiet"),
    ]


def tile_switch(game: Game, player: int) -> ft.Control:
    improved = game.players[player].improved
    return kit.switch("Improved Political Influence", improved, lambda on: SetTile(player=player, improved=on))


def expansion_switches(game: Game, player: int) -> Parts:
    own, options = game.players[player], game.options

    def tile(key: cards.OtherTile) -> ft.Control:
        return kit.switch(
            cards.tiles()[key].name, key in own.tiles, lambda on: SetOtherTile(player=player, tile=key, held=on)
        )

    held = own.battlecruiser
    cruiser = kit.switch("Battlecruiser", held, lambda on: SetBattlecruiser(player=player, held=on), "Worth 2")
    return [
        cruiser if options.escalation or held else None,
        tile(cards.IMPROVED_FLEET) if options.escalation and not game.scored_only else None,
        tile(cards.IMPROVED_MINING) if options.exotica and not game.scored_only else None,
    ]


def owned(screen: OblivionScreen, player: int) -> ft.Control:
    """Each card opens on its details, and the way to remove it."""
    own = screen.game.players[player]
    known = (each for each in own.planets if each.up or each.type or each.annex is not None or not each.start)
    tiles = [
        *(_planet(screen, player, each) for each in known),
        *(_owned_tech(screen, player, each) for each in own.techs),
    ]
    tokens = kit.spoken(count(own.influence, "Influence token"), kit.row(influence(own.influence, 44), center=True))
    hint = kit.note("Clout and face-down planets score nothing.", center=True)
    shown = kit.column(kit.grid([tokens, *tiles], 6, 2), hint if len(tiles) < 6 else None)
    # Always as tall as two lines of cards, so that the keys below stay under the finger.
    tray = ft.Stack([ft.Container(height=2 * t.TARGET + 2), shown])
    parts = scoring.sheet_of(screen.game).lines[player].parts
    added = " + ".join(f"{scoring.LABELS[part]} {parts[part]}" for part in parts if parts[part] or part in PARTS[:3])
    return kit.panel(kit.text(added, t.BODY, t.GOLD, bold=True, center=True), tray, gap=t.TIGHT)


def _planet(screen: OblivionScreen, player: int, planet: Planet) -> ft.Control:
    known = planet.up and planet.influence is not None
    action = partial(planets.open_editor if known else planets.open_flip, screen, player, planet)
    worth = f"{planet.influence} Influence" if known else "value not entered" if planet.up else ""
    name = ", ".join(filter(None, (planet.label, worth, details(planet))))
    return planet_tile(name, action, planet.type, planet.influence, up=planet.up)


def _owned_tech(screen: OblivionScreen, player: int, tech: Tech) -> ft.Control:
    worth = research.worth(tech, screen.game.settings)
    return tech_tile(f"{empires.tech_name(tech)}, {worth} Influence", partial(_open_tech, screen, player, tech), worth)


@sheet()
def _open_tech(screen: OblivionScreen, player: int, tech: Tech) -> Titled:
    card, move = cards.techs().get(tech.key or ""), RemoveTech(player=player, id=tech.id)
    naming = partial(open_techs, screen, player, instead=tech.id)
    return empires.tech_name(tech), [
        kit.panel(kit.text(card.text)) if card and card.text else kit.button("Say which it is", naming),
        kit.even([kit.button("Remove", move, "danger"), kit.button("It left the game", move.but(destroyed=True))]),
    ]
