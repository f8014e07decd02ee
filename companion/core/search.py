"""Ranking texts by how well they fit a question. A rare word counts for more than a common one."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from companion.core.words import Lexicon, Speller, stems

K = TypeVar("K")
Bag = dict[str, float]
"""A figure for each feature: a term, two terms side by side, or a word as it was typed."""

LONGEST_QUERY = 300
# How much a feature counts beside a plain word: a game's own term, a small word or a number, two terms side by side,
# and a word as it was typed.
OWN, SMALL, PAIR, TYPED = 1.7, 0.5, 0.3, 0.2
RARITY_POWER = 0.6
"""Below 1, since a word that few of our texts have is as often a chance one as a telling one."""
# Beside the share of the query that a text has, these count: the share that its subject has, its likest phrasing,
# a phrasing that is all but the query, and a query that reads like a quotation from a card.
SUBJECT, PHRASING, EXACT, QUOTED = 0.5, 0.2, 1.2, 1.5
IN_BODY = 0.7
"""How often a word of the body is counted, beside one of a phrasing."""
HALF_AT, SUBJECT_HALF_AT = 1.0, 2.0
"""So many uses of a word earn half its weight. Further uses add less and less."""
LENGTH = 0.5
"""How much a long text is marked down: it has more words by chance."""


@dataclass(frozen=True)
class Document:
    subject: str
    """Texts on one subject lend each other their words."""
    phrasings: Sequence[str]
    """Whole ways of asking for it."""
    body: str = ""
    printed: str = ""
    """Words that someone may read off a card."""


@dataclass(frozen=True)
class Hit:
    at: int
    score: float
    fit: float
    """The share of the query's terms that the text has. Unknown and guessed words count against it."""


class _Shares(Generic[K]):
    """For each feature, the share of its weight that it earns in each bag that has it."""

    def __init__(self, uses: Iterable[tuple[K, Iterable[str], float]], half_at: float) -> None:
        bags: dict[K, Bag] = defaultdict(lambda: defaultdict(float))
        for key, features, amount in uses:
            for feature in features:
                bags[key][feature] += amount
        size = sum(map(len, bags.values()))
        self.of: dict[str, dict[K, float]] = {}
        for key, bag in bags.items():
            half = half_at * (1 - LENGTH + LENGTH * len(bag) * len(bags) / size)
            for feature, amount in bag.items():
                self.of.setdefault(feature, {})[key] = amount / (amount + half)

    def shares(self, weights: Mapping[str, float]) -> dict[K, float]:
        found: dict[K, float] = defaultdict(float)
        total = sum(weights.values())
        for feature, weight in weights.items():
            for key, share in self.of.get(feature, {}).items():
                found[key] += share * weight / total
        return found


class SearchIndex:
    def __init__(self, texts: Sequence[Document], lexicon: Lexicon, names: Iterable[str]) -> None:
        self._texts, self._lexicon = texts, lexicon

        def read(words: str) -> Bag:
            return self._features(stems(words))

        phrasings = [(at, read(words), 1.0) for at, text in enumerate(texts) for words in text.phrasings]
        uses = [*phrasings, *((at, read(f"{text.body} {text.printed}"), IN_BODY) for at, text in enumerate(texts))]
        self._in_texts = _Shares(uses, HALF_AT)
        self._in_subjects = _Shares(((texts[at].subject, bag, n) for at, bag, n in uses), SUBJECT_HALF_AT)
        self._in_print = _Shares(((at, _as_typed(stems(text.printed)), 1) for at, text in enumerate(texts)), 0)
        self._rarity = {feature: self._rare(len(each)) for feature, each in self._in_texts.of.items()}
        self._in_phrasings = _Shares(((place, features, 1) for place, (_, features, _) in enumerate(phrasings)), 0)
        self._phrasings = [(at, math.hypot(*self._weighed(features).values())) for at, features, _ in phrasings]
        written = (words for text in texts for words in (*text.phrasings, text.body, text.printed))
        self._speller = Speller(" ".join((*written, lexicon.text)), names)

    def ranked(self, query: str) -> tuple[list[Hit], int]:
        """Best first, and how many signs the query has of being about the game."""
        words, doubt = self._speller.mended(query[:LONGEST_QUERY])
        weights = self._weighed(self._features(words))
        shares, subjects = self._in_texts.shares(weights), self._in_subjects.shares(weights)
        likeness, quoted = self._likeness(weights), self._in_print.shares(_as_typed(words))
        quoting = QUOTED if len(words) > 2 else 0
        terms = set(self._lexicon.terms(words)) - self._lexicon.small

        def score(at: int) -> float:
            alike = PHRASING * likeness[at] + EXACT * likeness[at] ** 10 + quoting * quoted[at] ** 3
            return shares[at] + SUBJECT * subjects[self._texts[at].subject] + alike

        hits = (Hit(at, score(at), fit) for at, fit in self._fits(terms, doubt).items())
        return sorted(hits, key=lambda hit: (-hit.score, hit.at)), self._lexicon.signs(words)

    def _likeness(self, weights: Bag) -> dict[int, float]:
        """For each text, the cosine between the query and its likest phrasing."""
        squares, length = {each: weight**2 for each, weight in weights.items()}, math.hypot(*weights.values())
        found: dict[int, float] = defaultdict(float)
        for place, share in self._in_phrasings.shares(squares).items():
            at, own_length = self._phrasings[place]
            found[at] = max(found[at], share * length / own_length)
        return found

    def _fits(self, terms: set[str], doubt: float) -> dict[int, float]:
        unknown = self._rare(1)
        whole = sum(self._rarity.get(term, unknown) for term in terms) + doubt * unknown
        found: dict[int, float] = defaultdict(float)
        for term in terms & self._rarity.keys():
            for at in self._in_texts.of[term]:
                found[at] += self._rarity[term] / whole
        return found

    def _rare(self, texts: int) -> float:
        return math.pow(math.log(1 + len(self._texts) / texts), RARITY_POWER)

    def _features(self, words: list[str]) -> Bag:
        terms, small, own = self._lexicon.terms(words), self._lexicon.small, self._lexicon.own
        pairs = (*pairwise(terms), *pairwise(term for term in terms if term not in small))
        found = {f"={word}": TYPED for word in words if word not in self._lexicon.ignored and word not in terms}
        found |= {f"{first} {second}": PAIR for first, second in pairs}
        return found | {
            term: OWN if term in own else SMALL if term in small or term.isdigit() else 1.0 for term in terms
        }

    def _weighed(self, features: Bag) -> Bag:
        return {each: weight * self._rarity[each] for each, weight in features.items() if each in self._rarity}


def _as_typed(words: list[str]) -> Bag:
    return dict.fromkeys(words, 1.0) | {f"{first} {second}": PAIR for first, second in pairwise(words)}
