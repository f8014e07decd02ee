"""My box as one small file, to give to a friend."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from companion.core.errors import BadInput
from companion.core.files import as_fields
from companion.core.model import Frozen, first_problem
from companion.core.text import count, listed, tidy
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box, same_name
from companion.oblivion.model.costs import NoCost
from companion.oblivion.model.settings import MOST_INFLUENCE, PRINTED_TOKENS, Printed, TechCorrection, TechStack
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import PlanetType, Role

FILE_NAME = "my-box.json"
MAX_BYTES = 200_000
VERSION = 1
Figure = Annotated[int, Field(ge=0, le=MOST_INFLUENCE)]
Tokens = Annotated[int, Field(ge=0, le=PRINTED_TOKENS)]

_FIGURES = {
    "small_board": "The board for 2 or 3 players",
    "large_board": "The board for 4 or 5 players",
    "clout_mix": "The split of the Clout tokens",
    "large_victory_cost": "Traditional Victory's cost for 4 or 5 players",
    "influence_at_3": "The Influence of Oblivion's 3-cost technologies",
    "influence_at_5": "The Influence of Oblivion's 5-cost technologies",
    "logistics_errata": "Errata Logistics",
    "bureaucracy_errata": "Errata Bureaucracy",
}


def _typed_as(spelling: Callable[[str], str]) -> BeforeValidator:
    """Someone who edits the file writes "Prestige", as the screens do."""
    return BeforeValidator(lambda word: spelling(tidy(word)) if isinstance(word, str) else word)


class _FileCorrection(TechCorrection):
    stack: Annotated[TechStack | None, _typed_as(str.lower)] = None


class _FilePlanet(Frozen):
    name: str
    type: Annotated[PlanetType | None, _typed_as(str.lower)] = None
    influence: Figure
    annex: Figure | NoCost | None = None
    colonize: Figure | NoCost | None = None
    warfare: Annotated[Figure | Literal["Destroyer", "Battlecruiser"] | None, _typed_as(str.title)] = None
    symbols: tuple[Annotated[Role, _typed_as(str.lower)], ...] = Field(default=(), max_length=7)
    hand: int = Field(default=0, ge=0, le=3)
    clout_slots: int = Field(default=0, ge=0, le=3)
    treaty: bool = False
    start: bool = False


class _File(Printed):
    my_box: int
    clout_mix: tuple[Tokens, Tokens, Tokens, Tokens, Tokens, Tokens] = Printed().clout_mix
    corrections: dict[str, _FileCorrection] = {}  # type: ignore[assignment]
    planets: tuple[_FilePlanet, ...] = ()


def write_box(box: Box) -> bytes:
    known = {key: figures for key, figures in box.corrections.items() if key in cards.techs()}
    written = set(_FilePlanet.model_fields)
    fields = {
        "my_box": VERSION,
        **box.model_dump(mode="json", include=set(_FIGURES)),
        "corrections": {cards.techs()[key].name: each.model_dump(exclude_none=True) for key, each in known.items()},
        "planets": [each.model_dump(include=written, exclude_defaults=True) for each in box.planets],
    }
    return json.dumps(fields, ensure_ascii=False, indent=1).encode()


def read_box(name: str, content: bytes, into: Box) -> Box:
    """`into` with all that the file gives. What it leaves out stays. Raises BadInput, naming the field at fault."""
    try:
        return _merged(into, _parsed(content))
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def changes(was: Box, now: Box) -> list[str]:
    """What an import would do, in sentences."""
    olds = {new: next((old for old in was.planets if same_name(old.name, new.name)), None) for new in now.planets}
    added = [planet.label for planet, old in olds.items() if old is None]
    parts: list[tuple[str, Any, Any]] = [(old.label, old, new.but(name=old.name)) for new, old in olds.items() if old]
    for key in [key for key, each in now.corrections.items() if was.corrections.get(key) != each]:
        parts.append((cards.techs()[key].name, was.corrections.get(key, TechCorrection()), now.corrections[key]))
    parts += [(label, getattr(was, field), getattr(now, field)) for field, label in _FIGURES.items()]
    changed = [f"{label}: {_difference(mine, theirs)}." for label, mine, theirs in parts if mine != theirs]
    return [f"It adds {count(len(added), 'planet')}: {listed(added)}.", *changed] if added else changed


def _difference(mine: Any, theirs: Any) -> str:
    if isinstance(mine, BaseModel):
        fields = ((field, value, getattr(theirs, field)) for field, value in mine)
        return "; ".join(
            f"{field.replace('_', ' ')} {_difference(old, new)}" for field, old, new in fields if old != new
        )
    return _shown(theirs) if mine is None else f"{_shown(theirs)} in place of {_shown(mine)}"


def _shown(figure: object) -> str:
    if isinstance(figure, tuple):
        return ", ".join(map(str, figure)) or "none"
    return "not set" if figure is None else ("no", "yes")[figure] if isinstance(figure, bool) else str(figure)


def _parsed(content: bytes) -> _File:
    fields = as_fields(content, MAX_BYTES, "a My box file")
    if "my_box" not in fields:
        raise BadInput("my_box: this field is missing, so it is not a My box file.")
    if isinstance(fields["my_box"], int) and fields["my_box"] > VERSION:
        raise BadInput("my_box: a newer version of the app wrote it. Update the app.")
    try:
        # Strict, so that `true` is not taken for 1.
        return _File.model_validate_json(json.dumps(fields), strict=True)
    except ValidationError as error:
        raise BadInput(first_problem(error)) from None


def _merged(box: Box, given: _File) -> Box:
    box = box.but(**{field: getattr(given, field) for field in _FIGURES if field in given.model_fields_set})
    for name, correction in given.corrections.items():
        card = next((card for card in cards.techs().values() if same_name(card.name, name)), None)
        if card is None:
            raise BadInput(f"corrections: there is no technology called {name!r}.")
        box = box.corrected(card.key, TechCorrection(**dict(correction)))
    for place, planet in enumerate(given.planets):
        try:
            if any(same_name(planet.name, other.name) for other in given.planets[:place]):
                raise BadInput(f"Two planets are called {planet.name!r}.")
            box = box.with_planet(Planet(**dict(planet)))
        except BadInput as error:
            raise BadInput(f"planets.{place}.name: {error}") from None
    return box
