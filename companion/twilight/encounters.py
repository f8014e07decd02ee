"""The answers that a counter waits for: its face, dice, a battle or a choice."""

from collections import Counter

from companion.twilight import battle, effects, piles
from companion.twilight.counters import HIGH_ROLL, Face, FaceId
from companion.twilight.facts import Asked, Fought, Looked, PlayerSet, Removed
from companion.twilight.moves import InActivation, Play
from companion.twilight.state import MOST_COUNT, Count, Die, Encounter, Fleet, Game, Index
from companion.twilight.units import MOST_UNITS, Force, lined_up, mustered, worth

_UNASKED = "No counter is waiting for that."


class _Answer(InActivation):
    def make(self, play: Play) -> None:
        asked = play.state.encounter
        if asked is None or not self.answers(play.state):
            play.impossible("", _UNASKED)
        play.record(Asked(encounter=None))
        _follow(play, asked, self)


class NameFace(_Answer):
    """Say what a physical counter showed."""

    face: FaceId | None
    """None, for a razed counter, says only that it was not the Lazax Survivors."""


class Roll(_Answer):
    die: Die | None = None
    """One die from the table. None lets the app roll all that are left."""


class PickSettler(_Answer):
    player: Index | None = None
    """The opponent whom the table picked. None lets the app pick."""


class Fight(_Answer):
    won: bool | None = None
    """How it went on the table. None lets the app roll the whole battle."""


class CountGoods(_Answer):
    """Say how many Trade Goods the pirates would get."""

    goods: Count


class Pay(_Answer):
    """A ransom, or the pirates."""


class Decline(_Answer):
    """Pay no ransom, or pass up what a counter offers."""


class Keep(_Answer):
    """The Lazax Survivors."""


class Look(_Answer):
    """Native Intelligence."""

    counter: Index


class Build(_Answer):
    ships: Fleet


class PassOver(InActivation):
    """Drop the question and leave everything as it is, for a case that the table settles by itself."""

    def make(self, play: Play) -> None:
        if self.answers(play.state):
            play.record(Asked(encounter=None))
            effects.befall(play, "passed-over")


def force_against(game: Game, face: Face, troops: int) -> Force:
    return {"ground": troops} if "ground" in face.enemy else game.active.fleet


def look_targets(game: Game) -> list[int]:
    return [at for at, each in enumerate(game.counters) if each.box == "domain" and not (each.face_up or each.gone)]


def _follow(play: Play, asked: Encounter, answer: _Answer) -> None:
    """What comes of each answer to each question."""
    counter, troops = asked.counter, asked.troops
    match asked.step, answer:
        case "face", NameFace(face=str(face)):
            piles.claim(play, counter, face)
            effects.meet(play, counter, face, troops)
        case "razed", NameFace(face=named):
            if named:
                piles.claim(play, counter, named)
            effects.answer_for_razing(play, counter, named)
        case "outrage", Roll(die=die):
            effects.befall(play, effects.RAZE_TABLE[effects.roll(play, die)[0]])
        case "dice", Roll(die=die):
            _roll(play, asked, die)
        case "settler", PickSettler(player=player):
            opponents = [seat for seat in play.state.seats if seat != play.state.active.player]
            if player == play.state.active.player:
                play.refuse("settlers", "On 1 to 5 the Settlers join an opponent.")
            effects.settle(play, counter, opponents[play.chance.below(len(opponents))] if player is None else player)
        case "battle" | "pirates", Fight(won=won):
            _fight(play, asked, won)
        case "pirates", CountGoods(goods=goods):
            play.record(Asked(encounter=asked.but(goods=goods)))
        case "ransom", Decline():
            effects.press_on(play, counter, troops, troops)
        case "keep" | "look" | "factory", Decline():
            effects.overcome(play, counter, troops)
        case _:
            _accept(play, asked, answer)
            effects.overcome(play, counter, troops)


def _accept(play: Play, asked: Encounter, answer: _Answer) -> None:
    """The explorer takes what the counter offers, or gives what it demands."""
    game, player = play.state, play.state.active.player
    match asked.step, answer:
        case "ransom" | "pirates", Pay():
            if asked.goods == 0:
                play.refuse("pirates", "With no Trade Goods you must fight.")
            effects.befall(play, "ransom" if asked.step == "ransom" else "tribute", number=asked.troops)
        case "keep", Keep():
            play.record(PlayerSet(player=player, field="lazax", value=min(MOST_COUNT, game.players[player].lazax + 1)))
        case "look", Look(counter=counter):
            if counter not in look_targets(game):
                play.impossible("intelligence", "Native Intelligence shows a face-down counter on a planet.")
            play.record(Looked(counter=counter))
            piles.see(play, counter)
        case "factory", Build(ships=ships):
            if worth(ships) > (resources := game.face_of(asked.counter).resources):
                play.refuse("factory", f"The factory builds ships worth {resources} resources at most.")
            fleet = Counter(game.active.fleet) + Counter(ships)
            effects.change_fleet(play, {ship: min(number, MOST_UNITS) for ship, number in fleet.items()})
        case _:
            play.impossible("", _UNASKED)


def _roll(play: Play, asked: Encounter, die: int | None) -> None:
    """For the Settlers or an Automated Defense."""
    face, active = play.state.face_of(asked.counter), play.state.active
    dice = asked.dice + effects.roll(play, die, face.dice - len(asked.dice))
    high = sum(each >= HIGH_ROLL for each in dice)
    if len(dice) < face.dice:
        play.record(Asked(encounter=asked.but(dice=dice)))
    elif face.effect == "defense":
        # The owner picks the ships that are lost. The app takes the cheapest off its own list.
        cheapest_first = sorted(lined_up(active.fleet), key=lambda ship: ship.cost)
        effects.change_fleet(play, mustered(cheapest_first[high:]), owner_picks=True)
        effects.press_on(play, asked.counter, asked.troops, high)
    elif high:
        effects.settle(play, asked.counter, active.player)
    else:
        effects.ask(play, asked.counter, "settler")


def _fight(play: Play, asked: Encounter, won: bool | None) -> None:
    game, face, troops = play.state, play.state.face_of(asked.counter), asked.troops
    force = force_against(game, face, troops)
    if won is None:
        rounds, left = battle.fight(
            force, face.enemy, lambda: effects.d10(play), game.players[game.active.player].modifier
        )
        won = bool(left)
    else:
        rounds, left = [], force if won else {}
    play.record(Fought(face=face.id, won=won, rounds=tuple(rounds)))
    if "ground" not in force:
        effects.change_fleet(play, left)
    if asked.step == "pirates":
        play.record(Removed(counter=asked.counter))
    else:
        effects.press_on(play, asked.counter, troops, troops - left.get("ground", troops) if won else troops)
