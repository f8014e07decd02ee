"""From what people type to a game's terms, forgiving case, accents, endings, spaces and slips."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise

from companion.core.datafiles import read_data

MOST_GUESSED = 8
"""Of a query's unknown words, so many are taken for slips: each is compared with hundreds of words."""
_LONGEST_PHRASE = 4
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’]")
_SIGNS = re.compile(r"&|\+(?=\d)|(?<!\w)[-−](?=\d)")
_NOT_INFLECTED = {"hades", "many", "note", "plane"}
"""Their stems would be other words."""
_SAID = {"&": " and ", "+": " plus "}


def stems(text: str) -> list[str]:
    plain = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text).casefold())
    plain = _SIGNS.sub(lambda sign: _SAID.get(sign[0], " minus "), plain)
    return list(map(_stem, re.findall(r"\d+|[^\W\d_]+", plain)))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """One form for "trade", "trades", "traded" and "trading", and for "flip" and "flipped"."""
    if word in _NOT_INFLECTED:
        return word
    word = re.sub(r"(?<=\w{2})([bgmnpt])\1(ing|ed)$", r"\1", word)
    return re.sub(r"((?<=\w{3})|(?<=^us))(ies|ied|ie|y|ing|ed|es|e|(?<!s)s)$", "", word)


class Lexicon:
    """English as `data/search.toml` has it, and a game's own words."""

    def __init__(self, game: str) -> None:
        english, own = read_data("search"), read_data(f"{game}/words")["terms"]
        self.ignored, self.small = frozenset(stems(english["ignored"])), frozenset(stems(english["small"]))
        self.own = frozenset(stems(" ".join(own)))
        self.phrases = {
            tuple(stems(phrase)): stems(term)
            for term, phrases in (english["terms"] | own).items()
            for phrase in phrases.split(",")
            if phrase
        }
        self._openings = {phrase[0] for phrase in self.phrases}

    def terms(self, words: list[str]) -> list[str]:
        found, at = [], 0
        while at < len(words):
            lengths = range(_LONGEST_PHRASE, 0, -1) if words[at] in self._openings else ()
            phrase = next((each for n in lengths if (each := tuple(words[at : at + n])) in self.phrases), ())
            found += self.phrases[phrase] if phrase else [] if words[at] in self.ignored else [words[at]]
            at += len(phrase) or 1
        return found


lexicon = cache(Lexicon)


class Speller:
    def __init__(self, known: Iterable[str], names: Iterable[str]) -> None:
        """`known` are stems, the commonest first. `names` may be typed without their spaces."""
        self._known = dict.fromkeys(known)
        self._compounds = {
            _stem("".join(re.findall(r"\w+", name.replace("&", "and").casefold()))): stems(name) for name in names
        }
        self._compounds |= {a + b: [a, b] for words in list(self._compounds.values()) for a, b in pairwise(words)}
        self._by_sound: dict[str, dict[str, str]] = {}
        for word in (*self._known, *self._compounds):
            sound = _as_spoken(word)
            self._by_sound.setdefault(sound[0], {}).setdefault(sound, word)

    def mended(self, words: list[str]) -> tuple[list[str], int]:
        """The words as they were probably meant, and how many of them are guesses."""
        found: list[str] = []
        unknown = guesses = 0
        while words:
            word, *words = words
            if words and word + words[0] in self._known and not (word in self._known and words[0] in self._known):
                word += words.pop(0)
            if word not in self._known and word not in self._compounds and word.isalpha() and unknown < MOST_GUESSED:
                typed, word = word, self._guess(word, unfinished=not words)
                unknown, guesses = unknown + 1, guesses + (word != typed)
            found += [word] if word in self._known else self._compounds.get(word, [word])
        return found, guesses

    def _guess(self, word: str, *, unfinished: bool) -> str:
        sound = _as_spoken(word)
        others = self._by_sound.get(sound[0], {})
        begun = [other for other in others.values() if unfinished and other.startswith(word)]
        swapped = [other for other in others if len(other) == len(sound) > 3 and sorted(other) == sorted(sound)]
        alike = [other for other in others if abs(len(other) - len(sound)) <= 2 and len(sound) > 2]
        near = get_close_matches(sound, swapped, 1, 0.7) or get_close_matches(sound, alike, 1, 0.8)
        return begun[0] if begun else others[near[0]] if near else word


def _as_spoken(word: str) -> str:
    """For a name that someone has only heard, such as "lazaks"."""
    for written, heard in (("x", "ks"), ("ck", "k"), ("ph", "f"), ("c", "k"), ("z", "s"), ("y", "i")):
        word = word.replace(written, heard)
    return word
