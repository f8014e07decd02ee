"""A game's Rules tab: the question box, and under it what is in force for one player and what things cost them."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion import remembered
from companion.core.reference import RuleAnswer
from companion.core.text import signed
from companion.oblivion.helper import reference, this_table
from companion.oblivion.helper.overview import TOPICS, Possibility, overview, working_cards
from companion.oblivion.helper.verdicts import Mark, Reason, Sum, unnamed_agendas
from companion.oblivion.model.box import printed_part
from companion.oblivion.model.state import Game
from companion.oblivion.play import in_force, most
from companion.oblivion.play.reminders import with_resource
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import details
from companion.ui.oblivion.cards.agenda import agenda_marks
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import planet_disc, role_disc
from companion.ui.oblivion.table.costs import cost_choices
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs, named_seat
from companion.ui.shared.question_box import QuestionBox
from companion.ui.shared.reference_list import ReferenceList

_MARKS: dict[Mark, tuple[ft.IconData, str]] = {
    "yes": (ft.Icons.CHECK_CIRCLE, t.GOOD),
    "no": (ft.Icons.CANCEL, t.BAD),
    "short": (ft.Icons.ADD_CIRCLE_OUTLINE, t.GOLD),
    "unknown": (ft.Icons.HELP, t.GOLD),
    "note": (ft.Icons.INFO_OUTLINE, t.ACCENT),
}


class RulesScreen(OblivionScreen):
    """`/rules[/<player>]`"""

    is_tab = True

    async def load(self) -> None:
        box = await remembered.my_box(self.shell.lobby.preferences)
        known = reference.reference_for(box.but(**printed_part(self.game.settings)))
        self._box, self._articles = QuestionBox(self.shell, known), ReferenceList(self, known.articles)
        self._browsing = False
        self._open: str | None = None
        """The label of the line that shows its arithmetic."""
        self._choose(named_seat(self))

    def _choose(self, player: int | None) -> None:
        self._chosen = {this_table.coming_player(self.game): player}

    @property
    def _player(self) -> int:
        """A choice lasts until the turn passes."""
        coming = this_table.coming_player(self.game)
        return next(seat for seat in (self._chosen.get(coming), self.shell.viewer, coming) if seat is not None)

    def build(self) -> ft.Control:
        box, browse = self._box, partial(setattr, self, "_browsing", not self._browsing)
        top = box.field(
            kit.icon_button("Reference", ft.Icons.MENU_BOOK_OUTLINED, browse, "primary" if self._browsing else "plain"),
            kit.icon_button("Suggestions", ft.Icons.TIPS_AND_UPDATES_OUTLINED, self.at(InGame.ADVICE), "gold"),
        )
        body = box.above(self._articles.build if self._browsing else self._list, self.game.names, self._here)
        return kit.frame(top, body, game_tabs(self, InGame.RULES), tag=(box.query, box.chosen, self._browsing))

    def _here(self, answer: RuleAnswer, named: int | None) -> str | None:
        return this_table.answer_here(self.game, self._player if named is None else named, answer)

    def _list(self) -> Parts:
        game, player = self.game, self._player
        return [
            kit.seats(game.names, player, self._choose, "For {}"),
            kit.section("In force", self._in_force(game, player), t.TIGHT),
            *(
                kit.section(heading, map(self._line, lines), t.TIGHT)
                for heading, lines in overview(game, player).items()
            ),
            kit.button("What can I buy?", self.at(InGame.BUY, player), symbol=ft.Icons.LIGHTBULB_OUTLINE),
        ]

    def _in_force(self, game: Game, player: int) -> Iterator[ft.Control]:
        """Each card in its own words. What they add up to is in the lines below."""
        explain = self.shell.explain
        yield from map(kit.note, unnamed_agendas(game))
        for agenda in in_force.active_agendas(game):
            detail = this_table.pays(game, agenda) if agenda in most.active(game) else "An Active Agenda"
            does = with_resource(game, agenda, agenda.label)
            yield kit.item(does, detail, partial(explain, agenda.key), lead=agenda_marks(agenda, 15))
        for card in working_cards(game, player):
            yield kit.item(
                card.name, card.text or reference.NO_TEXT, partial(explain, card.key), lead=ft.Icons.AUTO_AWESOME
            )
        for planet in in_force.face_up(game, player):
            if planet.symbols or planet.hand or planet.clout_slots:
                rule = "slots" if planet.clout_slots else "empires"
                yield kit.item(planet.label, details(planet), partial(explain, rule), lead=planet_disc(planet.type, 24))

    def _line(self, line: Possibility) -> ft.Control:
        verdict, role, is_open = line.verdict, TOPICS[line.topic], line.label == self._open
        symbol, ink = _MARKS[verdict.mark]
        figure = kit.text(line.figure, t.LARGE if line.figure.isdigit() else t.SMALL, t.GOLD, bold=True)
        head = kit.item(
            line.label,
            verdict.gist,
            partial(setattr, self, "_open", None if is_open else line.label),
            lead=role_disc(role, 24) if role else ft.Icons.STYLE_OUTLINED,
            trail=kit.row(kit.icon(symbol, 20, ink) if verdict.mark in ("yes", "no") else None, figure),
            color=t.ACCENT_SOFT if is_open else t.PANEL,
            name=line.said,
            selected=is_open,
        )
        if not is_open:
            return head
        asked = cost_choices(self, self._player, line.unpriced) if line.unpriced else []
        more = kit.column(*asked, *map(_arithmetic, verdict.sums), *map(self._reason, verdict.in_order), gap=t.TIGHT)
        return kit.column(head, ft.Container(more, padding=ft.Padding.only(left=t.WIDE, bottom=t.GAP)), gap=t.TIGHT)

    def _reason(self, reason: Reason) -> ft.Control:
        symbol, ink = _MARKS[reason.mark]
        return kit.item(reason.text, action=partial(self.shell.explain, reason.rule), lead=kit.icon(symbol, 20, ink))


def _arithmetic(sum_: Sum) -> ft.Control:
    amounts = [
        (label, signed(amount) if at or sum_.on_card or amount < 0 else str(amount))
        for at, (label, amount) in enumerate(sum_.parts)
    ]
    lines = [
        kit.row(kit.text(label, t.SMALL, t.MUTED, expand=True), kit.text(amount, t.SMALL)) for label, amount in amounts
    ]
    total = kit.row(kit.text(sum_.title, bold=True, expand=True), kit.text(sum_.figure, bold=True))
    told = ", ".join(map(" ".join, amounts)) or "nothing changes it"
    return kit.spoken(f"{sum_.title} {sum_.figure}: {told}", kit.panel(total, *lines, gap=t.TIGHT))
