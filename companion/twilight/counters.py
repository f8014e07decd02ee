"""The counters and Artifact tokens, read from `data/twilight/counters.toml`."""

from typing import Annotated, Literal

from pydantic import AfterValidator
from pydantic.dataclasses import dataclass

from companion.core.datafiles import read_data
from companion.twilight.units import MOST_UNITS

Box = Literal["domain", "space", "artifact"]
Effect = Literal[
    "nothing",
    "gift",
    "look",
    "ransom",
    "factory",
    "survivors",
    "settlers",
    "hazard",
    "battle",
    "pirates",
    "defense",
    "wormhole",
    "rift",
    "supernova",
    "station",
    "artifact",
]


@dataclass(frozen=True, eq=False)
class Face:
    """What one sees on turning a counter over. Each effect reads the figures that it needs."""

    box: Box
    kind: str
    title: str
    text: str
    after: Literal["discarded", "kept", "stays", "guards"]
    effect: Effect
    copies: int
    value: int = 0
    letter: str = ""
    low_risk: bool = False
    ruling: str = ""
    differs: str = ""
    todo: str = ""
    """What its reward asks of the table."""
    unit: str = ""
    resources: int = 0
    troops: int = MOST_UNITS
    dice: int = 1

    @property
    def name(self) -> str:
        return f"{self.title} {self.value or self.letter}".strip()

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.value or self.letter.lower()}".rstrip("-")

    @property
    def is_lazax(self) -> bool:
        return self.effect == "survivors"

    @property
    def enemy(self) -> dict[str, int]:
        return {self.unit: self.value or 1} if self.unit else {}


_PRINTED = (
    Face(**{**kind, **printing, "box": box})
    for box, kinds in read_data("twilight/counters").items()
    for kind in kinds
    for printing in kind["faces"]
)
FACES = {face.id: face for face in _PRINTED}
LAZAX_VOTES = 3
HIGH_ROLL = 6
"""From this on, the Settlers join the explorer, an Automated Defense hits, and a ship gets out of a Gravity Rift."""
CUSTODIANS = ("ambush-3", "locals-2")
"""The tokens on Mecatol Rex, in the order in which they are fought."""


def faces_in(box: Box) -> list[Face]:
    return [face for face in FACES.values() if face.box == box]


def _known(face: str) -> str:
    if face not in FACES:
        raise ValueError(f"there is no counter called {face}")
    return face


FaceId = Annotated[str, AfterValidator(_known)]
