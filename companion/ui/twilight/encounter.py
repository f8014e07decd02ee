"""The card that guides a counter from turning it over to its end, one question at a time."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.twilight import advice
from companion.twilight import encounters as answers
from companion.twilight.battle import CASUALTY_ORDER
from companion.twilight.counters import Face, faces_in
from companion.twilight.effects import factory_orders
from companion.twilight.galaxy import HoldPlanet
from companion.twilight.state import MOST_COUNT, Encounter
from companion.twilight.units import described
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.looks import chance_row, die_picker, face_card, face_picker, player_picker
from companion.ui.twilight.naming import open_charting
from companion.ui.twilight.tabs import TwilightScreen


def encounter_card(screen: TwilightScreen, encounter: Encounter) -> ft.Control:
    game = screen.game
    face, place = game.counters[encounter.counter].shown, game.place_of(encounter.counter)
    if face is None or encounter.step in ("face", "razed", "outrage"):
        parts = _unresolved(screen, encounter, place)
    else:
        where = f"{place} · {count(encounter.troops, 'Ground Force')} landing" if encounter.troops else place
        parts = [face_card(face, where), *_question(screen, encounter, face)]
    return kit.column(kit.panel(*parts), kit.button("Settle it ourselves", partial(_open_way_out, screen), "quiet"))


def _title(words: str) -> ft.Control:
    return kit.text(words, t.LARGE, bold=True)


def _unresolved(screen: TwilightScreen, encounter: Encounter, place: str) -> Parts:
    if encounter.step == "outrage":
        table = "1 to 7: nothing. 8 or 9: lose 3 Action Cards. 10: lose them, and exhaust all your planets."
        return [_title(f"Roll for razing {place}"), kit.text(table), die_picker(answers.Roll)]
    faces = faces_in(screen.game.counters[encounter.counter].box)
    picker = face_picker(faces, lambda face: answers.NameFace(face=face))
    noted = screen.as_explorer.counters[encounter.counter].known
    as_noted = kit.button(f"As noted: {noted.name}", answers.NameFace(face=noted.id), "primary") if noted else None
    if encounter.step == "face":
        return [_title(f"What did you turn over at {place}?"), as_noted, picker]
    other = kit.button("Not Lazax Survivors", answers.NameFace(face=None), "primary")
    return [
        _title(f"What was razed at {place}?"),
        as_noted or other,
        kit.note("Or name it, which sharpens the odds."),
        picker,
    ]


def _question(screen: TwilightScreen, encounter: Encounter, face: Face) -> Parts:
    game = screen.game

    match encounter.step:
        case "battle":
            return _battle(screen, encounter, face)
        case "pirates":
            return [*_tribute(screen, encounter, face), *_battle(screen, encounter, face)]
        case "dice":
            needed = answers.dice_needed(game, encounter)
            which = kit.text(f"Die {len(encounter.dice) + 1} of {needed}", bold=True) if needed > 1 else None
            return [which, die_picker(answers.Roll)]
        case "settler":
            opponents = [seat for seat in game.seats if seat != game.active.player]
            chips = player_picker(game, opponents, None, lambda s: answers.PickSettler(player=s), "Settlers join {}")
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
    builds = (
        kit.button(described(ships), answers.Build(ships=ships)) for ships in factory_orders(face.effect.resources)
    )
    return [kit.grid(builds, 2), kit.button("Build nothing", answers.Decline(), "quiet")]


def _battle(screen: TwilightScreen, encounter: Encounter, face: Face) -> Parts:
    force = answers.force_against(screen.game, face, encounter.troops)
    win = advice.battle_odds(screen.game, force, face).attacker
    return [
        chance_row(f"To win with {described(force)}", win),
        None if "ground" in force else kit.note(CASUALTY_ORDER),
        kit.button("Roll the battle", answers.Fight(), "primary", symbol=ft.Icons.CASINO),
        kit.note("Or fight on the table, and say how it went. If both sides died, it is lost."),
        kit.even(kit.button(label, answers.Fight(won=won)) for label, won in (("Lost", False), ("Won", True))),
    ]


def _tribute(screen: TwilightScreen, encounter: Encounter, face: Face) -> Parts:
    standoff, goods = advice.standoff(screen.game, face), encounter.goods
    verdict = "Enter your Trade Goods for a suggestion."
    if goods == 0:
        verdict = "With none, you must fight."
    elif goods is not None:
        why = (
            "as the fight is all but lost" if standoff.win < advice.HOPELESS else "counting a Trade Good as a resource"
        )
        verdict = f"Suggested: {'pay' if standoff.should_pay(goods) else 'fight'}, {why}."
    entered = (
        kit.grid(kit.chips(range(6), None, lambda n: answers.CountGoods(goods=n), name="{} Trade Goods"), 6, 2)
        if goods is None
        else kit.stepper("Trade Goods", goods, lambda n: answers.CountGoods(goods=n), most=MOST_COUNT)
    )
    return [
        kit.text(f"A fight costs ships worth {standoff.loss:.1f} resources on average. {verdict}", color=t.GOLD),
        entered,
        kit.button("Pay them all", answers.Pay()),
    ]


def _open_way_out(screen: TwilightScreen) -> None:
    def body() -> Parts:
        game = screen.game
        planet = game.counters[game.encounter.counter].planet if game.encounter else None
        razed = game.encounter is not None and game.counters[game.encounter.counter].gone
        player = game.active.player
        taken = None
        if planet is not None and not razed:
            action = HoldPlanet(planet=planet, player=player)
            taken = kit.item(f"{game.players[player].name} takes the planet", "The counter leaves it", action)
        return [
            kit.note("For a card, a unit or a house rule that the app does not know."),
            taken,
            kit.item("Leave everything as it is", "You can correct it in the Galaxy tab", answers.PassOver()),
        ]

    screen.activation_sheet("Settle it ourselves", body)
