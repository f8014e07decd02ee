"""May I? A list of answers, and behind each its form, with what it depends on and every reason."""

from collections import defaultdict
from functools import partial

import flet as ft

from companion.core.text import capital, signed
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import legality, proposing, reference
from companion.oblivion.helper.answers import Mark, Verdict
from companion.oblivion.helper.overview import FLIPS, Line, Matter, Topic, face_down, overview
from companion.oblivion.helper.symbols import Sum
from companion.oblivion.model.box import Box
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.play import research
from companion.oblivion.play.position import describe, position_of
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.looks import planet_disc, role_disc, short_name
from companion.ui.oblivion.pages import InGame

_ROLES: dict[Topic, Role] = {
    "Annex": "politics",
    "Settle": "colonize",
    "Attack": "warfare",
    "Propose": "politics",
    "Buy": "research",
    "Upgrade": "research",
}
_ICONS: dict[Topic, ft.IconData] = {
    "Play": ft.Icons.BOLT,
    "Symbols": ft.Icons.CALCULATE_OUTLINED,
    "Win": ft.Icons.EMOJI_EVENTS_OUTLINED,
}
_MARKS: dict[Mark, tuple[str, ft.IconData, str, str]] = {
    "yes": ("Yes", ft.Icons.CHECK_CIRCLE, t.GOOD, t.GOOD_SOFT),
    "no": ("No", ft.Icons.CANCEL, t.BAD, t.BAD_SOFT),
    "unknown": ("The app cannot tell", ft.Icons.HELP, t.GOLD, t.GOLD_SOFT),
    "note": ("Note", ft.Icons.INFO_OUTLINE, t.ACCENT, t.ACCENT_SOFT),
}
MOST_LISTED = 20
_ABOUT_THE_PLAYER = {
    "hand",
    "empire",
    "clout",
    "translated",
    "wild",
    "planets",
    "ships",
    "fighters",
    "support",
    "boost",
}
"""The kinds of answer that hold for every question. Any other is kept for the planet or card that it was about."""


class MayI:
    """One player's questions. Nothing here is stored or shown on another screen."""

    def __init__(self, screen: GameScreen[Game], player: int) -> None:
        self._screen, self._player = screen, player
        self.matter: Matter | None = None
        self._own_answers: parts.Answers = {}
        self._answers: defaultdict[Matter, parts.Answers] = defaultdict(dict)
        self._tech: TechCard | None = None
        self._role: Role = "politics"
        self._query = ""
        self._peeking = False

    def build(self) -> tuple[list[ft.Control | None], ft.Control | None]:
        """The body and, under a form, its verdict, which stays in one place while the numbers change."""
        screen = self._screen
        peeking = self._peeking and screen.shell.may_peek(self._player)
        game = screen.seen_by(self._player) if peeking else screen.game
        return self._form(game, self.matter) if self.matter else (self._overview(game), None)

    def _told(self, matter: Matter) -> parts.Answers:
        return self._own_answers | self._answers[matter]

    def _overview(self, game: Game) -> list[ft.Control | None]:
        body: list[ft.Control | None] = []
        for heading, lines in overview(game, self._player, self._told).items():
            if lines:
                body += [kit.heading(heading), kit.column(*map(self._line, lines), gap=t.TIGHT)]
        buy = kit.button(
            "What can I buy?", self._screen.at(InGame.BUY, self._player), symbol=ft.Icons.LIGHTBULB_OUTLINE
        )
        return [kit.note("Tap a line to count cards in hand, and for the reasons.", center=True), *body, buy]

    def _line(self, line: Line) -> ft.Control:
        said, symbol, ink, _ = _MARKS[line.mark]
        decided, topic = line.mark in ("yes", "no"), line.matter.topic
        marks = (kit.icon(symbol, 24, ink) if decided else None, _cost(*line.cost) if line.cost else None)
        return kit.item(
            line.label,
            "" if line.cost else capital(line.answer),
            partial(self._choose, line.matter),
            lead=role_disc(_ROLES[topic], 24) if topic in _ROLES else kit.icon(_ICONS[topic], 24),
            trail=kit.row(*marks),
            name=f"{line.label}: {line.answer.removesuffix('.')}" + (f". {said}" if decided else ""),
        )

    def _form(self, game: Game, matter: Matter) -> tuple[list[ft.Control | None], ft.Control | None]:
        screen, player, inquiry = self._screen, self._player, Inquiry(self._told(matter))
        heading, subject, answer = self._ask(game, matter, inquiry)
        whose = kit.row(kit.seat_disc(player, 20), kit.note(short_name(game, player)), gap=t.TIGHT)
        body = [kit.top_bar(heading, partial(self._choose, None), whose), subject]
        for question in inquiry.asked.values():
            own = question.key.partition(":")[0] in _ABOUT_THE_PLAYER
            body += parts.questions([question], self._own_answers if own else self._answers[matter])
        if answer is None:
            return body, None
        hidden = any(token.recorded and token.face is None for token in game.clout.held(player))
        if hidden and screen.shell.may_peek(player) and any(key.startswith("clout:") for key in inquiry.asked):
            name = f"Count {game.name(player)}'s secret tokens"
            body.append(kit.button(name, partial(setattr, self, "_peeking", True), symbol=ft.Icons.VISIBILITY))
        reasons = [
            kit.item(
                reason.text,
                action=partial(screen.shell.explain, reason.rule),
                lead=kit.icon(_MARKS[reason.mark][1], 24, _MARKS[reason.mark][2]),
                name=f"{_MARKS[reason.mark][0]}: {reason.text}",
            )
            for reason in answer.in_order
        ]
        return [*body, *reasons, *map(_arithmetic, answer.sums)], _verdict(answer, matter.topic)

    def _ask(self, game: Game, matter: Matter, inquiry: Inquiry) -> tuple[str, ft.Control | None, Verdict | None]:
        """The form's title, the choice of what it is about, and its answer."""
        player, topic = self._player, matter.topic
        if topic in FLIPS:
            down = face_down(game, player)
            planet = next((planet for planet in down if planet.id == matter.planet), None)
            return topic, self._planets(topic, down, planet), FLIPS[topic](game, player, planet, inquiry)
        if matter.proposal:
            words = capital(describe(position_of(game, player), matter.proposal))
            return words, None, proposing.may_propose(game, player, matter.proposal, inquiry)
        if topic == "Symbols":
            roles = [
                parts.tile(title(role), role_disc(role, 22), partial(setattr, self, "_role", role), role == self._role)
                for role in ROLES
            ]
            return "Count symbols", kit.grid(roles, 4, t.TIGHT), legality.symbols_for(game, player, self._role, inquiry)
        if topic == "Upgrade":
            return "Upgrade your tile", None, legality.may_upgrade(game, player, inquiry)
        if topic == "Win":
            return "Alternate Victory", None, legality.may_win(game, inquiry)
        card, words = self._tech, f"{topic} a technology"
        if card is None:
            return words, kit.button("Choose a technology", self._pick_tech, "primary"), None
        subject = kit.item(card.name, "Tap for another technology", self._pick_tech, lead=ft.Icons.MEMORY)
        if topic == "Buy":
            return words, subject, legality.may_buy(game, player, card, inquiry)
        return words, subject, legality.may_play(game, player, card)

    def _choose(self, matter: Matter | None) -> None:
        self.matter, self._peeking = matter, False
        if matter and matter.topic in ("Buy", "Play") and self._tech is None:
            self._pick_tech()

    def _planets(self, topic: Topic, down: list[Planet], chosen: Planet | None) -> ft.Control | None:
        if not down:
            return None
        tiles = [
            parts.tile(
                each.label, planet_disc(each.type, 22), partial(self._choose, Matter(topic, each.id)), each is chosen
            )
            for each in down[:MOST_LISTED]
        ]
        other = parts.tile("Another", kit.icon(ft.Icons.ADD, 22), partial(self._choose, Matter(topic)), chosen is None)
        return kit.grid([*tiles, other], 4, t.TIGHT)

    def _pick_tech(self) -> None:
        self._query = ""
        self._screen.shell.sheet("Which technology?", self._techs)

    def _techs(self) -> list[ft.Control | None]:
        game = self._screen.game
        offered = research.techs_in_game(game)
        if self._query.strip():
            keys = {card.key for card in offered}
            found = [each for each in reference.reference_for(Box()).look_up(self._query).articles if each.key in keys]
            groups = {"Found": [card for entry in found[:MOST_LISTED] for card in offered if card.key == entry.key]}
        else:
            owned = {tech.key for tech in game.players[self._player].techs if game.tracking.empires}
            groups = {"Yours": [card for card in offered if card.key in owned and self.matter == Matter("Play")]}
            for card in offered:
                groups.setdefault("Base game" if card.box == "base" else title(card.box), []).append(card)
        body: list[ft.Control | None] = [kit.field("Search", "", partial(setattr, self, "_query"))]
        for heading, group in groups.items():
            choices = [parts.segment(card.name, partial(self._set_tech, card), card == self._tech) for card in group]
            body += [kit.heading(heading), kit.grid(choices, 3, t.TIGHT)] if group else []
        return body if len(body) > 1 else [*body, kit.note("No technology of this game has such a name.")]

    def _set_tech(self, card: TechCard) -> None:
        self._tech = card
        self._screen.shell.close_sheet()


def _cost(figure: str, under: str) -> ft.Control:
    lines = [kit.text(figure, t.LARGE, t.GOLD, bold=True)] if figure else []
    lines.append(kit.text(under, t.TINY, t.MUTED))
    return ft.Column([*lines], spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.END)


def _verdict(answer: Verdict, topic: Topic) -> ft.Control:
    if topic == "Symbols":
        _, mark, ink, color = _MARKS["note"]
        words, detail = f"{answer.sums[0].title}: {answer.sums[0].total}", "If you play all of them"
    else:
        (words, mark, ink, color), detail = _MARKS[answer.verdict], answer.gist
    told = kit.column(kit.text(words, t.LARGE, ink, bold=True), kit.text(detail, t.SMALL), gap=2, expand=True)
    face = kit.row(kit.icon(mark, 32, ink), told, gap=t.PAD)
    return kit.spoken(f"{words}. {detail}", kit.panel(face, color=color), live=True)


def _arithmetic(sum_: Sum) -> ft.Control:
    lines = [
        kit.row(
            kit.text(label, t.SMALL, t.MUTED, expand=True),
            kit.text(signed(amount) if at or amount < 0 else str(amount), t.SMALL),
        )
        for at, (label, amount) in enumerate(sum_.parts)
    ]
    total = kit.row(kit.text(sum_.title, bold=True, expand=True), kit.text(str(sum_.total), bold=True))
    told = ", ".join(f"{label} {amount}" for label, amount in sum_.parts) or "none"
    return kit.spoken(f"{sum_.title} {sum_.total}: {told}", kit.panel(total, *lines, gap=t.TIGHT))
