"""The technologies of a game: their figures, which are left, and the planets that each needs."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

from companion.core.text import count, listed
from companion.oblivion.model import cards
from companion.oblivion.model.cards import Printing, TechCard
from companion.oblivion.model.effects import (
    DrawOn,
    ExtraDraw,
    ExtraRole,
    LastWord,
    Payout,
    Symbols,
    Translate,
    WildPlanets,
)
from companion.oblivion.model.settings import Options, Printed, TechStack
from companion.oblivion.model.state import Game, Tech
from companion.oblivion.model.words import PlanetType, title
from companion.oblivion.play import in_force

Planets = Mapping[PlanetType, int]
"""Face-up planets, counted by type."""
STANDARD_TYPES: tuple[PlanetType, ...] = ("advanced", "fertile", "metallic")


@dataclass(frozen=True)
class Shortfall:
    """What a player's planets lack for one stack."""

    number: int
    types: tuple[PlanetType, ...] = ()
    """Those that would help. With none, it is a planet of a second type."""

    def words(self, adjective: str = "more") -> str:
        if not self.types:
            return f"1 {adjective} planet of a second type"
        kinds = listed(map(title, self.types), "or" if self.number < len(self.types) else "and")
        return count(self.number, f"{adjective} {kinds} planet")


def any_of(shortfalls: Collection[Shortfall]) -> Shortfall:
    """For a card with copies in several stacks, which are all as far off."""
    types = tuple(dict.fromkeys(kind for each in shortfalls for kind in each.types))
    return Shortfall(min(each.number for each in shortfalls), types)


def corrected(card: TechCard, figures: Printed) -> TechCard:
    """With My box's corrections."""
    if correction := figures.corrections.get(card.key):
        card = card.but(**correction.model_dump(exclude_none=True, exclude={"stack"}))
        if correction.stack:
            card = card.but(printed=tuple(copy.but(stack=correction.stack) for copy in card.printed))
    return card


def worth(card: TechCard | Tech, figures: Printed) -> int:
    return card.influence if card.influence is not None else figures.usual_influence(card.cost)


@cache
def in_boxes(options: Options) -> tuple[TechCard, ...]:
    """Each technology of these expansions, with only the copies that they bring."""
    used = {"promo": options.escalation, "escalation": options.escalation, "exotica": options.exotica}
    trimmed = (
        card.but(printed=tuple(copy for copy in card.printed if used.get(copy.box, True)))
        for card in cards.techs().values()
    )
    return tuple(card for card in trimmed if card.printed)


def techs_in_game(game: Game) -> list[TechCard]:
    return [corrected(card, game.settings) for card in in_boxes(game.options)]


def tech_in_game(game: Game, key: str | None) -> TechCard | None:
    return next((corrected(card, game.settings) for card in in_boxes(game.options) if card.key == key), None)


def copies_left(game: Game, card: TechCard) -> list[Printing]:
    """Those of `card.printed` that may still be on the table. Buying one side of a card takes the other with it."""
    whole = tech_in_game(game, card.key) or card
    back = tech_in_game(game, cards.tech_key(whole.back)) if whole.back else None
    if back and len(back.printed) > 1:  # Peace Treaty is the back of three different cards.
        return list(card.printed) if any(copy.back == card.name for copy in copies_left(game, back)) else []
    left, untold = list(whole.printed), 0
    for tech in (*game.destroyed, *(tech for player in game.players for tech in player.techs)):
        if tech.key == card.key:
            fits = [copy for copy in left if copy.stack == tech.stack] or left
        else:
            fits = [copy for copy in left if copy.back and cards.tech_key(copy.back) == tech.key]
        if len({copy.stack for copy in fits}) > 1:
            untold += 1
        elif fits:
            left.remove(fits[0])
    return [copy for copy in left if copy in card.printed] if len(left) > untold else []


def worth_naming(game: Game) -> list[TechCard]:
    """Those left that change Clout, a Politics role or the turns without being played, so a value is not enough."""

    def matters(card: TechCard) -> bool:
        symbols = [
            *(each.role for each in card.having(Symbols)),
            *(role for each in card.having(Translate) for role in each.into),
        ]
        return "politics" in symbols or any(
            isinstance(each, DrawOn | ExtraDraw | ExtraRole | LastWord | Payout) for each in card.effects
        )

    return (
        [] if game.scored_only else [each for each in techs_in_game(game) if matters(each) and copies_left(game, each)]
    )


def face_up_types(game: Game, player: int) -> Counter[PlanetType]:
    return Counter(planet.type for planet in in_force.face_up(game, player) if planet.type)


def wild_types(game: Game, player: int) -> tuple[PlanetType, ...]:
    return tuple(wild.of for _, wild in in_force.effects(game, player, WildPlanets))


def shortfall(card: TechCard, stack: TechStack, planets: Planets, wild: tuple[PlanetType, ...] = ()) -> Shortfall:
    """A Utopian planet is one more of a type that its owner has, and never a new type."""
    have = Counter(planets)
    jokers = sum(have[kind] for kind in {*wild} - {stack})
    if stack == "diverse":
        lacking = tuple(kind for kind in STANDARD_TYPES if not have[kind])
        return Shortfall(max(0, len(lacking) - jokers), lacking)
    needed = max(min(1, card.planets), card.planets - have["utopian"])
    short = max(0, needed - have[stack] - jokers)
    if not card.second_type:
        return Shortfall(short, (stack,))
    others = sum(number for kind, number in have.items() if kind not in (stack, "utopian", "asteroid"))
    # A wild planet that stands in for the stack's type is not also the second.
    standing_in = max(0, needed - short - have[stack])
    if others > standing_in:
        return Shortfall(short, (stack,))
    return Shortfall(short + 1, (stack,) if short else ())


def prerequisite(card: TechCard) -> str:
    """Such as "2 face-up Prestige planets"."""
    if card.stacks == ("diverse",):
        return "a face-up Advanced, Fertile and Metallic planet"
    needed = count(card.planets, f"face-up {listed(map(title, card.stacks), 'or')} planet")
    return f"{needed} and one of a second type" if card.second_type else needed
