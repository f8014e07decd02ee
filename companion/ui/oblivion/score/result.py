"""Who won and why, and what to do with the result."""

import time
from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring, share, telling
from companion.ui.app.screen import GameScreen
from companion.ui.history.words import day
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.score import charts
from companion.ui.oblivion.score.start import rematch
from companion.ui.shared import sharing


def names_of(game: Game) -> list[str]:
    return [player.name for player in game.players]


def result(screen: GameScreen[Game], break_tie: kit.Action) -> tuple[list[ft.Control | None], list[ft.Control | None]]:
    """The standings, and the detail that goes below or beside them."""
    game, table = screen.game, screen.table
    sheet, names = scoring.sheet_of(game), names_of(game)
    places = scoring.result_of(sheet).ranks
    longest = max(1, *map(charts.bar_length, sheet.lines))
    order = sorted(game.seats, key=lambda seat: (places[seat] or 0, -sheet.lines[seat].total))
    on_points = sheet.outcome == "points"
    standings = [
        _standing(seat, names[seat], places[seat] if places else None, sheet.lines[seat], longest) for seat in order
    ]
    scored = on_points or any(line.total for line in sheet.lines)
    main = [
        _winner(screen, sheet),
        kit.button("Break the tie", break_tie, "gold") if on_points and scoring.uncounted(sheet.lines) else None,
        kit.note("The scores as they stood. They stay out of averages.") if scored and not on_points else None,
        kit.panel(*standings, gap=t.PAD) if scored else None,
    ]
    return main, [
        charts.grid(names, sheet.lines) if scored else None,
        screen.region("rounds", table.revision, lambda: _rounds(screen)),
    ]


def _winner(screen: GameScreen[Game], sheet: ScoreSheet) -> ft.Control:
    game, names = screen.game, names_of(screen.game)
    abandoned = sheet.outcome == "abandoned"
    rounds = [count(game.turn.round, "round")] if game.tracking.turns else []
    about = " · ".join((day(screen.table.started), *rounds, *share.option_names(game.options)))
    headline, reason = telling.headline(names, sheet), telling.reason(names, sheet)
    face = kit.column(
        kit.icon(ft.Icons.FLAG_OUTLINED if abandoned else ft.Icons.EMOJI_EVENTS, 44, t.MUTED if abandoned else t.GOLD),
        kit.text(headline, t.TITLE + 4, bold=True, center=True),
        kit.text(reason, center=True),
        kit.note(about, center=True),
        gap=t.TIGHT,
        center=True,
    )
    said = kit.spoken(f"{headline}. {reason} {about}", face, live=True)
    return kit.panel(said, color=t.PANEL if abandoned else t.GOLD_SOFT)


def _standing(seat: int, name: str, place: int | None, line: ScoreLine, longest: int) -> ft.Control:
    total, color = line.total, t.GOLD if place == 1 else t.TEXT
    rank = ("1st", "2nd", "3rd", "4th", "5th")[place - 1] if place else ""
    words = kit.row(
        ft.Container(kit.text(rank, color=color, bold=True), width=30) if place else None,
        kit.seat_disc(seat, 20),
        kit.text(name, bold=place == 1, lines=1, expand=True),
        kit.text(str(total), t.LARGE, color, bold=True),
    )
    said = f"{rank} {name}, {total} Influence. {charts.made_of(line)}".strip()
    return kit.spoken(said, kit.column(words, charts.stacked_bar(line, longest), gap=t.TIGHT))


def _rounds(screen: GameScreen[Game]) -> ft.Control:
    rounds = charts.by_round(screen.table, screen.shell.viewer)
    if len(rounds) < 3 or not any(map(any, rounds.values())):
        return kit.column()
    title = "Influence over the rounds" if screen.game.tracking.empires else "Influence tokens over the rounds"
    return kit.column(kit.heading(title), charts.rounds_chart(names_of(screen.game), rounds))


def actions(screen: GameScreen[Game], correct: kit.Action) -> ft.Control:
    host = screen.shell.visitor.is_host
    return kit.even(
        [
            kit.button("Correct", correct, name="Correct the score"),
            kit.button("Share", partial(_open_share, screen)),
            kit.button("Rematch", partial(rematch, screen.shell, screen.game), "primary") if host else None,
        ]
    )


def _open_share(screen: GameScreen[Game]) -> None:
    shell, table = screen.shell, screen.table

    async def text() -> None:
        shell.close_sheet()
        await sharing.share_text(shell, "The result", share.as_text(screen.game, day(table.started)))

    async def bg_stats() -> None:
        shell.close_sheet()
        played = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(table.started))
        await sharing.open_link(shell, share.bg_stats_link(screen.game, table.id, played, _minutes(screen)))

    shell.sheet(
        "Share the result",
        lambda: [
            kit.item("As text", "For a chat or a note", text, lead=ft.Icons.NOTES),
            kit.item("Send to BG Stats", "Opens its site with names and scores", bg_stats, lead=ft.Icons.OPEN_IN_NEW),
        ],
    )


def _minutes(screen: GameScreen[Game]) -> int:
    """Until the result was first recorded, so that a later correction adds nothing. 0 is unknown."""
    table = screen.table
    if not screen.game.scored_only:
        for after in range(1, table.moves + 1):
            if (sheet := table.view(None, after).sheet) and sheet.final:
                return max(0, round((table.logged(after, None).at - table.started) / 60))
    return 0
