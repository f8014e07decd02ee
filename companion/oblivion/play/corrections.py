"""Setting what a look does not: the start player, the end, the deck and the settings."""

from companion.oblivion.model import facts
from companion.oblivion.model.facts import CORRECTION
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Agenda, Board, Politics, Proposal, Trigger
from companion.oblivion.model.words import STACKS, RowName
from companion.oblivion.play import agendas, ending, setup
from companion.oblivion.play.moves import ByPlayer, Correction, Play


class SetFirst(ByPlayer, Correction):
    def play(self, play: Play) -> None:
        game = play.state
        if self.player != game.first:
            play.record(facts.FirstSet(player=self.player))
            if game.turn.round == 1 and game.turn.player == game.first and not game.turn.roles:
                play.record(facts.TurnBegan(round=1, player=self.player, how="corrected"))


class SetTrigger(Correction):
    """The round in which the end was triggered, or None if it was not."""

    round: int | None

    def play(self, play: Play) -> None:
        game = play.state
        trigger = game.ending.trigger or Trigger(cause="declared", round=1, player=game.turn.player)
        if self.round is not None and not 1 <= self.round <= game.turn.round:
            play.impossible("end-trigger", "The end was triggered in this round or an earlier one.")
        wanted = None if self.round is None else trigger.but(round=self.round)
        if wanted != game.ending.trigger:
            play.record(facts.TriggerSet(trigger=wanted))
            ending.settle_the_end(play)


class SetLogistics(Correction):
    player: int | None

    def play(self, play: Play) -> None:
        if self.player != play.state.ending.logistics:
            play.record(facts.LogisticsSet(player=self.player))
            ending.settle_the_end(play)


class SetVictory(Correction):
    """Which row Traditional Victory lies beside."""

    row: RowName

    def play(self, play: Play) -> None:
        agendas.set_board(play, victory=self.row)


class SetBottom(Correction):
    """The cards known to lie under the deck."""

    bottom: tuple[Agenda, ...]

    def play(self, play: Play) -> None:
        emptied = play.state.but(board=play.state.board.but(bottom=()))
        numbers = [card.number for card in self.bottom if card.number]
        known = len(set(numbers)) == len(numbers) and set(numbers) <= set(agendas.still_possible(emptied))
        if not known or len(self.bottom) > agendas.unseen(emptied):
            play.impossible("agendas", "Those cards cannot all be under the deck.")
        agendas.set_board(play, bottom=self.bottom)


class SetTracking(Correction):
    tracking: Tracking

    def play(self, play: Play) -> None:
        play.change(facts.TrackingSet(tracking=self.tracking))


class SetSettings(Correction):
    """Stacks and rows change by as much as their opening sizes do."""

    settings: Settings
    options: Options

    def play(self, play: Play) -> None:
        before = play.state
        players = len(before.players)
        options = setup.fitted(self.options, players)
        if (self.settings, options) == (before.settings, before.options):
            return
        if sum(self.settings.clout_mix) < len(before.clout.tokens):
            play.impossible(
                "setting:clout_mix",
                f"The mix must cover what is out of the bag: {len(before.clout.tokens)} Clout.",
            )
        play.record(facts.SettingsSet(settings=self.settings, options=options))
        scenarios = [player.scenario for player in before.players]
        was = setup.opening_stacks(scenarios, before.options, before.settings)
        now = setup.opening_stacks(scenarios, options, self.settings)
        for stack, old, new in zip(STACKS, was, now, strict=True):
            if change := max(new - old, -play.state.left(stack)):
                play.record(facts.StackChanged(stack=stack, by=change, source=CORRECTION))
        _fit_board(play)
        if role := play.state.politics:
            _keep_proposals(play, role, before.board)
        if table_size(players, options) != table_size(players, before.options) or was != now:
            ending.recheck(play, before)


def _keep_proposals(play: Play, role: Politics, was: Board) -> None:
    """On the same cards, now that the rows have more slots or fewer."""
    board = play.state.board

    def moved(proposal: Proposal | None) -> Proposal | None:
        if proposal is None or proposal.slot is None:
            return proposal
        if proposal.kind == "activate":
            slot = proposal.slot + len(board.upcoming) - len(was.upcoming)
            return proposal.but(slot=slot) if slot >= 0 else None
        place = sum(card is not None for card in was.active[: proposal.slot])
        filled = [slot for slot, card in enumerate(board.active) if card]
        return proposal.but(slot=filled[place]) if place < len(filled) else None

    declared = moved(role.declared)
    further = role.further if len(board.active) >= len(was.active) else ()
    further = tuple(filter(None, (each if each.kind == "dismiss" else moved(each) for each in further)))
    kept = role.but(declared=declared, further=further if declared else (), fallback=moved(role.fallback))
    play.change(facts.PoliticsSet(step="planned", politics=kept))


def _fit_board(play: Play) -> None:
    """To as many slots as the settings give, and only the cards of the chosen expansions."""
    game = play.state
    board, costs, deck = game.board, game.costs, agendas.deck_of(game)

    def kept(card: Agenda | None) -> Agenda | None:
        return Agenda() if card and card.number and card.number not in deck else card

    dealt = agendas.deal(play, max(0, len(costs.upcoming) - len(board.upcoming)))
    upcoming = agendas.to_the_right([*dealt, *map(kept, board.upcoming)], len(costs.upcoming))
    active = [*map(kept, board.active), *[None] * len(costs.active)]
    while len(active) > len(costs.active):
        active.pop(max((slot for slot, card in enumerate(active) if card is None), default=-1))
    bottom = tuple(card for card in board.bottom if card == kept(card))
    room = len(deck) - sum(card is not None for card in (*upcoming, *active))
    victory = (board.victory or "upcoming") if game.options.traditional else None
    agendas.set_board(
        play, upcoming=upcoming, active=tuple(active), bottom=bottom[max(0, len(bottom) - room) :], victory=victory
    )
