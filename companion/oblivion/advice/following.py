"""Whether to follow, and with how much: each reply valued over what those yet to answer may give."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.model import put
from companion.core.text import capital, count
from companion.oblivion.advice import moments
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.ranking import TOSS_UP
from companion.oblivion.advice.reasons import reasons
from companion.oblivion.advice.search import Search, shortlisted
from companion.oblivion.advice.suggestion import Advice, Suggestion, likelihood
from companion.oblivion.advice.support import MOST_GIVEN, average, estimate, yet_to_answer
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import position
from companion.oblivion.play.plans import Plan
from companion.oblivion.play.position import Position
from companion.oblivion.play.resolution import tokens_drawn


@dataclass(frozen=True)
class Reply(Suggestion):
    """No symbols is a dissent, against which the lead is measured. The plan has the others' likeliest support."""

    symbols: int
    tokens: int
    """Those of the symbols that are Clout."""
    supposed: bool
    """It takes a card that the player has not said they hold."""
    drawn: int
    chance: float
    """That the declared proposal then passes."""


def replies(game: Game, role: Politics, player: int, inquiry: Inquiry) -> Work[Advice[Reply]]:
    """A dissent, and following with each number that the player has or, until they say, might have."""
    standing, played = position.standing_symbols(game, player), len(game.clout.played(player))
    hand = moments.ask_hand(inquiry, max(0, (role.support[player] or 0) - standing - played))
    supposed = not hand and "hand" not in inquiry.answers
    sides = moments.sides_for(game, role.leader, inquiry, own=False)
    dissenting = moments.as_told(game, role.but(support=put(role.support, player, 0)), inquiry)
    at = shortlisted(moments.by_backs(moments.position_in(game, dissenting, inquiry)))
    tokens = played + len(game.clout.held(player))
    # What costs least goes first: standing symbols, then cards, then Clout.
    ways = {
        (symbols, min(cards, max(0, symbols - standing)), max(0, symbols - standing - cards))
        for cards in (hand, hand + supposed)
        for symbols in range(min(standing + cards + tokens, MOST_GIVEN) + 1)
    }
    return _replies(game, role, player, sorted(ways), hand, at, sides)


def _replies(
    game: Game, role: Politics, player: int, ways: list[tuple[int, int, int]], hand: int, at: Position, sides: Sides
) -> Work[Advice[Reply]]:
    search, whip, stake = Search(at, sides), moments.whip_tokens(game, role.leader), Plan(at)
    ranking = search.ranking
    if at.declared and position.exists(at, at.declared) and not position.must_do_declared(at):
        stake = stake.then(position.offer(at, at.declared))
    others = estimate(yet_to_answer(game, role, but=player), partial(ranking.stake, stake))
    positions = [moments.helped(at, given, whip) for given in range(ways[-1][0] + len(others))]
    best = yield from search.best(positions)
    leads = [ranking.lead(ranked.gains, player) for ranked in best]
    passes = [float(position.must_do_declared(each)) for each in positions]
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
        draws = _draws(symbols, drawn)
        leaders = reasons(likely, player)[:1] if likely.plan.steps else []
        reply = Reply(
            words=_words(symbols, tokens) + ", if you have a Politics card" * (cards > hand),
            terms=f"you draw {draws}, and {game.name(role.leader)} will probably {likely.plan.words}",
            why=[f"You draw {draws}", f"The proposal then {likelihood(chance)} passes", *leaders],
            plan=likely.plan,
            lead=lead - dissent,
            symbols=symbols,
            tokens=tokens,
            supposed=cards > hand,
            drawn=drawn,
            chance=chance,
        )
        found.append(reply)
    return advice(sorted(found, key=lambda reply: -round(reply.lead, 6)))


def _draws(symbols: int, drawn: int) -> str:
    if symbols:
        return count(drawn, "Clout token")
    return f"a card and {count(drawn, 'Clout token')}" if drawn else "a card"


def _words(symbols: int, tokens: int) -> str:
    if tokens == symbols:
        return f"follow with {tokens} Clout" if symbols else "dissent"
    return f"follow with {symbols}, {tokens} of it Clout" if tokens else f"follow with {symbols}"


def advice(found: Sequence[Reply]) -> Advice[Reply]:
    best, *others = found
    gist = capital(best.words)
    if not others:
        return Advice(found, gist, best.terms)
    second = next(other for other in others if not (best.supposed and other.supposed))
    if second.lead > best.lead - TOSS_UP:
        return Advice(found, gist, best.terms, f"“{second.words}”")
    if best.supposed:
        return Advice(found, gist, f"{best.terms}. Without one, {second.words}")
    return Advice(
        found, gist + ", even if you have a Politics card" * (second.supposed and not best.symbols), best.terms
    )
