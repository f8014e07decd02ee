"""An Agenda that is named late counts from when it was activated."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.changes import Change, Unsure, who
from companion.core.moves import Move
from companion.core.text import continued, count, listed
from companion.core.timeline import Timeline
from companion.oblivion.mending import turn_edits
from companion.oblivion.model import cards
from companion.oblivion.model.facts import (
    Activated,
    BoardSet,
    Dismissed,
    SlotSet,
)
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import title
from companion.oblivion.play import agendas
from companion.oblivion.play.abilities import TakeBonus
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import LeadRole


class _Activation(NamedTuple):
    place: int
    fact: Activated | None
    """None for a card that a correction put there."""
    slot: int
    namings: list[int]
    """The places at which the card has been named since."""


def _activation(timeline: Timeline[Game], slot: int, at: int) -> _Activation | None:
    """Follows a card back along the Active row."""
    namings: list[int] = []
    for place in reversed(range(at)):
        entry, row = timeline.entries[place], timeline.states[place].board.active
        for fact in reversed(entry.facts):
            if isinstance(fact, BoardSet) and not isinstance(entry.move, SetSlot):
                if fact.board.active[: slot + 1] != row[: slot + 1]:
                    return None
            elif isinstance(fact, SlotSet) and (fact.row, fact.slot) == ("active", slot):
                if row[slot] is None:
                    return _Activation(place, None, slot, namings) if isinstance(entry.move, SetSlot) else None
                if isinstance(entry.move, SetSlot) and (entry.move.row, entry.move.slot) == ("active", slot):
                    namings.append(place)
            elif isinstance(fact, Activated):
                if slot == 0:
                    return _Activation(place, fact, slot, namings)
                freed = [each.slot for each in entry.facts[: entry.facts.index(fact)] if isinstance(each, Dismissed)]
                gap = min([*freed, *(each for each, card in enumerate(row) if card is None)], default=len(row))
                slot -= slot <= gap
    return None


def agenda(timeline: Timeline[Game], move: SetSlot, at: int) -> Change:
    now, game = Change({at: (move,)}), timeline.states[at]
    named = Timeline((game,)).trying(Change({0: (move,)})).state.board.active
    insert: dict[int, list[Move]] = {at: [move]}
    replaced: dict[int, Move | None] = {}
    said, second = [], None
    for slot, (was, card) in enumerate(zip(game.board.active, named, strict=True)):
        found = _activation(timeline, slot, at) if was and card and was.number != card.number else None
        if found is None or was is None or card is None:
            continue
        if found.fact is None:
            said.append(f"It was {agendas.label(card)} that lay there")
            replaced[found.place] = SetSlot(row="active", slot=found.slot, card=card)
        else:
            said.append(_told(found.fact.player, card))
            if found.place < timeline.reach:
                if card.number and not was.number:
                    insert[at].append(TakeBonus(player=found.fact.player, agenda=card.number))
                continue
            insert.setdefault(found.place, []).append(SetSlot(row="upcoming", slot=found.fact.slot, card=card))
            second = second or _second_role(timeline, found.place, found.fact.player, card)
        for place in range(found.place + (found.fact is None), at):
            later = timeline.entries[place].move
            if place in found.namings:
                replaced[place] = None
            elif isinstance(later, SetSlot) and later.card and card.number and later.card.number == card.number:
                replaced[place] = later.but(card=Agenda(number=was.number))
    if not said:
        return now
    change = Change(insert, replaced, ". ".join(said))
    if second:
        player, role, stepped_back = second
        both = replace(change, replace={**stepped_back.replace, **replaced})
        answers = {f"Yes, it was {game.name(player)}'s": both, "No, it was the next player's": change}
        raise Unsure(f"That Agenda gave {game.name(player)} another role. Was it the {role} that came next?", answers)
    return _unless_by_hand(timeline, change, now)


def _second_role(timeline: Timeline[Game], since: int, player: int, card: Agenda) -> tuple[int, str, Change] | None:
    """If the card gave another role, and the role after it went to the next player: the change that gives it back."""
    if card.number and any(step.do == "role" for step in cards.agendas()[card.number].bonus):
        for place in range(since, len(timeline.entries)):
            if isinstance(move := timeline.entries[place].move, LeadRole):
                taken = move.player not in (None, player)
                return (player, title(move.role), turn_edits.as_second_role(timeline, place)) if taken else None
    return None


def _told(player: int, card: Agenda) -> str:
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
