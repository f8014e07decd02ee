"""The kinds of thing that a card can do. `data/oblivion` is written in these terms."""

from typing import Annotated, Literal

from pydantic import BeforeValidator
from pydantic.alias_generators import to_snake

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


class Effect(Frozen):
    """Something that lasts. In the data, its `type` names its class: `hand_size` is a `HandSize`."""


class Symbols(Effect):
    role: Role
    count: int


class Translate(Effect):
    source: Literal[Role, "ship"]
    into: tuple[Role, ...]
    only_following: bool = False


class WildPlanets(Effect):
    """Planets of this type count as any type toward a technology."""

    of: PlanetType


class FollowerFlips(Effect):
    """A follower of Colonize may settle, and a follower of Warfare may attack."""


class FollowerSymbol(Effect):
    """One more symbol when following these roles. Only the errata printing has it."""

    roles: tuple[Role, ...]


class Flagship(Effect):
    """What holding a Battlecruiser does to an attack."""

    by: int
    pays_any: bool = False
    """It can be spent in place of any Warfare cost."""


class Reparations(Effect):
    by: int


class CostChange(Effect):
    of: Literal["colonize", "attack", "research", "annex"]
    by: int
    only: PlanetType | None = None


class HandSize(Effect):
    by: int = 0
    per_permanent: int = 0
    least: int = 0


class Most(Effect):
    of: Literal[PlanetType, "types", "permanents"]


class Ban(Effect):
    what: Literal["tech_actions", "ships_for_research", "alternate_victory"]


class AnnexAny(Effect):
    cost: int


class DrawOn(Effect):
    event: Literal["followed", "dissent"]


class ExtraDraw(Effect):
    """Each draw of Clout brings one token more."""


class ExtraRole(Effect):
    """Each of its owner's turns has a second role."""


class ExtraPurchase(Effect):
    """The Leader of Research may buy a second technology."""


class LastWord(Effect):
    """One more turn after everyone else's last."""


class TechBounty(Effect):
    """Playing a technology of this cost for its Action earns 1 Influence."""

    cost: int


class Remind(Effect):
    """For what happens in people's hands."""

    when: tuple[Moment, ...]
    text: str


class Payout(Effect):
    """Depends on something that the app cannot see, so it is a question with a button."""

    when: Moment
    who: Literal["anyone", "leader", "opponent"]
    text: str
    steps: tuple[Step, ...]


class Ability(Effect):
    """Used when its owner chooses: as an Action, once in their turn, or ("any") as part of something else."""

    timing: Literal["action", "once", "any"]
    repeat: Literal["gold", "tokens", "asked"] | None = None
    """May be done again per gold Politics symbol, as often as the owner has tokens, or as `question` is answered."""
    question: str = ""
    text: str
    steps: tuple[Step, ...]


_KINDS = {to_snake(kind.__name__): kind for kind in Effect.__subclasses__()}


def _read(type: str, **fields: object) -> Effect:
    return _KINDS[type](**fields)


AnyEffect = Annotated[Effect, BeforeValidator(lambda row: _read(**row))]
