"""How the game went: a few lines, a line for each player, and one chart."""

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.score.story import Career, Story
from companion.ui.kit import kit, plots
from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import role_disc

DASHES = ([24, 0], [10, 4, 10, 4], [3, 4, 3, 4, 3, 4, 3, 4], [17, 4, 3, 4], [6, 12, 6, 12])
"""By seat, so that lines are not told apart by colour alone."""


def highlights(story: Story) -> ft.Control | None:
    lines = (
        (ft.Icons.TRENDING_UP, story.leads),
        (ft.Icons.INSIGHTS, story.turning_point),
        (ft.Icons.GAVEL, story.payouts),
        (ft.Icons.SCHEDULE, story.pace),
    )
    rows = [
        kit.row(kit.icon(symbol, 20, t.ACCENT), kit.text(words, t.SMALL, expand=True), gap=t.PAD)
        for symbol, words in lines
        if words
    ]
    return kit.panel(*rows) if rows else None


def chart(game: Game, story: Story) -> ft.Control | None:
    if len(story.rounds) < 3 or not any(map(any, story.rounds.values())):
        return None
    about = "Points after each round, as far as they were entered"
    top = max(1, *map(max, story.rounds.values()))
    points = [[(round_, totals[seat]) for round_, totals in story.rounds.items()] for seat in game.seats]
    lines = [
        plots.line(own, t.SEAT_COLORS[seat], stroke_width=3, dash_pattern=DASHES[seat])
        for seat, own in enumerate(points)
    ]
    said = "; ".join(
        f"{game.name(seat)}: {', '.join(str(total) for round_, total in own if round_)}"
        for seat, own in enumerate(points)
    )
    span = (min(story.rounds), max(story.rounds))
    # The seats' colours are bright, so they need a dark ground in the light theme too.
    drawn = plots.chart(f"{about}. {said}", lines, span, top, plots.marks(top, 6), bgcolor=t.INK, height=190)
    return kit.panel(kit.note(about), drawn, kit.wrap((_key(game, seat) for seat in game.seats), t.PAD))


def _key(game: Game, seat: int) -> ft.Control:
    dashes: list[ft.Control] = [
        ft.Container(width=length, height=3, bgcolor=None if place % 2 else t.SEAT_COLORS[seat])
        for place, length in enumerate(DASHES[seat][:-1])
    ]
    sample = ft.Container(ft.Row(dashes, spacing=0, tight=True), bgcolor=t.INK, padding=6, border_radius=4)
    return ft.Row([sample, kit.text(game.name(seat), t.SMALL)], spacing=t.TIGHT, tight=True)


def careers(game: Game, story: Story) -> ft.Control | None:
    rows = [_career(game, player, career) for player, career in enumerate(story.careers) if any(career)]
    return kit.panel(*rows, gap=t.PAD) if rows else None


def _career(game: Game, player: int, career: Career) -> ft.Control:
    led = career.roles.most_common()
    roles = (ft.Row([role_disc(role, 20), kit.text(str(times), t.SMALL)], spacing=2, tight=True) for role, times in led)
    face = kit.column(
        kit.row(kit.ship(player, 26), kit.text(game.name(player), bold=True, lines=1, expand=True)),
        kit.wrap([kit.note("Led"), *roles]) if led else None,
        kit.note(career.words) if career.words else None,
        gap=t.TIGHT,
    )
    said = f" led {', '.join(f'{title(role)} {times}' for role, times in led)}" if led else ""
    return kit.spoken(f"{game.name(player)}{said}. {career.words}".strip(), face)
