"""The searchable reference: the rules, and an entry for each kind of counter."""

from functools import cache

from companion.core.reference import Answer, Article, Reference, load_answers, load_articles
from companion.core.text import count
from companion.twilight.counters import KINDS, Kind

AFTERWARDS = {
    "discarded": "Then it is discarded.",
    "kept": "It is kept by the player, or discarded.",
    "stays": "It stays for the rest of the game.",
    "guards": "It stays until it is beaten.",
}


def _entry(kind: Kind, group: str) -> Article:
    copies = count(sum(face.copies for face in kind.faces), "copy", "copies")
    differs = f"\n\nThe fan summary sheet {kind.differs}." if kind.differs else ""
    text = f"{kind.text}\n\n{AFTERWARDS[kind.after]} The standard mix has {copies}.{differs}"
    see = {"survivors": ("probing", "razing", "votes"), "battle": ("battles",), "pirates": ("battles",)}
    return Article(
        key=kind.id, title=kind.name, group=group, text=text, ruling=kind.ruling, see=see.get(kind.effect.kind, ())
    )


@cache
def articles() -> tuple[Article, ...]:
    groups = (("Planet counters", KINDS["domain"]), ("Space counters", KINDS["space"]))
    counters = (_entry(kind, group) for group, kinds in groups for kind in sorted(kinds, key=lambda kind: kind.name))
    return (*counters, *load_articles("twilight/reference"))


def _answers() -> list[Answer]:
    counters = [
        Answer(question=f"What does {kind.name} do?", answer=kind.text, rule=kind.id, source="card", whole=True)
        for kind in (*KINDS["domain"], *KINDS["space"])
    ]
    return [*counters, *load_answers("twilight/answers")]


@cache
def reference() -> Reference:
    return Reference("twilight", articles(), _answers)
