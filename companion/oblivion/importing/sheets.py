"""Score sheets, in CSV or a workbook, as people keep them. `companion score` and every import read them here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from companion import dates
from companion.core.errors import BadInput, DateOrder
from companion.core.files import UNSAID, Reading, as_text
from companion.core.model import GAME_ID
from companion.core.summary import MAX_NOTE, MAX_PLACE, Details
from companion.core.text import quoted
from companion.oblivion.importing import figures
from companion.oblivion.importing.grids import Cell, Grid, Row, read_csv
from companion.oblivion.importing.headings import (
    KEYS,
    OF_PLAYER,
    heading,
    implied_heading,
    is_eminent_domain,
    is_misspelled,
    is_statistic,
    options_in,
)
from companion.oblivion.importing.layouts import NotUnderstood, tables_in
from companion.oblivion.importing.log import PlayLog
from companion.oblivion.importing.scores import player_of, winners_of
from companion.oblivion.importing.tables import EXAMPLE, SheetLine, TableReader
from companion.oblivion.model.words import PARTS
from companion.oblivion.score.past import PastGame

MAX_BYTES = 1_000_000


class _Game:
    def __init__(self, lines: list[SheetLine], grid: Grid, of_tab: SheetLine) -> None:
        self.lines, self.grid = lines, grid
        filled = {k: cell for line in reversed(lines) for k, cell in line.items() if not figures.is_blank(cell.text)}
        self.cells = defaultdict(lambda: Cell("", ""), of_tab | filled)
        self.title = self.cells["game"].text
        self.boxes = (self.title if is_eminent_domain(self.title) else "", self.cells["expansions"].text)


def read_sheet(content: bytes, reading: Reading = UNSAID, *, to_score: bool = False) -> PlayLog:
    """Raises BadInput, naming the row and the cause, for anything that would take a guess.

    A sheet that is only to be scored needs no date, title or score column.
    """
    log, order = PlayLog(), reading.dates
    games = list(_games(_grids(content, reading.encoding, log), log, to_score))
    with suppress(*[BadInput] if to_score else ()):
        order = order or dates.settled_order(game.cells["date"].text for game in games)
    # Over a score in this game's own parts, a title such as Friday night is no other game's.
    ours = any(game.lines[0].keys() & set(PARTS) for game in games) or (to_score and len(games) == 1)
    titled = not ours or any(is_eminent_domain(game.title) for game in games)
    names_oblivion = any("oblivion" in " ".join(game.boxes).casefold() for game in games)
    for game in games:
        if (
            titled
            and game.title
            and not (game.boxes[0] or implied_heading(game.title) or re.fullmatch(r"#?[\d.,]+", game.title))
        ):
            log.other_games += 1
            if is_misspelled(game.title) or len(games) == 1:
                log.warnings.append(f"{game.cells['game'].where}: {quoted(game.title)} is taken for another game.")
            continue
        players = [player_of(line, log.warnings, to_score) for line in game.lines]
        winners, outcome = winners_of(game.lines, players, log.warnings), game.cells["outcome"].text.casefold()
        alternate = outcome == "alternate victory" and len(winners) == 1
        log.games.append(
            PastGame(
                players,
                winners or ([] if outcome == "no winner recorded" else None),
                options_in(*game.boxes, names_oblivion=names_oblivion),
                _details(game, log, order, to_score),
                "abandoned" if outcome == "abandoned" else "alternate" if alternate else "points",
            )
        )
    log.warnings = list(dict.fromkeys(log.warnings))
    return log


def _grids(content: bytes, encoding: str | None, log: PlayLog) -> list[Grid]:
    if len(content) > MAX_BYTES:
        raise BadInput(f"over {MAX_BYTES // 1_000_000} MB, which is too large for a score sheet.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from companion.oblivion.importing.workbook import read_workbook  # Slow to import.

        return read_workbook(content)
    text, encoding = as_text(content, encoding)
    log.code_page = "" if text.isascii() or encoding.lower().startswith("utf") else encoding
    return [grid for grid in [read_csv(text)] if grid.rows]


def _games(grids: list[Grid], log: PlayLog, to_score: bool) -> Iterator[_Game]:
    """A tab that is not understood is passed over, unless all are."""
    titled, failures = any(is_eminent_domain(grid.tab) for grid in grids), []
    for grid in grids:
        warnings, tab = list[str](), Cell(grid.tab, f"tab {quoted(grid.tab)}")
        try:
            tables = [each for each in tables_in(grid) if len(grids) == 1 or not _is_standings(grid.tab, each.header)]
            games = [game for table in tables for game in TableReader(table, warnings).games()]
            if not games or not (games[0][0].keys() & set(OF_PLAYER) or (to_score and len(grids) == 1)):
                raise NotUnderstood(f"no player has a score. {EXAMPLE}")
        except NotUnderstood as error:
            failures.append(error)
            log.warnings.append(f"{tab.where} is no score sheet and was passed over.")
            continue
        log.warnings += warnings
        of_tab = {"date": tab} if dates.is_date(grid.tab) else {"game": tab} if titled else {}
        yield from (_Game(lines, grid, of_tab) for lines in games)
    if len(failures) == len(grids):
        raise failures[0] if failures else BadInput(f"empty. {EXAMPLE}")


def _is_standings(tab: str, header: Row) -> bool:
    """Such a table would pass for one more game, beside those that it sums up."""
    titles = [cell.text for cell in header.values()]
    counts = any(map(is_statistic, titles)) and not {*map(heading, titles)} & {*KEYS, *PARTS}
    return counts or bool(re.fullmatch(r"(?i)summary|stat(istic)?s|standings|leader ?board|totals|overall", tab))


def _details(game: _Game, log: PlayLog, order: DateOrder | None, to_score: bool) -> Details:
    day, place, source = game.cells["date"], game.cells["location"], game.cells["id"].text.lower()
    try:
        played = dates.read_date(day.text, order, game.grid.epoch).timestamp() if day.text else None
    except BadInput as error:
        played, error.args = None, (f"{day.where}: {error}",)
        if not to_score:
            raise
        log.warnings.append(f"{error} The game is scored without it.")
    note = "; ".join(dict.fromkeys(line["note"].text for line in game.lines if "note" in line))
    return Details(
        played=played,
        place=log.cut(place.text, MAX_PLACE, f"{place.where}: the place"),
        note=log.cut(note if game.cells["note"].text else "", MAX_NOTE, f"{game.cells['note'].where}: the note"),
        source=source if re.fullmatch(GAME_ID, source) else "",
        ignored=figures.plain(game.cells["counted"].text) in (*figures.NO, "0"),
    )
