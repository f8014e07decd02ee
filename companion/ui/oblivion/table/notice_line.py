"""One thing to know or do, as a line on the table screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

import flet as ft

from companion.core.moves import Move
from companion.oblivion.model.words import Face
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.looks import token
from companion.ui.oblivion.tabs import OblivionScreen

Tone = Literal["ask", "wrong", "offer", "chore", "todo", "maybe", "rule", "hint"]
"""The most pressing first. An offer lasts one role, and its buttons need no words beside them."""
_ASKING, _TELLING = (t.ACCENT_SOFT, ft.Icons.TOUCH_APP), (t.PANEL, ft.Icons.INFO_OUTLINE)
_TONES: dict[Tone, tuple[str, ft.IconData]] = {
    "wrong": (t.BAD_SOFT, ft.Icons.REPORT_OUTLINED),
    "ask": _ASKING,
    "offer": _TELLING,
    "chore": _ASKING,
    "todo": (t.GOOD_SOFT, ft.Icons.BACK_HAND),
    "maybe": _ASKING,
    "rule": (t.PANEL, ft.Icons.GAVEL),
    "hint": _TELLING,
}
LINES = 3
LEAST_TEXT = 120
"""With less width than this beside them, the buttons go below the words."""


class Choice(NamedTuple):
    label: str
    action: kit.Action
    name: str
    player: int | None = None
    face: Face | None = None
    symbol: ft.IconData | None = None
    look: kit.Look = "primary"


class Notice(NamedTuple):
    text: str
    tone: Tone
    choices: Sequence[Choice] = ()

    @property
    def shown(self) -> object:
        """All that its line is drawn from. Functions never compare equal, and these read the game when tapped."""
        return (
            self.text,
            self.tone,
            [(each.name, isinstance(each.action, Move) and each.action) for each in self.choices],
        )


def _can_lend(notice: Notice, other: Notice) -> bool:
    """Whether its buttons make sense beside the other's words: a chore's do beside the steps that it is among."""
    if notice.tone == "chore":
        return other.tone == "todo" and notice.text in other.text
    return notice.tone == "offer" and other.tone in ("todo", "rule")


def first_notice(screen: OblivionScreen, found: Callable[[], list[Notice]], width: float) -> ft.Control:
    """The most pressing. It leads to the others, and to the rest of itself if it is long."""
    if not (waiting := found()):
        # Its place is kept, or Flet would go through the whole screen whenever a notice comes or goes.
        return screen.region("notice", None, lean.Strut)
    first, *others = sorted(waiting, key=lambda each: get_args(Tone).index(each.tone))
    if said := next((each for each in others if _can_lend(first, each)), None):
        others.remove(said)
        first = said._replace(choices=[*first.choices, *said.choices])
    hidden = sum(bool(each.choices) or each.tone != "hint" for each in others)
    free = width - sum(map(_width, first.choices)) - 2 * t.TARGET
    # A question is never cut, since one tap answers all of it.
    long = (
        first.tone != "ask"
        and sum(len(line) * 6 // max(free, LEAST_TEXT) + 1 for line in first.text.splitlines()) > LINES
    )

    def body() -> list[ft.Control]:
        return [
            notice_line(each, min(screen.shell.size[0], t.COLUMN) / text_scale(screen.shell.page)) for each in found()
        ]

    def build() -> ft.Control:
        counted = kit.text(f"{hidden}\nmore", t.TINY + 1, t.ACCENT, bold=True, center=True)
        mark = counted if hidden else kit.icon(ft.Icons.UNFOLD_MORE, 22)
        name, every = f"{max(1, hidden)} more to know", partial(screen.shell.sheet, "Right now", body)
        more = kit.tappable(name, mark, every, square=True) if hidden or long else None
        return notice_line(first, width, more, LINES if long else None)

    return screen.region("notice", (first.shown, hidden), build)


def notice_line(notice: Notice, width: float, more: ft.Control | None = None, lines: int | None = None) -> ft.Control:
    color, symbol = _TONES[notice.tone]
    buttons = [*map(_button, notice.choices), *filter(None, [more])]
    size = t.SMALL + (len(notice.text) < 44 and not buttons) - (len(notice.text) > 60)
    words = ft.Container(
        kit.text(notice.text, size, lines=lines), padding=ft.Padding.symmetric(vertical=2), expand=True
    )
    below = width - sum(map(_width, notice.choices)) - (t.TARGET if more else 0) < LEAST_TEXT
    mark = kit.icon(symbol, 18, t.TEXT) if len(buttons) < 3 or below else None
    strut = ft.Container(
        mark, height=28 if below else t.TARGET, width=26 if mark else 2, alignment=ft.Alignment.CENTER_RIGHT
    )
    content = kit.row(strut, words, None if below else kit.row(*buttons, gap=0), gap=t.TIGHT + 2)
    line = ft.Container(
        kit.column(content, kit.grid(buttons, min(len(buttons), int(width // t.TARGET)), 0), gap=0)
        if below
        else content,
        bgcolor=color,
        border_radius=t.RADIUS,
        padding=ft.Padding.only(right=0 if buttons else t.GAP),
    )
    return ft.Semantics(content=line, container=True)


def _is_disc(choice: Choice) -> bool:
    return (choice.player, choice.face, choice.symbol) != (None, None, None)


def _width(choice: Choice) -> float:
    return t.TARGET if _is_disc(choice) else 2 * t.PAD + 7 * len(choice.label)


def _button(choice: Choice) -> ft.Control:
    if not _is_disc(choice):
        return kit.button(choice.label, choice.action, choice.look, name=choice.name)
    if choice.symbol is not None:
        mark: ft.Control = kit.icon(choice.symbol, 22, t.TEXT)
    else:
        mark = token(choice.face, 22) if choice.player is None else kit.ship(choice.player, 28)
    label = kit.text(choice.label, t.TINY - 1, lines=1) if choice.label else None
    return kit.tappable(
        choice.name, kit.column(mark, label, gap=1, center=True), choice.action, padding=0, width=t.TARGET
    )
