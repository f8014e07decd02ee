"""The kinds of thing that a card can do. `data/oblivion` is written in these terms."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.model import Frozen
from companion.oblivion.model.words import PlanetType, Role

Moment = Literal[Role, "action", "cleanup"]
Task = Literal[
    "draw",  # Clout tokens
    "discard",  # Clout tokens
    "influence",
    "improve",  # the tile
    "downgrade",  # the others' tiles
    "role",  # lead another
    "resource",  # choose the one on the Agenda
    "campaign",  # choose the planet
    "recon",  # choose the token
    "executive",  # choose the Agenda
    "claim",  # annex at cost 0
    "annex",
    "flip",  # settle or attack
    "planet",  # take one, face down
    "tech",  # take one
    "action",  # take one
    "levy",  # each opponent returns Influence
    "take",  # role cards from the stacks
    "return",  # role cards to the stacks
    "seize",  # choose an opponent's face-down planet
    "conquer",  # choose an opponent's face-up planet
    "destroy",  # choose a Permanent Technology
    "battlecruiser",  # take one
    "remind",  # nothing that is tracked
]


class Step(Frozen):
    """Something that happens once: part of an activation bonus, an ability or a payout."""

    do: Task
    count: int = 1
    per_gold: bool = False
    influence: int = 0
    """What a discard earns, if there is a token to discard."""
    text: str = ""


class Symbols(Frozen):
    type: Literal["symbols"]
    role: Role
    count: int


class Translate(Frozen):
    type: Literal["translate"]
    source: Literal[Role, "ship"]
    into: tuple[Role, ...]
    only_following: bool = False


class WildPlanets(Frozen):
    """Planets of this type count as any type toward a technology."""

    type: Literal["wild_planets"]
    of: PlanetType


class FollowerFlips(Frozen):
    """A follower of Colonize may settle, and a follower of Warfare may attack."""

    type: Literal["follower_flips"]


class FollowerSymbol(Frozen):
    """One more symbol when following these roles. Only the errata printing has it."""

    type: Literal["follower_symbol"]
    roles: tuple[Role, ...]


class Flagship(Frozen):
    """What holding a Battlecruiser does to an attack."""

    type: Literal["flagship"]
    by: int
    pays_any: bool = False
    """It can be spent in place of any Warfare cost."""


class Reparations(Frozen):
    type: Literal["reparations"]
    by: int


class Cost(Frozen):
    type: Literal["cost"]
    of: Literal["colonize", "attack", "research", "annex"]
    by: int
    only: PlanetType | None = None


class HandSize(Frozen):
    type: Literal["hand_size"]
    by: int = 0
    per_permanent: int = 0
    least: int = 0


class Most(Frozen):
    type: Literal["most"]
    of: Literal[PlanetType, "types", "permanents"]


class Ban(Frozen):
    type: Literal["ban"]
    what: Literal["tech_actions", "ships_for_research", "alternate_victory"]


class AnnexAny(Frozen):
    type: Literal["annex_any"]
    cost: int


class DrawOn(Frozen):
    type: Literal["draw_on"]
    event: Literal["followed", "dissent"]


class ExtraDraw(Frozen):
    type: Literal["extra_draw"]


class ExtraRole(Frozen):
    type: Literal["extra_role"]


class ExtraPurchase(Frozen):
    """The Leader of Research may buy a second technology."""

    type: Literal["extra_purchase"]


class LastWord(Frozen):
    """One more turn after everyone else's last."""

    type: Literal["last_word"]


class TechBounty(Frozen):
    """Playing a technology of this cost for its Action earns 1 Influence."""

    type: Literal["tech_bounty"]
    cost: int


class Remind(Frozen):
    """For what happens in people's hands."""

    type: Literal["remind"]
    when: tuple[Moment, ...]
    text: str


class Payout(Frozen):
    """Depends on something that the app cannot see, so it is a question with a button."""

    type: Literal["payout"]
    when: Moment
    who: Literal["anyone", "leader", "opponent"]
    text: str
    steps: tuple[Step, ...]


class Ability(Frozen):
    """Used when its owner chooses: as an Action, once in their turn, or ("any") as part of something else."""

    type: Literal["ability"]
    timing: Literal["action", "once", "any"]
    repeat: Literal["gold", "tokens", "asked"] | None = None
    """May be done again per gold Politics symbol, as often as the owner has tokens, or as `question` is answered."""
    question: str = ""
    text: str
    steps: tuple[Step, ...]


Effect = Annotated[
    Symbols
    | Translate
    | WildPlanets
    | FollowerFlips
    | FollowerSymbol
    | Flagship
    | Reparations
    | Cost
    | HandSize
    | Most
    | Ban
    | AnnexAny
    | DrawOn
    | ExtraDraw
    | ExtraRole
    | ExtraPurchase
    | LastWord
    | TechBounty
    | Remind
    | Payout
    | Ability,
    Field(discriminator="type"),
]
