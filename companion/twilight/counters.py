"""The counters and Artifact tokens, read from `data/twilight/counters.toml`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from companion.core.datafiles import read_data
from companion.core.model import Frozen

Box = Literal["domain", "space", "artifact"]
Lasting = Literal["wormhole", "rift", "supernova", "station", "artifact"]


class Plain(Frozen):
    """An effect with no figures."""

    kind: Literal["nothing", "look", "ransom"]


class Gift(Frozen):
    kind: Literal["gift"]
    todo: str


class Factory(Frozen):
    kind: Literal["factory"]
    resources: int


class Survivors(Frozen):
    kind: Literal["survivors"]
    votes: int


class Feature(Frozen):
    kind: Literal["feature"]
    feature: Lasting


class Settlers(Frozen):
    kind: Literal["settlers"]
    least: int
    troops: int


class Hazard(Frozen):
    kind: Literal["hazard"]
    kills: int | None = None
    """None kills all who land."""

    def toll(self, troops: int) -> int:
        return troops if self.kills is None else min(troops, self.kills)


class Battle(Frozen):
    kind: Literal["battle", "pirates"]
    unit: str


class Defense(Frozen):
    kind: Literal["defense"]
    dice: int
    least: int
    todo: str


Effect = Plain | Gift | Factory | Survivors | Feature | Settlers | Hazard | Battle | Defense


class _Printing(Frozen):
    copies: int
    value: int | None = None
    letter: str = ""
    low_risk: bool = False


class Kind(Frozen):
    id: str
    name: str
    text: str
    ruling: str = ""
    differs: str = ""
    after: Literal["discarded", "kept", "stays", "guards"]
    effect: Effect = Field(discriminator="kind")
    faces: tuple[_Printing, ...]


@dataclass(frozen=True, eq=False)
class Face:
    """What one sees on turning a counter over."""

    box: Box
    kind: Kind
    mark: str
    """The value or letter printed on it, if any."""
    value: int
    copies: int
    low_risk: bool

    @property
    def id(self) -> str:
        return f"{self.kind.id}-{self.mark.lower()}" if self.mark else self.kind.id

    @property
    def name(self) -> str:
        return f"{self.kind.name} {self.mark}".strip()

    @property
    def effect(self) -> Effect:
        return self.kind.effect

    @property
    def feature(self) -> Lasting | None:
        return self.effect.feature if isinstance(self.effect, Feature) else None

    @property
    def is_lazax(self) -> bool:
        return isinstance(self.effect, Survivors)

    @property
    def enemy(self) -> dict[str, int]:
        return {self.effect.unit: self.value} if isinstance(self.effect, Battle) else {}

    @property
    def todo(self) -> str:
        """What its reward asks of the table."""
        return self.effect.todo.format(value=self.value) if isinstance(self.effect, Gift | Defense) else ""


_DATA = read_data("twilight/counters")
BOXES: tuple[Box, ...] = ("domain", "space", "artifact")
KINDS = {box: tuple(Kind.model_validate(row) for row in _DATA[box]) for box in BOXES}
FACES = {
    face.id: face
    for face in (
        Face(box, kind, str(each.value or each.letter), each.value or 1, each.copies, each.low_risk)
        for box in BOXES
        for kind in KINDS[box]
        for each in kind.faces
    )
}
LAZAX_VOTES = next(face.effect.votes for face in FACES.values() if isinstance(face.effect, Survivors))
CUSTODIANS = ("ambush-3", "locals-2")
"""The tokens on Mecatol Rex, in the order in which they are fought."""


def faces_in(box: Box) -> list[Face]:
    return [face for face in FACES.values() if face.box == box]


def _known(face: str) -> str:
    if face not in FACES:
        raise ValueError(f"there is no counter called {face}")
    return face


FaceId = Annotated[str, AfterValidator(_known)]
