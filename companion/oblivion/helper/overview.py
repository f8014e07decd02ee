"""What is in force for one player, what things cost them now, and what they may do."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.text import capital, count, listed, signed
from companion.oblivion.helper import buying, flipping, legality, proposing, sums
from companion.oblivion.helper.verdicts import Reason, Verdict, unless_unnamed
from companion.oblivion.model.cards import Card
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.state import Game, Planet, Proposal
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.play import abilities, in_force, position

TECH_COSTS = (3, 5, 7)
TOPICS: dict[str, Role | None] = {
    "settle": "colonize",
    "attack": "warfare",
    "annex": "politics",
    "research": "research",
    "upgrade": "research",
    "play": None,
    "activate": "politics",
    "dismiss": "politics",
    "hand_size": None,
    "symbols": None,
    "win": None,
}
"""By the names that the reference's answers have for them, each with its role."""


@dataclass(frozen=True)
class Possibility:
    topic: str
    label: str
    verdict: Verdict
    unpriced: Proposal | None = None
    """What it is about, if its cost has to be asked for."""

    @property
    def figure(self) -> str:
        """Its cost. The symbols have a sum for each role, and no one figure."""
        return self.verdict.sums[0].figure if self.verdict.sums and self.topic != "symbols" else ""

    @property
    def said(self) -> str:
        return f"{self.label}: {self.figure + '. ' if self.figure else ''}{self.verdict.gist}"


def overview(game: Game, player: int) -> dict[str, list[Possibility]]:
    """Under headings. Planets that are told alike share a line."""
    groups = {"Planets": _planets, "Technology": _technology, "Agendas, leading Politics": _agendas, "Also": _also}
    return {heading: [*{each.said: each for each in of(game, player)}.values()] for heading, of in groups.items()}


def working_cards(game: Game, player: int) -> list[Card]:
    """The player's own. One that is played from the hand is left out unless the app follows what it does."""
    own = {card.key: card for card in in_force.own_cards(game, player)}
    return [card for card in own.values() if card.effects or not abilities.is_played(card)]


def _planets(game: Game, player: int) -> Iterator[Possibility]:
    face_down, untold = [planet for planet in game.players[player].planets if not planet.up], Planet(name="a planet")
    for planet in (*(each for each in face_down if each.colonize_cost != UNTOLD), untold):
        yield Possibility("settle", f"Settle {planet.label}", flipping.may_settle(game, player, planet))
    for planet in (*(each for each in face_down if each.warfare_cost != UNTOLD), untold):
        yield Possibility("attack", f"Attack {planet.label}", flipping.may_attack(game, player, planet))
    for planet in face_down:
        unpriced = Proposal(kind="annex", planet=planet.id) if planet.annex_cost == UNTOLD else None
        yield Possibility("annex", f"Annex {planet.label}", proposing.may_annex(game, player, planet), unpriced)
        if legality.owns(game, player, proposing.BY_CARD) and not unpriced:
            verdict = proposing.may_annex(game, player, planet, by_card=True)
            yield Possibility("annex", f"Annex {planet.label} by Political Annexation", verdict)
    yield Possibility("annex", "Annex a planet", proposing.may_annex_any(game, player))


def _technology(game: Game, player: int) -> Iterator[Possibility]:
    allowed = buying.reach(game, player).technologies
    for planets, cost in enumerate(TECH_COSTS, 1):
        number = sum(each.cost == buying.price(game, player, cost) for each in allowed)
        needed = f"{count(planets, 'planet')} of its type"
        reason = Reason("yes" if number else "short", "research", f"It needs {needed}. Yours open {number}.", needed)
        verdict = legality.may_research(game, player, cost, reason)
        yield Possibility("research", f"Buy a {cost}-cost technology", verdict)
    yield Possibility("upgrade", "Upgrade your tile", legality.may_upgrade(game, player))
    yield Possibility("play", "Play a technology", legality.may_play_any(game))


def _agendas(game: Game, player: int) -> Iterator[Possibility]:
    at = position.position_of(game, player)
    for proposal in position.proposals(at, ("activate", "dismiss")):
        unpriced = proposal if position.price(at, proposal) == UNTOLD else None
        verdict = proposing.may_propose(game, player, proposal)
        yield Possibility(proposal.kind, capital(position.describe(at, proposal)), verdict, unpriced)


def _also(game: Game, player: int) -> Iterator[Possibility]:
    reasons = (Reason("note", "hand-size", "At the end of your own turn."), *unless_unnamed(game, "changes that"))
    yield Possibility("hand_size", "Hand size", Verdict(reasons, (sums.hand_size(game, player),)))
    symbols = {role: sums.symbols(game, player, role, leading=False) for role in ROLES}
    if have := {role: each for role, each in symbols.items() if each.parts}:
        gist = listed(f"{signed(each.change)} {title(role)}" for role, each in have.items())
        verdict = Verdict((Reason("note", "following", f"{gist}. Leading adds 1."),), tuple(have.values()))
        yield Possibility("symbols", "Symbols without a card", verdict)
    if game.board.victory:
        yield Possibility("win", "Win by an Alternate Victory", legality.may_win(game))
