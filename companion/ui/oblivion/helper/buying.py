"""What can I buy? In a game it is also where a purchase is entered."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import flet as ft

from companion import remembered
from companion.core.text import count, listed
from companion.oblivion.helper import buying, reference
from companion.oblivion.helper.buying import Purchase, Reach
from companion.oblivion.helper.verdicts import unnamed_agendas
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box, printed_part
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FEWEST_PLAYERS, ROLES, PlanetType, Role, title
from companion.oblivion.play import in_force, research
from companion.oblivion.play.corrections import SetSettings
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import worth
from companion.ui.oblivion.empire.keys import planet_keys
from companion.ui.oblivion.empire.techs import open_techs
from companion.ui.oblivion.pieces import PLANET_COLORS, ROLE_COLORS, planet_disc, role_disc, short_name
from companion.ui.oblivion.setup import choices
from companion.ui.oblivion.tabs import OblivionScreen, seat_for
from companion.ui.shared.reference_list import show_article

TITLE = "What can I buy?"


def _research(prices: range, symbols: int | None, tell: Callable[[int | None], object]) -> ft.Control | None:
    """What was told stays, even where an Agenda has moved the prices past it."""
    numbers = sorted({*prices, symbols} if symbols else prices)
    chips = kit.chips([None, *numbers], symbols, tell, lambda number: str(number or "Any"), "{} Research")
    return kit.section("Your Research symbols", [kit.grid(chips, 6, 2)], t.TIGHT)


def _market(
    shell: Shell, game: Game, player: int, symbols: int | None, buy: Callable[[Purchase], object] | None = None
) -> Parts:
    """The same with a game and without. Where nothing can be bought, a tap shows the card."""
    found = buying.reach(game, player, symbols)
    picks = buying.picks(game, player, found) if buy else []

    def read(purchase: Purchase) -> None:
        box = Box().but(**printed_part(game.settings))
        show_article(shell, reference.reference_for(box).articles, purchase.card.key)

    def line(purchase: Purchase, mark: str = "") -> ft.Control:
        return _line(purchase, partial(buy or read, purchase), mark)

    def chip(purchase: Purchase) -> ft.Control:
        return kit.chip(purchase.card.name, partial(read, purchase), name=f"About {purchase.card.name}")

    return [
        _answer(game, player, found),
        *map(line, picks, ("Suggested", "A toss-up with it")),
        *(line(each) for each in (*found.technologies, *found.upgrades) if each not in picks),
        kit.section("For ships, in place of Research", map(line, found.for_ships)),
        *(kit.section(heading, [kit.wrap(map(chip, each), t.TIGHT)]) for heading, each in found.further.items()),
    ]


def _owned(game: Game, player: int) -> str:
    return listed(f"{number} {title(kind)}" for kind, number in research.face_up_types(game, player).items())


def _answer(game: Game, player: int, found: Reach) -> ft.Control:
    number = len(found.technologies)
    headline = f"{count(number, 'technology', 'technologies')} within reach" if number else "No technology within reach"
    owned, types = _owned(game, player), [planet.type for planet in in_force.face_up(game, player)]
    notes = [f"Face up: {owned}." if owned else "Each technology needs a face-up planet."]
    if None in types:
        notes.append("A planet whose type was not entered is not counted.")
    if "utopian" in types:
        notes.append("A Utopian planet counts as one more of a type that you have.")
    notes += [card.text for card in in_force.active_agendas(game) if card in buying.agendas_that_matter()]
    notes += unnamed_agendas(game)
    panel = kit.panel(kit.text(headline, t.LARGE, bold=True), kit.note(" ".join(notes)), color=t.ACCENT_SOFT, gap=2)
    return kit.spoken(f"{headline}. {' '.join(notes)}", panel, live=True)


def _line(purchase: Purchase, action: kit.Action, mark: str) -> ft.Control:
    card = purchase.card
    facts, color = ["Upgrade your tile"], ROLE_COLORS["research"]
    symbols: list[list[Role]] = []
    if isinstance(card, TechCard):
        on_copies = dict.fromkeys(copy.symbols for copy in card.printed)
        in_order = ([role for role in ROLES for _ in range(each.count(role))] for each in on_copies)
        symbols = [roles for roles in in_order if roles]
        facts = [
            reference.stacks_of(card),
            "Permanent" if card.permanent else "",
            f"other side {card.back}" if card.back else "",
        ]
        if len(card.stacks) == 1 and card.stacks[0] != "diverse":
            color = PLANET_COLORS[card.stacks[0]]
    facts.append(f"or for {cards.ship_price(purchase.ships)}" if purchase.ships else "")
    words = kit.column(
        kit.text(mark, t.TINY + 1, t.GOLD, bold=True) if mark else None,
        kit.wrap([kit.text(card.name, bold=True), *_pictured(symbols)], t.TIGHT),
        kit.text(" · ".join(filter(None, facts)), t.TINY + 1, t.ACCENT),
        kit.note(card.text or reference.NO_TEXT),
        gap=2,
        expand=True,
    )
    face = kit.row(kit.disc(color, str(purchase.cost), 32), words, worth(purchase.influence), gap=t.PAD)
    said = f"{card.name}, cost {purchase.cost}, {purchase.influence} Influence. {card.text}"
    said += f" Symbols: {', or '.join(listed(map(title, roles)) for roles in symbols)}." if symbols else ""
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.GAP)
    return kit.tappable(f"{said} {mark}".strip(), face, action, color=t.GOLD_SOFT if mark else t.PANEL, padding=padding)


def _pictured(symbols: list[list[Role]]) -> Parts:
    """Each copy's symbols, where the copies differ."""
    copies = (ft.Row([role_disc(role, 20) for role in roles], spacing=1, tight=True) for roles in symbols)
    parts: Parts = [part for copy in copies for part in (kit.note("or"), copy)]
    return parts[1:]


class Browsing(Screen):
    """Without a game."""

    async def load(self) -> None:
        setup = await remembered.last_setup(self.shell.lobby.preferences)
        self._options, self._settings = setup.in_effect, setup.settings
        self._symbols: int | None = None
        self._active: set[int] = set()
        self._told: Counter[PlanetType] = Counter()

    def build(self) -> ft.Control:
        game = buying.imagined(self._options, self._settings, self._active, self._told)
        sets = ["Oblivion", *(title(box) for box in ("escalation", "exotica") if getattr(self._options, box))]
        symbols = _research(buying.prices(game, 0), self._symbols, partial(setattr, self, "_symbols"))
        return kit.frame(
            kit.top_bar(TITLE, HOME),
            [symbols, self._planets(game), *_market(self.shell, game, 0, self._symbols)],
            kit.item("Expansions and Agendas", listed(sets), self._choose, lead=ft.Icons.TUNE, color=t.RAISED),
        )

    def _planets(self, game: Game) -> ft.Control | None:
        exotic: list[PlanetType] = ["exotic"] if self._options.exotica else []

        def tile(kind: PlanetType) -> ft.Control:
            number = research.face_up_types(game, 0)[kind]
            mark = kit.row(planet_disc(kind, 22), kit.text(str(number), bold=True), gap=t.TIGHT, center=True)
            more = Counting(partial(self._told.update, [kind]))
            return kit.tile(title(kind), mark, more, bool(number), f"More: {title(kind)} planets, now {number}")

        tiles = [
            *map(tile, (*research.STANDARD_TYPES, "prestige", "utopian", *exotic)),
            kit.tile("Clear", kit.icon(ft.Icons.BACKSPACE_OUTLINED, 22), self._told.clear, name="Clear the planets"),
        ]
        across = 6 if self.shell.size[0] >= 380 and not exotic else (len(tiles) + 1) // 2
        return kit.section("Tap once for each face-up planet", [kit.grid(tiles, across, 2)], t.TIGHT)

    @sheet()
    def _choose(self) -> Titled:
        def agenda(card: cards.AgendaCard) -> ft.Control:
            toggle = partial(self._active.symmetric_difference_update, {card.number})
            return kit.switch(f"{card.name} (Agenda {card.number})", card.number in self._active, lambda _: toggle)

        return "Expansions and Agendas", [
            choices.expansion_switches(
                self._options, FEWEST_PLAYERS, lambda new: partial(setattr, self, "_options", new)
            ),
            kit.section("Active Agendas that change a price", map(agenda, buying.agendas_that_matter())),
            kit.button("Done", self.shell.close_sheet, "primary"),
        ]


class Buying(OblivionScreen):
    """`/buy[/<player>]`"""

    async def load(self) -> None:
        self._mine = await remembered.my_settings(self.shell.lobby.preferences)
        self._player = seat_for(self, self.game.turn.player)
        self._symbols: dict[int, int | None] = {}

    def build(self) -> ft.Control:
        game, player, symbols = self.game, self._player, self._symbols.get(self._player)
        add = partial(self.shell.sheet, "Face-up planets", lambda: [planet_keys(self, player)], stay=True)
        planets = f"Planets: {_owned(game, player) or 'none told'}"
        return kit.frame(
            kit.top_bar(f"What does {short_name(game, player)} buy?", self.at()),
            [
                kit.seats(game.names, player, partial(setattr, self, "_player"), "For {}"),
                self._corrections(),
                _research(buying.prices(game, player), symbols, partial(self._symbols.__setitem__, player)),
                kit.item(planets, "Tap to add any that are missing", add, lead=ft.Icons.PUBLIC),
                *_market(self.shell, game, player, symbols, lambda purchase: self.play(purchase.move, self.at())),
            ],
            kit.button("Another technology", partial(open_techs, self, player, then=self.at()), "quiet"),
        )

    def _corrections(self) -> ft.Control | None:
        game, corrections = self.game, self._mine.corrections
        if corrections == game.settings.corrections or not self.shell.visitor.is_host:
            return None
        move = SetSettings(settings=game.settings.but(corrections=corrections), options=game.options)
        detail = "This game has the figures that it began with. Cards already bought keep theirs."
        return kit.item("Use My box's corrections", detail, move, lead=ft.Icons.INVENTORY_2_OUTLINED, color=t.GOLD_SOFT)
