"""From what people type to a game's terms, forgiving case, accents, endings, spaces and slips."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from companion.core.datafiles import read_data

MOST_GUESSED = 8
"""Of a query's unknown words, so many are taken for slips: each is compared with hundreds of words."""
_LONGEST_PHRASE = 4
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’]")
_SIGNS = re.compile(r"&|\+(?=\d)|(−|(?<!\w)-)(?=\d)")
_NOT_INFLECTED = {"hades", "many", "note", "plane", "ruling"}
"""Their stems would be other words."""
_SAID = {"&": " and ", "+": " plus "}


def spelt(text: str) -> list[str]:
    plain = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"\d+|[^\W\d_]+", _SIGNS.sub(lambda sign: _SAID.get(sign[0], " minus "), plain))


def stems(text: str) -> list[str]:
    return list(map(_stem, spelt(text)))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """One form for "trade", "trades", "traded" and "trading", and for "flip" and "flipped"."""
    if word in _NOT_INFLECTED:
        return word
    word = re.sub(r"(?<=\w{2})([bgmnpt])\1(ing|ed)$", r"\1", word)
    return re.sub(r"((?<=\w{3})|(?<=^us))(ies|ied|ie|y|ing|ed|es|e|(?<!s)s)$", "", word)


class Lexicon:
    """English as `data/search.toml` has it, and a game's own words."""

    def __init__(self, game: str, names: Sequence[str]) -> None:
        """The whole name of a card is a term too, beside its words."""
        english, own = read_data("search"), read_data(f"{game}/words")["terms"]
        self.text = " ".join((english["ignored"], english["small"], *english["terms"].values(), *own.values()))
        self.ignored, self.small = frozenset(stems(english["ignored"])), frozenset(stems(english["small"]))
        self.everyday = frozenset(stems(english["everyday"]))
        self.own = {*stems(" ".join(own)), *names}
        self.phrases = {
            tuple(stems(phrase)): stems(term)
            for term, phrases in (english["terms"] | own).items()
            for phrase in phrases.split(",")
            if phrase
        }
        self._openings = {phrase[0] for phrase in self.phrases}
        self.phrases |= {tuple(stems(name)): [*self.terms(stems(name)), name] for name in names}
        self._openings = {phrase[0] for phrase in self.phrases}

    def terms(self, words: list[str]) -> list[str]:
        found, at = [], 0
        while at < len(words):
            lengths = range(_LONGEST_PHRASE, 0, -1) if words[at] in self._openings else ()
            phrase = next((each for n in lengths if (each := tuple(words[at : at + n])) in self.phrases), ())
            found += self.phrases[phrase] if phrase else [] if words[at] in self.ignored else [words[at]]
            at += len(phrase) or 1
        return found

    def signs(self, words: list[str]) -> int:
        """Of their being about the game: 2 for each of its terms, but 1 for a term that is an everyday word."""
        rare = [word for word in words if word not in self.everyday]
        return sum(len(self.own.intersection(self.terms(each))) for each in (words, rare))


class Speller:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        """It knows the words of `text`. Each of `names` may be typed without its spaces."""
        words = [word for word, _ in Counter(spelt(text)).most_common()]
        self._known = {_stem(word) for word in words}
        runs = [run for name in map(spelt, names) for run in (name, *pairwise(name))]
        self._compounds = {"".join(run): list(map(_stem, run)) for run in runs if not self._knows("".join(run))}
        self._by_sound: dict[str, dict[str, str]] = {}
        for word in (*words, *self._compounds):
            sound = _as_spoken(word)
            self._by_sound.setdefault(sound[0], {}).setdefault(sound, word)

    def mended(self, query: str) -> tuple[list[str], float]:
        """The stems of the words that were probably meant, and the doubt that this leaves, in words."""
        found: list[str] = []
        words, unknown, doubt = spelt(query), 0, 0.0
        while words:
            word, *words = words
            if words and self._knows(word + words[0]) and not (self._knows(word) and self._knows(words[0])):
                word += words.pop(0)
            if not self._knows(word) and word not in self._compounds and word.isalpha() and unknown < MOST_GUESSED:
                typed, word = word, self._guess(word, unfinished=not words)
                unknown += 1
                if word != typed:
                    # A short word is easily another one.
                    doubt += 0.15 if len(typed) > 5 or sorted(typed) == sorted(word) else 0.45
            found += self._compounds.get(word, [_stem(word)])
        return found, doubt

    def _knows(self, word: str) -> bool:
        return _stem(word) in self._known

    def _guess(self, word: str, *, unfinished: bool) -> str:
        """Two letters swapped, or else the commonest word that it begins, or else a slip."""
        sound = _as_spoken(word)
        others = self._by_sound.get(sound[0], {})
        swapped = [other for other in others if len(other) == len(sound) and sorted(other) == sorted(sound)]
        begun = [other for other, each in others.items() if each.startswith(word) and (unfinished or len(word) > 3)]
        alike = [other for other in others if abs(len(other) - len(sound)) <= 2 and len(sound) > 2]
        near = get_close_matches(sound, swapped, 1, 0.65) or begun or get_close_matches(sound, alike, 1, 0.8)
        return others[near[0]] if near else word


def _as_spoken(word: str) -> str:
    """For a name that someone has only heard, such as "lazaks"."""
    for written, heard in (("x", "ks"), ("ck", "k"), ("ph", "f"), ("c", "k"), ("z", "s"), ("y", "i")):
        word = word.replace(written, heard)
    return word
