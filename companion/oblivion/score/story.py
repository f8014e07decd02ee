"""What a tracked game has to tell beyond its score. It reads only what the whole table saw."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from companion.core.moves import Fact
from companion.core.text import count, listed
from companion.core.timeline import Timeline
from companion.oblivion.fitted import standings
from companion.oblivion.looking import looks
from companion.oblivion.model import cards
from companion.oblivion.model import facts as f
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role
from companion.oblivion.play import influence
from companion.oblivion.play.empires import running_total
from companion.oblivion.score import scoring

PAUSE = 3600
"""A longer silence, in seconds, is a break and not play."""
QUICKEST_TURN = 5
"""Turns quicker than this were entered afterwards, so their times tell nothing."""
MOST_LEADS = MOST_PAYOUTS = 3
MISCOUNT = 3
"""With more Influence than this earned at unknown times, nobody can say who led."""
A_TURN = 0.2
"""A smaller rise in the chance to win is no turning point."""


class Career(NamedTuple):
    """One player's game: the roles that they led, and the rest in words."""

    roles: Counter[Role]
    words: str


class Story(NamedTuple):
    """Each text is empty where nothing was tracked."""

    leads: str
    turning_point: str
    payouts: str
    pace: str
    careers: list[Career]
    rounds: dict[int, list[int]]
    """Each player's points as each round ended, as far as they were told by then. Round 0 is the start."""


def story_of(timeline: Timeline[Game], started: float) -> Story:
    game, ends = timeline.state, _ends(timeline)
    facts = [fact for entry in timeline.entries for fact in entry.facts]
    rounds = {round_: [running_total(end, player) for player in game.seats] for round_, end in ends.items()}
    # Only while the table was telling its planets and Influence are the leaders the true ones.
    since = _counted_since(timeline)
    told = {round_: end for round_, end in ends.items() if round_ >= since and looks.tells_planets(end)}
    winners = scoring.result_of(scoring.sheet_of(game)).winners
    return Story(
        leads=_leads(game, {round_: rounds[round_] for round_ in told}, winners),
        turning_point=_turning_point(game, told, *winners) if len(winners) == 1 else "",
        payouts=_payouts(game, facts),
        pace=_pace(timeline, started),
        careers=[_career(game, facts, player) for player in game.seats],
        rounds=rounds,
    )


def _ends(timeline: Timeline[Game]) -> dict[int, Game]:
    ends, last = {0: timeline.states[0]}, timeline.state
    for entry, game in zip(timeline.entries, timeline.states, strict=False):
        # One entry may pay for the turn that it closes and go on into the next round.
        for fact in entry.facts:
            game = fact.apply(game)
            ends[game.turn.round] = game
    if 1 not in ends and len(ends) > 2:
        del ends[0]  # The rounds before the app joined are not known.
    return {round_: ends[round_] for round_ in sorted(ends) if last.tracking.turns and round_ <= last.turn.round}


def _counted_since(timeline: Timeline[Game]) -> int:
    """The first round whose Influence the later corrections leave about right."""
    wrong = influence.untold(timeline.state)
    for entry, game in reversed([*zip(timeline.entries, timeline.states, strict=False)]):
        changes = (fact for fact in entry.facts if isinstance(fact, f.InfluenceChanged))
        wrong += sum(abs(fact.by) for fact in changes if fact.source == f.CORRECTION)
        if wrong > MISCOUNT:
            return game.turn.round
    return 1


def _leads(game: Game, rounds: dict[int, list[int]], winners: Sequence[int]) -> str:
    ahead = {round_: totals.index(max(totals)) for round_, totals in rounds.items() if totals.count(max(totals)) == 1}
    if not ahead or len(rounds) < 2:
        return ""
    leads = [(game.name(leader), next(spell)) for leader, spell in groupby(ahead, ahead.__getitem__)]
    (first, round_), *later = leads[-MOST_LEADS:]
    told = ", then ".join((f"{first} led from round {round_}", *(f"{who} from round {at}" for who, at in later)))
    often = f" The lead changed {len(leads) - 1} times." if len(leads) > MOST_LEADS else ""
    overtaken = winners and ahead[max(ahead)] not in winners
    return f"{told}.{often}" + (f" {listed(map(game.name, winners))} came through at the end." if overtaken else "")


def _turning_point(game: Game, told: dict[int, Game], winner: int) -> str:
    """The round that raised the winner's chance most, among those in which the Empires were known."""
    last, name = game.turn.round, game.name(winner)
    known = {round_: end for round_, end in told.items() if round_ < last and not standings.untold(end)}
    chances = {round_: standings.chances(end)[winner] for round_, end in known.items()} | {last: 1}
    rises = {round_: chance - chances[round_ - 1] for round_, chance in chances.items() if round_ - 1 in chances}
    if last not in rises or max(rises.values()) < A_TURN:
        return ""
    round_ = max(rises, key=rises.__getitem__)
    before, after = (standings.in_percent(chances[at]) for at in (round_ - 1, round_))
    if round_ == last:
        return f"It turned in the last round: before it, {name}'s chance to win was {before}."
    return f"It turned in round {round_}: {name}'s chance to win rose from {before} to {after}."


def _payouts(game: Game, facts: Sequence[Fact]) -> str:
    """Of the Agendas that paid most."""
    paid = defaultdict[str, Counter[str]](Counter)
    for fact in facts:
        if isinstance(fact, f.InfluenceChanged) and isinstance(cards.by_key().get(fact.source), cards.AgendaCard):
            paid[fact.source][game.name(fact.player)] += fact.by
    most = sorted((key for key in paid if +paid[key]), key=lambda key: -paid[key].total())[:MOST_PAYOUTS]
    amounts = {key: listed(f"{name} {amount}" for name, amount in (+paid[key]).most_common()) for key in most}
    return " ".join(f"{cards.by_key()[key].name} paid {amounts[key]}." for key in most)


def _career(game: Game, facts: Sequence[Fact], player: int) -> Career:
    roles, passed, drawn, spent = Counter[Role](), list[int | None](), 0, 0
    for fact in facts:
        match fact:
            case f.RoleLed() if fact.player == player and game.tracking.turns:
                roles[fact.role] += 1
            case f.Activated(active=(card, *_)) if fact.player == player and card:
                passed.append(card.number)
            case f.VictoryMoved(to="active") if fact.player == player:
                passed.append(cards.TRADITIONAL_VICTORY)
            case f.TokensDrawn() if fact.player == player and fact.source != f.CORRECTION:
                drawn += len(fact.tokens)
            case f.TokensChanged(how="discarded") if fact.player == player and fact.source != f.CORRECTION:
                spent += len(fact.tokens)
    agendas = [cards.agendas()[number].name for number in dict.fromkeys(passed) if number]
    agendas += [count(passed.count(None), "unnamed Agenda")] if None in passed else []
    support = sum(given[player] or 0 for given in game.supports)
    sentences = (
        (agendas, f"Passed {'; '.join(agendas)}."),
        (support, f"Gave {count(support, 'symbol')} of support."),
        (spent or (drawn and looks.tells_clout(game)), f"Drew {drawn} Clout and spent {spent}."),
    )
    return Career(roles, " ".join(words for applies, words in sentences if applies))


def minutes(timeline: Timeline[Game], started: float) -> int:
    """Until the last turn ended or the result was recorded, so that a later correction adds nothing. 0 is unknown."""
    if timeline.state.details.minutes or timeline.state.scored_only:
        return timeline.state.details.minutes or 0
    times = [entry.at for entry in timeline.entries]
    over = (at for at, game in enumerate(timeline.states[1:]) if game.ending.over or game.has_result)
    ended = min(times[next(over, 0) :], default=started)
    return round(sum(_gaps(sorted(at for at in (started, *times) if at <= ended))) / 60)


def _gaps(times: Sequence[float]) -> list[float]:
    return [later - at for at, later in pairwise(times) if 0 <= later - at < PAUSE]


def _pace(timeline: Timeline[Game], started: float) -> str:
    began = [entry.at for entry in timeline.entries if any(isinstance(fact, f.TurnBegan) for fact in entry.facts)]
    length, seconds = minutes(timeline, started), median(_gaps(began) or [0])
    told = [f"{count(length, 'minute')} in all"] if length else []
    if seconds >= QUICKEST_TURN:
        whole, rest = divmod(5 * round(seconds / 5), 60)
        span = " ".join(f"{number} {unit}" for number, unit in ((whole, "min"), (rest, "s")) if number)
        told.append(f"{span} for a typical turn")
    return f"{'; '.join(told)}." if told else ""
