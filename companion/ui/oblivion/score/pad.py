"""The keys with which one player's line is filled in."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.core.text import count, listed
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.words import Part
from companion.oblivion.play import influence
from companion.oblivion.play.empires import line_of
from companion.oblivion.play.moves import MOST_COUNTED
from companion.oblivion.score import scoring
from companion.oblivion.score.filling import AddOther, Counted, SetCount, SetTotal
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.empire import keys
from companion.ui.oblivion.empire.keys import Enter
from companion.ui.oblivion.score.charts import PART_MARKS
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import form

KEY_GAP = 3
"""Six keys fit the narrowest phone."""
HIGHER = 30
NOUNS: dict[Counted, str] = {"tokens": "token", "resources": "Resource", "fighters": "Fighter"}


def empire(screen: OblivionScreen, player: int, enter: Enter) -> Parts:
    game, line = screen.game, line_of(screen.game, player)
    if line.alone is not None:
        return _total_alone(screen, player, line, enter)
    shown = (player, game.options, [each.techs for each in game.players])
    tokens = [_title("tokens", "Influence tokens", line), _count_keys(screen, player, "tokens", enter)]
    techs = [
        _title("techs", "Add technologies, in deck and discards too", line),
        screen.region("techs", shown, lambda: keys.tech_keys(screen, player, enter)),
    ]
    other = kit.stepper(
        "Anything else",
        line.other,
        lambda value: enter(AddOther(player=player, by=value - line.other)),
        least=-99,
        detail="Exotica's end scoring",
    )
    return [
        screen.region("owned", (player, game.players[player], game.settings), lambda: keys.owned(screen, player)),
        _title("planets", "Add each face-up planet", line),
        screen.region("planets", shown[:2], lambda: keys.planet_keys(screen, player, enter)),
        # A tracked game has its tokens already, and it is cards that may be missing.
        *(tokens + techs if game.scored_only else techs + tokens),
        *keys.expansion_switches(game, player),
        None if game.scored_only else keys.tile_switch(game, player),
        other if game.options.exotica or line.other else None,
        kit.button("Only the total", partial(_ask_total, screen, player, line), "quiet"),
    ]


def untold_tokens(screen: OblivionScreen, player: int, enter: Enter) -> ft.Control | None:
    """A total that lacks them would be confirmed unseen, since the tokens' keys are out of sight."""
    if (untold := influence.untold(screen.game)) <= 0:
        return None
    key = partial(_count_key, screen, player, "tokens", "", enter)
    ask = partial(_larger, screen, f"{screen.game.name(player)}: Tokens", key, 0, HIGHER)
    return kit.item(f"Who has {untold} more Influence?", "Tap to count your tokens", ask, color=t.GOLD_SOFT)


def tie_break(screen: OblivionScreen, enter: Enter) -> Parts:
    """Those who are level count their Resources and Fighters."""
    game, lines, body = screen.game, scoring.sheet_of(screen.game).lines, Parts()
    for group in scoring.ties(lines):
        level = f"{listed(map(game.name, group))} are level on {lines[group[0]].total}"
        body.append(
            kit.item(level, "The most Resources plus Fighters goes ahead.", lead=ft.Icons.BALANCE, color=t.GOLD_SOFT)
        )
        for player in group:
            body += [
                _heading(kit.ship(player), game.name(player), scoring.tie_break(lines[player]) or 0),
                kit.note("Resources"),
                _count_keys(screen, player, "resources", enter),
                kit.note("Fighters"),
                _count_keys(screen, player, "fighters", enter),
            ]
    return body


def _title(part: Part, title: str, line: ScoreLine) -> ft.Control:
    return _heading(kit.disc(*PART_MARKS[part], 24), title, line.parts[part])


def _heading(mark: ft.Control, title: str, points: int) -> ft.Control:
    face = kit.row(mark, kit.text(title, bold=True, expand=True), kit.text(str(points), t.LARGE, bold=True))
    return kit.spoken(f"{title}: {points}", ft.Container(face, padding=ft.Padding.symmetric(horizontal=t.TIGHT)))


def _total_alone(screen: OblivionScreen, player: int, line: ScoreLine, enter: Enter) -> Parts:
    ask, unset = partial(_ask_total, screen, player, line), SetTotal(player=player, alone=None)
    by_parts = kit.button("Enter it part by part", enter(unset), "quiet")
    if line.score is None:
        return [kit.item("The score is not known"), kit.button("Enter the total", ask, "primary"), by_parts]
    total = kit.stepper(
        "Total", line.total, lambda to: enter(unset.but(alone=to)), least=-MOST_COUNTED, most=MOST_COUNTED, jump=ask
    )
    return [total, by_parts, kit.button("The score is not known", enter(unset.but(alone="unknown")), "quiet")]


def _ask_total(screen: OblivionScreen, player: int, line: ScoreLine) -> None:
    def save(typed: str) -> SetTotal:
        try:
            return SetTotal(player=player, alone=int(typed.replace("−", "-")) if typed.strip() else "unknown")
        except ValueError:
            raise BadInput("Write a whole number, such as 31.") from None

    form.ask(
        screen.shell,
        f"{screen.game.name(player)}'s total",
        {"Total": "" if line.score is None else str(line.score)},
        save,
        keyboard=ft.KeyboardType.NUMBER,
        more=[partial(kit.note, "Leave it blank if it is not known.")],
    )


def _count_key(screen: OblivionScreen, player: int, part: Counted, whose: str, enter: Enter, number: int) -> ft.Control:
    move, now = SetCount(player=player, part=part, count=number), getattr(line_of(screen.game, player), part) or 0
    return kit.chip(str(number), enter(move), number == now, name=count(number, NOUNS[part]) + whose)


def _count_keys(screen: OblivionScreen, player: int, part: Counted, enter: Enter) -> ft.Control:
    """Any usual number in one tap, and a larger one in two."""
    name, now = screen.game.name(player), getattr(line_of(screen.game, player), part) or 0
    rows, whose = (3, "") if part == "tokens" else (1, f" for {name}")
    width = screen.shell.size[0] / 2 - t.GAP if screen.shell.wide else screen.shell.size[0]
    across = 7 if width >= 7 * (t.TARGET + KEY_GAP) + 2 * t.GAP else 6
    shown, key = across * rows - 1, partial(_count_key, screen, player, part, whose, enter)

    def build() -> ft.Control:
        ask = partial(_larger, screen, f"{name}: {part.title()}", key, shown, shown + HIGHER)
        more = f"More {NOUNS[part]}s{whose}"
        last = (
            kit.chip(str(now), ask, True, name=f"{more}, now {now}")
            if now >= shown
            else kit.tappable(more, kit.text(f"{shown}+"), ask, color=t.RAISED, padding=0)
        )
        return kit.grid([*map(key, range(shown)), last], across, KEY_GAP)

    # The tokens are one region whoever's line it is, so that a tap on its way still finds its key.
    return screen.region(part + whose, (player, name, now, across), build)


@sheet()
def _larger(screen: OblivionScreen, title: str, key: Callable[[int], ft.Control], first: int, top: int) -> Titled:
    higher = kit.button("Higher", partial(_larger, screen, title, key, first, top + HIGHER), "quiet")
    return title, [kit.grid(map(key, range(first, top)), 5, KEY_GAP), higher]
