"""What advice goes on besides the board: the turns left, who is ahead, and what each Empire holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from companion.core.model import put
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Game, Planet, Row
from companion.oblivion.model.words import PlanetType
from companion.oblivion.play import empires, ending, in_force
from companion.oblivion.play.forecast import forecast
from companion.oblivion.play.position import Target

USUAL_TURNS = 4
"""Assumed where nothing tells how far the game has come."""
HORIZON = 6
"""No turn beyond these is counted: by then the Agendas will be others."""
TURNS_PER_CARD = 3
"""The lowest stack's pace until the game has one of its own. The supply is taken to lose 1 Influence a turn."""
START_PLANET = 2
USUAL_PLANET = 3
"""The Influence of a planet whose front is not known: about the average of the base game's."""
YOU, RIVAL = "You", "Your rival"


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
    leads: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    """Whom each "most ..." Agenda pays, by its number, where that is known without tracked Empires."""
    tracked: Game | None = None
    """The game, if it tracks Empires."""
    fronts: Mapping[int, int] = field(default_factory=dict)
    """The Influence of those face-down planets whose fronts are known."""
    kinds: Mapping[int, PlanetType] = field(default_factory=dict)
    """The types of those face-down planets that a "most ..." Agenda on the board would count."""

    def worth(self, target: Target) -> int:
        return self.fronts.get(target.id, USUAL_PLANET)

    def kind(self, target: Target) -> PlanetType | None:
        return self.kinds.get(target.id)

    def paid_by(self, card: AgendaCard, annexed: tuple[PlanetType, ...]) -> tuple[int, ...] | None:
        """Whom a "most ..." Agenda pays once the Leader has annexed planets of these types. None if not known."""
        if (game := self.tracked) is None:
            return self.leads.get(card.number)
        if annexed:
            own = game.players[self.leader]
            planets = (*own.planets, *(Planet(type=kind, up=True) for kind in annexed))
            game = game.but(players=put(game.players, self.leader, own.but(planets=planets)))
        return tuple(seat for seat in game.seats if in_force.has_most(game, seat, card.having(Most)[0].of))


def ask_turns(inquiry: Inquiry, guess: int, label: str = "Your turns left") -> int:
    return inquiry.number("turns", label, guess, least=1, detail="This one included. It starts as an estimate")


def ask_leads(
    inquiry: Inquiry, board: Row, names: Sequence[str], known: Mapping[int, tuple[int, ...]]
) -> dict[int, tuple[int, ...]]:
    """Who leads each "most ..." Agenda on the board: as this screen was told, or else as the game has shown."""
    leads = dict(known)
    for card in _mosts(board):
        key, shown = f"most:{card.number}", known.get(card.number)
        default = None if shown is None else min(shown, default=len(names))
        told = inquiry.choice(key, f"{card.name} pays", [*names, "Nobody"], default)
        if told is not None and told != default:
            leads[card.number] = (told,) if told < len(names) else ()
    return leads


def head_to_head(turns: int, rival_turns: int, leads: Mapping[int, tuple[int, ...]]) -> Outlook:
    """For a position without a game."""
    return Outlook((Side(YOU, turns), Side(RIVAL, rival_turns)), 0, leads)


def outlook_of(game: Game, leader: int, inquiry: Inquiry, *, own: bool) -> Outlook:
    """`own` is whether the Leader is the one asking, and so knows the fronts of their face-down planets."""
    turns = ending.turns_left(game) if game.tracking.turns else None
    if turns is None:
        label = "Your turns left" if own else f"{game.name(leader)}'s turns left"
        left = ask_turns(inquiry, estimated_turns(game), label)
        turns = tuple(left - (game.place_in_round(seat) < game.place_in_round(leader)) for seat in game.seats)
    tracked = any(
        any(planet.type or planet.annex or planet.name for planet in each.planets) or each.techs
        for each in game.players
    )
    board = (*game.board.upcoming, *game.board.active)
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
    if not tracked:
        return Outlook(sides, leader, ask_leads(inquiry, board, [side.name for side in sides], {}))
    planets = game.players[leader].planets
    fronts = {planet.id: START_PLANET for planet in planets if planet.start}
    if own:
        fronts |= {planet.id: planet.influence for planet in planets if planet.influence is not None}
    counted = {card.having(Most)[0].of for card in _mosts(board)}
    kinds = {planet.id: planet.type for planet in planets if planet.type and counted & {planet.type, "types"}}
    return Outlook(sides, leader, tracked=game, fronts=fronts, kinds=kinds)


def _mosts(board: Row) -> list[AgendaCard]:
    return [card for card in in_force.named(board) if card.having(Most)]


def estimated_turns(game: Game) -> int:
    """For each player, while the end has not been triggered or turns are not tracked."""
    if game.ending.trigger:
        return 2
    if by_pace := forecast(game):
        return by_pace.rounds + 1
    until = [game.supply]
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
        annexable=sum(isinstance(planet.annex_cost, int) for planet in down),
        permanents=in_force.permanents(game, player),
        played=len(played),
        cheap=sum(tech.cost == 3 for tech in played),
        gold=in_force.gold(game, player),
    )
