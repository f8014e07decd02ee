"""What a sheet's lines say of each player's score, and of who won."""

from typing import Any

from companion.core.errors import BadInput
from companion.core.text import quoted
from companion.oblivion.importing import figures
from companion.oblivion.importing.headings import SCORES, WON, is_name
from companion.oblivion.importing.tables import SEVERAL, SheetLine
from companion.oblivion.model.sheet import BATTLECRUISER, ScoreLine
from companion.oblivion.model.words import PARTS
from companion.oblivion.score.past import PastPlayer


def player_of(line: SheetLine, warnings: list[str], to_score: bool) -> PastPlayer:
    """A total beside the parts is a check. It counts only where unknown headings make up the difference."""
    name, where = line["player"]
    total, rank = line.get("total"), figures.place(line["rank"].text) if "rank" in line else None
    score = ScoreLine(**{part: _figure(line, part) for part in SCORES if part in line and part != "total"})
    if any(figures.plain(line[part].text) not in figures.NOTHING for part in PARTS if part in line):
        if total and figures.is_figure(total.text) and (missing := figures.value(total.text) - score.total):
            counts = missing == figures.value(line["unknown"].text) == int(missing) and not score.other
            why = "with what is unknown, and counts" if counts else f"but the lines make {score.total}, which counts"
            warnings.append(f"{total.where}: {name}'s Total says {total.text}, {why}.")
            score = score.but(other=int(missing)) if counts else score
    elif total and not figures.is_blank(total.text):
        score = score.but(alone=_figure(line, "total"))
    else:
        score = score.but(alone=None if to_score and not total else "unknown")
        explained = any(line[each].text for each in ("winner", "rank", "outcome") if each in line)
        if line.keys() & set(SCORES) and not explained:
            counted = "whose score is not known" if score.alone else "with 0"
            warnings.append(f"{where}: {quoted(name)} has no figures, and is counted as a player {counted}.")
    return PastPlayer(name, score, rank)


def _figure(line: SheetLine, part: str) -> Any:
    text, where = line[part]
    try:
        if part == "battlecruiser":
            return figures.is_ticked(text, 1, BATTLECRUISER)
        terms = figures.whole_terms(text, negative=part in ("other", "total"))
    except ValueError as error:
        raise BadInput(f"{where}: {quoted(text)} {error}.") from None
    return terms if part in ("planets", "techs") else sum(terms)


def winners_of(lines: list[SheetLine], players: list[PastPlayer], warnings: list[str]) -> list[int]:
    """Those who are named, ticked or ranked first."""
    seats, winners = {_spelled(line["player"].text): seat for seat, line in enumerate(lines)}, dict[int, str]()
    for seat, (text, where) in ((seat, line["winner"]) for seat, line in enumerate(lines) if "winner" in line):
        named = [_spelled(text)] if _spelled(text) in seats else SEVERAL.split(_spelled(text))
        if set(named) <= seats.keys():
            winners |= {seats[name]: where for name in named}
        elif figures.plain(text) in WON:
            winners[seat] = where
        elif is_name(text):
            warnings.append(f"{where}: {quoted(text)} is not a player, so the scores decide.")
    best = max(player.line.total for player in players)
    warnings += [
        f"{where}: {players[seat].name} is taken as the winner, without the highest score."
        for seat, where in winners.items()
        if players[seat].line.score is not None and players[seat].line.total < best
    ]
    return sorted(winners) or [seat for seat, player in enumerate(players) if player.rank == 1]


def _spelled(name: str) -> str:
    return figures.plain(name).rstrip(".!")
