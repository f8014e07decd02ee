"""What things cost one player now, and what they may do: a line for each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from companion.core.text import capital, count, listed, signed
from companion.oblivion.helper import buying, flipping, legality, modifiers, proposing, symbols
from companion.oblivion.helper.verdicts import Reason, Verdict, unless_unnamed
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.state import Game, Planet, Proposal
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.play import position, research

TECH_COSTS = (3, 5, 7)


@dataclass(frozen=True)
class Line:
    label: str
    role: Role | None
    verdict: Verdict
    unpriced: Proposal | None = None
    """What it is about, if its cost has to be asked for."""
    priced: bool = True
    """Whether its first sum stands for it."""

    @property
    def figure(self) -> str:
        return self.verdict.sums[0].figure if self.priced and self.verdict.sums else ""

    @property
    def said(self) -> str:
        return f"{self.label}: {self.figure + '. ' if self.figure else ''}{self.verdict.gist}"


def _face_down(game: Game, player: int) -> list[Planet]:
    return [planet for planet in game.players[player].planets if not planet.up]


def settling(game: Game, player: int) -> Iterator[Line]:
    for planet in _face_down(game, player):
        if planet.colonize_cost != UNTOLD:
            yield Line(f"Settle {planet.label}", "colonize", flipping.may_settle(game, player, planet))
    yield Line("Settle a planet", "colonize", flipping.may_settle(game, player, Planet()))


def attacking(game: Game, player: int) -> Iterator[Line]:
    for planet in _face_down(game, player):
        if planet.warfare_cost != UNTOLD:
            yield Line(f"Attack {planet.label}", "warfare", flipping.may_attack(game, player, planet))
    yield Line("Attack a planet", "warfare", flipping.may_attack(game, player, Planet()))


def annexing(game: Game, player: int) -> Iterator[Line]:
    for planet in _face_down(game, player):
        unpriced = Proposal(kind="annex", planet=planet.id) if planet.annex_cost == UNTOLD else None
        yield Line(f"Annex {planet.label}", "politics", proposing.may_annex(game, player, planet), unpriced)
        if legality.owns(game, player, proposing.BY_CARD) and not unpriced:
            verdict = proposing.may_annex(game, player, planet, by_card=True)
            yield Line(f"Annex {planet.label} by Political Annexation", "politics", verdict)
    yield Line("Annex a planet", "politics", proposing.may_annex_any(game, player))


def researching(game: Game, player: int) -> Iterator[Line]:
    allowed = buying.reach(game, player, None, research.face_up_types(game, player)).technologies
    for planets, cost in enumerate(TECH_COSTS, 1):
        number = sum(offer.cost == buying.price(game, player, cost) for offer in allowed)
        needed = f"{count(planets, 'planet')} of its type"
        reason = Reason("yes" if number else "short", "research", f"It needs {needed}. Yours open {number}.", needed)
        yield Line(f"Buy a {cost}-cost technology", "research", legality.may_research(game, player, cost, reason))


def upgrading(game: Game, player: int) -> Iterator[Line]:
    yield Line("Upgrade your tile", "research", legality.may_upgrade(game, player))


def playing(game: Game, player: int) -> Iterator[Line]:
    yield Line("Play a technology", None, legality.may_play_any(game))


def _proposing(kind: str, game: Game, player: int) -> Iterator[Line]:
    at = position.position_of(game, player)
    for proposal in position.proposals(at, (kind,)):
        if not proposal.bonus:
            unpriced = proposal if position.price(at, proposal) == UNTOLD else None
            verdict = proposing.may_propose(game, player, proposal)
            yield Line(capital(position.describe(at, proposal)), "politics", verdict, unpriced)


def hand_size(game: Game, player: int) -> Iterator[Line]:
    reasons = (Reason("note", "hand-size", "At the end of your own turn."), *unless_unnamed(game, "changes that"))
    yield Line("Hand size", None, Verdict(reasons, (modifiers.hand_size(game, player),)))


def free_symbols(game: Game, player: int) -> Iterator[Line]:
    sums = {role: symbols.symbols(game, player, role, leading=False) for role in ROLES}
    if have := {role: each for role, each in sums.items() if each.parts}:
        gist = listed(f"{signed(sum(n for _, n in each.parts))} {title(role)}" for role, each in have.items())
        verdict = Verdict((Reason("note", "following", f"{gist}. Leading adds 1."),), tuple(have.values()))
        yield Line("Symbols without a card", None, verdict, priced=False)


def winning(game: Game, player: int) -> Iterator[Line]:
    if game.board.victory:
        yield Line("Win by an Alternate Victory", None, legality.may_win(game))


TOPICS: dict[str, Callable[[Game, int], Iterator[Line]]] = {
    "settling": settling,
    "attacking": attacking,
    "annexing": annexing,
    "researching": researching,
    "upgrading": upgrading,
    "playing": playing,
    "activating": partial(_proposing, "activate"),
    "dismissing": partial(_proposing, "dismiss"),
    "hand_size": hand_size,
    "symbols": free_symbols,
    "win": winning,
}
"""By the names that the reference's answers have for them."""
_HEADINGS = {
    "Planets": ("settling", "attacking", "annexing"),
    "Technology": ("researching", "upgrading", "playing"),
    "Agendas, leading Politics": ("activating", "dismissing"),
    "Also": ("hand_size", "symbols", "win"),
}


def lines_on(game: Game, player: int, *topics: str) -> list[Line]:
    """Planets that are told alike share a line."""
    return list({line.said: line for topic in topics for line in TOPICS[topic](game, player)}.values())


def overview(game: Game, player: int) -> dict[str, list[Line]]:
    return {heading: lines_on(game, player, *topics) for heading, topics in _HEADINGS.items()}
