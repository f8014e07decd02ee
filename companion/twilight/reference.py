"""The searchable reference: the rules, and an entry for each kind of counter."""

from functools import cache

from companion.core.reference import Article, Reference, RuleAnswer, load_answers, load_articles
from companion.core.text import count
from companion.twilight.counters import FACES, Face

AFTERWARDS = {
    "discarded": "Then it is discarded.",
    "kept": "It is kept by the player, or discarded.",
    "stays": "It stays for the rest of the game.",
    "guards": "It stays until it is beaten.",
}
_GROUPS = {"domain": "Planet counters", "space": "Space counters"}
_SEE = {"survivors": ("probing", "razing", "votes"), "battle": ("battles",), "pirates": ("battles",)}
_KINDS = {face.kind: face for face in FACES.values() if face.box in _GROUPS}.values()
"""One face of each kind of counter."""


def _entry(face: Face) -> Article:
    copies = count(sum(each.copies for each in FACES.values() if each.kind == face.kind), "copy", "copies")
    differs = f"\n\nThe fan summary sheet {face.differs}." if face.differs else ""
    return Article(
        key=face.kind,
        title=face.title,
        group=_GROUPS[face.box],
        text=f"{face.text}\n\n{AFTERWARDS[face.after]} The standard mix has {copies}.{differs}",
        ruling=face.ruling,
        see=_SEE.get(face.effect, ()),
    )


def _answers() -> list[RuleAnswer]:
    counters = (
        RuleAnswer(question=f"What does {face.title} do?", answer=face.text, rule=face.kind, source="card", whole=True)
        for face in _KINDS
    )
    return [*counters, *load_answers("twilight/answers")]


@cache
def reference() -> Reference:
    counters = map(_entry, sorted(_KINDS, key=lambda face: (face.box, face.title)))
    return Reference("twilight", (*counters, *load_articles("twilight/reference")), _answers)
