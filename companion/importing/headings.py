"""The words that head a score sheet's columns or rows, and those that name the game."""

import re
import unicodedata
from difflib import get_close_matches

from companion.oblivion.model.settings import Options
from companion.oblivion.model.words import PARTS

HEADINGS = {
    "player": ("name", "playername"),
    "players": (),
    "tokens": ("token", "influencetokens", "influencetoken"),
    "planets": ("planet", "faceupplanets"),
    "techs": ("tech", "technologies", "technology"),
    "battlecruiser": ("battlecruisers",),
    "other": ("anythingelse",),
    "resources": ("resource",),
    "fighters": ("fighter",),
    "influence": (),
    "total": (
        *("totals", "sum", "grandtotal", "score", "scores", "points", "pts", "vp", "vps", "victorypoints"),
        *("final", "finalscore", "totalscore", "totalpoints", "totalinfluence", "totalvp"),
    ),
    "winner": ("winners", "won", "win"),
    "rank": ("position", "placing", "placement"),
    "place": (),
    "date": ("day", "played", "when", "playdate", "dateplayed", "gamedate", "timestamp", "datum"),
    "game": ("gamename", "title"),
    "number": ("gameno", "gamenumber", "gameid", "no", "nr", "id", "play", "playid", "match", "session"),
    "expansions": ("expansion", "options"),
    "location": ("where", "venue"),
    "note": ("notes", "comment", "comments", "remarks"),
    "aside": ("outcome", "time", "duration", "length", "minutes", "rounds", "playercount", "average", "avg", "rating"),
}
"""Each heading, and what else it may be called. `influence`, `players` and `place` depend on what else is there."""
TIE_BREAKS = ("resources", "fighters")
SCORES = (*PARTS, *TIE_BREAKS, "influence", "total")
KEYS = ("date", "game", "number")
"""They tell one game from the next."""

_SPELLINGS = {spelling: heading for heading, others in HEADINGS.items() for spelling in (heading, *others)}
_SUMMARY = re.compile(r"(grand|sub)?totals?|sum|(average|avg|mean|median|best|highest)(score)?|wins")
_LABEL = re.compile(r"(game|g|no|nr|match|play|session|sheet|tab)?\d+[a-z]?")


def _letters(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def heading(cell: str) -> str | None:
    if len(cell) > 40:
        return None
    if cell.casefold().replace(" ", "") in ("#", "game#"):
        return "number"
    return _SPELLINGS.get(_letters(re.sub(r"(?<=\w) ?\(.*\)$", "", cell)))


def is_summary(cell: str) -> bool:
    """Such as Average, in place of a player or a game."""
    return bool(_SUMMARY.fullmatch(_letters(cell)))


def is_label(cell: str) -> bool:
    """Such as "Game 3", which does not say what was played."""
    return bool(_LABEL.fullmatch(_letters(cell)))


def is_numbered_game(cell: str) -> bool:
    """A label that is more than a number, which might be a score."""
    return is_label(cell) and not _letters(cell)[0].isdigit()


def is_misspelled(title: str) -> bool:
    """Whether another game's title is nearly that of ours."""
    return bool(get_close_matches(_letters(title[:40]), ["eminentdomain"], cutoff=0.8))


def is_eminent_domain(title: str) -> bool:
    """Microcosm and Battlecruisers share its name, and are other games."""
    letters = _letters(title)
    ours = "eminentdomain" in letters or re.match(r"emdo|ed$|(oblivion|escalation|exotica)+$", letters)
    return bool(ours) and not re.search("microcosm|battlecruisers", letters)


def options_in(*titles: str) -> Options:
    """Titles that do not mention Oblivion are of a game without it. No title at all says nothing."""
    letters = _letters(" ".join(titles))
    without = bool(letters) and ("oblivion" not in letters or bool(re.search("withoutoblivion|basegame", letters)))
    named = {option: option in letters for option in ("escalation", "exotica", "extended", "traditional")}
    return Options(base_game=without, **named)
