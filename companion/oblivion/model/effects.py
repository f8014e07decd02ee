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


class Cost(Frozen):
    type: Literal["cost"]
    of: Literal["colonize", "attack", "research", "annex"]
    by: int


class Output(Frozen):
    """A role handles more or fewer Resources."""

    type: Literal["output"]
    role: Role
    by: int


class HandSize(Frozen):
    type: Literal["hand_size"]
    per_permanent: int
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


class ExtraAction(Frozen):
    type: Literal["extra_action"]


class ExtraRole(Frozen):
    type: Literal["extra_role"]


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
    """Used when its owner chooses: as an Action, once in their turn, or at any time."""

    type: Literal["ability"]
    timing: Literal["action", "once", "any"]
    repeat: Literal["gold", "tokens"] | None = None
    """May be done again per gold Politics symbol, or as often as the owner has tokens."""
    text: str
    steps: tuple[Step, ...]


Effect = Annotated[
    Symbols
    | Translate
    | Cost
    | Output
    | HandSize
    | Most
    | Ban
    | AnnexAny
    | DrawOn
    | ExtraDraw
    | ExtraAction
    | ExtraRole
    | LastWord
    | TechBounty
    | Remind
    | Payout
    | Ability,
    Field(discriminator="type"),
]
