"""An Agenda or its leader that is named late counts from when it was so."""

from dataclasses import replace
from typing import NamedTuple

from companion.core.changes import Change, Unsure, who
from companion.core.moves import Move
from companion.core.text import continued, count, listed
from companion.core.timeline import Timeline
from companion.oblivion.mending import lately, turn_edits
from companion.oblivion.mending.lately import latest
from companion.oblivion.mending.whose_turn import last_closed
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.facts import (
    Activated,
    BoardSet,
    Dismissed,
    InfluenceChanged,
    LeadersSet,
    RoleLed,
    SlotSet,
)
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import title
from companion.oblivion.play import agendas, most, turns
from companion.oblivion.play.abilities import TakeBonus
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.corrections import SetClout, SetInfluence
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.most import NameLeader, PaidByHand
from companion.oblivion.play.turns import LeadRole, SkipTo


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


def leader(timeline: Timeline[Game], move: NameLeader, at: int) -> Change:
    since = _leading_since(timeline, move, at)
    before = Change({at if since is None else since: (move,)})
    if (coming := _might_be_by_an_action(timeline, move, at)) is not None:
        passed = SkipTo(player=coming, implied=True)
        just_now = Change({at: (passed, move)})
        outcomes = (Change({before.start: (move,), at: (*before.insert.get(at, ()), passed)}), just_now)
        if len({tuple(each.influence for each in timeline.trying(change).state.players) for change in outcomes}) > 1:
            answers = {f"Since {timeline.state.name(coming)}'s Action, just now": just_now, "Since before that": before}
            raise Unsure("Since when has it been so? A payout depends on it.", answers)
    # A payout that is entered by hand comes just before its turn ends.
    role = latest(timeline, RoleLed, before.start)
    return _unless_by_hand(timeline, before, Change({at: (move.but(by_hand=True),)}), role)


def _might_be_by_an_action(timeline: Timeline[Game], move: NameLeader, at: int) -> int | None:
    """The next player, if a planet flipped as their turn began could be what changed the lead."""
    game = timeline.state
    coming, was = turns.leads_next(game), game.leaders.get(move.agenda)
    if at < len(timeline.entries) or move.denies or was is None or coming is None or not turns.is_coming(game, coming):
        return None
    return coming if set(move.players) <= {coming, *was} else None


def _leading_since(timeline: Timeline[Game], move: NameLeader, at: int) -> int | None:
    game, card = timeline.states[at], cards.agendas()[move.agenda]
    if most.unpaid(game, card):
        began = at
        while began > timeline.reach and most.unpaid(timeline.states[began], card):
            began -= 1
        return began
    named = paid = None
    for place in range(timeline.reach, at):
        for fact in timeline.entries[place].facts:
            if isinstance(fact, LeadersSet) and fact.agenda == move.agenda:
                named, paid = place, None
            elif isinstance(fact, InfluenceChanged) and fact.source == card.key:
                paid = place
    since = [paid] if move.denies else []
    # Planets are flipped only in their owner's turn, so whoever leads now did when that ended.
    for player in set(move.players) - set(game.leaders.get(move.agenda, ())):
        if card.having(Most)[0].of != "permanents" and (move.denies or player != game.turn.player or game.ending.over):
            since.append(last_closed(timeline, player, at))
    places = [place if named is None else max(place, named + 1) for place in since if place is not None]
    return min(places, default=None)


def _unless_by_hand(timeline: Timeline[Game], back_then: Change, only_now: Change, since: int | None = None) -> Change:
    """Asks, if someone has since entered by hand just the kind of thing that this would give or take."""
    before, after = timeline.state, timeline.trying(back_then).state
    by_hand = set()
    for place in range(back_then.start if since is None else since, len(timeline.entries)):
        was, now = timeline.states[place : place + 2]
        move = timeline.entries[place].move
        if isinstance(move, AddInfluence | SetInfluence | DrawClout | SetClout) and move.player is not None:
            by_hand |= {(move.player, what, by > 0) for what, by in _gains(was, now, move.player).items()}
    twice = [
        f"{before.name(player)} {'gets' if by > 0 else 'gives back'} {count(abs(by), what, what)}"
        for player in before.seats
        for what, by in _gains(before, after, player).items()
        if (player, what, by > 0) in by_hand
    ]
    if not twice:
        only_now = back_then
    coming = [card for card in most.due(after) if card not in most.due(before)]
    if coming and _took_influence_since_the_role(timeline):
        twice.append(f"{before.name(before.turn.player)} gets {len(coming)} Influence as this turn ends")
        end = len(timeline.entries)
        paid = (*only_now.insert.get(end, ()), *(PaidByHand(agenda=card.number) for card in coming))
        only_now = replace(only_now, insert={**only_now.insert, end: paid})
    if not twice:
        return back_then
    answers = {"Yes, it is entered already": only_now, "No, count it now": back_then}
    raise Unsure(f"That means {listed(twice)}. Has someone entered that by hand?", answers)


def _took_influence_since_the_role(timeline: Timeline[Game]) -> bool:
    turn = timeline.state.turn
    moves = (timeline.entries[place].move for place in lately.since_the_role(timeline))
    return bool(turn.roles) and AddInfluence(player=turn.player) in moves


def _gains(before: Game, after: Game, player: int) -> dict[str, int]:
    def tokens(game: Game) -> int:
        return len(game.clout.held(player)) + len(game.clout.played(player))

    influence = after.players[player].influence - before.players[player].influence
    return {what: by for what, by in (("Influence", influence), ("Clout", tokens(after) - tokens(before))) if by}
