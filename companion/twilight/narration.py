"""Facts as sentences for the log. No line ever tells a hidden face, not even to a player who has seen it."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence

from companion.core.details import detail_line
from companion.core.moves import Fact, Viewer
from companion.core.rules import Line
from companion.core.text import count, listed, signed
from companion.twilight import facts as f
from companion.twilight.counters import FACES
from companion.twilight.state import Counter, Encounter, Game
from companion.twilight.units import described

ACTIVATED, SHOWN, ASIDE, DICE, ROUND = "activated", "shown", "aside", "dice", "round"
"""Marks: a system was activated; the screen itself shows it; a count was adjusted; a roll; a round of battle.

What befalls a player is marked with its `Outcome`.
"""

_OUTCOMES: dict[f.Outcome, tuple[str, str]] = {
    "arrived": ("{who}'s ships finish moving", ""),
    "reward": ("The {face} rewards {who}", "{reward}"),
    "troops-lost": ("{who} loses {troops}", "Remove {troops}"),
    "repelled": ("The landing fails, and the planet stays neutral", ""),
    "recovered": ("The counter stays, back at full strength: {enemy}", ""),
    "aboard": ("{who} takes {troops} back aboard", "Return {troops} to your ships"),
    "settled": ("The Settlers join {who}", "{who} places {troops} there, from reinforcements"),
    "ransom": ("{who} pays the ransom", "Pay {goods}"),
    "tribute": ("{who} pays the pirates", "Give up all your Trade Goods"),
    "lazax-probed": ("{who} finds the Lazax Survivors by probing", "Draw 3 Action Cards"),
    "lazax-razed": (
        "{who} razes the Lazax Survivors",
        "Discard all your Action Cards, lose all your Trade Goods and exhaust all your planets",
    ),
    "unnoticed": ("The razing costs {who} nothing", ""),
    "cards-lost": ("The razing costs {who} three Action Cards", "Discard 3 Action Cards at random"),
    "uproar": (
        "The razing costs {who} three Action Cards and every ready planet",
        "Discard 3 Action Cards at random, and exhaust all your planets",
    ),
    "rift-crossed": ("A ship gets through the Gravity Rift", ""),
    "rift-wrecked": ("A ship is lost in the Gravity Rift", "Remove the ship and whatever it carries"),
    "passed-over": ("The table settles the counter by itself", ""),
}
_OPTIONS = {
    "distant_suns": "Distant Suns",
    "territorial": "Territorial Distant Suns",
    "outer_planets": "Outer planets",
    "final_frontier": "Final Frontier",
    "artifacts": "Artifacts",
    "custodians": "Custodians",
    "target": "Victory target",
}


def narrate(game: Game, facts: Sequence[Fact], viewer: Viewer) -> list[Line]:
    lines: list[Line] = []
    for fact in facts:
        after = fact.apply(game)
        lines += [*_told(game, fact, after), *standing(game, after)]
        game = after
    # Going to a new system is headed by who went, not by its naming.
    return sorted(lines, key=lambda line: line.mark != ACTIVATED)


def _told(game: Game, fact: Fact, after: Game) -> Iterator[Line]:
    who = after.who(after.activation.player if after.activation else None)
    match fact:
        case f.Charted():
            yield Line(
                f"Named {listed(each.name for each in fact.planets) or after.systems[-1].name}", mark=SHOWN, minor=True
            )
        case f.Activated():
            yield Line(f"{who} activates {after.system_name(fact.system)}", mark=ACTIVATED)
        case f.Deactivated():
            yield Line(f"{game.who(game.active.player)} ends the activation", minor=True)
        case f.FleetSet():
            yield Line(f"{who}'s fleet: {described(fact.fleet)}", mark=ASIDE, minor=True)
        case f.FleetChanged():
            if lost := Tally(game.active.fleet) - Tally(fact.fleet):
                which = f"{count(lost.total(), 'ship')} of your choice" if fact.owner_picks else described(lost)
                yield Line(f"{who} loses {described(lost)}", f"Remove {which}")
            if gained := Tally(fact.fleet) - Tally(game.active.fleet):
                yield Line(f"{who} gains {described(gained)}", f"Place {described(gained)} in the system")
        case f.Probed():
            yield Line(f"{who} probes {listed(map(game.place_of, fact.counters))}")
        case f.Looked():
            yield Line(f"{who} looks at the counter on {game.place_of(fact.counter)}")
        case f.Noted():
            yield Line(f"{game.who(fact.player)} notes the counter on {game.place_of(fact.counter)}", minor=True)
        case f.Landed():
            yield Line(f"{who} lands {count(fact.troops, 'Ground Force')} on {game.planets[fact.planet].name}")
        case f.Razed():
            yield Line(f"{who} razes the counter on {game.place_of(fact.counter)}")
        case f.Rolled():
            yield Line(f"{'The app' if fact.by_app else 'The table'} rolls {listed(map(str, fact.dice))}", mark=DICE)
        case f.Fought():
            yield Line(f"{who} {'beats' if fact.won else 'fails to beat'} the {FACES[fact.face].title}")
            for number, (ours, theirs) in enumerate(fact.rounds, 1):
                own, other = (", ".join(map(str, side)) for side in (ours, theirs))
                yield Line(f"Round {number}: {who} rolls {own}; the enemy {other}", mark=ROUND, minor=True)
        case f.Asked(encounter=asked) if asked and asked.goods is not None:
            yield Line(f"{who} has {count(asked.goods, 'Trade Good')}", mark=ASIDE)
        case f.Asked(encounter=Encounter(step="outrage", dice=(), counter=razed)) if not game.counters[razed].face_up:
            yield Line(f"The counter razed at {game.place_of(razed)} was not the Lazax Survivors")
        case f.Befell():
            yield _outcome(game, fact)
        case f.Placed():
            what = "An Artifact token" if fact.counter.pile == "artifact" else "A counter"
            yield Line(f"{what} lies face down at {after.place_of(len(game.counters))}", mark=SHOWN, minor=True)
        case f.Turned():
            yield Line(f"{game.place_of(fact.counter)}: {FACES[fact.face].name}", mark=SHOWN)
        case f.Removed():
            yield Line(f"The counter leaves {game.place_of(fact.counter)}", mark=SHOWN, minor=True)
        case f.CounterSet():
            yield Line(f"Corrected the counter at {game.place_of(fact.counter)}: {how_it_lies(game, fact.to)}")
        case f.PlanetHeld():
            planet = game.planets[fact.planet].name
            yield Line(f"{planet} is neutral" if fact.holder is None else f"{game.who(fact.holder)} takes {planet}")
        case f.SystemHeld():
            yield Line(f"{game.who(fact.holder)} controls {game.system_name(fact.system)}")
        case f.Renamed():
            old = game.planets[fact.index] if fact.what == "planet" else game.systems[fact.index]
            yield Line(f"{old.name or 'The system'} is now called {fact.name}")
        case f.WinStands():
            yield Line(f"{game.who(game.winner)}'s win stands")
        case _ if detail := detail_line(game, fact):
            yield Line(detail.text, mark=ASIDE)


def how_it_lies(game: Game, counter: Counter) -> str:
    side = "out of play" if counter.gone else "face up" if counter.face_up else "face down"
    if counter.shown:
        return f"{counter.shown.name}, {side}"
    return f"{side}, seen by {listed(map(game.who, counter.seen_by))}" if counter.seen_by else side


def _outcome(game: Game, fact: f.Befell) -> Line:
    face = FACES.get(fact.face or "")
    words = {
        "who": game.who(fact.player),
        "face": face and face.title,
        "reward": face and face.todo.format(value=face.value),
        "enemy": face and described(face.enemy),
        "troops": count(fact.number, "Ground Force"),
        "goods": count(fact.number, "Trade Good"),
    }
    text, todo = _OUTCOMES[fact.outcome]
    if fact.outcome == "reward" and face and face.effect == "defense":
        text = "{who} gets past the {face}"
    return Line(text.format(**words), todo.format(**words), fact.outcome, minor=fact.outcome in ("arrived", "reward"))


def standing(before: Game, after: Game) -> Iterator[Line]:
    """What is different in the rules in play, the players and the result, whether by a fact or by an edit."""
    old, new = before.options, after.options
    if old is not new:
        for field, title in _OPTIONS.items():
            if (value := getattr(new, field)) != getattr(old, field):
                yield Line(f"{title}: {('on' if value else 'off') if isinstance(value, bool) else value}")
        for face in FACES:
            if (copies := new.mix.get(face, 0)) != old.mix.get(face, 0):
                yield Line(f"The mix has {copies} of {FACES[face].name}")
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        if change := after.score(seat) - before.score(seat):
            yield Line(f"{now.name}: {signed(change)}, now {count(after.score(seat), 'victory point')}", mark=ASIDE)
        if after.target(seat) != before.target(seat) and old.target == new.target:
            yield Line(f"{now.name} needs {after.target(seat)} to win")
        if now.lazax != was.lazax:
            yield Line(f"{now.name} has {now.extra_votes} extra votes from Lazax Survivors", mark=ASIDE)
        if now.vote_lost != was.vote_lost:
            yield Line(f"{now.name} may {'not vote on the next agenda' if now.vote_lost else 'vote again'}", mark=ASIDE)
        if now.modifier != was.modifier:
            yield Line(f"{now.name}'s combat rolls are at {signed(now.modifier)}", mark=ASIDE)
    if after.winner != before.winner:
        yield Line("Nobody has won after all" if after.winner is None else f"{after.who(after.winner)} wins")
    if after.ended != before.ended:
        yield Line(f"The game is {after.ended}" if after.ended else "The game goes on")
