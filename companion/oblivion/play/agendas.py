"""The two rows of Agendas and their deck."""

from collections.abc import Sequence
from typing import Self

from companion.core.moves import Move
from companion.oblivion.model import cards
from companion.oblivion.model.facts import BoardSet, Slid, SlotSet
from companion.oblivion.model.settings import Options
from companion.oblivion.model.state import Agenda, Game, Row
from companion.oblivion.model.words import RESOURCES, ROWS, Resource, RowName
from companion.oblivion.play.moves import Correction, Play, finish_chore


def gap(active: Row) -> int:
    """The slot as far as which an arriving Agenda pushes the others."""
    return active.index(None) if None in active else len(active) - 1


def bump(active: Row, arriving: Agenda) -> tuple[Row, Agenda | None]:
    """Put an Agenda in the leftmost slot; also return the one pushed off the end."""
    end = gap(active)
    return (arriving, *active[:end], *active[end + 1 :]), active[end]


def to_the_right(row: Sequence[Agenda | None], slots: int) -> Row:
    """In a row of this many slots. What does not fit falls off the left."""
    return (*[None] * slots, *row)[-slots:]


def slide(upcoming: Row) -> tuple[Row, Agenda | None]:
    """The row after a Politics role, before it is refilled; also the card that fell off the end."""
    return to_the_right([card for card in upcoming[:-1] if card], len(upcoming)), upcoming[-1]


def label(card: Agenda | None) -> str:
    return cards.agendas()[card.number].name if card and card.number else "an unnamed Agenda"


def deck_numbers(options: Options) -> list[int]:
    """For a game that begins now."""
    return [
        number
        for number, card in cards.agendas().items()
        if number != cards.TRADITIONAL_VICTORY and (card.needs is None or getattr(options, card.needs))
    ]


def deck_of(game: Game) -> list[int]:
    return [number for number in deck_numbers(game.options) if number in game.agendas]


def _placed(game: Game) -> list[Agenda]:
    return [card for card in (*game.board.upcoming, *game.board.active, *game.board.bottom) if card]


def still_possible(game: Game) -> list[int]:
    """What an unnamed card could be."""
    named = {card.number for card in _placed(game)}
    return [number for number in deck_of(game) if number not in named]


def unseen(game: Game) -> int:
    """The cards of the deck that lie above its known bottom."""
    placed, deck = _placed(game), deck_of(game)
    usual = [number for number in deck if cards.agendas()[number].needs is None]
    # Not every box has the promo pack. If nearly the whole deck has shown none of it, this one has not.
    shown = any(card.number and card.number not in usual for card in placed)
    no_promos = not shown and 0 <= len(usual) - len(placed) < len(game.board.upcoming)
    return len(usual if no_promos and not game.tracking.app_deck else deck) - len(placed)


def deal(play: Play, count: int) -> list[Agenda]:
    """From the unseen part of the deck. The app picks as it deals, so there is no order to leak."""
    if not play.state.tracking.app_deck:
        return [Agenda()] * count
    deck, dealt = still_possible(play.state), []
    for _ in range(min(count, len(deck))):
        name, guessed = play.new_id("agenda"), len(play.chance.guessed)
        number = play.chance.draw("agendas", name, dict.fromkeys(deck, 1))
        if number not in deck:  # An edit has put that card somewhere else.
            number = play.chance.draw("agendas", f"{name} for {number}", dict.fromkeys(deck, 1))
        number = number if number in deck else deck[0]
        deck.remove(number)
        dealt.append(Agenda() if len(play.chance.guessed) > guessed else Agenda(number=number))
    return dealt


def unnamed(game: Game) -> list[int]:
    """The Upcoming slots whose cards nobody has named."""
    return [slot for slot, card in enumerate(game.board.upcoming) if card and card.number is None]


def keeps_naming(game: Game, dealt: int = 2) -> bool:
    """Whether the table has named every card that was in the row before the latest deal."""
    slots = unnamed(game)
    return bool(slots) and slots[-1] < max(2, dealt) and any(game.board.upcoming[slots[-1] + 1 :])


def resources(game: Game) -> list[Resource]:
    """The kinds that are in this game's boxes."""
    return [kind for kind in RESOURCES if kind != "crystal" or game.options.exotica]


def set_board(play: Play, **changes: object) -> None:
    play.change(BoardSet(board=play.state.board.but(**changes)))


def slide_and_refill(play: Play) -> None:
    game = play.state
    row, dropped = slide(game.board.upcoming)
    gaps = row.count(None)
    coming = deal(play, max(0, min(gaps, unseen(game))))
    known = [*game.board.bottom, *filter(None, [dropped])][: gaps - len(coming)]
    coming += known
    upcoming = to_the_right([*reversed(coming), *row[gaps:]], len(row))
    play.record(Slid(dropped=dropped, upcoming=upcoming, dealt=len(coming), from_bottom=len(known)))


class SetSlot(Correction):
    """Name the card in a slot, or correct the slot. A card that was thought to be elsewhere changes places."""

    row: RowName
    slot: int
    card: Agenda | None
    names: bool = False
    """It was told of an unnamed card. If an edit leaves none there, it displaces no other."""

    def in_full(self, game: Game) -> Self:
        return self.but(names=game.board.at(self.row, self.slot) == Agenda())

    def play(self, play: Play) -> None:
        board, number = play.state.board, self.card and self.card.number
        if self.slot >= len(board.row(self.row)):
            play.impossible("agendas", "The board has no such slot.")
        was = board.at(self.row, self.slot)
        if was == self.card or (was and number and was.number == number) or (self.names and was != Agenda()):
            return
        if number and number not in deck_of(play.state):
            play.impossible("promo-cards", f"{label(self.card)} is not in this game's deck.")
        play.record(SlotSet(row=self.row, slot=self.slot, card=self.card))
        for row in ROWS:
            for slot, other in enumerate(board.row(row)):
                if number and other and other.number == number:
                    play.record(SlotSet(row=row, slot=slot, card=was and was.but(resource=None)))
        bottom = [was and Agenda() if number and card.number == number else card for card in board.bottom]
        set_board(play, bottom=tuple(filter(None, bottom)))
        if unseen(play.state) < 0:
            set_board(play, bottom=play.state.board.bottom[1:])


class DealSlot(Move):
    """Let the app choose the card for a slot that has none named."""

    row: RowName
    slot: int

    def play(self, play: Play) -> None:
        for card in deal(play, 1):
            SetSlot(row=self.row, slot=self.slot, card=card).play(play)


class SetResource(Move):
    slot: int
    resource: Resource

    def play(self, play: Play) -> None:
        card = play.state.board.at("active", self.slot)
        if not card or not card.number or not cards.agendas()[card.number].carries_resource:
            play.impossible("agenda-resource", "That Agenda carries no Resource.")
        if card.resource != self.resource:
            play.record(SlotSet(row="active", slot=self.slot, card=card.but(resource=self.resource)))
        for player in play.state.seats:
            finish_chore(play, player, "resource", source=cards.agendas()[card.number].key)
