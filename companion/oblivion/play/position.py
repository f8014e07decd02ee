"""What the Leader of a Politics role may do next. The buttons, the refusals and the advice all ask here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import itemgetter

from companion.core.model import put
from companion.core.refusal import Refusal
from companion.oblivion.model import cards
from companion.oblivion.model.costs import NO_COST, UNTOLD, Cost, Untold
from companion.oblivion.model.effects import AnnexAny, Translate
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda, Game, Proposal, Row
from companion.oblivion.model.words import PlanetType, RowName
from companion.oblivion.play import agendas, clout, in_force, steps

USUAL_ANNEX_COST = 4
"""Offered first for a planet that is not tracked."""
PRINTED_ANNEX_COSTS = (2, 3, 4, 5, 6, 7, None)
"""The choices for such a planet. None is one without an Annex cost."""
_KINDS = ("activate", "dismiss", "annex")
_proposal = lru_cache(1024)(Proposal)
"""Advice tries the same few proposals thousands of times, and each is slow to make."""


@dataclass(frozen=True)
class Target:
    """A face-down planet of the Leader's."""

    id: int
    name: str
    printed: Cost = NO_COST
    campaign: int | None = None
    clout_slots: int = 0
    type: PlanetType | None = None
    influence: int | None = None


@dataclass(frozen=True)
class Position:
    costs: Costs
    upcoming: Row
    active: Row
    pool: int
    """Symbols not yet spent, without the Leader's tokens."""
    tokens: int = 0
    improved: bool = False
    planets: tuple[Target, ...] | None = ()
    """None when none has been told."""
    declared: Proposal | None = None
    done: tuple[Proposal, ...] = ()
    victory: RowName | None = None
    victory_cost: int | Untold = UNTOLD
    extra_draw: int = 0
    drawable: int = 42
    """Tokens in the bag and the discards."""
    untracked: tuple[int | None, ...] = (USUAL_ANNEX_COST, None)
    """The printed Annex costs to offer when no planet has been told. None is a planet without one."""

    @property
    def means(self) -> int:
        return self.pool + self.tokens

    def agenda(self, proposal: Proposal) -> Agenda | None:
        """The card in the slot that a proposal names."""
        row, slot = self.upcoming if proposal.kind == "activate" else self.active, proposal.slot
        return row[slot] if slot is not None and 0 <= slot < len(row) else None


@dataclass(frozen=True)
class Offer:
    proposal: Proposal
    price: int
    tokens: int
    """How many of the Leader's it takes. The pool is spent first."""


def position_of(game: Game, leader: int) -> Position:
    """The role in progress or, outside one, the role that this player would open with the card and gold symbols."""
    role = game.politics if game.politics and game.politics.leader == leader else None
    campaign, own = dict(game.turn.campaign), game.players[leader]
    targets = tuple(
        Target(
            planet.id,
            planet.label,
            planet.annex_cost,
            campaign.get(planet.id),
            planet.clout_slots,
            planet.type,
            cards.START_PLANET if planet.start and planet.influence is None else planet.influence,
        )
        for planet in own.planets
        if not planet.up
    )
    told = any(not each.up and (each.type or each.annex is not None or not each.start) for each in own.planets)
    return Position(
        costs=game.costs,
        upcoming=game.board.upcoming,
        active=game.board.active,
        pool=role.pool if role else role_card(game) + standing_symbols(game, leader),
        tokens=len(game.clout.held(leader)),
        improved=own.improved,
        planets=targets if told else None,
        declared=role.declared if role else None,
        victory=game.board.victory,
        victory_cost=game.settings.victory_cost(len(game.players)),
        extra_draw=clout.extra_draws(game, leader),
        drawable=game.bag + len(game.clout.discards),
    )


def role_card(game: Game) -> int:
    """The symbols that leading Politics brings by itself."""
    return 1 if game.left("politics") or not game.tracking.turns else game.settings.empty_politics_symbols


def standing_symbols(game: Game, player: int) -> int:
    """The Politics symbols that take no card or token: gold ones, and those that a translator finds in the Empire."""
    sources = {each.source for _, each in in_force.effects(game, player, Translate) if "politics" in each.into}
    return sum(number for role in ("politics", *sources) for _, number in in_force.symbols(game, player, role))


def target_of(position: Position, proposal: Proposal) -> Target | None:
    if position.planets is None:
        name = "a planet" if proposal.printed is None else f"a planet marked Annex {proposal.printed}"
        return Target(0, name, proposal.printed or NO_COST) if proposal.planet is None else None
    return next((target for target in position.planets if target.id == proposal.planet), None)


def annex_parts(position: Position, target: Target) -> dict[str, int]:
    """The cheapest Annex cost that the planet has and what raises it, by their sources. Empty if it has none."""
    tile = cards.tile(position.improved)
    granted = ((tile.name, effect.cost) for effect in tile.having(AnnexAny))
    sources = (("Printed cost", target.printed), ("Campaign Trail", target.campaign), *granted)
    costs = [(source, cost) for source, cost in sources if isinstance(cost, int)]
    return dict([min(costs, key=itemgetter(1))]) | in_force.annex_surcharges(position.active) if costs else {}


def annex_cost(position: Position, target: Target) -> Cost:
    if target.printed == UNTOLD:
        return UNTOLD
    return sum(parts.values()) if (parts := annex_parts(position, target)) else NO_COST


def exists(position: Position, proposal: Proposal) -> bool:
    if proposal.kind == "annex":
        return target_of(position, proposal) is not None
    return position.victory == proposal.row if proposal.slot is None else position.agenda(proposal) is not None


def price(position: Position, proposal: Proposal) -> Cost:
    """At this moment. One without a target has none."""
    if target := proposal.kind == "annex" and target_of(position, proposal):
        return annex_cost(position, replace(target, printed=0) if proposal.bonus else target)
    if not exists(position, proposal):
        return NO_COST
    if proposal.slot is None:
        return position.victory_cost
    return (position.costs.upcoming if proposal.kind == "activate" else position.costs.active)[proposal.slot]


def subject(position: Position, proposal: Proposal) -> str:
    """The name of the Agenda or planet that it is about."""
    if proposal.kind == "annex":
        target = target_of(position, proposal)
        return target.name if target else "a planet"
    if proposal.slot is None:
        return cards.agendas()[cards.TRADITIONAL_VICTORY].name
    card = position.agenda(proposal)
    if card is None:
        return "an Agenda"
    return agendas.label(card) if card.number else f"the Agenda that costs {price(position, proposal)}"


def describe(position: Position, proposal: Proposal) -> str:
    """Such as "activate Most Fertile"."""
    return f"{proposal.kind} {subject(position, proposal)}"


def _bonus_open(position: Position) -> bool:
    return bool(position.done) and position.done[-1].kind == "activate" and position.done[-1].slot is None


def _open_kinds(position: Position) -> set[str]:
    return set(_KINDS).difference(done.kind for done in position.done if not done.bonus)


def proposals(position: Position, kinds: Collection[str] = _KINDS) -> Iterator[Proposal]:
    """Everything of these kinds that has a target, affordable or not, and Traditional Victory's Annex."""
    slots = (*range(max(len(position.upcoming), len(position.active))), None)
    named = (_proposal(kind=kind, slot=slot) for kind in ("activate", "dismiss") if kind in kinds for slot in slots)
    yield from (proposal for proposal in named if exists(position, proposal))
    planets: list[int | None] = [target.id for target in position.planets or ()]
    if "annex" in kinds:
        yield from (_proposal(kind="annex", planet=planet) for planet in planets)
        yield from (_proposal(kind="annex", printed=cost) for cost in position.untracked if position.planets is None)
    if _bonus_open(position):
        free = [None] if position.planets is None and position.untracked else planets
        yield from (_proposal(kind="annex", planet=planet, bonus=True) for planet in free)


def must_do_declared(position: Position) -> bool:
    cost = None if position.declared is None or position.done else price(position, position.declared)
    return isinstance(cost, int) and cost <= position.means


def target_refusals(position: Position, proposal: Proposal) -> list[Refusal]:
    """Why it cannot even be declared."""
    if not exists(position, proposal):
        what = "face-down planet of the Leader's" if proposal.kind == "annex" else "Agenda there"
        return [Refusal("declare", f"There is no such {what}.", possible=False)]
    if proposal.bonus and not _bonus_open(position):
        victory = cards.agendas()[cards.TRADITIONAL_VICTORY]
        return [Refusal(victory.key, f"That Annex comes only straight after activating {victory.name}.")]
    if price(position, proposal) == NO_COST:
        return [
            Refusal("annex", "That planet has no Annex cost. The improved tile or Campaign Trail would give it one.")
        ]
    return []


def unpriced(position: Position) -> list[Proposal]:
    """Those that nothing can be said of until someone reads their cost off the card."""
    return [proposal for proposal in proposals(position) if price(position, proposal) == UNTOLD]


def refusals(position: Position, proposal: Proposal) -> list[Refusal]:
    """Every reason why it cannot be done now. Without a declaration, only the outcome is judged, not the payment."""
    found = target_refusals(position, proposal)
    if not proposal.bonus and proposal.kind not in _open_kinds(position):
        found.append(Refusal("further-proposals", f"One Politics role can {proposal.kind} only once."))
    declared = position.declared
    if declared is None:
        return found
    if must_do_declared(position) and proposal != declared:
        found.append(Refusal("must-spend", "The declared proposal can be paid for, so it must be done, and first."))
    if position.done and position.done[0] != declared and not proposal.bonus:
        found.append(Refusal("fallback", "The declared proposal failed, so only one other may be done."))
    cost = price(position, proposal)
    if isinstance(cost, int) and cost > position.means:
        have = f"{position.pool} in the pool and {position.tokens} Clout"
        found.append(Refusal("pool", f"It costs {cost}. With {have}, that is {cost - position.means} short."))
    return found


def offer(position: Position, proposal: Proposal) -> Offer:
    """What is done without a known cost is booked as free."""
    cost = price(position, proposal)
    paid = cost if isinstance(cost, int) else 0
    return Offer(proposal, paid, max(0, paid - position.pool))


def offers(position: Position) -> list[Offer]:
    """Exactly the next proposals that are known to be legal."""
    # A declared planet that is not tracked may have an unusual printed cost.
    declared = [position.declared] if position.declared and not position.done else []
    candidates = dict.fromkeys((*proposals(position, _open_kinds(position)), *declared))
    priced = (proposal for proposal in candidates if price(position, proposal) != UNTOLD)
    return [offer(position, proposal) for proposal in priced if not refusals(position, proposal)]


def after(position: Position, chosen: Offer) -> Position:
    """The position once a proposal has fully resolved, with those bonuses that change what may follow."""
    proposal = chosen.proposal
    position = replace(
        position,
        pool=position.pool - (chosen.price - chosen.tokens),
        tokens=position.tokens - chosen.tokens,
        done=(*position.done, proposal),
    )
    if target := proposal.kind == "annex" and target_of(position, proposal):
        planets = position.planets and tuple(other for other in position.planets if other is not target)
        return drawing(replace(position, planets=planets), clout.draw_size(target.clout_slots, position.extra_draw))
    if proposal.slot is None:
        return replace(position, victory="active" if proposal.kind == "activate" else "upcoming")
    if proposal.kind == "dismiss":
        return replace(position, active=put(position.active, proposal.slot, None))
    card = position.agenda(proposal) or Agenda()
    upcoming, (active, _) = put(position.upcoming, proposal.slot, None), agendas.bump(position.active, card)
    bonus = steps.bonus_tried(card.number)
    position = replace(position, upcoming=upcoming, active=active, improved=position.improved or bonus.improves)
    return drawing(position, clout.draw_size(bonus.draws, position.extra_draw))


def drawing(position: Position, count: int) -> Position:
    """The position once the Leader has drawn this many tokens, or as many as there are."""
    count = min(count, position.drawable)
    return replace(position, tokens=position.tokens + count, drawable=position.drawable - count) if count else position
