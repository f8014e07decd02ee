"""Suggestions for the Politics role of a game. They stay on the screen that asked."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.advice import advice, taking
from companion.oblivion.advice.advice import Declaration
from companion.oblivion.advice.outlook import Outlook, outlook_of
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import position
from companion.oblivion.play.politics import Answer
from companion.ui.app.screen import GameScreen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit.actions import Route
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.helper.suggestions import HEURISTIC, Suggestions, suggestion, take
from companion.ui.oblivion.pages import InGame


class AdviceScreen(GameScreen[Game]):
    """`/advice[/<player>]`"""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        game = self.game
        seats = (parts.seat_in(args, game), shell.viewer, taking.next_leader(game), game.turn.player)
        self._player = next(seat for seat in seats if seat is not None)
        self._list = Suggestions(shell)

    def build(self) -> ft.Control:
        shown = (self.table.revision, self._player, dict(self._list.answers), self._list.shown, self._own)
        body = [parts.players(self.game, self._player, self._choose), self.region("advice", shown, self._advice)]
        return kit.frame(kit.top_bar("Suggestions", self.at()), body)

    @property
    def _own(self) -> bool:
        return self.shell.may_peek(self._player)

    def _choose(self, player: int) -> None:
        if player != self._player:
            self._player, self._list = player, Suggestions(self.shell)

    def _advice(self) -> ft.Control:
        role, inquiry = self.game.politics, Inquiry(self._list.answers)
        if self.game.ending.over:
            final = kit.button("Final score", self.at(InGame.SCORE), "primary")
            return kit.empty(ft.Icons.FLAG_OUTLINED, "The game is over", "There is nothing left to propose.", final)
        if role and role.done and not role.declared:
            why = "The app does not know its pool. Declare a proposal next time to get every plan."
            return kit.empty(ft.Icons.TIPS_AND_UPDATES_OUTLINED, "This role is entered by its outcome", why)
        if role is None or role.declared is None:
            moment, body = self._before_declaring(inquiry)
        elif role.leader == self._player:
            moment, body = self._after_support(role, inquiry)
        else:
            moment, body = self._following(role, inquiry)
        return kit.column(kit.text(moment), *self._list.questions(inquiry), *body)

    def _outlook(self, inquiry: Inquiry) -> Outlook:
        return outlook_of(self.game, self._player, inquiry, own=self._own)

    def _before_declaring(self, inquiry: Inquiry) -> tuple[str, list[ft.Control]]:
        game, player = self.game, self._player
        at = advice.opening(game, player, inquiry)
        at = at if self._own else advice.by_backs(at)
        found = advice.declarations(at, self._outlook(inquiry), advice.whip_tokens(game, player))

        def declare(chosen: Declaration) -> kit.Action:
            return self._taking(
                taking.Open(player=player, proposal=chosen.offer.proposal, pool=at.pool, tokens=at.tokens)
            )

        leads = taking.next_leader(game) == player or not game.tracking.turns
        who = "Before declaring" if leads else f"If {game.name(player)} led Politics now"
        moment = f"{who}: {count(at.pool, 'symbol')} and {at.tokens} Clout."
        return moment, self._list.declarations(found, declare if leads else None)

    def _after_support(self, role: Politics, inquiry: Inquiry) -> tuple[str, list[ft.Control]]:
        at = advice.supported(self.game, role, inquiry)
        at = at if self._own else advice.by_backs(at)
        found = advice.ranked_plans(at, self._outlook(inquiry))

        def adopt(plan: Plan) -> kit.Action:
            return self._taking(taking.Adopt(proposals=plan.proposals, tokens=at.tokens))

        when = "Left to spend" if at.done else "After support" if role.spending else "With the support so far"
        moment = f"{when}: {at.pool} in the pool and {at.tokens} Clout."
        return moment, self._list.plans(found, adopt if role.spending else None)

    def _following(self, role: Politics, inquiry: Inquiry) -> tuple[str, list[ft.Control]]:
        game, player, leader = self.game, self._player, self.game.name(role.leader)
        if role.spending:
            symbols = role.support[player] or 0
            answered = f"followed with {symbols}, and draws Clout when the role ends" if symbols else "dissented"
            return f"Support is closed. {game.name(player)} {answered}.", []
        assert role.declared is not None
        at = position.position_of(game, role.leader)
        found = list(advice.supports(game, role, player, inquiry))
        best = max(found, key=lambda support: round(support.lead, 1))
        body = []
        for support in found:
            title = f"follow with {support.symbols}" if support.symbols else "dissent"
            draws = ["a card"] * (not support.symbols) + [count(support.drawn, "Clout token")] * bool(support.drawn)
            tokens = min(support.symbols, len(game.clout.played(player)))
            answer = self._taking(Answer(player=player, symbols=support.symbols, tokens=tokens))
            lines = (f"You draw {' and '.join(draws)}.", advice.consequence(game, role, support))
            body.append(
                suggestion(title, lines, support.lead, take("Do this", title, answer, support is best), support is best)
            )
        compared = "Each is compared with dissenting, as if those yet to answer all dissent."
        moment = f"{leader} wants to {position.describe(at, role.declared)}, at {position.price(at, role.declared)}."
        return moment, [kit.note(HEURISTIC), *body, kit.note(compared)]

    def _taking(self, move: Move) -> Callable[[], object]:
        return partial(self._play, move)

    async def _play(self, move: Move) -> Route | None:
        return self.at() if await self.shell.moves.play(move) else None
