"""The reference's questions, answered for the game in play by the rules' own code."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from companion.core.reference import RuleAnswer
from companion.core.text import count, listed
from companion.oblivion.advice.leading import next_leader
from companion.oblivion.helper import legality, overview
from companion.oblivion.helper.verdicts import unnamed_agendas
from companion.oblivion.looking import looks
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, ROWS, STACKS, title
from companion.oblivion.play import empires, ending, in_force, most, position, turns
from companion.oblivion.play.resolution import resolution


def coming_player(game: Game) -> int:
    coming = next_leader(game)
    return game.turn.player if coming is None else coming


def answer_here(game: Game, player: int, answer: RuleAnswer) -> str | None:
    """None where this table has nothing to add to the rule."""
    if answer.here in _OF_CARDS:
        return _OF_CARDS[answer.here](game, player, answer.rule)
    if answer.here in overview.TOPICS:
        lines = [each.said for each in chain(*overview.overview(game, player).values()) if each.topic == answer.here]
        return "\n".join((f"For {game.name(player)}:", *lines)) if lines else None
    if answer.here in _OF_TURNS:
        return _OF_TURNS[answer.here](game) if game.tracking.turns else None
    return _OF_THE_TABLE[answer.here](game) if answer.here else None


def _declared(game: Game, openings: dict[str, str], *, instead: bool = False) -> str | None:
    """How the proposal stands. `openings` has the Yes or No for each standing; `instead` adds the fallbacks."""
    role = game.politics
    if role is None or role.declared is None:
        return None
    now, name = resolution(game, role.but(assumed=False)), game.name(role.leader)
    if now.cost is None:
        return "The proposal's cost has not been entered."
    words, held, short = openings.get(now.standing, ""), now.start.tokens, now.cost - now.start.pool
    if now.standing == "passes":
        return f"{words}The pool of {now.start.pool} pays the {now.cost}, so it passes and takes no Clout."
    spent = "it" if held == 1 else "all of it" if held == short else f"{short} of it"
    outcome = f"{spent} must be spent" if now.standing == "forced" else "the proposal fails and no Clout is forced out"
    words += f"{name} has {held or 'no'} Clout and the pool is {short} short, so {outcome}."
    if instead and now.standing == "fails":
        offers = listed((position.describe(now.start, offer.proposal) for offer in position.offers(now.start)), "or")
        words += f" {name} may {offers}." if offers else " Nothing else of known cost can be paid for."
    if role.assumed:
        return f"That depends on {name}'s cards, which the table was not told. If there were none: {words}"
    if looks.wanted(game):
        words = f"If the app has {name}'s Clout right: {words}"
    waiting = [game.name(each) for each in game.opponents(role.leader) if role.support[each] is None]
    return f"{words} That is with no support from {listed(waiting, 'or')}." if waiting else words


def _turn(game: Game) -> str:
    turn, coming = game.turn, turns.leads_next(game)
    if game.ending.over:
        return "The game is over."
    now = f"It is {game.name(turn.player)}'s turn, in round {turn.round}."
    if coming is None or coming == turn.player or game.politics:
        return now
    return f"{game.name(coming)} leads next. {game.name(turn.player)} has led in round {turn.round}."


def _doubt(game: Game) -> str:
    return "" if looks.end_is_sure(game) else " That is only probable until the table is checked."


def _end(game: Game) -> str:
    if trigger := game.ending.trigger:
        return f"The end was triggered in round {trigger.round}: {ending.cause(trigger)}.{_doubt(game)}"
    lowest = sorted(STACKS, key=game.left)[: ending.stacks_needed(game)]
    stacks = listed(f"{title(stack)} has {count(game.left(stack), 'card')}" for stack in lowest)
    return f"The end has not been triggered. The supply has {game.supply} Influence; {stacks}.{_doubt(game)}"


def _turns_left(game: Game) -> str:
    coming = turns.awaited(game)
    left = ending.turns_left(game, coming)
    if left is None or game.ending.over:
        return "The game is over." if left else _end(game)
    each = listed(f"{game.name(player)} {left[player]}" for player in game.seats)
    return f"{sum(left)}, beginning with {game.name(coming.player)}'s: {each}.{_doubt(game)}"


def pays(game: Game, card: AgendaCard) -> str:
    leaders = listed(map(game.name, most.leaders(game, card))) or "nobody"
    return f"{card.name} pays {leaders}. As entered: {most.counts(game, card)}."


def _most(game: Game) -> list[str]:
    return [pays(game, card) for card in most.active(game)]


def _race(game: Game) -> str:
    if not game.tracking.totals:
        return "This table hides the totals until the end."
    totals = sorted(
        ((empires.running_total(game, each), game.name(each)) for each in game.seats), key=lambda each: -each[0]
    )
    return f"As entered: {listed(f'{name} {total}' for total, name in totals)}."


def _ties(game: Game) -> str:
    setting = "Yes. This table pays ties." if game.settings.ties_pay else "No. This table does not pay ties."
    return "\n".join((setting, *_most(game)))


def _active(game: Game) -> str:
    lines = [*(card.text for card in in_force.active_agendas(game)), *unnamed_agendas(game)]
    return "\n".join(lines) or "No Agenda is Active."


def _agenda(game: Game, player: int, key: str) -> str | None:
    for row in ROWS:
        for card, cost in zip(game.board.row(row), getattr(game.costs, row), strict=True):
            if card and f"agenda:{card.number}" == key:
                lies = f"It is {title(row)}, and costs {cost} to {'activate' if row == 'upcoming' else 'dismiss'}."
                return " ".join([lies, *(pays(game, each) for each in most.active(game) if each.key == key)])
    return None


def _tech_played(game: Game, player: int, key: str) -> str | None:
    verdict = legality.may_play(game, player, cards.techs()[key])
    return None if verdict.mark == "note" else f"May {game.name(player)} use it now? {verdict.gist}"


def _tech_bought(game: Game, player: int, key: str) -> str:
    verdict = legality.may_buy(game, player, key)
    cost = f"{verdict.sums[0].total} Research. " if verdict.sums else ""
    return f"{cost}May {game.name(player)} buy it? {verdict.gist}"


_OF_CARDS: dict[str, Callable[[Game, int, str], str | None]] = {
    "agenda": _agenda,
    "tech_played": _tech_played,
    "tech_bought": _tech_bought,
}
_OF_TURNS: dict[str, Callable[[Game], str]] = {
    "turn": _turn,
    "end": _end,
    "turns_left": _turns_left,
    "stacks": lambda game: f"Left now: {listed(f'{title(stack)} {game.left(stack)}' for stack in STACKS)}.",
}
_OF_THE_TABLE: dict[str, Callable[[Game], str | None]] = {
    "must_spend": partial(_declared, openings={"forced": "Yes. ", "fails": "No. ", "passes": "No. "}),
    "may_keep": partial(_declared, openings={"forced": "No. ", "fails": "Yes. "}),
    "fallback": partial(_declared, openings={}, instead=True),
    "most": lambda game: "\n".join(_most(game)) or "No named “most …” Agenda is Active.",
    "ties": _ties,
    "race": _race,
    "active": _active,
    "stacks_needed": lambda game: f"{ending.stacks_needed(game)}.",
    "supply": lambda game: f"{max(0, game.supply)} left.",
    "clout": lambda game: f"Held now: {listed(f'{game.name(at)} {len(game.clout.held(at))}' for at in game.seats)}.",
    "bag": lambda game: (
        f"{listed(f'{number} {title(face)}' for face, number in zip(FACES, game.settings.clout_mix, strict=True))}."
        f" The bag holds {game.bag} now."
    ),
    "slots": lambda game: (
        f"Upcoming {listed(map(str, game.costs.upcoming))}; Active {listed(map(str, game.costs.active))}."
    ),
}
