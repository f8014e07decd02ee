"""A game's reference: its articles, and a search that forgives."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import pairwise

from companion.core.datafiles import read_data
from companion.core.model import Frozen

LONGEST_QUERY = 300
MOST_GUESSED = 8
"""Of a query's unknown words, so many are taken for slips: each is compared with every word there is."""
# How much a word counts, by where it stands in an article.
_NAME, _TEXT, _DETAILS = 1.0, 0.9, 0.5
# And by how it was matched.
_SYNONYM, _BEGINNING, _SLIP = 0.8, 0.7, 0.6
_SMALL_WORD = 0.4
"""Its weight. Words such as "of" and "how" only settle the order of articles that the other words have found."""
_NEIGHBOURS = 0.3
"""The bonus for two words that stand together in the article as they do in the query."""
_BREVITY = 0.25
"""How much a long text is marked down: it has more words by chance."""
_LEAST_SHARE = 0.4
"""Of the best article's score, for another to be listed."""
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’]")


class Article(Frozen):
    key: str
    """What a refusal or a card calls it by."""
    title: str
    group: str
    text: str
    details: str = ""
    picture: str = ""
    """The name of a card's drawing. Any second line of its text is its foot."""
    figures: str = ""
    """A card's cost, type and worth, for lists."""
    facets: tuple[tuple[str, str], ...] = ()
    """What a list can be filtered by, such as ("Stack", "Fertile")."""
    ruling: str = ""
    """Our reading where the rules are silent. Screens label it so."""
    unsure: str = ""
    """What no source gives for certain."""
    also: tuple[str, ...] = ()
    """Other names for it."""
    keywords: tuple[str, ...] = ()
    """Words that someone may read off the card, and that our text lacks."""
    see: tuple[str, ...] = ()
    """The keys of related articles."""


def load_articles(name: str) -> tuple[Article, ...]:
    return tuple(Article.model_validate(article) for article in read_data(name)["entry"])


def search(articles: Sequence[Article], query: str) -> list[Article]:
    """Those that match most of the query first. A rare word counts for more than a common one, and a name for more
    than a text. Case, accents, endings, unfinished words, misplaced spaces and small slips are forgiven."""
    index = _index(tuple(articles))
    return [articles[at] for at in index.ranked(query[:LONGEST_QUERY])]


class _Entry:
    """An article's words."""

    def __init__(self, article: Article) -> None:
        title = _words(re.sub(r"\(.*\)", "", article.title))
        names = [title, _words(article.title), *map(_words, article.also)]
        text = _words(article.text)
        runs = [text, *map(_words, article.keywords)]
        labels = (article.group, "ruling" if article.ruling else "")
        rest = _words(" ".join((article.details, article.figures, article.ruling, *labels)))
        brevity = (10 / max(10, len(text))) ** _BREVITY
        self.weights = dict.fromkeys(rest, _DETAILS * brevity)
        self.weights |= dict.fromkeys(text, _TEXT * brevity)
        self.weights |= {word: _TEXT for run in (*runs[1:], *names) for word in run} | dict.fromkeys(names[1], _NAME)
        self.pairs = {pair for run in (*names, *runs) for pair in _pairs(run)}
        self.bonuses = {"".join(name): 0.5 for name in names} | {"".join(title): 1.0}
        """For asking for just one of its names."""
        self.compounds = {first + second: [first, second] for run in (*names, *runs) for first, second in pairwise(run)}
        self.compounds[_stem("".join(_spelt(article.title.partition("(")[0])))] = title


class _Index:
    def __init__(self, articles: tuple[Article, ...]) -> None:
        self.entries = [_Entry(article) for article in articles]
        self.compounds = {whole: parts for entry in self.entries for whole, parts in entry.compounds.items()}
        self.places: dict[str, dict[int, float]] = {}
        """For each word, how much it counts in each article that has it."""
        for at, entry in enumerate(self.entries):
            for word, weight in entry.weights.items():
                self.places.setdefault(word, {})[at] = weight

    def ranked(self, query: str) -> list[int]:
        words = list(self._respaced(self._within_reason(_spelt(query))))
        readings = {word: self._readings(word) for word in words}
        hits = {word: self._hits(meanings) for word, meanings in readings.items()}
        telling = [word for word in readings if word not in _small_words()] or list(readings)
        worth = dict.fromkeys(words, _SMALL_WORD)
        worth |= {word: math.log(1 + len(self.entries) / len(hits[word])) for word in telling if hits[word]}
        pairs = {
            pair: {(one, other) for one in readings[pair[0]] for other in readings[pair[1]]} for pair in _pairs(words)
        }

        def score(at: int) -> float:
            entry = self.entries[at]
            alone = sum(worth[word] * hits[word].get(at, 0) for word in hits)
            together = sum(
                worth[first] + worth[second] for (first, second), ways in pairs.items() if ways & entry.pairs
            )
            named = max(entry.bonuses.get("".join(asked), 0) for asked in (words, telling))
            return (alone + _NEIGHBOURS * together) * (1 + named)

        scores = {at: score(at) for at in sorted({at for word in telling for at in hits[word]})}
        least = _LEAST_SHARE * max(scores.values(), default=0)
        return sorted((at for at in scores if scores[at] >= least), key=lambda at: -scores[at])

    def _within_reason(self, spelt: list[str]) -> list[str]:
        unknown = [word for word in spelt if _stem(word) not in self.places and _stem(word) not in _small_words()]
        return [word for word in spelt if word not in unknown[MOST_GUESSED:]]

    def _hits(self, meanings: dict[str, float]) -> dict[int, float]:
        found: dict[int, float] = {}
        for meaning, likeness in meanings.items():
            for at, weight in self.places[meaning].items():
                found[at] = max(found.get(at, 0), likeness * weight)
        return found

    def _respaced(self, spelt: list[str]) -> Iterator[str]:
        """Joins "grass roots" and parts "partywhip"."""
        while spelt:
            word, *spelt = spelt
            if spelt and not word.isdigit() and (joined := _stem(word + spelt[0])) in self.places:
                both_known = _stem(word) in self.places and _stem(spelt[0]) in self.places
                if not both_known:
                    spelt = spelt[1:]
                    yield joined
                    continue
            word = _stem(word)
            if word in _small_words() or self._readings(word):
                yield word
            else:
                near = (parts for compound, parts in self.compounds.items() if _is_slip(word, compound))
                begun = (parts for compound, parts in self.compounds.items() if compound.startswith(word))
                yield from self.compounds.get(word) or next(begun, None) or next(near, [word])

    def _readings(self, word: str) -> dict[str, float]:
        """The words of the articles that this one may mean, and how surely."""
        found = {other: _SYNONYM for other in _synonyms().get(word, ()) if other in self.places}
        if word in self.places:
            found[word] = 1.0
        if found or word.isdigit() or word in _small_words():
            return found
        if begun := {other: _BEGINNING for other in self.places if other.startswith(word)}:
            return begun
        return {} if word in self.compounds else {other: _SLIP for other in self.places if _is_slip(word, other)}


_index = lru_cache(maxsize=4)(_Index)


@cache
def _small_words() -> frozenset[str]:
    return frozenset(_words(read_data("search")["small"]))


@cache
def _synonyms() -> dict[str, set[str]]:
    found = defaultdict(set)
    for group in map(_words, read_data("search")["synonyms"]):
        for word in group:
            found[word].update(group)
    return dict(found)


def _pairs(words: list[str]) -> set[tuple[str, str]]:
    """Neighbours, also across small words."""
    return {*pairwise(words), *pairwise(word for word in words if word not in _small_words())}


def _spelt(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).casefold().replace("&", " and ")
    return re.findall(r"\d+|[^\W\d_]+", _ACCENTS_AND_APOSTROPHES.sub("", plain))


def _words(text: str) -> list[str]:
    return list(map(_stem, _spelt(text)))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """One form for "trade", "trades", "traded" and "trading"."""
    return re.sub(r"(?<=\w{3})(ies|ie|y|ing|ed|es|e|(?<!s)s)$", "", word)


def _is_slip(word: str, other: str) -> bool:
    if len(word) < 3 or abs(len(other) - len(word)) > 2:
        return False
    heard, meant = _as_spoken(word), _as_spoken(other)
    return heard[0] == meant[0] and (_alike(word, other) or _alike(heard, meant))


def _alike(word: str, other: str) -> bool:
    matcher = SequenceMatcher(None, word, other)
    return matcher.quick_ratio() >= 0.75 and matcher.ratio() >= 0.75


@lru_cache(maxsize=8192)
def _as_spoken(word: str) -> str:
    """For a name that someone has only heard, such as "lazaks"."""
    for written, heard in (("x", "ks"), ("ck", "k"), ("ph", "f"), ("c", "k"), ("z", "s"), ("y", "i")):
        word = word.replace(written, heard)
    return word
