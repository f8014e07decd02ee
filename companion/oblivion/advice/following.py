"""Whether to follow, and with how much: each reply valued over what those yet to answer may give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.model import put
from companion.core.text import capital, count
from companion.oblivion.advice import moments
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.ranking import TOSS_UP, Ranked
from companion.oblivion.advice.reasons import reasons
from companion.oblivion.advice.search import Search, shortlisted
from companion.oblivion.advice.sentence import Sentence, likelihood
from companion.oblivion.advice.support import MOST_GIVEN, average, estimate, yet_to_answer
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import Position
from companion.oblivion.play.resolution import tokens_drawn


@dataclass(frozen=True)
class Reply:
    """No symbols is a dissent."""

    player: int
    symbols: int
    tokens: int
    """Those of the symbols that are Clout."""
    supposed: bool
    """It takes a card that the player has not said they hold."""
    drawn: int
    leader: str
    chance: float
    """That the declared proposal then passes."""
    likely: Ranked
    """The Leader's best plan, with the likeliest support from the others."""
    lead: float
    """The change in the follower's lead, compared with dissenting."""

    @property
    def words(self) -> str:
        if not self.symbols:
            return "dissent"
        if self.tokens == self.symbols:
            return f"follow with {self.tokens} Clout"
        clout = f", {self.tokens} of it Clout" if self.tokens else ""
        return f"follow with {self.symbols}{clout}{', if you have a Politics card' * self.supposed}"

    @property
    def _draws(self) -> str:
        draws = count(self.drawn, "Clout token")
        return draws if self.symbols else f"a card and {draws}" if self.drawn else "a card"

    @property
    def terms(self) -> str:
        return f"you draw {self._draws}, and {self.leader} will probably {self.likely.plan.words}"

    @property
    def why(self) -> list[str]:
        passes = f"The proposal then {likelihood(self.chance)} passes"
        return [f"You draw {self._draws}", passes, *reasons(self.likely, self.player)[: bool(self.likely.plan.steps)]]


def replies(game: Game, role: Politics, player: int, inquiry: Inquiry) -> Work[list[Reply]]:
    """A dissent, and following with each number that the player has or, until they say, might have. Best first."""
    standing, played = rules.standing_symbols(game, player), len(game.clout.played(player))
    hand = moments.ask_hand(game, inquiry, max(0, (role.support[player] or 0) - standing - played))
    supposed = not hand and "hand" not in inquiry.answers
    sides = moments.sides_for(game, role.leader, inquiry, own=False)
    dissenting = moments.as_told(game, role.but(support=put(role.support, player, 0)), inquiry)
    position = shortlisted(moments.by_backs(moments.position_in(game, dissenting, inquiry)))
    tokens = played + len(game.clout.held(player))
    # What costs least goes first: standing symbols, then cards, then Clout.
    ways = {
        (symbols, min(cards, max(0, symbols - standing)), max(0, symbols - standing - cards))
        for cards in (hand, hand + supposed)
        for symbols in range(min(standing + cards + tokens, MOST_GIVEN) + 1)
    }
    return _replies(game, role, player, sorted(ways), hand, position, sides)


def _replies(
    game: Game, role: Politics, player: int, ways: list[tuple[int, int, int]], hand: int, at: Position, sides: Sides
) -> Work[list[Reply]]:
    search, whip, stake = Search(at, sides), moments.whip_tokens(game, role.leader), Plan.nothing(at)
    ranking = search.ranking
    if at.declared and rules.exists(at, at.declared) and not rules.must_do_declared(at):
        stake = stake.then(rules.offer(at, at.declared))
    others = estimate(yet_to_answer(game, role, but=player), partial(ranking.stake, stake))
    positions = [moments.helped(at, given, whip) for given in range(ways[-1][0] + len(others))]
    best = yield from search.best(positions)
    leads = [ranking.lead(ranked.gains, player) for ranked in best]
    passes = [float(rules.must_do_declared(each)) for each in positions]
    found, dissent = [], 0.0
    for symbols, cards, tokens in ways:
        drawn = tokens_drawn(game, role.but(support=put(role.support, player, symbols)), player)
        in_cards = (
            cards * min(0, ranking.worth(player, "cards given")) if symbols else max(0, ranking.worth(player, "card"))
        )
        levels = slice(symbols, symbols + len(others))
        lead = ranking.token(player) * (drawn - tokens) + in_cards + average(others, leads[levels])
        dissent = dissent if symbols else lead
        likely, chance = best[symbols + others.index(max(others))], average(others, passes[levels])
        leader = game.name(role.leader)
        found.append(Reply(player, symbols, tokens, cards > hand, drawn, leader, chance, likely, lead - dissent))
    return sorted(found, key=lambda reply: -round(reply.lead, 6))


def answer(found: Sequence[Reply]) -> Sentence:
    best, *others = found
    if not others:
        return Sentence("Dissent", best.terms)
    if best.supposed:
        otherwise = next(reply for reply in others if not reply.supposed)
        if otherwise.lead <= best.lead - TOSS_UP:
            return Sentence(capital(best.words), f"{best.terms}. Without one, {otherwise.words}")
        others = [otherwise]
    close = others[0].lead > best.lead - TOSS_UP
    even_if = ", even if you have a Politics card" * (not best.symbols and others[0].supposed and not close)
    return Sentence(capital(best.words) + even_if, best.terms, f"“{others[0].words}”" if close else "")
