"""A player's chance of getting the Clout that they need, with the cards that are working for them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple

from companion.core.moves import Viewer
from companion.core.odds import belief as beliefs
from companion.core.odds import simulation
from companion.core.odds.belief import Belief, Counts
from companion.core.odds.needs import Clause, Need
from companion.oblivion.model.cards import techs, tile
from companion.oblivion.model.effects import Ability, Translate
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds.knowledge import NONE, Knowledge, faces, knowledge
from companion.oblivion.play import clout, in_force
from companion.oblivion.play.position import standing_symbols

FEWEST_DRAWS, MOST_DRAWS = 8, 60
"""Of a curve."""
MOST_WORK = 12_000
"""Multiplications that one figure may take on a screen. Past that it is sampled."""
SAMPLES = 1000
SAMPLED = f"the draw runs through another reshuffle, so it was tried {SAMPLES:,} times and not counted out"
CERTAIN, IMPOSSIBLE = Need(()), Need((), any_one=True)

Mode = Literal["all", "any", "mix"]


class Goal(NamedTuple):
    """At least so many of each role: all of them, any one of them, or that many in any mix of those roles."""

    wanted: Counts = NONE
    mode: Mode = "all"

    @property
    def terms(self) -> tuple[Clause, ...]:
        named = [kind for kind, amount in enumerate(self.wanted) if amount]
        if self.mode == "mix" and named:
            return (Clause(tuple(named), ">=", sum(self.wanted)),)
        return tuple(Clause((kind,), ">=", self.wanted[kind]) for kind in named)


class Odds(NamedTuple):
    chance: Fraction
    doubt: str = ""
    """Why it is an estimate, if it is."""


class Cards(NamedTuple):
    extra: int = 0
    """Political Clout's token."""
    translated: frozenset[Face] = frozenset()
    """The roles that any token can serve as."""


NO_GOAL, NO_CARDS = Goal(), Cards()


def cards_of(game: Game, player: int) -> Cards:
    into = {
        role for _, each in in_force.effects(game, player, Translate) if each.source == "politics" for role in each.into
    }
    return Cards(clout.extra_draws(game, player), frozenset(face for face in FACES if face in into))


@dataclass(frozen=True)
class Prospects:
    """Everything that a player's odds depend on."""

    known: Knowledge
    hand: Counts = NONE
    held: int = 0
    """Unnamed tokens too: they count only where any token serves."""
    cards: Cards = NO_CARDS

    def gained(self, symbols: int) -> int:
        """The tokens from one draw of so many. With bag and discards empty it comes up short."""
        return min(clout.draw_size(symbols, self.cards.extra), self.known.belief.reach)

    def need(self, goal: Goal, draws: int, discard: int = 0) -> Need:
        """What the drawn tokens must show, after those that are held, the translators and the best discard."""
        kept, terms = max(0, self.held + draws - discard), []
        if goal.mode != "any" and kept < sum(goal.wanted):
            return IMPOSSIBLE
        for term in goal.terms:
            missing = term.amount - sum(self.hand[kind] for kind in term.kinds)
            if term.amount > kept:
                continue
            if missing > 0 and not any(FACES[kind] in self.cards.translated for kind in term.kinds):
                terms.append(term._replace(amount=missing))
            elif goal.mode == "any":
                return CERTAIN
        return Need(tuple(terms), goal.mode == "any")

    def odds(self, goal: Goal, draws: int, discard: int = 0) -> Odds:
        return self.drawing(self.need(goal, draws, discard), draws)

    def drawing(self, need: Need, draws: int) -> Odds:
        """The odds of what is drawn alone."""
        belief = self.known.belief
        if not need.terms:
            return Odds(Fraction(not need.any_one))
        if draws > belief.size and beliefs.work(belief, draws, need) > MOST_WORK:
            return Odds(_sampled(belief, draws, need), self.known.doubt(draws) or SAMPLED)
        return Odds(_exact(belief, draws, need), self.known.doubt(draws))

    def curve(self, goal: Goal, draws: int) -> list[Odds]:
        """The odds with no tokens drawn, with one, and so on: to the 90% mark, and a little past `draws`."""
        curve = []
        for tokens in range(min(self.known.belief.reach, MOST_DRAWS) + 1):
            curve.append(self.odds(goal, tokens))
            if 10 * curve[-1].chance >= 9 and tokens >= max(FEWEST_DRAWS, draws + 1):
                break
        return curve

    def recon(self, goal: Goal) -> Odds:
        """Taking the best token of all in the bag and the discards."""
        reach = self.known.belief.reach
        need = self.need(goal, min(1, reach))
        if need.any_one:
            need = Need(tuple(term for term in need.terms if term.amount == 1), any_one=True)
        elif sum(term.amount for term in need.terms) > 1:
            need = IMPOSSIBLE
        return self.drawing(need, reach)

    def by_an_action(self, goal: Goal) -> Iterator[tuple[str, str, Odds]]:
        """Each card whose Action is there to get Clout: its name, what it does, and the odds."""
        for card in (tile(False), tile(True), techs()["tech:targeted-lobbying"]):
            for does in map(_counts, card.having(Ability)):
                if draws := self.gained(does["draw"]):
                    discard = f", discard {does['discard']}" if does["discard"] else ""
                    yield card.name, f"Draw {draws}{discard}", self.odds(goal, draws, does["discard"])
                elif does["recon"]:
                    yield card.name, "Recon for the best one", self.recon(goal)

    def each_role(self, draws: int, amount: int = 1) -> dict[Face, Odds]:
        """Of drawing at least so many, on top of what is held."""
        return {
            face: Odds(Fraction(draws >= amount))
            if face in self.cards.translated
            else self.drawing(Need((Clause((kind,), ">=", amount),)), draws)
            for kind, face in enumerate(FACES)
        }

    def spread(self, term: Clause, draws: int) -> list[Odds]:
        """Of drawing none of a term's tokens, exactly 1, and so on, as far as there can be any."""
        belief = self.known.belief
        there = sum(belief.refill[kind] + belief.pool[kind] + belief.discards[kind] for kind in term.kinds)
        return [self.drawing(Need((Clause(term.kinds, "=", k),)), draws) for k in range(min(draws, there) + 1)]

    def simulate(self, need: Need, draws: int, trials: int, chance: Random) -> Iterator[simulation.Tally]:
        belief = self.known.belief
        if not belief.hidden and draws <= belief.size:
            return simulation.simulate([belief.rest([kind]) for kind in range(len(FACES))], draws, need, trials, chance)
        tally, deal = simulation.Tally(need, len(FACES)), belief.dealer(chance)
        value = tally.values.__getitem__
        return simulation.run(tally, lambda count: [sum(map(value, deal(draws))) for _ in range(count)], trials, 50)


def prospects_of(game: Game, viewer: Viewer, player: int, cards: Cards | None = None) -> Prospects:
    """A player's seat as far as the viewer knows it. `game` is that viewer's view."""
    held = game.clout.held(player)
    return Prospects(
        knowledge(game, viewer), faces(held), len(held), cards_of(game, player) if cards is None else cards
    )


def likely_left(game: Game, viewer: Viewer) -> dict[Face, Fraction]:
    """How many of each role the bag holds on average, as far as the viewer knows. `game` is that viewer's view."""
    next_token = Prospects(knowledge(game, viewer)).each_role(min(1, game.bag))
    return {face: odds.chance * game.bag for face, odds in next_token.items()}


def next_to_draw(game: Game) -> int:
    """In a Politics role, the first follower yet to answer. Otherwise whoever is to play."""
    role = game.politics
    waiting = [seat for seat in game.opponents(role.leader) if role.support[seat] is None] if role else []
    return waiting[0] if waiting else game.turn.player


def draws_at_hand(game: Game, player: int) -> int:
    """The draw that a player is nearest to: for following the Politics role in progress, or else by their tile."""
    role = game.politics
    if role and role.leader != player:
        return role.support[player] or max(1, standing_symbols(game, player))
    return max(_counts(ability)["draw"] for ability in tile(game.players[player].improved).having(Ability))


def _counts(ability: Ability) -> Counter[str]:
    return Counter({step.do: step.count for step in ability.steps})


_exact = lru_cache(256)(beliefs.chance)


@lru_cache(4)
def _samples(belief: Belief) -> list[bytes]:
    # A fixed seed: the same knowledge always gives the same figure.
    deal = belief.dealer(Random(0))
    return [bytes(deal(belief.reach)) for _ in range(SAMPLES)]


@lru_cache(256)
def _sampled(belief: Belief, draws: int, need: Need) -> Fraction:
    hands = [sample[:draws] for sample in _samples(belief)]
    amounts = (
        map(sum, zip(*([hand.count(kind) for hand in hands] for kind in term.kinds), strict=True))
        for term in need.terms
    )
    return Fraction(
        sum(times for each, times in Counter(zip(*amounts, strict=True)).items() if need.met(each)), SAMPLES
    )
