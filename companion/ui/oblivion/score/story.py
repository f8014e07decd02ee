"""How the game went: a few lines, a line for each player, and one chart."""

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.score import story
from companion.oblivion.score.story import Career, Story
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import role_disc
from companion.ui.oblivion.score import charts

MOST_PAYOUTS = 3


def highlights(told: Story) -> ft.Control | None:
    lines = (
        (ft.Icons.TRENDING_UP, story.lead_changes(told)),
        (ft.Icons.INSIGHTS, story.turning_point(told)),
        (ft.Icons.GAVEL, " ".join(story.payouts(told)[:MOST_PAYOUTS])),
        (ft.Icons.SCHEDULE, story.pace(told)),
    )
    rows = [
        kit.row(kit.icon(symbol, 20, t.ACCENT), kit.text(words, t.SMALL, expand=True), gap=t.PAD)
        for symbol, words in lines
        if words
    ]
    return kit.panel(*rows) if rows else None


def chart(told: Story) -> ft.Control | None:
    if len(told.rounds) < 3 or not any(map(any, told.rounds.values())):
        return None
    return charts.rounds_chart("Points after each round, as far as they were entered", told.game.names, told.rounds)


def careers(told: Story) -> ft.Control | None:
    rows = [_career(told.game, player, career) for player, career in enumerate(told.careers) if career != Career()]
    return kit.panel(*rows, gap=t.PAD) if rows else None


def _career(game: Game, player: int, career: Career) -> ft.Control:
    led = career.roles.most_common()
    roles = (ft.Row([role_disc(role, 20), kit.text(str(times), t.SMALL)], spacing=2, tight=True) for role, times in led)
    rest = " ".join(filter(None, (story.passed(career), story.clout(career))))
    face = kit.column(
        kit.row(kit.ship(player, 26), kit.text(game.name(player), bold=True, lines=1, expand=True)),
        kit.wrap([kit.note("Led"), *roles]) if led else None,
        kit.note(rest) if rest else None,
        gap=t.TIGHT,
    )
    said = f" led {', '.join(f'{title(role)} {times}' for role, times in led)}" if led else ""
    return kit.spoken(f"{game.name(player)}{said}. {rest}".strip(), face)
