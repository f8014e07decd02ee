"""Planets and technologies."""

from companion.core.moves import Move
from companion.oblivion.model import cards
from companion.oblivion.model.cards import OtherTile, PlanetCard, TechCard
from companion.oblivion.model.facts import BattlecruiserSet, OtherTileSet, PlanetSet, TechSet, TokensChanged
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Game, Planet, Tech
from companion.oblivion.model.words import Part
from companion.oblivion.play import clout, research
from companion.oblivion.play.moves import Play, finish_chore

MOST_OWNED = 60


def from_card(card: PlanetCard) -> Planet:
    return Planet(up=True, **card.model_dump(include=set(Planet.model_fields)))


def tech_from_card(card: TechCard) -> Tech:
    """It carries its own figures, so that no later change to the card changes a game's score."""
    stack = card.stacks[0] if len(card.stacks) == 1 else None
    return Tech(key=card.key, cost=card.cost, influence=card.influence, permanent=card.permanent, stack=stack)


def tech_name(tech: Tech) -> str:
    return cards.techs()[tech.key].name if tech.key in cards.techs() else "Technology"


def tech_influence(game: Game, tech: Tech) -> int:
    return research.usual_influence(tech.cost, game.settings) if tech.influence is None else tech.influence


def tracked_parts(game: Game) -> tuple[Part, ...]:
    tokens: tuple[Part, ...] = ("tokens",) if game.tracking.influence else ()
    return (*tokens, "planets", "techs", "battlecruiser") if game.tracking.empires else tokens


def tracked(game: Game, player: int) -> ScoreLine:
    """A player's line as far as the game knows it. Cards worth nothing are left out."""
    own = game.players[player]
    known = {
        "tokens": own.influence,
        "planets": tuple(planet.influence for planet in own.planets if planet.up and planet.influence),
        "techs": tuple(filter(None, (tech_influence(game, tech) for tech in own.techs))),
        "battlecruiser": own.battlecruiser,
    }
    return ScoreLine().but(**{part: known[part] for part in tracked_parts(game)})


def running_total(game: Game, player: int) -> int:
    return tracked(game, player).total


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
        clout.fill_slots(play, player, {planet.id: gained})
    elif gained < 0:
        _empty_slots(play, player, planet.id)


def remove_planet(play: Play, player: int, planet: int) -> None:
    play.record(PlanetSet(player=player, id=planet, planet=None))
    _empty_slots(play, player, planet)


def _empty_slots(play: Play, player: int, planet: int) -> None:
    if loose := [token for token in play.state.clout.held(player) if token.planet == planet]:
        kept = tuple(token.but(place="hand", planet=None) for token in loose)
        play.record(TokensChanged(player=player, tokens=kept, how="kept"))


def face_down_twin(game: Game, player: int, planet: Planet) -> Planet | None:
    """The planet, recorded by its back, that this one could be. It is turned over, and not added a second time."""

    def fits(back: Planet) -> bool:
        pairs = ((getattr(back, field), getattr(planet, field)) for field in ("type", "name", "colonize", "warfare"))
        return not back.up and back.start == planet.start and all(None in pair or pair[0] == pair[1] for pair in pairs)

    return next(filter(fits, game.players[player].planets), None)


FLIPPING = ("flip", "annex", "claim")
"""The chores that end with a planet turned face up."""


class SetPlanet(Move):
    """Add a planet or, if it has the id of one that the player has, flip or correct that one."""

    player: int
    planet: Planet

    def flips(self, game: Game) -> bool:
        was = find_planet(game, self.player, self.planet.id)
        return self.planet.up and not (was and was.up)

    def play(self, play: Play) -> None:
        game, planet = play.state, self.planet
        was = find_planet(game, self.player, planet.id)
        if planet == was:
            return
        everyones = [(owner, each) for owner in game.seats for each in game.players[owner].planets]
        if was is None:
            if len(game.players[self.player].planets) >= MOST_OWNED:
                play.impossible("", f"An Empire holds {MOST_OWNED} planets at most.")
            planet = planet.but(id=play.new_id("planet"))
        for owner, other in everyones:
            if planet.name in cards.planets() and other.name == planet.name and other is not was:
                play.refuse("empires", f"{game.name(owner)} already has {planet.name}.")
        place(play, self.player, planet)
        if self.flips(game):
            finish_chore(play, self.player, *FLIPPING)
        elif was is None:
            finish_chore(play, self.player, "planet")


class RemovePlanet(Move):
    player: int
    id: int

    def play(self, play: Play) -> None:
        if find_planet(play.state, self.player, self.id):
            remove_planet(play, self.player, self.id)


class AddTech(Move):
    """Prerequisites are not judged here: cards waive them, and the Empire may be entered in any order."""

    player: int
    tech: Tech

    def play(self, play: Play) -> None:
        own = play.state.players[self.player].techs
        if len(own) >= MOST_OWNED:
            play.impossible("", f"An Empire holds {MOST_OWNED} technologies at most.")
        card = research.tech_in_game(play.state, self.tech.key)
        if card and not research.copies_left(play.state, card):
            play.refuse("double-sided", f"{card.name}{', or its other side,' if card.back else ''} is already taken.")
        id = play.new_id("tech")
        play.record(TechSet(player=self.player, id=id, tech=self.tech.but(id=id)))
        finish_chore(play, self.player, "tech")


class RemoveTech(Move):
    player: int
    id: int
    destroyed: bool = False
    """It leaves the game. Otherwise it was entered by mistake, and is still to be had."""

    def play(self, play: Play) -> None:
        if any(tech.id == self.id for tech in play.state.players[self.player].techs):
            play.record(TechSet(player=self.player, id=self.id, tech=None, destroyed=self.destroyed))


class SetOtherTile(Move):
    player: int
    tile: OtherTile
    held: bool = True

    def play(self, play: Play) -> None:
        if (self.tile in play.state.players[self.player].tiles) != self.held:
            play.record(OtherTileSet(player=self.player, tile=self.tile, held=self.held))


class SetBattlecruiser(Move):
    player: int
    held: bool

    def play(self, play: Play) -> None:
        if play.state.players[self.player].battlecruiser != self.held:
            play.record(BattlecruiserSet(player=self.player, held=self.held))
