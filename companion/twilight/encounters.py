"""The answers that a counter waits for: its face, dice, a battle or a choice."""

from collections import Counter

from companion.twilight import battle, effects, piles
from companion.twilight.counters import Face, FaceId
from companion.twilight.facts import Asked, Fought, Looked, PlayerSet, Removed, Rolled
from companion.twilight.moves import InActivation, Play
from companion.twilight.state import MOST_COUNT, Count, Die, Encounter, Fleet, Game, Index, Step
from companion.twilight.units import MOST_UNITS, Force, worth


class _Answer(InActivation):
    def _close(self, play: Play, *steps: Step) -> Encounter:
        """Close the question being answered, and return it."""
        encounter = play.state.encounter
        if encounter is None or encounter.step not in steps or not self.answers(play.state):
            play.impossible("", "No counter is waiting for that.")
        play.record(Asked(encounter=None))
        return encounter


def dice_needed(game: Game, encounter: Encounter) -> int:
    return 1 if encounter.step == "outrage" else effects.face_of(game, encounter.counter).effect.dice


def force_against(game: Game, face: Face, troops: int) -> Force:
    return {"ground": troops} if "ground" in face.enemy else game.active.fleet


def look_targets(game: Game) -> list[int]:
    return [at for at, each in enumerate(game.counters) if each.box == "domain" and not (each.face_up or each.gone)]


class NameFace(_Answer):
    """Say what a physical counter showed."""

    face: FaceId | None
    """None, for a razed counter, says only that it was not the Lazax Survivors."""

    def make(self, play: Play) -> None:
        encounter = self._close(play, "face", "razed") if self.face else self._close(play, "razed")
        if self.face:
            piles.claim(play, encounter.counter, self.face)
        if self.face and encounter.step == "face":
            effects.meet(play, encounter.counter, self.face, encounter.troops)
        else:
            effects.answer_for_razing(play, encounter.counter, self.face)


class Roll(_Answer):
    die: Die | None = None
    """One die from the table. None lets the app roll all that are left."""

    def make(self, play: Play) -> None:
        encounter = self._close(play, "dice", "outrage")
        missing = dice_needed(play.state, encounter) - len(encounter.dice)
        rolled = (self.die,) if self.die else tuple(battle.roll(play.chance) for _ in range(missing))
        play.record(Rolled(dice=rolled, by_app=self.die is None))
        dice = encounter.dice + rolled
        if len(rolled) < missing:
            play.record(Asked(encounter=encounter.but(dice=dice)))
        elif encounter.step == "outrage":
            effects.befall(play, effects.RAZE_TABLE[dice[0]])
        else:
            self._resolve(play, encounter, dice)

    def _resolve(self, play: Play, encounter: Encounter, dice: tuple[int, ...]) -> None:
        effect = effects.face_of(play.state, encounter.counter).effect
        high = sum(die >= effect.least for die in dice)
        if effect.kind == "defense":
            effects.take_fire(play, encounter, high)
        elif high:
            effects.settle(play, encounter.counter, play.state.active.player)
        else:
            effects.ask(play, encounter.counter, "settler")


class PickSettler(_Answer):
    player: Index | None = None
    """The opponent whom the table picked. None lets the app pick."""

    def make(self, play: Play) -> None:
        encounter = self._close(play, "settler")
        opponents = [seat for seat in play.state.seats if seat != play.state.active.player]
        player = opponents[play.chance.below(len(opponents))] if self.player is None else self.player
        if player not in opponents:
            play.refuse("settlers", "On 1 to 5 the Settlers join an opponent.")
        effects.settle(play, encounter.counter, player)


class Fight(_Answer):
    won: bool | None = None
    """How it went on the table. None lets the app roll the whole battle."""

    def make(self, play: Play) -> None:
        encounter = self._close(play, "battle", "pirates")
        game = play.state
        face = effects.face_of(game, encounter.counter)
        force = force_against(game, face, encounter.troops)
        rounds: list[battle.Round] = []
        if self.won is None:
            rounds, left = battle.fight(force, face.enemy, play.chance, game.players[game.active.player].modifier)
        else:
            left = dict(force) if self.won else {}
        won = bool(left) if self.won is None else self.won
        play.record(Fought(face=face.id, won=won, rounds=tuple(rounds)))
        if "ground" in force:
            effects.press_on(play, encounter.counter, encounter.troops, encounter.troops - left.get("ground", 0))
            return
        effects.change_fleet(play, left)
        if encounter.step == "pirates":
            play.record(Removed(counter=encounter.counter))
        else:
            effects.press_on(play, encounter.counter, encounter.troops, 0 if won else encounter.troops)


class CountGoods(_Answer):
    """Say how many Trade Goods the pirates would get."""

    goods: Count

    def make(self, play: Play) -> None:
        play.record(Asked(encounter=self._close(play, "pirates").but(goods=self.goods)))


class Pay(_Answer):
    def make(self, play: Play) -> None:
        encounter = self._close(play, "ransom", "pirates")
        if encounter.goods == 0:
            play.refuse("pirates", "With no Trade Goods you must fight.")
        effects.befall(play, "ransom" if encounter.step == "ransom" else "tribute", number=encounter.troops)
        effects.overcome(play, encounter.counter, encounter.troops)


class Decline(_Answer):
    """Pay no ransom, or pass up what a counter offers."""

    def make(self, play: Play) -> None:
        encounter = self._close(play, "ransom", "keep", "look", "factory")
        if encounter.step == "ransom":
            effects.press_on(play, encounter.counter, encounter.troops, encounter.troops)
        else:
            effects.overcome(play, encounter.counter, encounter.troops)


class Keep(_Answer):
    def make(self, play: Play) -> None:
        encounter = self._close(play, "keep")
        player = play.state.active.player
        kept = min(MOST_COUNT, play.state.players[player].lazax + 1)
        play.record(PlayerSet(player=player, field="lazax", value=kept))
        effects.overcome(play, encounter.counter, encounter.troops)


class Look(_Answer):
    """Native Intelligence."""

    counter: Index

    def make(self, play: Play) -> None:
        encounter = self._close(play, "look")
        if self.counter not in look_targets(play.state):
            play.impossible("intelligence", "Native Intelligence shows a face-down counter on a planet.")
        play.record(Looked(counter=self.counter))
        piles.see(play, self.counter)
        effects.overcome(play, encounter.counter, encounter.troops)


class Build(_Answer):
    ships: Fleet

    def make(self, play: Play) -> None:
        encounter = self._close(play, "factory")
        effect = effects.face_of(play.state, encounter.counter).effect
        if worth(self.ships) > effect.resources:
            play.refuse("factory", f"The factory builds ships worth {effect.resources} resources at most.")
        fleet = Counter(play.state.active.fleet) + Counter(self.ships)
        effects.change_fleet(play, {ship: min(number, MOST_UNITS) for ship, number in fleet.items()})
        effects.overcome(play, encounter.counter, encounter.troops)


class PassOver(_Answer):
    """Drop the question and leave everything as it is, for a case that the table settles by itself."""

    def make(self, play: Play) -> None:
        if self.answers(play.state):
            play.record(Asked(encounter=None))
            effects.befall(play, "passed-over")
