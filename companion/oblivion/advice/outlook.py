"""What advice goes on besides the board: the turns left, who is ahead, and what each Empire holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil

from companion.core.model import put
from companion.core.text import continued
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Game
from companion.oblivion.play import empires, ending, in_force

USUAL_TURNS = 4
"""Assumed where nothing tells how far the game has come."""
HORIZON = 6
"""No turn beyond these is counted: by then the Agendas will be others."""
TURNS_PER_CARD = 3
"""How fast the lowest stack is taken to shrink. The supply is taken to lose 1 Influence a turn."""
START_PLANET = 2
RIVAL = "Your rival"


@dataclass(frozen=True)
class Empire:
    """What decides how much an Agenda matters to a player. The defaults stand for an Empire that is not tracked."""

    face_up: int = 3
    face_down: int = 1
    annexable: int = 1
    permanents: int = 1
    played: int = 1
    """Technology cards that are played from the hand."""
    cheap: int = 1
    """Those of them that cost 3."""
    gold: int = 1


@dataclass(frozen=True)
class Side:
    name: str
    turns: int
    """Still to end, so the Leader's include this one."""
    total: int = 0
    improved: bool = False
    empire: Empire = Empire()


@dataclass(frozen=True)
class Outlook:
    sides: tuple[Side, ...]
    leader: int
    inquiry: Inquiry
    tracked: Game | None = None
    """The game, if it tracks Empires."""
    planets: Mapping[int, int] = field(default_factory=dict)
    """The Influence of those face-down planets whose fronts are known."""
    planet_sure: bool = True
    """False until someone says whether a Leader without a tracked Empire has a planet to annex."""

    def paid_by(self, card: AgendaCard, annexed: frozenset[int], *, ask: bool) -> tuple[int, ...] | None:
        """Whom a "most ..." Agenda pays once the Leader has annexed these planets. None if nobody has said."""
        if game := self.tracked:
            own = game.players[self.leader]
            flipped = tuple(planet.but(up=True) if planet.id in annexed else planet for planet in own.planets)
            game = game.but(players=put(game.players, self.leader, own.but(planets=flipped)))
            return tuple(seat for seat in game.seats if in_force.has_most(game, seat, card.having(Most)[0]))
        if ask:
            names = [side.name for side in self.sides]
            self.inquiry.choice(most_key(card.number), f"Who has the {continued(card.name)}?", [*names, "Nobody"])
        told = self.inquiry.answers.get(most_key(card.number))
        return None if told is None else (told,) if told < len(self.sides) else ()


def most_key(number: int) -> str:
    return f"most:{number}"


def ask_turns(inquiry: Inquiry, guess: int, label: str = "Your turns left") -> int:
    detail = "This one included" + ("" if "turns" in inquiry.answers else ". An estimate")
    return inquiry.number("turns", label, guess, least=1, detail=detail)


def head_to_head(inquiry: Inquiry, turns: int, rival_turns: int) -> Outlook:
    """For a position without a game."""
    return Outlook((Side("You", turns), Side(RIVAL, rival_turns)), 0, inquiry)


def outlook_of(game: Game, leader: int, inquiry: Inquiry, *, own: bool) -> Outlook:
    """`own` is whether the Leader is the one asking, and so knows the fronts of their face-down planets."""
    turns = ending.turns_left(game) if game.tracking.turns else None
    if turns is None:
        label = "Your turns left" if own else f"{game.name(leader)}'s turns left"
        left = ask_turns(inquiry, estimated_turns(game), label)
        turns = tuple(left - (game.place_in_round(seat) < game.place_in_round(leader)) for seat in game.seats)
    tracked = game.tracking.empires
    sides = tuple(
        Side(
            game.name(seat),
            turns[seat],
            # Tokens alone say too little of who is ahead, so untracked Empires count as level.
            empires.running_total(game, seat) if tracked else 0,
            game.players[seat].improved,
            _empire(game, seat) if tracked else Empire(),
        )
        for seat in game.seats
    )
    fronts = {planet.id: START_PLANET for planet in game.players[leader].planets if planet.start}
    if own:
        fronts |= {each.id: each.influence for each in game.players[leader].planets if each.influence is not None}
    sure = tracked or "planet" in inquiry.answers
    return Outlook(sides, leader, inquiry, game if tracked else None, fronts if tracked else {}, sure)


def estimated_turns(game: Game) -> int:
    """For each player, while the end has not been triggered or turns are not tracked."""
    if game.ending.trigger:
        return 2
    until = [game.supply] if game.tracking.influence else []
    if game.tracking.turns:
        until.append(TURNS_PER_CARD * sorted(game.stacks)[ending.stacks_needed(game) - 1])
    return max(1, ceil(min(until) / len(game.players))) + 1 if until else USUAL_TURNS


def _empire(game: Game, player: int) -> Empire:
    own = game.players[player]
    down = [planet for planet in own.planets if not planet.up]
    played = [tech for tech in own.techs if not tech.permanent]
    return Empire(
        face_up=len(own.planets) - len(down),
        face_down=len(down),
        annexable=sum(planet.annex is not None for planet in down),
        permanents=in_force.permanents(game, player),
        played=len(played),
        cheap=sum(tech.cost == 3 for tech in played),
        gold=in_force.gold(game, player),
    )
