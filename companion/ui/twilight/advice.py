"""The sheets before a landing: how many Ground Forces, and whether to land, probe or raze."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import starmap

import flet as ft

from companion.core.moves import Move
from companion.core.refusal import Refusal
from companion.core.text import count
from companion.twilight import advice
from companion.twilight.activation import Land, Probe, Raze
from companion.twilight.battle import CASUALTY_ORDER
from companion.twilight.legality import against_landing, against_probing, against_razing
from companion.twilight.state import Game
from companion.twilight.units import MOST_UNITS, USUAL_TROOPS, described
from companion.ui.app.sheets import Titled
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.odds import may_be, outer_count, whose_eyes
from companion.ui.twilight.pieces import chance_row, face_disc, percent
from companion.ui.twilight.tabs import TwilightScreen, sheet_about, the_activation


def _by_troops(
    verb: str, chances: list[float | None], choose: Callable[[int], object], chosen: int | None = None
) -> ft.Control:
    """The chance of taking the planet with 1, 2, 3 ... Ground Forces."""

    def tile(troops: int, chance: float | None) -> ft.Control:
        name = f"{verb} {count(troops, 'Ground Force')}: {percent(chance)}"
        number = kit.text(str(troops), t.LARGE, bold=True)
        return kit.tile(percent(chance), number, partial(choose, troops), troops == chosen or None, name, size=t.SMALL)

    return kit.grid(starmap(tile, enumerate(chances, 1)), 4, t.TIGHT)


@sheet_about(the_activation)
def open_landing(screen: TwilightScreen, planet: int, most: int = USUAL_TROOPS) -> Titled:
    game = screen.as_explorer
    chances = [advice.chance_to_take(game, planet, troops) for troops in range(1, most + 1)]
    more = kit.button("More than that", partial(open_landing, screen, planet, MOST_UNITS), "quiet")
    return f"Land on {game.planets[planet].name}", [
        kit.text("How many Ground Forces?"),
        _by_troops("Land", chances, lambda troops: Land(planet=planet, troops=troops)),
        kit.note(
            f"The chance of taking the planet with {described(game.active.fleet)} above it, "
            f"from what {whose_eyes(screen)} seen, if any ransom is paid."
        ),
        outer_count(screen, game, (game.counters[at] for at in game.obstacles(game.active.system, planet))),
        more if most < MOST_UNITS else None,
    ]


@sheet_about(the_activation)
def open_odds(screen: TwilightScreen, planet: int, troops: int = 2, can_pay: bool = True) -> Titled:
    game, again = screen.as_explorer, partial(open_odds, screen, planet)
    counters = game.obstacles(game.active.system, planet)
    chances = [advice.chance_to_take(game, planet, each, can_pay) for each in range(1, USUAL_TROOPS + 1)]
    parts: Parts = [
        outer_count(screen, game, (game.counters[at] for at in counters)),
        kit.heading("Taking it, by Ground Forces landed"),
        _by_troops("With", chances, lambda each: again(each, can_pay), troops),
    ]
    if hidden := [at for at in counters if not game.counters[at].face_up]:
        parts += [
            *_choices(game, planet, hidden[0], troops, chances[troops - 1]),
            kit.switch("Can pay a ransom", can_pay, partial(again, troops), "1 Trade Good per Ground Force"),
            kit.heading("What the counter may be"),
            may_be(game, game.counters[hidden[0]]),
        ]
    elif counters:
        guards = (
            chance_row(f"Past {face.name}", advice.chance_against(game, face, troops), face_disc(face, 28))
            for face in map(game.face_of, counters)
        )
        parts.append(kit.panel(*guards, gap=t.PAD))
    basis = kit.note(f"With {described(game.active.fleet)}, from what {whose_eyes(screen)} seen. {CASUALTY_ORDER}")
    return f"Odds at {game.planets[planet].name}", [*parts, basis]


def _choices(game: Game, planet: int, counter: int, troops: int, take: float | None) -> Parts:
    best, barred = advice.suggestion(game, planet, counter, take), list(against_landing(game, planet))
    raze = {price: percent(chance) for price, chance in advice.razing(game, counter).items()}
    reward = percent(advice.chance_of(game, counter, advice.is_reward))

    def choice(label: str, move: Move, symbol: ft.IconData, words: str, refusals: Iterable[Refusal]) -> ft.Control:
        return kit.item(
            f"{label} · Suggested" if type(move) is best else label,
            "\n".join([words, *(refusal.message for refusal in refusals)][:2]),
            move,
            lead=symbol,
            color=t.GOOD_SOFT if type(move) is best else t.RAISED,
        )

    return [
        kit.heading("Land, probe or raze?"),
        None if best else kit.note("Nothing is worth suggesting with these units."),
        choice(
            f"Land {troops}",
            Land(planet=planet, troops=troops),
            ft.Icons.FLIGHT_LAND,
            f"{percent(take)} to take it; {reward} for a reward.",
            barred,
        ),
        choice(
            "Probe",
            Probe(),
            ft.Icons.TRAVEL_EXPLORE,
            f"No risk, but no landing this time. {percent(advice.probing(game))} to find Lazax Survivors and score.",
            against_probing(game),
        ),
        choice(
            "Raze",
            Raze(counter=counter),
            ft.Icons.LOCAL_FIRE_DEPARTMENT,
            f"{'Clears the way for a later landing' if barred else 'A sure landing'}, with no reward. "
            f"{raze['unnoticed']} free; {raze['cards-lost']} costs 3 cards; "
            f"{raze['uproar']} exhausts your planets too; {raze['lazax-razed']} Lazax Survivors.",
            against_razing(game, counter),
        ),
        kit.note("Tap one to do it. The odds are exact for the settings; the suggestion is a rule of thumb."),
    ]
