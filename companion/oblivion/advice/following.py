"""Whether to follow, and with how much: each reply valued over what those yet to answer may give."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.core.model import put
from companion.core.text import capital, count
from companion.oblivion.advice import moments, weights
from companion.oblivion.advice.outlook import Outlook, outlook_of
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.ranking import figure
from companion.oblivion.advice.search import Search, shortlisted
from companion.oblivion.advice.sentence import Sentence
from companion.oblivion.advice.support import MOST_GIVEN, Chances, average, estimate, yet_to_answer
from companion.oblivion.advice.work import Work
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import position as rules
from companion.oblivion.play.position import Position
from companion.oblivion.play.resolution import tokens_drawn


@dataclass(frozen=True)
class Reply:
    """No symbols is a dissent."""

    symbols: int
    tokens: int
    """Those of the symbols that are Clout."""
    drawn: int
    leader: str
    chance: float
    """That the declared proposal then passes."""
    likely: Plan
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
        return f"follow with {self.symbols}{clout}"

    @property
    def terms(self) -> str:
        draws = count(self.drawn, "Clout token")
        if not self.symbols:
            draws = f"a card and {draws}" if self.drawn else "a card"
        return f"you draw {draws}, and {self.leader} will probably {self.likely.words}"

    @property
    def why(self) -> str:
        passes = f"The declaration then passes {self.chance:.0%} of the time."
        return f"About {figure(self.lead)} Influence, compared with dissenting. {passes}" if self.symbols else passes


def replies(game: Game, role: Politics, player: int, inquiry: Inquiry) -> Work[list[Reply]]:
    """A dissent, and following with each number that the player is known to have. Best first."""
    standing, played = rules.standing_symbols(game, player), len(game.clout.played(player))
    hand = moments.ask_hand(game, inquiry, max(0, (role.support[player] or 0) - standing - played))
    tokens = played + len(game.clout.held(player))
    outlook = outlook_of(game, role.leader, inquiry, own=False)
    dissenting = moments.as_told(game, role.but(support=put(role.support, player, 0)), inquiry)
    position = shortlisted(moments.by_backs(moments.position_in(game, dissenting, inquiry)), outlook)
    others = estimate(yet_to_answer(game, role, but=player))
    return _replies(game, role, player, (standing, hand, tokens), position, outlook, others)


def _replies(
    game: Game,
    role: Politics,
    player: int,
    means: tuple[int, int, int],
    position: Position,
    outlook: Outlook,
    others: Chances,
) -> Work[list[Reply]]:
    (standing, hand, _), most = means, min(sum(means), MOST_GIVEN)
    search, whip = Search(position, outlook), moments.whip_tokens(game, role.leader)
    positions = [moments.helped(position, given, whip) for given in range(most + len(others))]
    best = yield from search.best(positions)
    leads = [search.ranking.lead(ranked.gains, player) for ranked in best]
    passes = [float(rules.must_do_declared(at)) for at in positions]
    found, dissent = [], 0.0
    for symbols in range(most + 1):
        # What costs least goes first: standing symbols, then cards, then Clout.
        cards, tokens = min(hand, max(0, symbols - standing)), max(0, symbols - standing - hand)
        drawn = tokens_drawn(game, role.but(support=put(role.support, player, symbols)), player)
        in_cards = -weights.SYMBOL_GIVEN * cards if symbols else weights.CARD
        # A card is worth something for just as long as a token is.
        own = search.ranking.token(player) * (drawn - tokens + in_cards / weights.TOKEN)
        levels = slice(symbols, symbols + len(others))
        lead = own + average(others, leads[levels])
        dissent = dissent if symbols else lead
        likely = best[symbols + others.index(max(others))].plan
        chance = average(others, passes[levels])
        found.append(Reply(symbols, tokens, drawn, game.name(role.leader), chance, likely, lead - dissent))
    return sorted(found, key=lambda reply: -round(reply.lead, 6))


def answer(found: Sequence[Reply]) -> Sentence:
    best, *others = found
    if not others:
        return Sentence("Dissent, unless you have a Politics symbol", best.terms)
    close = others[0].lead > best.lead - weights.TOSS_UP
    return Sentence(capital(best.words), best.terms, f"“{others[0].words}”" if close else "")
