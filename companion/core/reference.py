"""A game's reference: its articles, the questions that tables ask, and looking either up in one's own words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.core.datafiles import read_data
from companion.core.model import Frozen
from companion.core.search import Document, SearchIndex
from companion.core.words import Lexicon

MOST_ANSWERS, MOST_ARTICLES = 5, 20
LEAST_FIT = (0.75, 0.62, 0.35, 0.3, 0.2)
"""For a query with 0, 1, 2… signs of being about the game."""
LEAST_SHARE = 0.5
"""Of the best score or, after a very good one, of 1, for another to be listed."""

Source = Literal["rulebook", "base game", "card", "ruling", "setting"]
SOURCES: dict[Source, str] = {
    "rulebook": "From the rules",
    "base game": "From the base game's rules",
    "card": "From the card",
    "ruling": "Our ruling, where the rules are silent",
    "setting": "A table setting",
}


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

    @property
    def names(self) -> list[str]:
        """Its title, and apart from that any second name in brackets."""
        return self.title.removesuffix(")").split(" (")


class RuleAnswer(Frozen):
    question: str
    answer: str
    rule: str
    """The key of the article behind it."""
    source: Source
    asked: tuple[str, ...] = ()
    """Other ways in which people put the question."""
    here: str = ""
    """Which of the game's functions answers it for a table in play."""
    whole: bool = False
    """It tells its whole article, so the article's names and words find it."""


def load_articles(name: str) -> tuple[Article, ...]:
    return tuple(Article.model_validate(article) for article in read_data(name)["entry"])


def load_answers(*names: str) -> list[RuleAnswer]:
    return [RuleAnswer(rule=rule, **each) for name in names for rule, told in read_data(name).items() for each in told]


@dataclass(frozen=True)
class Found:
    """Each is best first. There is no answer when nothing fits."""

    answers: list[RuleAnswer]
    articles: list[Article]


class Reference:
    """The answers are read and indexed at the first question."""

    def __init__(self, game: str, articles: Sequence[Article], answers: Callable[[], Iterable[RuleAnswer]]) -> None:
        self.articles, self.by_key = articles, {article.key: article for article in articles}
        self._game, self._read_answers = game, answers

    @cached_property
    def answers(self) -> list[RuleAnswer]:
        return list(self._read_answers())

    @cached_property
    def _texts(self) -> list[Document]:
        """The answers, then the articles that no answer tells whole."""
        cards = {each.rule: _of_article(self.by_key[each.rule], each) for each in self.answers if each.whole}

        def of_answer(each: RuleAnswer) -> Document:
            # Whatever picks out a card picks out each question about it too.
            card = cards.get(each.rule, Document("", ()))
            body = " ".join((each.answer, *card.phrasings, card.printed))
            return card if each.whole else Document(each.rule, (each.question, *each.asked), body)

        return [*map(of_answer, self.answers), *(_of_article(each) for each in self.articles if each.key not in cards)]

    @cached_property
    def _index(self) -> SearchIndex:
        names = [name for article in self.articles for name in article.names]
        cards = [self.by_key[each.rule].names[-1] for each in self.answers if each.whole]
        return SearchIndex(self._texts, Lexicon(self._game, cards), names)

    def look_up(self, query: str) -> Found:
        hits, signs = self._index.ranked(query)
        near = [hit for hit in hits if hit.score >= LEAST_SHARE * min(1, hits[0].score)]
        answers = [hit for hit in near if hit.at < len(self.answers)][:MOST_ANSWERS]
        fits = any(hit.fit >= LEAST_FIT[min(signs, len(LEAST_FIT) - 1)] for hit in answers)
        keys = list(dict.fromkeys(self._texts[hit.at].subject for hit in near))[:MOST_ARTICLES]
        return Found([self.answers[hit.at] for hit in answers if fits], [self.by_key[key] for key in keys])


def _of_article(article: Article, answer: RuleAnswer | None = None) -> Document:
    names = (*article.names, *article.also)
    body = (article.details, article.ruling and f"ruling {article.ruling}", article.group, article.figures)
    words = " ".join((answer.answer if answer else article.text, *article.keywords))
    if answer is None:
        return Document(article.key, names, " ".join((words, *body)))
    return Document(article.key, (*names, answer.question, *answer.asked), " ".join(body), printed=words)
