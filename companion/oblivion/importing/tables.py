"""The games in a table. However they were laid out, each comes as a line for each of its players."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

from companion.core.errors import BadInput
from companion.core.text import quoted
from companion.oblivion.importing import figures
from companion.oblivion.importing.figures import is_absent, is_blank, is_figure
from companion.oblivion.importing.grids import Cell, Row, first
from companion.oblivion.importing.headings import (
    KEYS,
    OF_PLAYER,
    SCORES,
    heading,
    is_measure,
    is_name,
    is_statistic,
    is_sum,
)
from companion.oblivion.importing.layouts import NotUnderstood, ScoreTable
from companion.oblivion.importing.log import MOST_RANKED
from companion.oblivion.model.words import PARTS

EXAMPLE = "It needs a header such as player,tokens,planets,techs or date,Ann,Ben."
SEVERAL = re.compile(r" ?[,;/&+] ?| and ")

SheetLine = dict[str, Cell]
"""By heading. A score that the table has a column for is there even if empty. `unknown` adds up the other figures."""


class TableReader:
    def __init__(self, table: ScoreTable, warnings: list[str]) -> None:
        self.table, self.header, self.warnings = table, table.header, warnings
        self.columns = defaultdict[int, list[Cell]](list)
        for row in table.rows:
            for at, cell in row.items():
                self.columns[at].append(cell)
        self.notes = [at for at, title in self.header.items() if heading(title.text) == "note"]
        self.at = self._headings()
        self.unknown = {*self.header, *self.columns} - {*self.at.values(), *self.notes}

    def games(self) -> list[list[SheetLine]]:
        players = {at for at in self.unknown & self.header.keys() if self._is_a_players(at)}
        corner = min(self.columns)
        names = self.at.get("players", -1 if corner in self.header else corner)
        if self._has_words(names) and (self.at.keys() & set(SCORES) or ("players" in self.at and not players)):
            self.unknown.discard(self.at.setdefault("player", names))
        if not self.at.keys() & {"player", *KEYS, "winner"}:
            raise NotUnderstood(f'no column is called "player", "date" or "game". {EXAMPLE}')
        games = self._by_player() if "player" in self.at else self._by_game(players)
        return [part for game in games for part in _parted([self.table.titles | line for line in game])]

    def _headings(self) -> dict[str, int]:
        """The column of each. Of two that mean the same, the one with the heading's own word is read."""
        found, all_ = dict[str, int](), {heading(title.text) for title in self.header.values()}
        for at, title in sorted(self.header.items(), key=lambda each: each[1].text.lower() != heading(each[1].text)):
            known = heading(title.text) or ""
            if known == "place":
                known = "rank" if any(figures.place(cell.text) == 1 for cell in self.columns[at]) else "location"
            elif known == "influence":
                known = "tokens" if "tokens" not in all_ and all_ & {*PARTS, "total"} else "total"
            needed = known in ("player", *SCORES) and not (known == "total" and all_ & set(PARTS))
            if known and found.setdefault(known, at) != at and needed:
                raise BadInput(f"{title.where}: there are two {known} {self._kind(title)}s. Keep one.")
        return found

    def _kind(self, title: Cell) -> str:
        return "column" if title.where == first(self.header).where else "row"

    def _has_words(self, at: int) -> bool:
        return not all(is_figure(cell.text) or is_blank(cell.text) for cell in self.columns.get(at, ()))

    def _is_a_players(self, at: int) -> bool:
        """Whether its title could be a name, and it holds a score, such as 28 or 28*, or nothing yet."""
        title, scores = self.header[at].text, (is_figure(re.split(r"[*(]", cell.text)[0]) for cell in self.columns[at])
        return not (heading(title) or is_measure(title)) and (any(scores) or not self._has_words(at))

    def _pass_over(self, columns: set[int], why: str, advice: str = "") -> None:
        for at in sorted(columns):
            title = self.header.get(at) or self.columns[at][0]
            what = f"the {self._kind(title)} {quoted(title.text)} {why}" if at in self.header else "it has no heading"
            self.warnings.append(f"{title.where}: {what} and was not counted.{advice}")

    def _line(self, row: Row) -> SheetLine:
        line = {known: row.get(at, Cell("", "")) for known, at in self.at.items() if at in row or known in OF_PLAYER}
        if notes := [row[at] for at in self.notes if at in row]:
            line["note"] = notes[0]._replace(text="; ".join(cell.text for cell in notes))
        unknown = (cell.text for at, cell in row.items() if at in self.unknown and is_figure(cell.text))
        return line | {"unknown": Cell("+".join(unknown), "")}

    def _by_game(self, players: set[int]) -> Iterator[list[SheetLine]]:
        winners = [cell for cell in self.columns.get(self.at.get("winner", -1), ()) if is_name(cell.text)]
        initials = {self.header[at].text[0].lower() for at in players}
        if winners and not any(cell.text[0].lower() in initials for cell in winners):
            advice = "Give each player one, with ? for a score that is not known."
            raise NotUnderstood(
                f"{winners[0].where}: {quoted(winners[0].text)} won, but has no column of scores. {advice}"
            )
        if len(players) < 2:
            raise NotUnderstood(f'no column is called "player", and no two have a name over scores. {EXAMPLE}')
        self._pass_over(self.unknown - players, "is no player's")
        for row in self.table.rows:
            line = self._line(row)
            if any(is_sum(cell.text) or is_statistic(cell.text) for cell in (first(row), *_keys(line).values())):
                continue
            # A tick under Won does not say who did.
            shared = {k: v for k, v in line.items() if k not in OF_PLAYER or (k == "winner" and is_name(v.text))}
            scores = {at: cell for at, cell in row.items() if at in players and not is_absent(cell.text)}
            if not scores:
                self.warnings.append(f"{first(row).where}: it has no scores and was passed over.")
            yield [shared | {"player": self.header[at], "total": cell} for at, cell in scores.items()]

    def _by_player(self) -> list[list[SheetLine]]:
        titled = sorted(self.unknown & self.header.keys())
        figured = [self.header[at] for at in titled if any(is_figure(cell.text) for cell in self.columns[at])]
        if figured and not self.at.keys() & set(OF_PLAYER):
            advice = f'If {quoted(figured[0].text)} does, call it "total".'
            raise NotUnderstood(f"{figured[0].where}: no column holds a score. {advice}")
        self._pass_over(self.unknown, "is unknown", f" Scores go under {', '.join(PARTS)} or total.")
        rows = [(row.get(self.at["player"]) or first(row), self._line(row)) for row in self.table.rows]
        named = [line for name, line in rows if "player" in line and not is_sum(name.text)]
        # What differs on every line, such as the line's number, tells no games apart.
        counters = KEYS if self.at.keys() & set(PARTS) else ("number", "id")
        keys = [k for k in KEYS if k not in counters or len({_key(line, k) for line in named} - {""}) < len(named)]
        games, above = defaultdict[tuple[str, ...], list[SheetLine]](list), SheetLine()
        for name, line in rows:
            own = {key: line[key] for key in keys if key in line and not self.table.pad}
            if is_sum(name.text) or (is_statistic(name.text) and "player" not in line):
                continue
            # A date or a number is often written only on the first line that it holds for.
            if any(_key(own, key) != _key(above, key) for key in own):
                above = {key: cell for key, cell in above.items() if key == "date"} | own
            game = games[tuple(_key(above, key) for key in keys)]
            if is_statistic(name.text) and ((len(games) > 1 and not own) or _is_average(line, game)):
                self.warnings.append(f"{name.where}: {quoted(name.text)} is taken for no player, and passed over.")
            elif self._is_a_player(name, line):
                game.append(above | line)
        return self._named_apart([game for game in games.values() if game])

    def _named_apart(self, games: list[list[SheetLine]]) -> list[list[SheetLine]]:
        """A row for each game may list its players in one cell, which would pass for one player."""
        names = [line["player"] for game in games for line in game]
        plural = self.at.get("players") == self.at["player"]
        several = [name for name in names if SEVERAL.search(name.text) and (plural or len(names) == len(games))]
        if not self.at.keys() & set(PARTS) and (several or len(names) == len(games) > 1):
            name, where = (several or names)[0]
            what = "several players in one cell" if several else "alone in a game, as every player is"
            raise NotUnderstood(f"{where}: {quoted(name)} is {what}. Give each player of a game a row, or a column.")
        return games

    def _is_a_player(self, name: Cell, line: SheetLine) -> bool:
        scores = {known: line[known].text for known in OF_PLAYER if known in line and not is_absent(line[known].text)}
        if self.table.pad:
            # A printed pad has a column for everyone who might come, with its sum ready, and one for remarks.
            ready = scores.keys() == {"total"} and re.fullmatch(r"(?i)0|=sum\(.*", scores["total"])
            if not scores or (ready and line.keys() & set(PARTS)) or heading(name.text) == "note":
                return False
            worded = all(map(is_name, scores.values())) and len(line.keys() & set(SCORES)) > 1
            if worded or "player" not in line:
                self.warnings.append(f"{name.where}: the column of {quoted(name.text)} is no player's.")
                return False
        if "player" not in line and (scores or not _keys(line)):
            raise BadInput(f"{name.where}: the player has no name.")
        return "player" in line


def _keys(line: SheetLine) -> SheetLine:
    return {key: line[key] for key in KEYS if key in line}


def _key(line: SheetLine, key: str) -> str:
    """The same for 1 and 1.0."""
    return re.sub(r"^0*(\d+)[.,]0*$", r"\1", figures.plain(line[key].text)) if key in line else ""


def _is_average(line: SheetLine, above: list[SheetLine]) -> bool:
    """Whether its figures are the means of those above it, which a player's of that name hardly are."""
    scores = [known for known in (*PARTS, "total") if known in line and known != "battlecruiser"]
    own, *others = [float(sum(figures.value(each[known].text) for known in scores)) for each in (line, *above[:9])]
    return len(others) > 1 and (not own or abs(own - mean(others)) <= len(scores) / 2)


def _parted(game: list[SheetLine]) -> list[list[SheetLine]]:
    """Two games without numbers part where a name comes again, if they have the same players or the same first."""
    parts, repeated = [dict[str, SheetLine]()], ""
    for line in game:
        name, where = line["player"]
        key = f"guest {len(parts[-1])}" if name.casefold() == "guest" else name.casefold()  # There may be several.
        if key in parts[-1]:
            repeated = repeated or f"{where}: {name[:40]} is also in {parts[-1][key]['player'].where}."
            parts.append({})
        parts[-1][key] = line
        if len(parts[-1]) > MOST_RANKED:
            raise BadInput(f"{where}: a game holds {MOST_RANKED:,} players at most.")
    if repeated:
        alike = len({frozenset(part) for part in parts}) == 1 or len({next(iter(part)) for part in parts}) == 1
        numbered = "number" in game[0] or _key(game[0], "game").isdecimal()
        if numbered or not (alike and min(map(len, parts)) > 1 and _keys(game[0])):
            raise BadInput(f"{repeated} If these are two games, add a Game column with each one's number.")
    return [list(part.values()) for part in parts if part]
