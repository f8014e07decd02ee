"""One thing to know or do, as a line on the table screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

import flet as ft

from companion.core.moves import Move
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.oblivion.tabs import OblivionScreen

Tone = Literal["ask", "wrong", "chore", "offer", "todo", "maybe", "rule", "hint"]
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
    style: kit.Style = "primary"
    mark: ft.Control | ft.IconData | None = None
    """With one, it is a narrow key: the mark above a small label."""


class Notice(NamedTuple):
    text: str
    tone: Tone
    choices: Sequence[Choice] = ()

    @property
    def taken(self) -> float:
        """The width of its buttons."""
        return sum(2 * t.PAD + 7 * len(each.label) if each.mark is None else t.TARGET for each in self.choices)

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
    first, *others = waiting
    if said := next((each for each in others if _can_lend(first, each)), None):
        others.remove(said)
        first = said._replace(choices=[*first.choices, *said.choices])
    hidden = sum(bool(each.choices) or each.tone != "hint" for each in others)
    free = width - first.taken - 2 * t.TARGET
    # A question is never cut, since one tap answers all of it.
    long = (
        first.tone != "ask"
        and sum(len(line) * 6 // max(free, LEAST_TEXT) + 1 for line in first.text.splitlines()) > LINES
    )

    def build() -> ft.Control:
        counted = kit.text(f"{hidden}\nmore", t.TINY + 1, t.ACCENT, bold=True, center=True)
        mark = counted if hidden else kit.icon(ft.Icons.UNFOLD_MORE, 22)
        name, every = f"{max(1, hidden)} more to know", partial(_show_all, screen, found)
        more = kit.tappable(name, mark, every, square=True) if hidden or long else None
        return notice_line(first, width, more, LINES if long else None)

    return screen.region("notice", (first.shown, hidden), build)


@sheet()
def _show_all(screen: OblivionScreen, found: Callable[[], list[Notice]]) -> Titled:
    width = min(screen.shell.size[0], t.COLUMN) / screen.shell.text_scale
    return "Right now", [notice_line(each, width) for each in found()]


def notice_line(notice: Notice, width: float, more: ft.Control | None = None, lines: int | None = None) -> ft.Control:
    color, symbol = _TONES[notice.tone]
    buttons = [*map(_button, notice.choices), *filter(None, [more])]
    size = t.SMALL + (len(notice.text) < 44 and not buttons) - (len(notice.text) > 60)
    words = kit.text(notice.text, size, lines=lines, expand=True, margin=ft.Margin.symmetric(vertical=2))
    below = width - notice.taken - (t.TARGET if more else 0) < LEAST_TEXT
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


def _button(choice: Choice) -> ft.Control:
    if choice.mark is None:
        return kit.button(choice.label, choice.action, choice.style, name=choice.name)
    return kit.key(choice.name, choice.mark, choice.label, choice.action)
