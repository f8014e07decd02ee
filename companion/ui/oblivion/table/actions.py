"""Actions: taking a card from a stack, and using a tile, an Agenda or a technology."""

from functools import partial

import flet as ft

from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.words import STACKS, Stack, title
from companion.oblivion.play import abilities, in_force
from companion.oblivion.play.abilities import Usable, UseAbility
from companion.oblivion.play.reminders import with_resource
from companion.oblivion.play.turns import MoveCards
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.tiles import stack_card
from companion.ui.oblivion.empire.keys import planet_keys
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.tabs import OblivionScreen


class ActionSheet:
    def __init__(self, screen: OblivionScreen, player: int, by: int = -1) -> None:
        self.screen, self.player, self.by = screen, player, by
        screen.shell.sheet("Which Action?", self._body)

    def _stack(self, stack: Stack) -> ft.Control:
        game = self.screen.game
        face = stack_card("produce" if stack == "produce_trade" else stack, title(stack), game.left(stack), 60)
        move = MoveCards(stack=stack, by=self.by, player=self.player)
        name = f"{title(stack)}, {game.left(stack)} left: {'take' if self.by < 0 else 'return'} a card"
        return kit.tappable(name, face, move if game.left(stack) + self.by >= 0 else None, padding=None)

    def _whose(self, player: int) -> ft.Control:
        game, choose = self.screen.game, partial(setattr, self, "player", player)
        return kit.seat_chip(
            player, short_name(game, player), choose, player == self.player, f"{game.name(player)}'s Action"
        )

    def _body(self) -> Parts:
        screen, game, taking = self.screen, self.screen.game, self.by < 0
        other_way = partial(setattr, self, "by", -self.by)
        return [
            None if screen.mending else kit.even(map(self._whose, game.seats), t.TIGHT),
            kit.heading("Takes a role card, as the Politics card does" if taking else "Returns a card to"),
            kit.grid(map(self._stack, STACKS), 3, t.TIGHT),
            *ability_lines(screen, self.player),
            kit.heading("Settles or attacks"),
            planet_keys(screen, self.player, flipped=True),
            kit.button("Return a card to a stack" if taking else "Take a card", other_way, "quiet"),
        ]


def ability_lines(screen: OblivionScreen, player: int) -> Parts:
    game = screen.game
    uses = abilities.worth_telling(game, player)
    own = in_force.own_cards(game, player)
    unknown = [use for use in uses if isinstance(use.card, TechCard) and use.card not in own]

    def line(use: Usable) -> ft.Control:
        text = with_resource(game, use.card, use.ability.text)
        return kit.item(text, use.card.name, partial(_use, screen, player, use), lead=ft.Icons.BOLT)

    more = partial(screen.shell.sheet, f"{game.name(player)} plays a technology", lambda: [*map(line, unknown)])
    return [
        kit.heading(f"{game.name(player)} uses a card") if uses else None,
        *(line(use) for use in uses if use not in unknown),
        kit.item("A technology", "Executive Order, Call In A Favor and others", more, lead=ft.Icons.MEMORY)
        if unknown
        else None,
    ]


def _use(screen: OblivionScreen, player: int, use: Usable) -> kit.Action | None:
    move = UseAbility(player=player, source=use.card.key, index=use.index)
    if (asked := abilities.unknown(screen.game, player, use.ability)) is None:
        return _play(screen, move)

    def body() -> Parts:
        chips = kit.chips(asked.answers, None, lambda number: _play(screen, move.but(**{asked.field: number})))
        return [kit.note(use.card.text), kit.wrap(chips)]

    screen.shell.sheet(asked.question, body)
    return None


def _play(screen: OblivionScreen, move: UseAbility) -> kit.Action:
    async def play() -> None:
        table, shell = screen.table, screen.shell
        # The table screen says what happened. Any other would show nothing, and the card would be tapped again.
        if await shell.moves.play(move) and shell.route != screen.at().address and not screen.mending:
            told = table.recent(shell.viewer, 1)[0]
            lines = told.lines if told.number else table.logged(table.moves, shell.viewer).lines
            shell.toast(". ".join(line.text for line in lines))

    return play
