"""Facts as sentences for the log. No line ever tells a hidden face, not even to a player who has seen it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.core.details import detail_line
from companion.core.moves import Fact, Viewer
from companion.core.rules import Line
from companion.core.text import count, listed, signed
from companion.twilight import facts as f
from companion.twilight.counters import FACES
from companion.twilight.state import Encounter, Game, Options
from companion.twilight.units import described

ACTIVATED, SHOWN, ASIDE, DICE, ROUND = "activated", "shown", "aside", "dice", "round"
"""Marks: a system was activated; the screen itself shows it; a count was adjusted; a roll; a round of battle.

What befalls a player is marked with its `Outcome`.
"""
PLAIN_TO_SEE = (ACTIVATED, SHOWN)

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
    "cards-lost": ("The razing costs {who} 3 Action Cards", "Discard 3 Action Cards at random"),
    "uproar": (
        "The razing costs {who} 3 Action Cards and every ready planet",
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
        lines += [*_told(game, fact, after), *_standing(game, fact, after)]
        game = after
    # Going to a new system is headed by who went, not by its naming.
    return sorted(lines, key=lambda line: line.mark != ACTIVATED)


def _told(game: Game, fact: Fact, after: Game) -> Iterator[Line]:
    who = after.players[after.activation.player].name if after.activation else ""
    match fact:
        case f.Charted():
            yield Line(
                f"Named {listed(each.name for each in fact.planets) or after.systems[-1].name}", mark=SHOWN, minor=True
            )
        case f.Activated():
            yield Line(f"{who} activates {after.system_name(fact.system)}", mark=ACTIVATED)
        case f.Deactivated():
            yield Line(f"{game.players[game.active.player].name} ends the activation", minor=True)
        case f.FleetSet():
            yield Line(f"{who}'s fleet: {described(fact.fleet)}", mark=ASIDE, minor=True)
        case f.FleetChanged():
            if lost := Counter(game.active.fleet) - Counter(fact.fleet):
                which = f"{count(lost.total(), 'ship')} of your choice" if fact.owner_picks else described(lost)
                yield Line(f"{who} loses {described(lost)}", f"Remove {which}")
            if gained := Counter(fact.fleet) - Counter(game.active.fleet):
                yield Line(f"{who} gains {described(gained)}", f"Place {described(gained)} in the system")
        case f.Probed():
            yield Line(f"{who} probes {listed(map(game.place_of, fact.counters))}")
        case f.Looked():
            yield Line(f"{who} looks at the counter on {game.place_of(fact.counter)}")
        case f.Noted():
            yield Line(f"{game.players[fact.player].name} notes the counter on {game.place_of(fact.counter)}")
        case f.Landed():
            yield Line(f"{who} lands {count(fact.troops, 'Ground Force')} on {game.planets[fact.planet].name}")
        case f.Razed():
            yield Line(f"{who} razes the counter on {game.place_of(fact.counter)}")
        case f.Rolled():
            yield Line(f"{'The app' if fact.by_app else 'The table'} rolls {listed(map(str, fact.dice))}", mark=DICE)
        case f.Fought():
            yield Line(f"{who} {'beats' if fact.won else 'fails to beat'} the {FACES[fact.face].kind.name}")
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
        case f.CounterSet(to=to):
            lies = "out of play" if to.gone else "face up" if to.face_up else "face down"
            seen = listed(game.players[seat].name for seat in to.seen_by)
            details = [to.shown.name if to.shown else "", lies, f"seen by {seen}" if seen and not to.face_up else ""]
            yield Line(f"Corrected the counter at {game.place_of(fact.counter)}: {', '.join(filter(None, details))}")
        case f.PlanetHeld():
            planet = game.planets[fact.planet].name
            yield Line(
                f"{planet} is neutral" if fact.holder is None else f"{game.players[fact.holder].name} takes {planet}"
            )
        case f.SystemHeld():
            who = "Nobody" if fact.holder is None else game.players[fact.holder].name
            yield Line(f"{who} controls {game.system_name(fact.system)}")
        case f.PlayerSet() if fact.field != "points":
            yield Line(_player_line(after, fact), mark=ASIDE)
        case f.Renamed():
            old = {"system": game.systems, "planet": game.planets}[fact.what][fact.index]
            yield Line(f"{getattr(old, 'name', '') or 'The system'} is now called {fact.name}")
        case f.OptionsSet():
            yield from _option_lines(game.options, fact.options)
        case f.Won():
            yield Line("Nobody has won after all" if fact.player is None else f"{game.players[fact.player].name} wins")
        case f.WinStands() if game.winner is not None:
            yield Line(f"{game.players[game.winner].name}'s win stands")
        case f.Ended():
            yield Line(f"The game is {fact.how}" if fact.how else "The game goes on")


def _outcome(game: Game, fact: f.Befell) -> Line:
    face = FACES[fact.face] if fact.face else None
    words = {
        "who": "" if fact.player is None else game.players[fact.player].name,
        "face": face.kind.name if face else "",
        "reward": face.todo if face else "",
        "enemy": described(face.enemy) if face else "",
        "troops": count(fact.number, "Ground Force"),
        "goods": count(fact.number, "Trade Good"),
    }
    text, todo = _OUTCOMES[fact.outcome]
    if fact.outcome == "reward" and face and face.effect.kind == "defense":
        text = "{who} gets past the {face}"
    return Line(text.format(**words), todo.format(**words), fact.outcome)


def _standing(game: Game, fact: Fact, after: Game) -> Iterator[Line]:
    if detail := detail_line(game, fact):
        yield Line(detail.text, mark=ASIDE)
    for seat, player in enumerate(game.players):
        if change := after.score(seat) - game.score(seat):
            yield Line(f"{player.name}: {signed(change)}, now {count(after.score(seat), 'victory point')}", mark=ASIDE)
        if after.target(seat) != game.target(seat) and not isinstance(fact, f.OptionsSet):
            yield Line(f"{player.name} needs {after.target(seat)} to win")


def _player_line(game: Game, fact: f.PlayerSet) -> str:
    player = game.players[fact.player]
    if fact.field == "lazax":
        return f"{player.name} has {player.extra_votes} extra votes from Lazax Survivors"
    if fact.field == "vote_lost":
        return f"{player.name} {'may not vote on the next agenda' if player.vote_lost else 'may vote again'}"
    return f"{player.name}'s combat rolls are at {signed(player.modifier)}"


def _option_lines(old: Options, new: Options) -> Iterator[Line]:
    for field, title in _OPTIONS.items():
        if (value := getattr(new, field)) != getattr(old, field):
            yield Line(f"{title}: {('on' if value else 'off') if isinstance(value, bool) else value}")
    for face in FACES.values():
        if (copies := new.mix.get(face.id, 0)) != old.mix.get(face.id, 0):
            yield Line(f"The mix has {copies} of {face.name}")
