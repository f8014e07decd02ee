"""What things cost one player now, and what they may do: a line for each, from the code that answers in full."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.core.text import capital, count, listed, signed
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import flipping, legality, proposing, symbols
from companion.oblivion.helper.answers import Mark, Verdict, cost_now
from companion.oblivion.model.state import Game, Planet, Proposal
from companion.oblivion.model.words import ROLES, title
from companion.oblivion.play import in_force, position

Topic = Literal["Annex", "Settle", "Attack", "Propose", "Buy", "Play", "Upgrade", "Symbols", "Win"]
FLIPS: dict[Topic, Callable[[Game, int, Planet | None, Inquiry], Verdict]] = {
    "Annex": proposing.may_annex,
    "Settle": flipping.may_settle,
    "Attack": flipping.may_attack,
}
MOST_PLANETS = 4
TECH_COSTS = (3, 5, 7)
_PAID_IN = {"Settle": ("Colony", "Colonies"), "Attack": ("Fighter", "Fighters")}
_PRINTED = {"printed", "colonize", "warfare"}
"""The questions about a cost that only the planet's card shows."""


@dataclass(frozen=True)
class Matter:
    """What a question is about."""

    topic: Topic
    planet: int | None = None
    """None is one that the app does not track."""
    proposal: Proposal | None = None


@dataclass(frozen=True)
class Line:
    matter: Matter
    label: str
    answer: str
    mark: Mark
    """A note where it hangs on something that the app cannot see, such as a hand."""
    cost: tuple[str, str] | None = None
    """The answer at a glance, if it is a cost: a figure, and a word or two to go under it."""


Told = Callable[[Matter], Mapping[str, int]]
"""The answers that a screen has been given about a matter."""


def face_down(game: Game, player: int) -> list[Planet]:
    """Those with a printed Annex cost come first."""
    planets = game.players[player].planets if game.tracking.empires else ()
    return sorted(
        (planet for planet in planets if not planet.up), key=lambda planet: not isinstance(planet.annex_cost, int)
    )


def overview(game: Game, player: int, told: Told) -> dict[str, list[Line]]:
    """By heading."""
    return {
        "Planets": list(_planets(game, player, told)),
        "Technology": list(_technology(game, player, told)),
        "Agendas, leading Politics": list(_agendas(game, player, told)),
        "Also": list(_also(game, player, told)),
    }


def _planets(game: Game, player: int, told: Told) -> Iterator[Line]:
    down: list[Planet | None] = [*face_down(game, player)[:MOST_PLANETS]]
    for planet in down or [None]:
        for topic, may in FLIPS.items():
            matter = Matter(topic, planet.id if planet else None)
            inquiry = Inquiry(told(matter))
            verdict = may(game, player, planet, inquiry)
            label = f"{topic} {planet.label if planet else 'a planet'}"
            if verdict.sums and not verdict.barred and _PRINTED & (inquiry.asked.keys() - inquiry.answers.keys()):
                yield _from_printed(matter, label, verdict)
            else:
                yield _line(matter, label, verdict)


def _from_printed(matter: Matter, label: str, verdict: Verdict) -> Line:
    cost, *have = verdict.sums
    change = sum(amount for _, amount in cost.parts[1:])
    takes = f"printed cost {signed(change)}" if change else "printed cost"
    answer = f"{takes}, you have {have[0].total}" if have else takes
    return Line(matter, label, answer, "note", (signed(change), "on the card's") if change else ("", "as printed"))


def _technology(game: Game, player: int, told: Told) -> Iterator[Line]:
    buy, play, upgrade = Matter("Buy"), Matter("Play"), Matter("Upgrade")
    costs = [str(cost_now(game, player, "research", "", cost).total) for cost in TECH_COSTS]
    have = legality.symbols_for(game, player, "research", Inquiry(told(buy))).sums[0].total
    answer = f"{listed(costs, 'or')}, you have {have}"
    yield Line(buy, "Buy a technology", answer, "note", (" · ".join(costs), f"you have {have}"))
    yield _line(upgrade, "Upgrade your tile", legality.may_upgrade(game, player, Inquiry(told(upgrade))))
    if ban := in_force.banned_by(game, "tech_actions"):
        yield Line(play, "Play a technology", f"“{ban.name}” is active", "no")
    else:
        yield Line(play, "Play a technology", "nothing bans it", "yes")


def _agendas(game: Game, player: int, told: Told) -> Iterator[Line]:
    at = position.position_of(game, player)
    for proposal in position.proposals(at, ("activate", "dismiss")):
        if not proposal.bonus:
            matter = Matter("Propose", proposal=proposal)
            verdict = proposing.may_propose(game, player, proposal, Inquiry(told(matter)))
            yield _line(matter, capital(position.describe(at, proposal)), verdict)


def _also(game: Game, player: int, told: Told) -> Iterator[Line]:
    counting, win = Matter("Symbols"), Matter("Win")
    free = {role: sum(n for _, n in symbols.in_empire(game, player, role, Inquiry(told(counting)))) for role in ROLES}
    standing = listed(f"{signed(number)} {title(role)}" for role, number in free.items() if number)
    yield Line(counting, "Symbols without a card", standing or "none that the app knows of", "note")
    yield _line(win, "Win by an Alternate Victory", legality.may_win(game, Inquiry(told(win))))


def _line(matter: Matter, label: str, verdict: Verdict) -> Line:
    if verdict.barred or not verdict.sums:
        return Line(matter, label, verdict.in_order[0].text, verdict.verdict)
    cost, *have = verdict.sums
    if have:
        under = f"you have {have[0].total}"
        answer = f"{cost.total}, {under}"
    else:
        one, many = _PAID_IN[matter.topic]
        answer, under = count(cost.total, one, many), one if cost.total == 1 else many
    return Line(matter, label, answer, "yes" if verdict.verdict == "yes" else "note", (str(cost.total), under))
