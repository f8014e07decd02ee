"""Escalation's cards that take something from an opponent, who gets Reparations for it."""

from companion.oblivion.model.effects import Reparations
from companion.oblivion.model.facts import BattlecruiserSet, PlanetSet, TechSet
from companion.oblivion.model.state import Chore, Game, Planet, Tech
from companion.oblivion.play import empires, in_force, influence
from companion.oblivion.play.moves import ByPlayer, Play, finish_chore

REPARATIONS = 2


def reparations(game: Game, victim: int) -> int:
    return REPARATIONS + sum(more.by for _, more in in_force.effects(game, victim, Reparations))


def victims(game: Game, chore: Chore) -> list[int]:
    opponents = game.opponents(chore.player)
    return [*opponents, chore.player] if chore.task == "destroy" else opponents


def targets(game: Game, chore: Chore, victim: int) -> list[Planet | Tech]:
    """Those that the app knows of."""
    own = game.players[victim]
    if chore.task == "destroy":
        return [tech for tech in own.techs if tech.permanent]
    return [planet for planet in own.planets if planet.up == (chore.task == "conquer")]


class Raid(ByPlayer):
    victim: int
    target: int | None = None
    """The id of a planet or a technology, or None for one that was never entered."""

    def play(self, play: Play) -> None:
        chore = finish_chore(play, self.player, "seize", "conquer", "destroy")
        if chore is None or self.victim not in victims(play.state, chore):
            play.impossible("reparations", "Play the card first, then choose whom it strikes.")
        target = next((each for each in targets(play.state, chore, self.victim) if each.id == self.target), None)
        if target is None and self.target is not None:
            play.impossible(chore.source, f"{play.state.name(self.victim)} no longer has that.")
        if isinstance(target, Tech):
            play.record(TechSet(player=self.victim, id=target.id, tech=None, destroyed=True))
        elif chore.task != "destroy":
            self._take(play, chore, target)
        influence.pay(play, self.victim, reparations(play.state, self.victim), chore.source)

    def _take(self, play: Play, chore: Chore, planet: Planet | None) -> None:
        if planet is None:
            planet = Planet(id=play.new_id("planet"))
        else:
            empires.remove_planet(play, self.victim, planet.id)
        if chore.task == "seize":
            empires.place(play, self.player, planet.but(up=True))
            return
        if play.state.players[self.player].battlecruiser:
            play.record(BattlecruiserSet(player=self.player, held=False))
        # It is not flipped, so its Clout slot waits for its new owner's next turn.
        play.record(PlanetSet(player=self.player, id=planet.id, planet=planet.but(up=True)))
