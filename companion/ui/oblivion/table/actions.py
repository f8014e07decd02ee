"""Actions: taking a card from a stack, and using a tile, an Agenda or a technology."""

from functools import partial

import flet as ft

from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.words import STACKS, Stack, title
from companion.oblivion.play import abilities, in_force
from companion.oblivion.play.abilities import Usable, UseAbility
from companion.oblivion.play.reminders import with_resource
from companion.oblivion.play.turns import MoveCards
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.tiles import stack_card
from companion.ui.oblivion.empire.keys import planet_keys
from companion.ui.oblivion.tabs import OblivionScreen


@sheet()
def open_actions(screen: OblivionScreen, player: int, by: int = -1) -> Titled:
    game, taking = screen.game, by < 0

    def top_card(stack: Stack) -> ft.Control:
        left, move = game.left(stack), MoveCards(stack=stack, by=by, player=player)
        face = stack_card("produce" if stack == "produce_trade" else stack, title(stack), left, 60)
        name = f"{title(stack)}, {left} left: {'take' if taking else 'return'} a card"
        return kit.tappable(name, face, move if left + by >= 0 else None, padding=None)

    other_way = partial(open_actions, screen, player, -by)
    return "Which Action?", [
        None if screen.mending else kit.seats(game.names, player, partial(open_actions, screen, by=by), "{}'s Action"),
        kit.heading("Takes a role card, as the Politics card does" if taking else "Returns a card to"),
        kit.grid(map(top_card, STACKS), 3, t.TIGHT),
        *ability_lines(screen, player),
        kit.heading("Settles or attacks"),
        planet_keys(screen, player, flipped=True),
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


def _use(screen: OblivionScreen, player: int, use: Usable) -> kit.Action:
    move = UseAbility(player=player, source=use.card.key, index=use.index)
    asked = abilities.unknown(screen.game, player, use.ability)
    return partial(_play, screen, move) if asked is None else partial(_ask, screen, move, asked, use.card.text)


@sheet()
def _ask(screen: OblivionScreen, move: UseAbility, asked: abilities.Unknown, text: str) -> Titled:
    answers = kit.chips(asked.answers, None, lambda number: _play(screen, move.but(**{asked.field: number})))
    return asked.question, [kit.note(text), kit.wrap(answers)]


async def _play(screen: OblivionScreen, move: UseAbility) -> None:
    table, shell = screen.table, screen.shell
    # The table screen says what happened. Any other would show nothing, and the card would be tapped again.
    if await shell.moves.play(move) and shell.route != screen.at().address and not screen.mending:
        told = table.latest(shell.viewer)
        lines = told.lines if told.number else table.logged(table.moves, shell.viewer).lines
        shell.toast(". ".join(line.text for line in lines))
