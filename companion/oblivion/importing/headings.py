"""The words that head a score sheet's columns or rows, and those that name the game."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from companion.dates import is_date
from companion.oblivion.importing.figures import NO, YES, is_blank, plain
from companion.oblivion.model.settings import Options
from companion.oblivion.model.words import PARTS

HEADINGS = {
    "player": "name playername",
    "players": "names",
    "tokens": "token influencetokens influencetoken",
    "planets": "planet faceupplanets",
    "techs": "tech technologies technology",
    "battlecruiser": "battlecruisers",
    "other": "anythingelse",
    "resources": "resource",
    "fighters": "fighter",
    "influence": "",
    "total": "totals sum grandtotal score scores points pts vp vps victorypoints final finalscore totalscore "
    "totalpoints totalinfluence totalvp",
    "winner": "winners won win",
    "rank": "position placing placement",
    "place": "",
    "date": "day played when playdate dateplayed gamedate timestamp datum",
    "game": "gamename title bggname",
    "number": "gameno gamenumber gameid play playid match session",
    "id": "index no nr",
    "expansions": "expansion options",
    "location": "where venue",
    "note": "notes comment comments remarks",
    "outcome": "",
    "counted": "",
}
"""Each heading, and what else it may be called. `influence`, `players` and `place` depend on what is in the table."""
NAMES = {"player", "players"}
SCORES = (*PARTS, "resources", "fighters", "influence", "total")
OF_PLAYER = (*SCORES, "winner", "rank")
KEYS = ("date", "game", "number", "id")
"""They tell one game from the next."""
WON = {*YES, "1", "1.0", "w", "win", "won", "winner"}

_LOST = {*NO, "tie", "draw", "l", "loss", "lost"}
_SPELLINGS = {spelling: heading for heading, others in HEADINGS.items() for spelling in (heading, *others.split())}
_MEASURE = re.compile(
    r"\b(time|duration|length|minutes|mins|hours|rounds?|turns?|count|players|number|year|month|week|season|table|id"
    r"|rating|version|difference|diff|margin|spread|average|avg|mean|median|highest|lowest|high|low|top|winning|wins"
    r"|games|plays|total|unnamed|(score|points) ?\d)\b"
)


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


@lru_cache(4096)
def heading(cell: str) -> str | None:
    if len(cell) > 40:
        return None
    if cell.endswith("#"):
        return {"": "id", "game": "number"}.get(_letters(cell))
    return _SPELLINGS.get(_letters(re.sub(r"(?<=\w) ?\(.*\)$", "", cell)))


def implied_heading(cell: str) -> str | None:
    """The heading that goes without saying over a cell such as 2025-01-14 or Game 3."""
    if re.fullmatch(r"(game|g|no|nr|match|play|session)\d+[a-z]?", _letters(cell)):
        return "number"
    return "date" if is_date(cell) else None


def is_measure(title: str) -> bool:
    """Such as Duration or bggYear, over figures that are nobody's score."""
    return bool(_MEASURE.search(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", title).casefold()))


def is_name(winner: str) -> bool:
    """Of a cell that says who won, as against a tick or a word for nobody."""
    return not (re.match(r"\W*\d", winner) or is_blank(winner) or plain(winner) in WON | _LOST)


def is_sum(cell: str) -> bool:
    return bool(re.fullmatch(r"(grand|sub)?totals?|sum", _letters(cell)))


def is_statistic(cell: str) -> bool:
    """Such as Average. Unlike a sum, it may be someone's name."""
    return bool(
        re.fullmatch(r"(average|avg|mean|median|best|highest)(score)?|wins|winrate|games|plays", _letters(cell))
    )


def is_misspelled(title: str) -> bool:
    """Whether another game's title is nearly that of ours."""
    return bool(get_close_matches(_letters(title[:40]), ["eminentdomain"], cutoff=0.8))


def is_eminent_domain(title: str) -> bool:
    """Microcosm and Battlecruisers share its name, and are other games."""
    letters = _letters(title)
    ours = "eminentdomain" in letters or re.match(r"emdo|ed$|(oblivion|escalation|exotica)+$", letters)
    return bool(ours) and not re.search("microcosm|battlecruisers", letters)


def options_in(*titles: str, names_oblivion: bool = True) -> Options:
    """Where a file names Oblivion when it was played, titles that do not are of a game without it."""
    letters = _letters(" ".join(titles))
    unnamed = names_oblivion and letters and "oblivion" not in letters
    named = {option: option in letters for option in ("escalation", "exotica", "extended", "traditional")}
    return Options(base_game=bool(unnamed or re.search("withoutoblivion|basegame", letters)), **named)
