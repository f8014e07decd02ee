"""A game's reference: its articles, and a search that forgives."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from companion.core.datafiles import read_data
from companion.core.model import Frozen


class Article(Frozen):
    key: str
    """What a refusal or a card calls it by."""
    title: str
    group: str
    text: str
    ruling: str = ""
    """Our reading where the rules are silent. Screens label it so."""
    also: tuple[str, ...] = ()
    """Other words that should find it."""
    see: tuple[str, ...] = ()
    """The keys of related articles."""


def load_articles(name: str) -> tuple[Article, ...]:
    return tuple(Article.model_validate(article) for article in read_data(name)["entry"])


def search(articles: Sequence[Article], query: str) -> list[Article]:
    """The articles that match every word, best first. Case, accents, unfinished words and small slips are forgiven."""
    wanted = _words(query[:80])
    scored = []
    for article in articles:
        named, told = _words(" ".join((article.title, *article.also))), _words(f"{article.text} {article.ruling}")
        run_together = [first + second for first, second in pairwise(named)]
        scores = [max(3 * _match(word, named), 2 * (word in run_together), _match(word, told)) for word in wanted]
        if all(scores):
            scored.append((sum(scores) + (wanted == _words(article.title)), article))
    return [article for _, article in sorted(scored, key=lambda pair: -pair[0])]


def _words(text: str) -> list[str]:
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.casefold())


def _match(word: str, words: list[str]) -> float:
    if word in words:
        return 1.0
    if word.isdigit():
        return 0.0
    if any(other.startswith(word) for other in words):
        return 0.8
    near = {other for other in words if len(word) > 3 and other[0] == word[0] and abs(len(other) - len(word)) < 3}
    return 0.5 if any(_alike(word, other) or _alike(_as_spoken(word), _as_spoken(other)) for other in near) else 0.0


def _alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, word, other).ratio() >= 0.78


def _as_spoken(word: str) -> str:
    """For a name that someone has only heard, such as "lazaks"."""
    for written, heard in (("x", "ks"), ("ck", "k"), ("ph", "f"), ("c", "k"), ("z", "s"), ("y", "i")):
        word = word.replace(written, heard)
    return word
