"""The card that guides a counter from turning it over to its end, one question at a time."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.twilight import advice
from companion.twilight import encounters as answers
from companion.twilight.battle import CASUALTY_ORDER
from companion.twilight.counters import Face
from companion.twilight.effects import factory_orders
from companion.twilight.galaxy import HoldPlanet
from companion.twilight.state import MOST_COUNT, Counter, Encounter
from companion.twilight.units import described
from companion.ui.app.sheets import Titled
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.naming import open_charting
from companion.ui.twilight.pieces import chance_row, die_picker, face_card, face_picker
from companion.ui.twilight.tabs import TwilightScreen, sheet_about


def encounter_card(screen: TwilightScreen, encounter: Encounter) -> ft.Control:
    counter, place = screen.game.counters[encounter.counter], screen.game.place_of(encounter.counter)
    if encounter.step == "outrage":
        table = "1 to 7: nothing. 8 or 9: lose 3 Action Cards. 10: lose them, and exhaust all your planets."
        title = kit.text(f"Roll for razing {place}", t.LARGE, bold=True)
        card: ft.Control = kit.panel(title, kit.text(table), die_picker(answers.Roll))
    elif counter.shown is None:
        card = _which_face(screen, encounter, place)
    else:
        where = f"{place} · {count(encounter.troops, 'Ground Force')} landing" if encounter.troops else place
        card = kit.panel(face_card(counter.shown, where), *_question(screen, encounter, counter.shown))
    return kit.column(card, kit.button("Settle it ourselves", partial(_open_way_out, screen, counter), "quiet"))


def _which_face(screen: TwilightScreen, encounter: Encounter, place: str) -> ft.Control:
    counter, razed = screen.as_explorer.counters[encounter.counter], encounter.step == "razed"
    likely = kit.button("Not Lazax Survivors", answers.NameFace(face=None), "primary") if razed else None
    if noted := counter.known:
        likely = kit.button(f"As noted: {noted.name}", answers.NameFace(face=noted.id), "primary")
    return kit.column(
        kit.text(f"What {'was razed' if razed else 'did you turn over'} at {place}?", t.LARGE, bold=True),
        likely,
        kit.note("Or name it, which sharpens the odds.") if razed and not noted else None,
        face_picker(counter.box, answers.NameFace),
    )


def _question(screen: TwilightScreen, encounter: Encounter, face: Face) -> Parts:
    game = screen.game

    match encounter.step:
        case "battle":
            return _battle(screen, encounter, face)
        case "pirates":
            return _pirates(screen, encounter, face)
        case "dice":
            which = kit.text(f"Die {len(encounter.dice) + 1} of {face.dice}", bold=True) if face.dice > 1 else None
            return [which, die_picker(answers.Roll)]
        case "settler":
            opponents = [seat for seat in game.seats if seat != game.active.player]
            chips = kit.chips(
                opponents, None, lambda seat: answers.PickSettler(player=seat), game.who, "Settlers join {}"
            )
            pick = kit.button("Pick an opponent for me", answers.PickSettler(), "primary", symbol=ft.Icons.CASINO)
            return [pick, kit.note("Or tap the one you drew."), kit.wrap(chips)]
        case "ransom":
            pay = kit.button(f"Pay {count(encounter.troops, 'Trade Good')}", answers.Pay(), "primary")
            return [kit.even([kit.button("Lose them", answers.Decline()), pay])]
        case "keep":
            return [
                kit.even(
                    [kit.button("Discard it", answers.Decline()), kit.button("Keep it", answers.Keep(), "primary")]
                )
            ]
        case "look":
            places = kit.chips(
                answers.look_targets(game), None, lambda at: answers.Look(counter=at), game.place_of, "Look at {}"
            )
            elsewhere = kit.button("Name a system", partial(open_charting, screen), symbol=ft.Icons.ADD)
            hint = kit.note("Which planet? If it has no name yet, name its system first.")
            return [
                hint,
                kit.wrap(places) if places else None,
                kit.even([kit.button("Do not look", answers.Decline()), elsewhere]),
            ]
    builds = (kit.button(described(ships), answers.Build(ships=ships)) for ships in factory_orders(face.resources))
    return [kit.grid(builds, 2), kit.button("Build nothing", answers.Decline(), "quiet")]


def _battle(screen: TwilightScreen, encounter: Encounter, face: Face, style: kit.Style = "primary") -> Parts:
    force = answers.force_against(screen.game, face, encounter.troops)
    win = advice.battle_odds(screen.game, face, encounter.troops).attacker
    return [
        chance_row(f"To win with {described(force)}", win),
        None if "ground" in force else kit.note(CASUALTY_ORDER),
        kit.button("Roll the battle", answers.Fight(), style, symbol=ft.Icons.CASINO),
        kit.note("Or fight on the table, and say how it went. If both sides died, it is lost."),
        kit.even(kit.button(label, answers.Fight(won=won)) for label, won in (("Lost", False), ("Won", True))),
    ]


def _pirates(screen: TwilightScreen, encounter: Encounter, face: Face) -> Parts:
    fight, goods = advice.battle_odds(screen.game, face, encounter.troops), encounter.goods
    pay = advice.should_pay(fight, goods or 0)
    why = "as the fight is all but lost" if fight.attacker < advice.HOPELESS else "counting a Trade Good as a resource"
    verdict = f"Suggested: {'pay' if pay else 'fight'}, {why}."
    if not goods:
        verdict = "Enter your Trade Goods for a suggestion." if goods is None else "With none, you must fight."
    entered = (
        kit.grid(kit.chips(range(6), None, lambda n: answers.CountGoods(goods=n), name="{} Trade Goods"), 6, 2)
        if goods is None
        else kit.stepper("Trade Goods", goods, lambda n: answers.CountGoods(goods=n), most=MOST_COUNT)
    )
    return [
        kit.text(f"A fight costs ships worth {fight.loss:.1f} resources on average. {verdict}", color=t.GOLD),
        entered,
        kit.button("Pay them all", answers.Pay(), "primary" if pay else "plain"),
        *_battle(screen, encounter, face, "plain" if pay else "primary"),
    ]


@sheet_about(lambda screen, _: screen.game.encounter)
def _open_way_out(screen: TwilightScreen, counter: Counter) -> Titled:
    player, taken = screen.game.active.player, None
    if counter.planet is not None and not counter.gone:
        take = HoldPlanet(planet=counter.planet, player=player)
        taken = kit.item(f"{screen.game.who(player)} takes the planet", "The counter leaves it", take)
    return "Settle it ourselves", [
        kit.note("For a card, a unit or a house rule that the app does not know."),
        taken,
        kit.item("Leave everything as it is", "You can correct it in the Galaxy tab", answers.PassOver()),
    ]
