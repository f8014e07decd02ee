"""The counters and Artifact tokens, read from `data/twilight/counters.toml`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator

from companion.core.datafiles import read_data
from companion.core.model import Frozen
from companion.twilight.units import MOST_UNITS

Box = Literal["domain", "space", "artifact"]
Lasting = Literal["wormhole", "rift", "supernova", "station", "artifact"]


class Effect(Frozen):
    """Each kind reads the figures that it needs."""

    kind: Literal[
        "nothing",
        "gift",
        "look",
        "ransom",
        "factory",
        "survivors",
        "feature",
        "settlers",
        "hazard",
        "battle",
        "pirates",
        "defense",
    ]
    todo: str = ""
    feature: Lasting | None = None
    unit: str = ""
    resources: int = 0
    votes: int = 0
    troops: int = 0
    dice: int = 1
    least: int = 0
    """The roll that a die must reach."""
    kills: int = MOST_UNITS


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
    effect: Effect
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
    def is_lazax(self) -> bool:
        return self.effect.kind == "survivors"

    @property
    def enemy(self) -> dict[str, int]:
        return {self.effect.unit: self.value} if self.effect.unit else {}

    @property
    def todo(self) -> str:
        """What its reward asks of the table."""
        return self.effect.todo.format(value=self.value)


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
LAZAX_VOTES = max(face.effect.votes for face in FACES.values())
CUSTODIANS = ("ambush-3", "locals-2")
"""The tokens on Mecatol Rex, in the order in which they are fought."""


def faces_in(box: Box) -> list[Face]:
    return [face for face in FACES.values() if face.box == box]


def _known(face: str) -> str:
    if face not in FACES:
        raise ValueError(f"there is no counter called {face}")
    return face


FaceId = Annotated[str, AfterValidator(_known)]
