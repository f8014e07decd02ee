"""Finding the tables of a grid. One that lies on its side is turned, so that its headings run along the top."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from companion.core.errors import BadInput
from companion.dates import is_date
from companion.oblivion.importing.figures import is_blank, is_figure
from companion.oblivion.importing.grids import SAMPLE, SEPARATORS, Cell, Grid, Row, first
from companion.oblivion.importing.headings import (
    KEYS,
    NAMES,
    OF_PLAYER,
    SCORES,
    heading,
    implied_heading,
    is_eminent_domain,
)
from companion.oblivion.model.words import PARTS


class NotUnderstood(BadInput):
    """The grid is no score sheet, as against a score sheet with a mistake in it."""


class ScoreTable(NamedTuple):
    header: Row
    rows: list[Row]
    """Each is a player or a game."""
    titles: dict[str, Cell]
    """What the rows above say of its games."""
    pad: bool = False
    """It was one game, with a column for each player."""


def tables_in(grid: Grid) -> list[ScoreTable]:
    rows, top = grid.rows, _header(grid.rows)
    labels = [heading(first(row).text) or implied_heading(first(row).text) for row in rows if _has_figures(row)]
    titles = _texts(rows[top])
    games_across = sum(bool(implied_heading(title)) for title in titles) > 1
    # Under a list of games, a Total row only sums them up.
    of_games = games_across or {*_known(rows[top]), *labels[:1]} & {*KEYS, "winner"}
    if not _heads_scores(rows[top]) and {*labels[:1], *(e for e in labels if e in PARTS or not of_games)} & {*SCORES}:
        return list(_pads(rows))
    _check_widths(grid, top)
    header, *below = _placed([rows[top], *(row for row in rows[top + 1 :] if _texts(row) != titles)])
    if games_across:
        header, *below = _turned([header, *below])
    if not below:
        raise NotUnderstood(f"there are no players under the header in {first(rows[top]).where}.")
    # The corner over dates or numbered games needs no heading.
    at, corner = min(below[0]), first(below[0])
    if (key := implied_heading(corner.text)) and (games_across or at not in header or not heading(header[at].text)):
        header = header | {at: Cell(key, first(rows[top]).where)}
    return [ScoreTable(header, below, _titles(rows[:top]))]


def _header(rows: list[Row]) -> int:
    """The row with the most headings: of those that name players and scores, or else of those above the figures."""
    sample = range(min(len(rows), SAMPLE))
    wide = next((at for at in sample if max(rows[at]) > 1 and len(rows[at]) > 1), 0)
    body = next((at for at in sample[wide + 1 :] if _has_figures(rows[at])), len(sample))
    candidates = [at for at in sample if _heads_scores(rows[at])] or sample[:body]
    reach = max(rows[body]) if body < len(sample) else 1  # A title stops short of the figures.
    return max(candidates, key=lambda at: (max(rows[at]) >= reach, len(_known(rows[at])), len(rows[at])))


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row.values()]


def _rest(row: Row) -> list[str]:
    return _texts(row)[1:]


def _known(row: Row) -> set[str]:
    return set(filter(None, map(heading, _texts(row))))


def _heads_scores(row: Row) -> bool:
    return bool(_known(row) & NAMES and _known(row) & set(SCORES)) and not any(map(implied_heading, _rest(row)))


def _has_figures(row: Row) -> bool:
    return any(map(is_figure, _rest(row)))


def _check_widths(grid: Grid, top: int) -> None:
    for row, width in zip(grid.rows[top + 1 :], grid.widths[top + 1 :], strict=False):
        if max(row) >= grid.widths[top]:
            advice = "Write a sum as 2+3, and quote a name with a comma."
            raise BadInput(f"{first(row).where}: it has more cells than the header. {advice}")
        if width == 1 < grid.widths[top] and re.search(f"[{SEPARATORS}]", first(row).text):
            raise BadInput(f"{first(row).where}: its cells are not separated like those of the header.")


def _pads(rows: list[Row]) -> Iterator[ScoreTable]:
    """A column for each player. Each row of names that has scores under it begins a game."""
    side = min(min(row) for row in rows if heading(first(row).text) in SCORES)
    labels = [row[side].text if side in row else "" for row in rows]
    cells = [[cell.text for at, cell in row.items() if at > side and not is_blank(cell.text)] for row in rows]
    fewest = min(2, max(map(len, cells)))
    worded = [
        at
        for at, texts in enumerate(cells)
        if len(texts) >= fewest and not any(is_figure(t) or is_date(t) for t in texts)
    ]
    # Words beside a label, such as Colour, are names only if the first such row has that label too.
    named = [at for at in worded if not labels[at] or heading(labels[at]) in NAMES or _about(labels[at])]
    named = named or [at for at in worded if labels[at] == labels[worded[0]]]
    scores = [heading(label) in OF_PLAYER for label in labels]
    if not named or any(heading(label) in PARTS for label in labels[: named[0]]):
        raise NotUnderstood(f"{first(rows[scores.index(True)]).where}: no row above it has the players' names.")
    starts, end = [at for at, end in pairwise([*named, len(rows)]) if any(scores[at + 1 : end])], 0
    for start, stop in pairwise([*starts, len(rows)]):
        titles = _titles(rows[end : start + 1])
        # What follows a game's last score is the next game's title, if there is one.
        end = stop if stop == len(rows) else 1 + max(at for at in range(start, stop) if scores[at])
        names = rows[start] | {side: first(rows[start])._replace(text="player")}
        block = [{at: cell for at, cell in row.items() if at >= side} for row in (names, *rows[start + 1 : end])]
        header, *players = _turned(_placed(block))
        yield ScoreTable(header, players, titles, pad=True)


def _placed(rows: list[Row]) -> list[Row]:
    """Each cell under the first row is known by its column's title too."""
    titles = {at: f", {heading(cell.text) or cell.text[:40]}" for at, cell in rows[0].items()}
    titles = {at: title.removesuffix(", player") for at, title in titles.items()}
    return rows[:1] + [
        {at: Cell(text, where + titles.get(at, f", column {at + 1}")) for at, (text, where) in row.items()}
        for row in rows[1:]
    ]


def _turned(rows: list[Row]) -> list[Row]:
    columns = defaultdict[int, Row](dict)
    for number, row in enumerate(rows):
        for at, cell in row.items():
            columns[at][number] = cell
    return [columns[at] for at in sorted(columns)]


def _titles(rows: list[Row]) -> dict[str, Cell]:
    cells = (Cell(re.sub(r"(?i)^(date|played)\W+", "", text), where) for row in rows for text, where in row.values())
    return {about: cell for cell in cells if (about := _about(cell.text))}


def _about(title: str) -> str | None:
    return "game" if is_eminent_domain(title) else implied_heading(title)
