"""An Agenda that is named late counts from when it was activated."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from companion.core.changes import Change, Unsure, who
from companion.core.moves import Move
from companion.core.text import continued, count, listed
from companion.core.timeline import Timeline
from companion.oblivion.mending import turn_edits
from companion.oblivion.model import cards
from companion.oblivion.model.facts import (
    Activated,
)
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import title
from companion.oblivion.play import agendas
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.steps import bonus_tried
from companion.oblivion.play.turns import LeadRole


def agenda(timeline: Timeline[Game], move: SetSlot, at: int) -> Change:
    now, game = Change({at: (move,)}), timeline.states[at]
    was = game.board.at("active", move.slot) if move.row == "active" else None
    if was is None or move.card is None or was.number == move.card.number:
        return now
    # Whatever named it wrongly since it came, or put the right card elsewhere, goes.
    numbers = {was.number, move.card.number} - {None}
    namings = [place for place in range(timeline.reach, at) if _names(timeline, place, numbers)]
    for place, player, naming in _arrivals(timeline, move.card, at):
        gone: dict[int, Move | None] = {each: None for each in namings if each > place}
        change = Change({place: (naming,)}, gone) if player is not None else Change(replace={**gone, place: naming})
        then = timeline.trying(change)
        arrived = then.states[len(then.entries) - len(timeline.entries) + at].board.active[move.slot]
        if arrived and arrived.number == move.card.number:
            change = replace(change, says=_told(player, move.card))
            _ask_about_a_second_role(timeline, change, place, player, move.card)
            return _unless_by_hand(timeline, change, now)
    return now


def _names(timeline: Timeline[Game], place: int, numbers: Collection[int | None]) -> bool:
    told = timeline.entries[place].move
    return (
        isinstance(told, SetSlot)
        and told.card is not None
        and told.card.number in numbers
        and not _joins(timeline, place)
    )


def _joins(timeline: Timeline[Game], place: int) -> bool:
    """Whether the entry laid a card in an empty Active slot."""
    told, active = timeline.entries[place].move, timeline.states[place].board.active
    return isinstance(told, SetSlot) and told.row == "active" and active[told.slot : told.slot + 1] == (None,)


def _arrivals(timeline: Timeline[Game], card: Agenda, at: int) -> Iterator[tuple[int, int | None, SetSlot]]:
    """Each place at which a card came onto the Active row, latest first: who activated it, and how to name it there."""
    for place in reversed(range(timeline.reach, at)):
        entry = timeline.entries[place]
        if isinstance(entry.move, SetSlot) and _joins(timeline, place):
            yield place, None, entry.move.but(card=card)
        for fact in entry.facts:
            if isinstance(fact, Activated):
                yield place, fact.player, SetSlot(row="upcoming", slot=fact.slot, card=card)


def _ask_about_a_second_role(
    timeline: Timeline[Game], change: Change, since: int, player: int | None, card: Agenda
) -> None:
    """If the card gave another role, and the role after it went to the next player."""
    if player is None or not bonus_tried(card.number).grants_a_role:
        return
    roles = ((place, entry.move) for place, entry in enumerate(timeline.entries) if place >= since)
    place, led = next(((place, move) for place, move in roles if isinstance(move, LeadRole)), (0, None))
    if led and led.player not in (None, player):
        name = timeline.state.name(player)
        both = replace(change, replace={**turn_edits.as_second_role(timeline, place).replace, **change.replace})
        answers = {f"Yes, it was {name}'s": both, "No, it was the next player's": change}
        raise Unsure(f"That Agenda gave {name} another role. Was it the {title(led.role)} that came next?", answers)


def _told(player: int | None, card: Agenda) -> str:
    if player is None:
        return f"It was {agendas.label(card)} that lay there"
    bonus = listed(continued(step.text) for step in cards.agendas()[card.number].bonus) if card.number else ""
    activated = f"It was {agendas.label(card)} that {who(player)} activated"
    return f"{activated}, with its bonus: {bonus}" if bonus else activated


def _unless_by_hand(timeline: Timeline[Game], back_then: Change, only_now: Change) -> Change:
    """Asks, if someone has since entered by hand just the kind of thing that this would give or take."""
    before, after = timeline.state, timeline.trying(back_then).state
    by_hand = set()
    for place in range(back_then.start, len(timeline.entries)):
        was, now = timeline.states[place : place + 2]
        if isinstance(timeline.entries[place].move, AddInfluence | DrawClout):
            by_hand |= {(seat, what, by > 0) for seat in was.seats for what, by in _gains(was, now, seat).items()}
    twice = [
        f"{before.name(player)} {'gets' if by > 0 else 'gives back'} {count(abs(by), what, what)}"
        for player in before.seats
        for what, by in _gains(before, after, player).items()
        if (player, what, by > 0) in by_hand
    ]
    if not twice:
        return back_then
    answers = {"Yes, it is entered already": only_now, "No, count it now": back_then}
    raise Unsure(f"That means {listed(twice)}. Has someone entered that by hand?", answers)


def _gains(before: Game, after: Game, player: int) -> dict[str, int]:
    def tokens(game: Game) -> int:
        return len(game.clout.held(player)) + len(game.clout.played(player))

    influence = after.players[player].influence - before.players[player].influence
    return {what: by for what, by in (("Influence", influence), ("Clout", tokens(after) - tokens(before))) if by}
