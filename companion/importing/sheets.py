"""Score sheets, in CSV or a workbook, as people keep them. `companion score` and every import read them here."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from companion.core.errors import BadInput, DateOrder
from companion.core.rules import MAX_NOTE, MAX_PLACE, Details
from companion.core.text import listed
from companion.importing import dates, figures
from companion.importing.figures import is_blank, quoted, whole_terms
from companion.importing.grids import Grid, read_grids
from companion.importing.headings import (
    SCORES,
    TIE_BREAKS,
    heading,
    is_eminent_domain,
    is_label,
    is_misspelled,
    options_in,
)
from companion.importing.log import Log
from companion.importing.shapes import NoScores, games_in
from companion.importing.written import OF_PLAYER, Cell, Seat, Written
from companion.oblivion.model.sheet import BATTLECRUISER, ScoreLine
from companion.oblivion.model.words import PARTS
from companion.oblivion.score import scoring
from companion.oblivion.score.past import UNKNOWN, PastGame, PastPlayer

T = TypeVar("T")


def read_sheet(content: bytes, order: DateOrder | None = None, *, blank: ScoreLine = UNKNOWN) -> Log:
    """Raises BadInput, naming the row and the cause, for anything that would take a guess.

    `blank` is the line of a player who has no figures, in a sheet that has no totals.
    """
    log = Log()
    written = list(_written(read_grids(content, heading), log.warnings))
    order = order or dates.settled_order(game.cells["date"].text for _, game in written if "date" in game.cells)
    for tab, game in written:
        title = _text(game, "game")
        if title and not (is_eminent_domain(title) or is_label(title) or figures.is_figure(title)):
            log.other_games += 1
            if is_misspelled(title):
                log.warnings.append(f"{tab}{game.cells['game'].where}: {quoted(title)} is taken for another game.")
            continue
        if blank.score is None and not game.headings & set(OF_PLAYER):
            raise BadInput(f'{tab}no column holds a score. It needs one such as "total" or "winner".')
        if len(game.seats) == 1 < len(written):
            log.warnings.append(f"{tab}{game.seats[0].name.where}: {game.seats[0].name.text} is alone in a game.")
        reader = _Reader(game, tab, log.warnings)
        log.games.append(reader.past_game(order, blank if "total" not in game.headings else UNKNOWN))
    if all(game.options.base_game for game in log.games):
        # A sheet that never mentions Oblivion does not say that it was left out.
        log.games = [replace(game, options=game.options.but(base_game=False)) for game in log.games]
    log.warnings = list(dict.fromkeys(log.warnings))
    return log


def _written(grids: list[Grid], warnings: list[str]) -> Iterator[tuple[str, Written]]:
    """Each game, after the words that say which tab it is in."""
    tabs_name_games = any(is_eminent_domain(grid.tab) for grid in grids)
    passed_over: list[str] = []
    for grid in grids:
        tab, notes = f"tab {quoted(grid.tab)}, " if len(grids) > 1 else "", list[str]()
        try:
            games = games_in(grid, notes)
        except NoScores as error:
            passed_over.append(f"{tab}{error}")
            if grid.rows:
                warnings.append(f"tab {quoted(grid.tab)} is no score sheet and was passed over.")
            continue
        except BadInput as error:
            raise BadInput(f"{tab}{error}") from None
        warnings += [tab + note for note in notes]
        for game in games:
            if dates.is_date(grid.tab):
                game.cells.setdefault("date", Cell(grid.tab, "its name"))
            elif tabs_name_games:
                game.cells.setdefault("game", Cell(grid.tab, "its name"))
            yield tab, game
    if len(passed_over) == len(grids):
        raise BadInput(passed_over[0] if grids else "empty.")


def _text(game: Written, about: str) -> str:
    return game.cells[about].text if about in game.cells and not is_blank(game.cells[about].text) else ""


class _Reader:
    def __init__(self, game: Written, tab: str, warnings: list[str]) -> None:
        self.game, self.tab, self.warnings = game, tab, warnings
        has_parts = bool(game.headings & set(PARTS))
        as_tokens = "tokens" not in game.headings and (has_parts or "total" in game.headings)
        self.influence_is = "tokens" if as_tokens else "total"

    def past_game(self, order: DateOrder | None, blank: ScoreLine) -> PastGame:
        game = self.game
        players = [PastPlayer(_name(seat), self._line(seat, blank), self._rank(seat)) for seat in game.seats]
        played = None
        if day := _text(game, "date"):
            played = dates.read_date(day, order, self.tab + game.cells["date"].where).timestamp()
        details = Details(played=played, place=_text(game, "location")[:MAX_PLACE], note=_text(game, "note")[:MAX_NOTE])
        title, expansions = _text(game, "game"), _text(game, "expansions")
        options = options_in(title if is_eminent_domain(title) else "", expansions)
        return PastGame(players, self._winners(players), options, details)

    def _value(self, cell: Cell, read: Callable[[str], T]) -> T:
        try:
            return read(cell.text)
        except ValueError as error:
            raise BadInput(f"{self.tab}{cell.where}: {quoted(cell.text)} {error}.") from None

    def _line(self, seat: Seat, blank: ScoreLine) -> ScoreLine:
        cells = {each: cell for each, cell in seat.cells.items() if figures.plain(cell.text) not in figures.NOTHING}
        if "total" in cells and is_blank(cells["total"].text):
            del cells["total"]
        if "influence" in cells:
            cells.setdefault(self.influence_is, cells["influence"])

        def terms(part: str) -> tuple[int, ...]:
            negative = part in ("other", "total")
            return self._value(cells[part], lambda text: whole_terms(text, negative=negative)) if part in cells else ()

        counted = {each: sum(terms(each)) for each in TIE_BREAKS} if self.game.headings & set(TIE_BREAKS) else {}
        if not cells.keys() & set(PARTS):
            if "total" in cells:
                return ScoreLine(alone=sum(terms("total"))).but(**counted)
            if self.game.headings & set(SCORES) and not cells:
                counts = "a player with 0" if blank.score == 0 else "a player whose score is not known"
                self._warn(seat, f"{quoted(seat.name.text)} has no figures, and is counted as {counts}.")
            return blank.but(**counted)
        held = cells.get("battlecruiser")
        line = ScoreLine(
            tokens=sum(terms("tokens")),
            planets=terms("planets"),
            techs=terms("techs"),
            battlecruiser=held is not None
            and self._value(held, lambda text: figures.is_ticked(text, 1, BATTLECRUISER)),
            other=sum(terms("other")),
        ).but(**counted)
        if "total" not in cells or not figures.is_figure(cells["total"].text):
            return line
        return self._checked(seat, line, sum(terms("total")))

    def _checked(self, seat: Seat, line: ScoreLine, total: int) -> ScoreLine:
        """A total beside the parts is a check. It counts only where unknown headings make up the difference."""
        if total == line.total:
            return line
        if line.total + sum(int(cell) for cell in seat.uncounted if re.fullmatch(r"-?[0-9]{1,3}", cell)) == total:
            self._warn(seat, f"{seat.name.text}'s Total of {total} includes what is unknown, and counts.")
            return line.but(other=line.other + total - line.total)
        self._warn(seat, f"{seat.name.text}'s Total says {total}, but the lines make {line.total}, which counts.")
        return line

    def _rank(self, seat: Seat) -> int | None:
        found = re.fullmatch(r"[#=]?([1-9][0-9]?)(st|nd|rd|th|[.,]0*)?", seat.cells.get("rank", Cell("", "")).text)
        return int(found[1]) if found else None

    def _winners(self, players: list[PastPlayer]) -> list[int] | None:
        names = [seat.name.text.casefold() for seat in self.game.seats]
        marked = [(seat, each.cells["winner"]) for seat, each in enumerate(self.game.seats) if "winner" in each.cells]
        if "winner" in self.game.cells:
            marked.append((0, self.game.cells["winner"]))
        winners, where = set[int](), ""
        for seat, cell in marked:
            text, where = cell.text.casefold(), cell.where
            named = [text] if text in names else re.split(r" ?[,;/&+] ?| and ", text)
            if all(name in names for name in named):
                winners.update(map(names.index, named))
            elif figures.plain(text) in (*figures.YES, "1", "1.0", "w", "win", "won", "winner"):
                winners.add(seat)
            elif figures.plain(text) not in (*figures.NO, *figures.NOTHING, "0", "0.0", "tie", "draw", "l", "lost"):
                self.warnings.append(f"{self.tab}{where}: {quoted(cell.text)} is not a player, so the scores decide.")
        lines = [player.line for player in players]
        if scoring.all_known(lines) and any(lines[seat].total < max(line.total for line in lines) for seat in winners):
            who = listed(self.game.seats[seat].name.text for seat in sorted(winners))
            self.warnings.append(f"{self.tab}{where}: {who} is taken as the winner, without the highest score.")
        return sorted(winners) or [seat for seat, player in enumerate(players) if player.rank == 1] or None

    def _warn(self, seat: Seat, words: str) -> None:
        self.warnings.append(f"{self.tab}{seat.name.where}: {words}")


def _name(seat: Seat) -> str:
    """Without the apostrophe that keeps a name such as =Ann from being a formula."""
    return re.sub(r"^'(?=[=+@-])", "", seat.name.text)
