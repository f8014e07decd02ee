"""Suggestions for the Politics role of a game. They stay on the screen that asked."""

import flet as ft

from companion.core.text import count, listed
from companion.oblivion.advice import following, leading, moments
from companion.oblivion.advice.following import Reply
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.suggestion import Suggestion
from companion.oblivion.advice.support import yet_to_answer
from companion.oblivion.helper.this_table import coming_player
from companion.oblivion.model.state import Game, Politics, Proposal
from companion.oblivion.play import position
from companion.oblivion.play.politics import Answer
from companion.oblivion.play.resolution import resolution
from companion.ui.kit import kit
from companion.ui.kit.actions import Route
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.helper import chances
from companion.ui.oblivion.helper.suggestions import Suggesting, unnamed_note
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table.costs import cost_choices
from companion.ui.oblivion.tabs import OblivionScreen, seat_for


class AdviceScreen(Suggesting, OblivionScreen):
    """`/advice[/<player>]`"""

    async def load(self) -> None:
        self._player = seat_for(self, self.shell.viewer, coming_player(self.game))

    def build(self) -> ft.Control:
        game, player = self.game, self._player
        odds = None
        if game.politics and game.politics.leader != player:  # A follower draws a token for each symbol given.
            name = f"Odds for {game.name(player)}"
            odds = kit.button("Odds", self.at(InGame.ODDS, player), "quiet", name=name)
        body = [kit.seats(game.names, player, self._choose, "For {}"), *self._body(game, player)]
        return kit.frame(kit.top_bar("Suggestions", self.at(), odds), body)

    def _choose(self, player: int) -> None:
        if player != self._player:
            self._player, self.answers = player, {}

    def _body(self, game: Game, player: int) -> Parts:
        role, at = game.politics, position.position_of(game, player)
        if game.ending.over:
            final = kit.button("Final score", self.at(InGame.SCORE), "primary")
            return [kit.empty(ft.Icons.FLAG_OUTLINED, "The game is over", "There is nothing left to propose.", final)]
        if role and (proposal := resolution(game, role).unpriced):
            return cost_choices(self, role.leader, proposal)
        notes = (unnamed_note(at, "Name them on the table."), chances.untold_note(game), chances.offer(self))
        if role and role.declared and role.leader != player:
            return [*self._following(game, player, role, role.declared), *notes]
        unpriced = position.unpriced(at) if role is None or role.leader == player else []
        costs = (part for proposal in unpriced for part in cost_choices(self, player, proposal))
        return [*self._leading(game, player), *costs, *notes]

    def _leading(self, game: Game, player: int) -> Parts:
        inquiry, own = Inquiry(self.answers), self.shell.may_peek(player)
        told, at, sides = moments.leading(game, player, inquiry, own=own)
        waiting = yet_to_answer(game, told)
        leads = leading.next_leader(game) == player or not game.tracking.turns
        if told.declared is None:
            when = "Leading Politics" if leads else f"If {game.name(player)} led Politics now,"
            moment = f"{when} with {count(at.pool, 'symbol')} and {at.tokens} Clout"
        else:
            proposal = f"the proposal to {position.describe(at, told.declared)}"
            outcome = "passes" if position.must_do_declared(at) else "fails"
            more = f". {listed(game.name(each.seat) for each in waiting)} may yet add more" if waiting else ""
            moment = f"With {at.pool} in the pool and {at.tokens} Clout, {proposal} {outcome}{more}"

        async def take(choice: Suggestion) -> Route | None:
            for move in leading.moves(game, told, choice.plan):
                if not await self.shell.moves.play(move):
                    return None
            return self.at()

        work = leading.advice(at, sides, waiting, moments.whip_tokens(game, player))
        return self.suggestions((game, player, own), moment, work, inquiry, take if leads else None)

    def _following(self, game: Game, player: int, role: Politics, declared: Proposal) -> Parts:
        inquiry, at = Inquiry(self.answers), position.position_of(game, role.leader)
        moment = (
            f"{game.name(role.leader)} wants to {position.describe(at, declared)}, at {position.price(at, declared)}"
        )

        def give(reply: Reply) -> object:
            return self.play(Answer(player=player, symbols=reply.symbols, tokens=reply.tokens), self.at())

        return self.suggestions((game, player), moment, following.replies(game, role, player, inquiry), inquiry, give)
