"""May I? A question, what its answer depends on, and the answer with its reasons."""

from functools import partial

import flet as ft

from companion.core.search import search
from companion.core.text import listed, signed
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import annexing, flipping, legality, reference
from companion.oblivion.helper.answers import Mark, Verdict
from companion.oblivion.helper.symbols import Sum
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.play import research
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.looks import planet_disc, role_disc

TOPICS = {
    "Annex": ft.Icons.HANDSHAKE_OUTLINED,
    "Settle": ft.Icons.FLAG_OUTLINED,
    "Attack": ft.Icons.ROCKET_LAUNCH_OUTLINED,
    "Symbols": ft.Icons.CALCULATE_OUTLINED,
    "Buy tech": ft.Icons.LIGHTBULB_OUTLINE,
    "Play tech": ft.Icons.BOLT,
    "Upgrade": ft.Icons.UPGRADE,
    "Win": ft.Icons.EMOJI_EVENTS_OUTLINED,
}
_FLIPS = {"Annex": annexing.may_annex, "Settle": flipping.may_settle, "Attack": flipping.may_attack}
_MARKS: dict[Mark, tuple[str, ft.IconData, str, str]] = {
    "yes": ("Yes", ft.Icons.CHECK_CIRCLE, t.GOOD, t.GOOD_SOFT),
    "no": ("No", ft.Icons.CANCEL, t.BAD, t.BAD_SOFT),
    "unknown": ("The app cannot tell", ft.Icons.HELP, t.GOLD, t.GOLD_SOFT),
    "note": ("Note", ft.Icons.INFO_OUTLINE, t.ACCENT, t.ACCENT_SOFT),
}
MOST_LISTED = 20


class MayI:
    """One player's questions. Nothing here is stored or shown on another screen."""

    def __init__(self, screen: GameScreen[Game], player: int, topic: str = "Annex") -> None:
        self._screen, self._player = screen, player
        self.topic = topic
        self._answers: parts.Answers = {}
        self._planet: int | None = None
        self._tech: TechCard | None = None
        self._role: Role = "politics"
        self._query = ""
        self._peeking = False

    def build(self) -> tuple[list[ft.Control | None], ft.Control | None]:
        """The body, and the verdict, which stays in one place while the numbers change."""
        screen, player, inquiry = self._screen, self._player, Inquiry(self._answers)
        may_peek = screen.shell.may_peek(player)
        game = screen.seen_by(player) if self._peeking and may_peek else screen.game
        subject, answer = self._ask(game, inquiry)
        topics = [
            parts.tile(topic, kit.icon(mark, 22, t.TEXT), partial(self._choose, topic), topic == self.topic)
            for topic, mark in TOPICS.items()
        ]
        body = [kit.grid(topics, 4, t.TIGHT), subject, *parts.questions(inquiry.asked.values(), self._answers)]
        if answer is None:
            return body, None
        hidden = any(token.recorded and token.face is None for token in game.clout.held(player))
        if hidden and may_peek and any(key.startswith("clout:") for key in inquiry.asked):
            name = f"Count {game.name(player)}'s secret tokens"
            body.append(kit.button(name, partial(setattr, self, "_peeking", True), symbol=ft.Icons.VISIBILITY))
        reasons = [
            kit.item(
                reason.text,
                action=partial(screen.shell.explain, reason.rule),
                lead=kit.icon(_MARKS[reason.mark][1], 24, _MARKS[reason.mark][2]),
                name=f"{_MARKS[reason.mark][0]}: {reason.text}",
            )
            for reason in answer.reasons
        ]
        return [*body, *reasons, *map(_arithmetic, answer.sums)], self._verdict(answer)

    def _ask(self, game: Game, inquiry: Inquiry) -> tuple[ft.Control | None, Verdict | None]:
        player = self._player
        if self.topic in _FLIPS:
            down = [planet for planet in game.players[player].planets if not planet.up] * game.tracking.empires
            fallback = min(down, key=lambda planet: planet.annex is None) if down and self._planet != 0 else None
            planet = next((planet for planet in down if planet.id == self._planet), fallback)
            return self._planets(down, planet), _FLIPS[self.topic](game, player, planet, inquiry)
        if self.topic == "Symbols":
            roles = [
                parts.tile(title(role), role_disc(role, 22), partial(setattr, self, "_role", role), role == self._role)
                for role in ROLES
            ]
            which = kit.column(kit.heading("For which role?"), kit.grid(roles, 4, t.TIGHT))
            return which, legality.symbols_for(game, player, self._role, inquiry)
        if self.topic == "Upgrade":
            return None, legality.may_upgrade(game, player, inquiry)
        if self.topic == "Win":
            return None, legality.may_win(game, inquiry)
        card = self._tech
        if card is None:
            return kit.button("Choose a technology", self._pick_tech, "primary"), None
        subject = kit.item(card.name, "Tap for another technology", self._pick_tech, lead=ft.Icons.MEMORY)
        if self.topic == "Buy tech":
            return subject, legality.may_buy(game, player, card, inquiry)
        return subject, legality.may_play(game, player, card)

    def _verdict(self, answer: Verdict) -> ft.Control:
        words, mark, ink, color = _MARKS[answer.verdict]
        reasons = [reason.text for reason in answer.reasons if reason.mark == answer.verdict]
        missing = [f"Missing: {listed(answer.missing)}."] if answer.missing else []
        detail = " ".join(missing if missing and len(reasons) > 1 else missing + reasons[:1])
        if self.topic == "Symbols":
            _, mark, ink, color = _MARKS["note"]
            words, detail = f"{answer.sums[0].title}: {answer.sums[0].total}", "If you play all of them"
        told = kit.column(kit.text(words, t.LARGE, ink, bold=True), kit.text(detail, t.SMALL), gap=2, expand=True)
        face = kit.row(kit.icon(mark, 32, ink), told, gap=t.PAD)
        return kit.spoken(f"{words}. {detail}", kit.panel(face, color=color), live=True)

    def _choose(self, topic: str) -> None:
        self.topic, self._peeking = topic, False
        if topic.endswith("tech") and self._tech is None:
            self._pick_tech()

    def _planets(self, down: list[Planet], chosen: Planet | None) -> ft.Control | None:
        if not down:
            return None
        tiles = [
            parts.tile(
                planet.label, planet_disc(planet.type, 22), partial(self._set_planet, planet.id), planet is chosen
            )
            for planet in down
        ]
        other = parts.tile("Another", kit.icon(ft.Icons.ADD, 22), partial(self._set_planet, 0), chosen is None)
        return kit.column(kit.heading("Which planet?"), kit.grid([*tiles, other], 4, t.TIGHT))

    def _set_planet(self, planet: int) -> None:
        self._planet = planet
        for about_the_planet in ("printed", "trail", "colonize", "colonies", "warfare"):
            self._answers.pop(about_the_planet, None)

    def _pick_tech(self) -> None:
        self._query = ""
        self._screen.shell.sheet("Which technology?", self._techs)

    def _techs(self) -> list[ft.Control | None]:
        game = self._screen.game
        offered = research.techs_in_game(game)
        if self._query.strip():
            keys = {card.key for card in offered}
            found = search([entry for entry in reference.articles() if entry.key in keys], self._query)
            groups = {"Found": [card for entry in found[:MOST_LISTED] for card in offered if card.key == entry.key]}
        else:
            owned = {tech.key for tech in game.players[self._player].techs if game.tracking.empires}
            groups = {"Yours": [card for card in offered if card.key in owned and self.topic == "Play tech"]}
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
