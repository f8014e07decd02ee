"""Planets and technologies."""

from typing import Self

from companion.oblivion.model import cards
from companion.oblivion.model.cards import OtherTile, PlanetCard, TechCard
from companion.oblivion.model.facts import BattlecruiserSet, OtherTileSet, PlanetSet, TechSet
from companion.oblivion.model.sheet import Extras, ScoreLine
from companion.oblivion.model.state import Game, Planet, Tech
from companion.oblivion.play import clout, research
from companion.oblivion.play.moves import Addition, ByPlayer, Correction, Play, check_count, finish_chore

MOST_OWNED = 60
_NO_SCORE = ScoreLine.model_construct()


def from_card(card: PlanetCard) -> Planet:
    return Planet(up=True, **card.model_dump(include=set(Planet.model_fields)))


def tech_from_card(card: TechCard) -> Tech:
    """It carries its own figures, so that no later change to the card changes a game's score."""
    stack = card.stacks[0] if len(card.stacks) == 1 else None
    return Tech(key=card.key, cost=card.cost, influence=card.influence, permanent=card.permanent, stack=stack)


def tech_worth(influence: int) -> Tech:
    """One that is told by its value alone. Those worth 5 are all permanent."""
    return Tech(influence=influence, permanent=influence == 5)


def tech_name(tech: Tech) -> str:
    return cards.techs()[tech.key].name if tech.key in cards.techs() else "Technology"


def line_of(game: Game, player: int) -> ScoreLine:
    """A player's score as far as it was told. Cards worth nothing are left out."""
    own = game.players[player]
    return _NO_SCORE.but(
        tokens=own.influence,
        planets=tuple(planet.influence for planet in own.planets if planet.up and planet.influence),
        techs=tuple(filter(None, (research.worth(tech, game.settings) for tech in own.techs))),
        **{part: getattr(own, part) for part in Extras.model_fields},
    )


def running_total(game: Game, player: int) -> int:
    return line_of(game, player).total


def planets_left(game: Game, own: tuple[Planet, ...] = ()) -> list[Planet]:
    """The planets that nobody has, of those that are listed and of the group's `own`."""
    listed = (
        from_card(card)
        for card in cards.planets().values()
        if (not card.needs or game.options.escalation) and not card.unsure
    )
    owned = {planet.name for player in game.players for planet in player.planets}
    return [planet for planet in (*listed, *own) if planet.name not in owned]


def find_planet(game: Game, player: int, id: int | None) -> Planet | None:
    return next((planet for planet in game.players[player].planets if planet.id == id), None)


def place(play: Play, player: int, planet: Planet, *, annexed: bool = False) -> None:
    """Add or change a planet. One that has just come face up gets the token for its Clout slot."""
    was = find_planet(play.state, player, planet.id)
    play.record(PlanetSet(player=player, id=planet.id, planet=planet, annexed=annexed))
    gained = planet.up * planet.clout_slots - (was.up * was.clout_slots if was else 0)
    if gained > 0:
        clout.replenish(play, player, [planet])
    elif gained < 0:
        _empty_slots(play, player, planet.id)


def remove_planet(play: Play, player: int, planet: int) -> None:
    play.record(PlanetSet(player=player, id=planet, planet=None))
    _empty_slots(play, player, planet)


def _empty_slots(play: Play, player: int, planet: int) -> None:
    loose = [token for token in play.state.clout.held(player) if token.planet == planet]
    clout.keep(play, player, [token.but(place="hand", planet=None) for token in loose])


def twin(game: Game, player: int, planet: Planet, *, just_flipped: bool) -> Planet | None:
    """The planet already on record that this one is: one that was only counted, or one known by its back."""

    def fits(known: Planet) -> bool:
        fields = ("type", "name", "influence", "colonize", "warfare")
        pairs = ((getattr(known, field), getattr(planet, field)) for field in fields)
        if known.up:
            # What was annexed may be told in answer to the same role's bonus, which flips another.
            annexed = game.turn.role == "politics" and known.type in (None, "prestige")
            open_ = known.influence is None and planet.influence is not None and (annexed or not just_flipped)
        else:
            open_ = known.start == planet.start or (not planet.name and planet.influence == cards.START_PLANET)
        return open_ and all(None in pair or pair[0] == pair[1] for pair in pairs)

    fitting = filter(fits, game.players[player].planets if planet.up else ())
    return min(fitting, key=lambda known: (not known.up, known.type is None), default=None)


FLIPPING = ("flip", "annex", "claim")
"""The chores that end with a planet turned face up."""


class SetPlanet(Addition, Correction):
    """Add a planet or, if it has the id of one that the player has, flip or correct that one."""

    planet: Planet
    just_flipped: bool = False
    """It was told as it happened, so no look can have counted it."""

    def in_full(self, game: Game) -> Self:
        known = None if self.planet.id else twin(game, self.player, self.planet, just_flipped=self.just_flipped)
        return self.but(planet=known.but(**self.planet.model_dump(exclude_defaults=True))) if known else self

    def flips(self, game: Game) -> bool:
        was = find_planet(game, self.player, self.planet.id)
        return self.planet.up and not (was and was.up)

    def play(self, play: Play) -> None:
        game, planet = play.state, self.planet
        was = find_planet(game, self.player, planet.id)
        check_count(play, "Influence", planet.influence or 0)
        if planet == was:
            return
        if was is None:
            if len(game.players[self.player].planets) >= MOST_OWNED:
                play.impossible("", f"An Empire holds {MOST_OWNED} planets at most.")
            planet = planet.but(id=play.new_id("planet"))
        for owner in game.players:
            has_it = any(other.name == planet.name and other is not was for other in owner.planets)
            if has_it and planet.name in cards.planets():
                play.refuse("empires", f"{owner.name} already has {planet.name}.")
        place(play, self.player, planet)
        if self.flips(game):
            finish_chore(play, self.player, *FLIPPING)
        elif was is None:
            finish_chore(play, self.player, "planet")


class RemovePlanet(ByPlayer, Correction):
    id: int

    def play(self, play: Play) -> None:
        if find_planet(play.state, self.player, self.id):
            remove_planet(play, self.player, self.id)


class AddTech(Addition, Correction):
    """Prerequisites are not judged here: cards waive them, and the Empire may be entered in any order."""

    tech: Tech
    """With the id of one that the player has, it takes that one's place."""

    def in_full(self, game: Game) -> Self:
        counted = (tech.id for tech in game.players[self.player].techs if tech.is_blank and self.tech.permanent)
        return self.but(tech=self.tech.but(id=self.tech.id or next(counted, 0)))

    def play(self, play: Play) -> None:
        if len(play.state.players[self.player].techs) >= MOST_OWNED:
            play.impossible("", f"An Empire holds {MOST_OWNED} technologies at most.")
        card = research.tech_in_game(play.state, self.tech.key)
        if card and not research.copies_left(play.state, card):
            play.refuse("double-sided", f"{card.name}{', or its other side,' if card.back else ''} is already taken.")
        id = self.tech.id or play.new_id("tech")
        play.record(TechSet(player=self.player, id=id, tech=self.tech.but(id=id)))
        finish_chore(play, self.player, "tech")


def show_tech(play: Play, player: int, key: str) -> None:
    """Whoever plays a technology has it, though it may have been told only by its value, or not at all."""
    game, own = play.state, play.state.players[player].techs
    card = research.tech_in_game(game, key)
    if card and research.copies_left(game, card) and all(tech.key != key for tech in own) and len(own) < MOST_OWNED:
        unnamed = (tech for tech in own if not tech.key and tech.influence == research.worth(card, game.settings))
        counted = (tech for tech in own if tech.is_blank and card.permanent)
        id = next((tech.id for tech in (*unnamed, *counted)), 0) or play.new_id("tech")
        play.record(TechSet(player=player, id=id, tech=tech_from_card(card).but(id=id)))


class RemoveTech(ByPlayer, Correction):
    id: int
    destroyed: bool = False
    """It leaves the game. Otherwise it was entered by mistake, and is still to be had."""

    def play(self, play: Play) -> None:
        play.change(TechSet(player=self.player, id=self.id, tech=None, destroyed=self.destroyed))


class SetOtherTile(ByPlayer, Correction):
    tile: OtherTile
    held: bool = True

    def play(self, play: Play) -> None:
        if (self.tile in play.state.players[self.player].tiles) != self.held:
            play.record(OtherTileSet(player=self.player, tile=self.tile, held=self.held))


class SetBattlecruiser(ByPlayer, Correction):
    held: bool

    def play(self, play: Play) -> None:
        play.change(BattlecruiserSet(player=self.player, held=self.held))
