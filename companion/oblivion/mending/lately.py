"""What has just happened, as far as the table may want to answer it."""

from typing import TypeVar

from companion.core.timeline import Timeline
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.facts import InfluenceChanged, PlanetSet, RoleLed, Slid
from companion.oblivion.model.state import Game, Planet, Token, Turn
from companion.oblivion.play import clout, most
from companion.oblivion.play.clout import SpendClout
from companion.oblivion.play.journeys import Journey, journeys
from companion.oblivion.play.turns import LeadRole

LOOK_BACK = 12
F = TypeVar("F")


def latest(timeline: Timeline[Game], kind: type, at: int | None = None) -> int | None:
    """The place of the last entry with such a fact, if an edit can reach it."""
    places = reversed(range(timeline.reach, len(timeline.entries) if at is None else at))
    return next((each for each in places if any(isinstance(fact, kind) for fact in timeline.entries[each].facts)), None)


def since_the_role(timeline: Timeline[Game]) -> list[int]:
    """The places of the latest entries, newest first, as far back as the latest role."""
    places = []
    for place in reversed(range(len(timeline.entries))[-LOOK_BACK:]):
        places.append(place)
        if any(isinstance(fact, RoleLed) for fact in timeline.entries[place].facts):
            break
    return places


def _facts(timeline: Timeline[Game], kind: type[F]) -> list[F]:
    return [fact for at in since_the_role(timeline) for fact in timeline.entries[at].facts if isinstance(fact, kind)]


def paid_for_most(timeline: Timeline[Game]) -> list[tuple[AgendaCard, int]]:
    """Each "most ..." Agenda that has just paid, and whom."""
    active = {card.key: card for card in most.active(timeline.state)}
    paid = {fact.source: fact.player for fact in _facts(timeline, InfluenceChanged) if fact.source in active}
    return [(active[source], player) for source, player in paid.items()]


def assumed_token(timeline: Timeline[Game]) -> Token | None:
    """The one just spent, if its face was taken from the role."""
    if not timeline.entries or not isinstance(timeline.entries[-1].move, SpendClout):
        return None
    return clout.last_assumed(*timeline.states[-2:])


def deals(timeline: Timeline[Game]) -> dict[str, list[Journey]]:
    """How the Agendas moved in the latest entries that slid the Upcoming row, by the entry's id."""
    latest = zip(timeline.entries[-2:], timeline.states[-3:-1], strict=True)
    slid = ((entry, before) for entry, before in latest if any(isinstance(fact, Slid) for fact in entry.facts))
    return {entry.id: journeys(before.board, entry.facts) for entry, before in slid}


def may_be_second_role(timeline: Timeline[Game]) -> bool:
    """Whether the latest entry passed the turn with a role that the previous player could have led as their second."""
    if not timeline.entries or not isinstance(timeline.entries[-1].move, LeadRole):
        return False
    before, after = timeline.states[-2:]
    if not before.turn.roles or before.turn.player == after.turn.player or not before.options.escalation:
        return False
    if any(card and card.number is None for card in after.board.active) and "politics" in before.turn.roles:
        return True
    # A technology that grants one has to be bought first, and may not have been told.
    researched = any("research" in game.turn.roles for game in timeline.states)
    return researched or bool(before.players[before.turn.player].techs)


def politics_begun(timeline: Timeline[Game]) -> list[Turn]:
    """The turn of each Politics role so far."""
    roles = {game.politics.key: game.turn for game in timeline.states if game.politics}
    return list(roles.values())


def cards_dealt(timeline: Timeline[Game]) -> int:
    """By the latest slide. After Executive Order it can be three."""
    return max(
        (fact.dealt for entry in timeline.entries[-2:] for fact in entry.facts if isinstance(fact, Slid)), default=0
    )


def annexed_untold(timeline: Timeline[Game]) -> Planet | None:
    """The planet that the latest role annexed, while its value has not been told."""
    annexed = {fact.id for fact in _facts(timeline, PlanetSet) if fact.annexed}
    planets = (each for own in timeline.state.players for each in own.planets)
    return next((each for each in planets if each.id in annexed and each.influence is None), None)


def have_flipped(timeline: Timeline[Game]) -> set[int]:
    """The players who have told of a face-up planet since the latest role."""
    return {fact.player for fact in _facts(timeline, PlanetSet) if fact.planet and fact.planet.up and fact.planet.type}
