"""What can I buy? In a game it is also where a purchase is entered."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import flet as ft

from companion import remembered
from companion.core.text import count, listed
from companion.oblivion.helper import buying, reference
from companion.oblivion.helper.buying import Offer, Reach
from companion.oblivion.helper.modifiers import unnamed_agendas
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box, printed_part
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.settings import Options, Settings
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROLES, PlanetType, Role, title
from companion.oblivion.play import in_force, research
from companion.oblivion.play.corrections import SetSettings
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting, Route
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import worth
from companion.ui.oblivion.empire.keys import planet_keys
from companion.ui.oblivion.empire.techs import open_techs
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.looks import PLANET_COLORS, ROLE_COLORS, planet_disc, role_disc, short_name
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared.reference_list import show_article

TITLE = "What can I buy?"
MOST_OF_A_TYPE = 9


class _Market:
    """The question and its answer, the same with a game and without."""

    def __init__(self, shell: Shell, empire: Callable[[Game], ft.Control] | None = None) -> None:
        self._shell, self._empire = shell, empire
        self.symbols: int | None = None
        self.told: Counter[PlanetType] = Counter()
        """The planets, outside a game."""

    def build(self, game: Game, player: int, buy: Callable[[Offer], kit.Action | None] | None) -> Parts:
        """`buy` gives what a tap on an offer does, or None to show its card. It is None without a game."""
        prices, tracked = buying.prices(game, player), self._empire
        planets = research.face_up_types(game, player) if tracked else self.told
        found = buying.reach(game, player, self.symbols, planets)
        picks = buying.picks(game, player, found) if buy else []

        def line(offer: Offer, mark: str = "") -> ft.Control:
            return _line(offer, buy and buy(offer), partial(self._read, game, offer), mark)

        return [
            self._research(prices),
            tracked(game) if tracked else self._planets(game.options),
            _answer(game, player, found, planets),
            *map(line, picks, ("Suggested", "A toss-up with it")),
            *(line(offer) for offer in (*found.technologies, *found.upgrades) if offer not in picks),
            kit.heading("For ships, in place of Research") if found.for_ships else None,
            *map(line, found.for_ships),
            *self._nearly(game, found),
        ]

    def _research(self, prices: range) -> ft.Control:
        """What was told stays, even where an Agenda has moved the prices past it."""
        symbols = self.symbols
        numbers = sorted({*prices, *([] if symbols is None else [symbols])})
        chips = [
            parts.segment(
                "Any" if number is None else str(number),
                partial(setattr, self, "symbols", number),
                number == symbols,
                "Any Research" if number is None else f"{number} Research",
            )
            for number in (None, *numbers)
        ]
        return kit.column(kit.heading("Your Research symbols"), kit.grid(chips, 6, 2), gap=t.TIGHT)

    def _planets(self, options: Options) -> ft.Control:
        kinds: list[PlanetType] = [*research.STANDARD_TYPES, "prestige", "utopian"]
        if options.exotica:
            kinds.append("exotic")

        def tile(kind: PlanetType) -> ft.Control:
            number = self.told[kind]
            mark = kit.row(planet_disc(kind, 22), kit.text(str(number), bold=True), gap=t.TIGHT, center=True)
            more = Counting(partial(self._tell, {**self.told, kind: min(number + 1, MOST_OF_A_TYPE)}))
            return parts.tile(title(kind), mark, more, bool(number), f"More: {title(kind)} planets, now {number}")

        clear = parts.tile(
            "Clear", kit.icon(ft.Icons.BACKSPACE_OUTLINED, 22), partial(self._tell, {}), name="Clear the planets"
        )
        across = 6 if self._shell.size[0] >= 380 and not options.exotica else (len(kinds) + 2) // 2
        tiles = kit.grid([*map(tile, kinds), clear], across, 2)
        return kit.column(kit.heading("Tap once for each face-up planet"), tiles, gap=t.TIGHT)

    def _tell(self, planets: research.Planets) -> None:
        self.told = Counter(planets)

    def _nearly(self, game: Game, found: Reach) -> Parts:
        groups = {"With 1 more Research": found.one_symbol_away, "With 2 more Research": found.two_symbols_away}
        for offer in sorted(found.one_planet_away, key=lambda offer: (len(offer.lacks.types), offer.lacks.types)):
            groups.setdefault(f"With {offer.lacks.more}", []).append(offer)
        lines: Parts = []
        for heading, offers in groups.items():
            chips = [
                kit.chip(each.card.name, partial(self._read, game, each), name=f"About {each.card.name}")
                for each in offers
            ]
            lines += [kit.heading(heading), kit.wrap(chips, t.TIGHT)] if offers else []
        return lines

    def _read(self, game: Game, offer: Offer) -> None:
        box = Box().but(**printed_part(game.settings))
        show_article(self._shell, reference.articles_for(box), offer.card.key)


def _answer(game: Game, player: int, found: Reach, planets: Counter[PlanetType]) -> ft.Control:
    number = len(found.technologies)
    headline = f"{count(number, 'technology', 'technologies')} within reach" if number else "No technology within reach"
    owned = listed(f"{each} {title(kind)}" for kind, each in planets.items() if each)
    notes = [f"Face up: {owned}." if owned else "Each technology needs a face-up planet."]
    if len(in_force.face_up(game, player)) > planets.total():
        notes.append("A planet whose type was not entered is not counted.")
    if planets["utopian"]:
        notes.append("A Utopian planet counts as one more of a type that you have.")
    notes += [card.text for card in in_force.active_agendas(game) if card in buying.agendas_that_matter()]
    notes += unnamed_agendas(game)
    panel = kit.panel(kit.text(headline, t.LARGE, bold=True), kit.note(" ".join(notes)), color=t.ACCENT_SOFT, gap=2)
    return kit.spoken(f"{headline}. {' '.join(notes)}", panel, live=True)


def _line(offer: Offer, buy: kit.Action | None, read: kit.Action, mark: str) -> ft.Control:
    card, symbols = offer.card, list[list[Role]]()
    if isinstance(card, TechCard):
        on_copies = dict.fromkeys(copy.symbols for copy in card.printed)
        symbols = [roles for each in on_copies if (roles := [role for role in ROLES for _ in range(each.count(role))])]
        facts = [reference.stacks_of(card), "Permanent" if card.permanent else ""]
        facts.append(f"other side {card.back}" if card.back else "")
    else:
        facts = ["Upgrade your tile"]
    facts.append(f"or for {cards.ship_price(offer.ships)}" if offer.ships else "")
    words = kit.column(
        kit.text(mark, t.TINY + 1, t.GOLD, bold=True) if mark else None,
        kit.wrap([kit.text(card.name, bold=True), *_pictured(symbols)], t.TIGHT),
        kit.text(" · ".join(filter(None, facts)), t.TINY + 1, t.ACCENT),
        kit.note(card.text or reference.NO_TEXT),
        gap=2,
        expand=True,
    )
    face = kit.row(kit.disc(_color(card), str(offer.cost), 32), words, worth(offer.influence), gap=t.PAD)
    said = f"{card.name}, cost {offer.cost}, {offer.influence} Influence. {card.text}"
    said += f" Symbols: {', or '.join(listed(map(title, roles)) for roles in symbols)}." if symbols else ""
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.GAP)
    return kit.tappable(
        f"{said} {mark}".strip(), face, buy or read, color=t.GOLD_SOFT if mark else t.PANEL, padding=padding
    )


def _pictured(symbols: list[list[Role]]) -> Parts:
    """Each copy's symbols, where the copies differ."""
    copies = (ft.Row([role_disc(role, 20) for role in roles], spacing=1, tight=True) for roles in symbols)
    parts: Parts = [part for copy in copies for part in (kit.note("or"), copy)]
    return parts[1:]


def _color(card: cards.Card) -> str:
    """Of the stack to take it from, if that is one planet type's."""
    stacks = card.stacks if isinstance(card, TechCard) else ()
    if len(stacks) == 1 and stacks[0] != "diverse":
        return PLANET_COLORS[stacks[0]]
    return ROLE_COLORS["research"]


class Browsing(Screen):
    """Without a game."""

    options: Options
    settings: Settings

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self._market = _Market(shell)
        self._active: frozenset[int] = frozenset()

    async def load(self) -> Route | None:
        setup = await remembered.last_setup(self.shell.lobby.preferences)
        self.options, self.settings = setup.in_effect, setup.settings
        return None

    def build(self) -> ft.Control:
        game = buying.imagined(self.options, self.settings, self._active)
        sets = ["Oblivion", *(title(box) for box in ("escalation", "exotica") if getattr(self.options, box))]
        choose = partial(self.shell.sheet, "Expansions and Agendas", self._choices)
        return kit.frame(
            kit.top_bar(TITLE, HOME),
            self._market.build(game, 0, None),
            kit.item("Expansions and Agendas", listed(sets), choose, lead=ft.Icons.TUNE, color=t.RAISED),
        )

    def _choices(self) -> Parts:
        def box(field: str) -> ft.Control:
            return kit.switch(
                title(field),
                getattr(self.options, field),
                lambda on: partial(setattr, self, "options", self.options.but(**{field: on})),
            )

        def agenda(card: cards.AgendaCard) -> ft.Control:
            toggle = partial(setattr, self, "_active", self._active ^ {card.number})
            return kit.switch(f"{card.name} (Agenda {card.number})", card.number in self._active, lambda on: toggle)

        return [
            box("escalation"),
            box("exotica"),
            kit.heading("Active Agendas that change a price"),
            *map(agenda, buying.agendas_that_matter()),
            kit.button("Done", self.shell.close_sheet, "primary"),
        ]


class Buying(OblivionScreen):
    """`/buy[/<player>]`"""

    mine: Settings

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        named = parts.seat_in(args, self.game)
        self._player = self.game.turn.player if named is None else named
        self._markets = [_Market(shell, partial(self._planets, seat)) for seat in self.game.seats]

    async def load(self) -> Route | None:
        self.mine = await remembered.my_settings(self.shell.lobby.preferences)
        return None

    def build(self) -> ft.Control:
        game, player = self.game, self._player
        heading = f"What does {short_name(game, player)} buy?"
        other = partial(open_techs, self, player, then=self.at())
        return kit.frame(
            kit.top_bar(heading, self.at()),
            [
                parts.players(game, player, partial(setattr, self, "_player")),
                self._corrections(),
                *self._markets[player].build(game, player, self._buy),
            ],
            kit.button("Another technology", other, "quiet"),
        )

    def _planets(self, player: int, game: Game) -> ft.Control:
        told = listed(f"{number} {title(kind)}" for kind, number in research.face_up_types(game, player).items())
        add = partial(self.shell.sheet, "Face-up planets", lambda: [planet_keys(self, player)], stay=True)
        return kit.item(f"Planets: {told or 'none told'}", "Tap to add any that are missing", add, lead=ft.Icons.PUBLIC)

    def _corrections(self) -> ft.Control | None:
        game = self.game
        if self.mine.corrections == game.settings.corrections or not self.shell.visitor.is_host:
            return None
        move = SetSettings(settings=game.settings.but(corrections=self.mine.corrections), options=game.options)
        detail = "This game has the figures that it began with. Cards already bought keep theirs."
        return kit.item("Use My box's corrections", detail, move, lead=ft.Icons.INVENTORY_2_OUTLINED, color=t.GOLD_SOFT)

    def _buy(self, offer: Offer) -> kit.Action | None:
        async def buy() -> Route | None:
            return self.at() if await self.shell.moves.play(offer.move) else None

        return buy
