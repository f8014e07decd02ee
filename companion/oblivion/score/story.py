"""What a tracked game has to tell beyond its score. It reads only what the whole table saw."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from companion.core.moves import Fact
from companion.core.text import count, listed
from companion.core.timeline import Timeline
from companion.oblivion.fitted import standings
from companion.oblivion.looking import looks
from companion.oblivion.model import cards
from companion.oblivion.model import facts as f
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Role
from companion.oblivion.play import empires
from companion.oblivion.score import scoring

PAUSE = 3600
"""A longer silence, in seconds, is a break and not play."""
QUICKEST_TURN = 5
"""Turns quicker than this were entered afterwards, so their times tell nothing."""
MOST_LEADS = 3
A_TURN = 0.2
"""A smaller rise in the chance to win is no turning point."""


@dataclass
class Career:
    """One player's game."""

    roles: Counter[Role] = field(default_factory=Counter)
    passed: list[int | None] = field(default_factory=list)
    """The Agendas that they activated. None was never named."""
    support: int = 0
    """The symbols that they gave to others' Politics roles."""
    clout_drawn: int = 0
    clout_spent: int = 0


@dataclass
class Story:
    game: Game
    careers: list[Career]
    paid: dict[str, Counter[int]] = field(default_factory=dict)
    """The Influence that each Agenda paid each player, by the card's key."""
    rounds: dict[int, list[int]] = field(default_factory=dict)
    """Each player's points as each round ended, as far as they were told by then. Round 0 is the start."""
    told: dict[int, Game] = field(default_factory=dict)
    """The ends of the rounds in which the table was telling its planets, so that their leaders are the true ones."""
    minutes: int | None = None
    turn_seconds: float | None = None
    """The median."""


def story_of(timeline: Timeline[Game], started: float) -> Story:
    game = timeline.state
    careers = [Career(support=sum(given[player] or 0 for given in game.supports)) for player in game.seats]
    ends = _ends(timeline)
    rounds = {round_: [empires.running_total(end, player) for player in game.seats] for round_, end in ends.items()}
    story = Story(game, careers, rounds=rounds, told={at: end for at, end in ends.items() if looks.tells_planets(end)})
    for entry in timeline.entries:
        for fact in entry.facts:
            _note(story, fact)
    if not game.scored_only:
        story.minutes, story.turn_seconds = _minutes(timeline, started), _turn_seconds(timeline)
    return story


def _note(story: Story, fact: Fact) -> None:
    match fact:
        case f.RoleLed(player=player, role=role) if story.game.tracking.turns:
            story.careers[player].roles[role] += 1
        case f.Activated(player=player, active=(card, *_)) if card:
            story.careers[player].passed.append(card.number)
        case f.VictoryMoved(player=player, to="active"):
            story.careers[player].passed.append(cards.TRADITIONAL_VICTORY)
        case f.InfluenceChanged(player=player, by=by, source=source):
            if isinstance(cards.by_key().get(source), cards.AgendaCard):
                story.paid.setdefault(source, Counter())[player] += by
        case f.TokensDrawn(player=player, tokens=tokens, source=source) if source != f.CORRECTION:
            story.careers[player].clout_drawn += len(tokens)
        case f.TokensChanged(player=player, tokens=tokens, how="discarded", source=source) if source != f.CORRECTION:
            story.careers[player].clout_spent += len(tokens)


def _ends(timeline: Timeline[Game]) -> dict[int, Game]:
    last = timeline.state
    if not last.tracking.turns:
        return {}
    ends = {0: timeline.states[0]}
    for entry, game in zip(timeline.entries, timeline.states, strict=False):
        # One entry may pay for the turn that it closes and go on into the next round.
        for fact in entry.facts:
            game = fact.apply(game)
            ends[game.turn.round] = game
    if 1 not in ends and len(ends) > 2:
        del ends[0]  # The rounds before the app joined are not known.
    return {round_: game for round_, game in sorted(ends.items()) if round_ <= last.turn.round}


def _minutes(timeline: Timeline[Game], started: float) -> int | None:
    """Until the last turn ended or the result was recorded, so that a later correction adds nothing."""
    times = [entry.at for entry in timeline.entries]
    over = (at for at, game in enumerate(timeline.states[1:]) if game.ending.over or (game.sheet and game.sheet.final))
    ended = min(times[next(over, 0) :], default=started)
    gaps = (later - at for at, later in pairwise(sorted(at for at in (started, *times) if at <= ended)))
    return round(sum(gap for gap in gaps if gap < PAUSE) / 60) or None


def _turn_seconds(timeline: Timeline[Game]) -> float | None:
    began = [entry.at for entry in timeline.entries if any(isinstance(fact, f.TurnBegan) for fact in entry.facts)]
    turns = [later - at for at, later in pairwise(began) if 0 <= later - at < PAUSE]
    return median(turns) if turns and median(turns) >= QUICKEST_TURN else None


# In words. Each is empty where nothing was tracked.


def lead_changes(story: Story) -> str:
    game, leads = story.game, list[tuple[int, int]]()
    for round_, totals in story.rounds.items():
        leader = totals.index(max(totals))
        if round_ in story.told and totals.count(max(totals)) == 1 and (not leads or leads[-1][1] != leader):
            leads.append((round_, leader))
    if not leads or len(story.told) < 2:
        return ""
    (round_, first), *later = leads[-MOST_LEADS:]
    told = [f"{game.name(first)} led from round {round_}", *(f"{game.name(who)} from round {at}" for at, who in later)]
    often = f" The lead changed {len(leads) - 1} times." if len(leads) > MOST_LEADS else ""
    winners = scoring.result_of(scoring.sheet_of(game)).winners
    overtaken = (
        f" {listed(map(game.name, winners))} came through at the end."
        if winners and leads[-1][1] not in winners
        else ""
    )
    return f"{', then '.join(told)}.{often}{overtaken}"


def turning_point(story: Story) -> str:
    """The round that raised the winner's chance most, among those in which the Empires were known."""
    winners, rounds = scoring.result_of(scoring.sheet_of(story.game)).winners, list(story.rounds)
    if len(winners) != 1 or len(rounds) < 3:
        return ""
    known = (round_ for round_ in rounds[1:-1] if round_ in story.told and not standings.untold(story.told[round_]))
    chances = {round_: standings.chances(story.told[round_])[winners[0]] for round_ in known} | {rounds[-1]: 1}
    rises = {round_: chance - chances[round_ - 1] for round_, chance in chances.items() if round_ - 1 in chances}
    round_, name = max(rises, key=rises.__getitem__, default=0), story.game.name(winners[0])
    if not round_ or rises[round_] < A_TURN or rounds[-1] not in rises:
        return ""
    before = standings.in_percent(chances[round_ - 1])
    if round_ == rounds[-1]:
        return f"It turned in the last round: before it, {name}'s chance to win was {before}."
    after = standings.in_percent(chances[round_])
    return f"It turned in round {round_}: {name}'s chance to win rose from {before} to {after}."


def payouts(story: Story) -> list[str]:
    """The Agenda that paid most comes first."""
    told = []
    for key, paid in sorted(story.paid.items(), key=lambda each: -each[1].total()):
        if amounts := [f"{story.game.name(player)} {amount}" for player, amount in (+paid).most_common()]:
            told.append(f"{cards.by_key()[key].name} paid {listed(amounts)}.")
    return told


def passed(career: Career) -> str:
    names = [cards.agendas()[number].name for number in dict.fromkeys(career.passed) if number]
    if unnamed := career.passed.count(None):
        names.append(count(unnamed, "unnamed Agenda"))
    return f"Passed {'; '.join(names)}." if names else ""


def clout(career: Career) -> str:
    drawn, spent = career.clout_drawn, career.clout_spent
    gave = f"Gave {count(career.support, 'symbol')} of support. " if career.support else ""
    return (gave + (f"Drew {drawn} Clout and spent {spent}." if drawn or spent else "")).strip()


def pace(story: Story) -> str:
    minutes, seconds = story.game.details.minutes or story.minutes, story.turn_seconds
    told = [f"{count(minutes, 'minute')} in all"] if minutes else []
    if seconds:
        whole, rest = divmod(5 * round(seconds / 5), 60)
        span = " ".join(f"{number} {unit}" for number, unit in ((whole, "min"), (rest, "s")) if number)
        told.append(f"{span} for a typical turn")
    return f"{'; '.join(told)}." if told else ""
