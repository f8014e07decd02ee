"""Who won and why."""

import time

import flet as ft

from companion.core.text import count
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring, share, telling
from companion.oblivion.score.story import story_of
from companion.ui.app.beats import Beats
from companion.ui.kit import card, kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.score import charts, story
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import details

FRESH_SECONDS, BEAT_SECONDS = 60, 1.1


def result(screen: OblivionScreen, tie_break: kit.Action) -> tuple[Parts, Parts]:
    """The standings, and the detail that goes below or beside them."""
    game, sheet = screen.game, scoring.sheet_of(screen.game)
    unbroken = sheet.outcome == "points" and sheet.named is None and scoring.uncounted(sheet.lines)
    # Only a result that has just come about is revealed, a place at a time.
    if screen.begins("result", True) and time.time() - screen.table.updated < FRESH_SECONDS:
        screen.beats = Beats(screen.shell, len(game.players), BEAT_SECONDS)
    hidden = screen.beats.last - screen.beats.now if screen.beats else 0
    main = [
        winner(screen, not hidden),
        kit.button("Break the tie", tie_break, "gold") if unbroken else None,
        standings(game, hidden),
        kit.item(game.details.note, lead=ft.Icons.NOTES) if game.details.note else None,
    ]
    how = screen.region("story", screen.table.revision, lambda: _story(screen))
    in_parts = any(any(line.parts.values()) for line in sheet.lines)
    return main, [] if hidden else [how, charts.grid(game.names, sheet.lines) if in_parts else None]


def _story(screen: OblivionScreen) -> ft.Control:
    told = screen.table.read(story_of, screen.table.started)
    parts = [story.highlights(told), story.chart(screen.game, told), story.careers(screen.game, told)]
    return kit.column(kit.section("How it went", parts))


def _appearing(content: ft.Control, shown: bool) -> ft.Control:
    return ft.Container(content, opacity=float(shown), animate_opacity=500)


def winner(screen: OblivionScreen, shown: bool = True) -> ft.Control:
    game, sheet = screen.game, scoring.sheet_of(screen.game)
    won = bool(scoring.result_of(sheet).winners)
    rounds = [count(game.turn.round, "round")] if game.tracking.turns else []
    about = " · ".join((details.about(screen), *rounds, *share.option_names(game.options)))
    headline, reason = telling.headline(game.names, sheet), telling.reason(game.names, sheet)
    words = kit.column(card.wording(headline, t.HUGE, bold=True), card.wording(reason, t.BODY, margin=t.GAP), gap=0)
    face = card.card(
        "victory" if won else "agenda-back",
        160,
        _appearing(words, shown),
        foot=card.foot(about, t.SMALL, t.TIGHT),
        edge=t.CARD_GOLD,
    )
    return kit.spoken(f"{headline}. {reason} {about}", face, live=True)


def standings(game: Game, hidden: int = 0) -> ft.Control:
    """The first few places may be still `hidden`."""
    sheet = scoring.sheet_of(game)
    recorded, cut_short = scoring.result_of(sheet), sheet.outcome != "points"
    stood = cut_short and any(line.total for line in sheet.lines)
    totals = [line.score for line in sheet.lines] if stood else recorded.totals
    bars = charts.bars(sheet.lines)

    def standing(seat: int, shown: bool) -> ft.Control:
        place, name, total = recorded.ranks[seat], game.name(seat), totals[seat]
        color = t.GOLD if place == 1 else t.TEXT
        rank = ("1st", "2nd", "3rd", "4th", "5th")[place - 1] if place else ""
        words = kit.row(
            ft.Stack([ft.Container(width=30), kit.text(rank, color=color, bold=True)]),
            kit.ship(seat, 32),
            kit.text(name, bold=place == 1, lines=1, expand=True),
            kit.text(charts.figure(total), t.LARGE, color, bold=True),
        )
        points = "no score" if total is None else f"{total} Influence"
        said = f"{rank} {name}, {points}. {share.made_of(sheet.lines[seat])}"
        return kit.spoken(said.strip(), _appearing(kit.column(words, bars[seat], gap=t.TIGHT), shown))

    return kit.panel(
        *(standing(seat, place >= hidden) for place, seat in enumerate(scoring.best_first(sheet))),
        kit.note("The scores as they stood. They stay out of averages.") if stood else None,
        gap=t.PAD,
    )
