"""Actions: taking a card from a stack, and using a tile, an Agenda or a technology."""

from functools import partial

import flet as ft

from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import STACKS, Stack, title
from companion.oblivion.play import abilities, ending, turns
from companion.oblivion.play.abilities import Usable, UseAbility
from companion.oblivion.play.reminders import with_resource
from companion.oblivion.play.turns import MoveCards
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import stack_disc
from companion.ui.oblivion.tabs import OblivionScreen

Parts = list[ft.Control | None]


class ActionSheet:
    """An Action comes before the role, so one entered after a role may belong to the next turn."""

    def __init__(self, screen: OblivionScreen) -> None:
        self.screen = screen
        game = screen.game
        self.player = game.turn.player
        self.by = -1
        # A group that never taps End turn has moved on; one that does has not.
        if game.turn.implied and not any(chore.task == "action" for chore in game.chores):
            self.player = self._players()[-1]
        screen.shell.sheet("Take a card, or another Action", self._body)

    def _players(self) -> list[int]:
        game = self.screen.game
        coming = ending.following(game, game.turn) if turns.role_is_done(game) else None
        return [game.turn.player, *([coming.player] if coming and coming.player != game.turn.player else [])]

    def _stack(self, stack: Stack) -> ft.Control:
        game = self.screen.game
        face = kit.column(
            stack_disc(stack),
            kit.text(title(stack), t.SMALL, center=True),
            kit.text(f"{game.left(stack)} left", t.TINY, t.MUTED),
            gap=2,
            center=True,
        )
        move = MoveCards(stack=stack, by=self.by, next_turn=self.player != game.turn.player)
        name = f"{title(stack)}, {game.left(stack)} left: {'take' if self.by < 0 else 'return'} a card"
        return kit.tappable(
            name, face, move if game.left(stack) + self.by >= 0 else None, color=t.PANEL, padding=t.TIGHT, height=76
        )

    def _body(self) -> Parts:
        game, players = self.screen.game, self._players()
        if self.player not in players:
            self.player = players[0]
        whose = kit.chips(
            players,
            self.player,
            lambda each: partial(setattr, self, "player", each),
            lambda each: f"In {game.name(each)}'s turn",
        )
        way = kit.chips(
            (-1, 1),
            self.by,
            lambda by: partial(setattr, self, "by", by),
            lambda by: "Take from" if by < 0 else "Return to",
        )
        return [
            kit.even(whose) if len(players) > 1 else None,
            kit.even(way),
            kit.grid(map(self._stack, STACKS), 3, t.TIGHT),
            *ability_lines(self.screen, self.player),
        ]


def _matters(game: Game, use: Usable) -> bool:
    """Whether using it changes anything that is tracked."""
    tracking = game.tracking
    touches = {
        **dict.fromkeys(("draw", "discard", "recon"), tracking.clout),
        **dict.fromkeys(("flip", "annex", "campaign"), tracking.empires),
        "influence": tracking.influence,
        "role": tracking.turns,
        "executive": True,
    }
    return any(touches.get(step.do) or (step.influence and tracking.influence) for step in use.ability.steps)


def ability_lines(screen: OblivionScreen, player: int) -> Parts:
    game = screen.game
    uses = [use for use in abilities.usable(game, player) if _matters(game, use)]
    unknown = [use for use in uses if isinstance(use.card, TechCard) and not game.tracking.empires]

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
    """Asks for a number only when the result depends on one that the app lacks."""
    game = screen.game
    move = UseAbility(player=player, source=use.card.key, index=use.index)
    most = abilities.most_times(game, player, use.ability)
    if any(step.per_gold for step in use.ability.steps) and not game.tracking.empires:
        question, chips = "How many gold Politics symbols?", kit.chips(range(6), None, lambda gold: move.but(gold=gold))
    elif use.ability.repeat and (most != 1 or use.ability.repeat == "tokens"):
        question = "How many times?" if use.ability.repeat == "gold" else "How many tokens?"
        counts = range(use.ability.repeat == "gold", (6 if most is None else most) + 1)
        chips = kit.chips(counts, None, lambda times: move.but(times=times))
    else:
        return move
    screen.shell.sheet(question, lambda: [kit.note(use.card.text), kit.wrap(chips)])
    return None
