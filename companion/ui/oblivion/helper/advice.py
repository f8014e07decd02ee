"""Suggestions for the Politics role of a game. They stay on the screen that asked."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.text import count, listed
from companion.oblivion.advice import following, moments, taking
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.support import yet_to_answer
from companion.oblivion.advice.work import Work
from companion.oblivion.model.state import Game, Politics, Proposal
from companion.oblivion.play import position
from companion.oblivion.play.politics import Answer
from companion.oblivion.play.position import Position
from companion.oblivion.play.resolution import resolution
from companion.ui.app.screen import GameScreen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit.actions import Route
from companion.ui.oblivion.helper import chances, parts, suggestions
from companion.ui.oblivion.helper.suggestions import Advice, Suggestions
from companion.ui.oblivion.odds.follower import open_follower_odds
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table.costs import cost_choices

IDEA = ft.Icons.TIPS_AND_UPDATES_OUTLINED
Moment = tuple[str, Work[Advice]]
"""Where the role stands, in words, and the advice for it."""


class AdviceScreen(GameScreen[Game]):
    """`/advice[/<player>]`"""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        game = self.game
        seats = (parts.seat_in(args, game, None), shell.viewer, taking.next_leader(game), game.turn.player)
        self._player = next(seat for seat in seats if seat is not None)
        self._list = Suggestions(shell)

    def build(self) -> ft.Control:
        body = [kit.seats(self.game.names, self._player, self._choose, "For {}"), *self._advice()]
        return kit.frame(kit.top_bar("Suggestions", self.at(), self._odds()), body)

    def leave(self) -> None:
        self._list.stop()

    @property
    def _own(self) -> bool:
        return self.shell.may_peek(self._player)

    def _choose(self, player: int) -> None:
        if player != self._player:
            self._list.stop()
            self._player, self._list = player, Suggestions(self.shell)

    def _advice(self) -> list[ft.Control | None]:
        game, role, inquiry = self.game, self.game.politics, Inquiry(self._list.answers)
        if game.ending.over:
            final = kit.button("Final score", self.at(InGame.SCORE), "primary")
            return [kit.empty(ft.Icons.FLAG_OUTLINED, "The game is over", "There is nothing left to propose.", final)]
        leader = role.leader if role else self._player
        if role and (proposal := resolution(game, role).unpriced):
            return cost_choices(self, leader, proposal)
        if role is None or role.declared is None:
            moment, work = self._before_declaring(inquiry)
        elif role.leader == self._player:
            moment, work = self._after_support(role, role.declared, inquiry)
        else:
            moment, work = self._following(role, role.declared, inquiry)
        up_front = ["hand"] if "hand" in inquiry.asked else ["boost"]
        if role is None or role.leader == self._player:
            up_front.append("clout")
        unnamed = suggestions.unnamed_note(position.position_of(game, self._player), "Name them on the table.")
        unpriced = position.unpriced(position.position_of(game, leader)) if leader == self._player else []
        costs = (part for proposal in unpriced for part in cost_choices(self, leader, proposal))
        listing = self._list.build((game, self._own), moment, work, inquiry, up_front)
        return [*listing, *costs, unnamed, chances.untold_note(game), chances.offer(self)]

    def _odds(self) -> ft.Control | None:
        """For a follower, who draws a token for each symbol given."""
        game, role = self.game, self.game.politics
        if role is None or role.leader == self._player:
            return None
        name = f"Odds for {game.name(self._player)}"
        return kit.button("Odds", partial(open_follower_odds, self, self._player), "quiet", name=name)

    def _seen(self, at: Position) -> Position:
        return at if self._own else moments.by_backs(at)

    def _before_declaring(self, inquiry: Inquiry) -> Moment:
        game, player = self.game, self._player
        told = moments.opening(game, player, inquiry)
        at = self._seen(moments.position_in(game, told, inquiry))

        def declare(proposal: Proposal) -> kit.Action:
            return partial(self._play, list(taking.declaring(game, told, proposal)))

        leads = taking.next_leader(game) == player or not game.tracking.turns
        when = "Leading Politics" if leads else f"If {game.name(player)} led Politics now,"
        return f"{when} with {count(at.pool, 'symbol')} and {at.tokens} Clout", suggestions.what_to_declare(
            at,
            moments.sides_for(game, player, inquiry, own=self._own),
            yet_to_answer(game, told),
            declare if leads else None,
            moments.whip_tokens(game, player),
        )

    def _after_support(self, role: Politics, declared: Proposal, inquiry: Inquiry) -> Moment:
        game = self.game
        told = moments.as_told(game, role, inquiry)
        at = self._seen(moments.position_in(game, told, inquiry))

        def adopt(plan: Plan) -> kit.Action:
            return partial(self._play, list(taking.adopting(game, told, plan)))

        moment = f"With {at.pool} in the pool and {at.tokens} Clout"
        outcome = "passes" if position.must_do_declared(at) else "fails"
        moment += f", the proposal to {position.describe(at, declared)} {outcome}"
        if waiting := yet_to_answer(game, role):
            moment += f". {listed(follower.name for follower in waiting)} may yet add more"
        sides = moments.sides_for(game, role.leader, inquiry, own=self._own)
        return moment, suggestions.how_to_finish(at, sides, adopt)

    def _following(self, role: Politics, declared: Proposal, inquiry: Inquiry) -> Moment:
        game, player = self.game, self._player

        def give(reply: following.Reply) -> kit.Action:
            return partial(self._play, [Answer(player=player, symbols=reply.symbols, tokens=reply.tokens)])

        at = position.position_of(game, role.leader)
        moment = (
            f"{game.name(role.leader)} wants to {position.describe(at, declared)}, at {position.price(at, declared)}"
        )
        return moment, suggestions.whether_to_follow(following.replies(game, role, player, inquiry), give)

    async def _play(self, moves: Sequence[Move]) -> Route | None:
        for move in moves:
            if not await self.shell.moves.play(move):
                return None
        return self.at()
