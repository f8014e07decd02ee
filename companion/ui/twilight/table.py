"""The table: who is exploring, what has just happened, and where everyone stands."""

from functools import partial

import flet as ft

from companion.core.text import listed
from companion.twilight.activation import Deactivate
from companion.twilight.victory import End
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import details
from companion.ui.shared.safekeeping import backup_offer
from companion.ui.twilight.activation import activation_parts
from companion.ui.twilight.lasting import artifact_prompts
from companion.ui.twilight.naming import open_destinations
from companion.ui.twilight.players import standings
from companion.ui.twilight.report import latest_step, report
from companion.ui.twilight.tabs import TwilightScreen

PINNED_FROM = 520
"""On a screen shorter than this, the buttons scroll with the rest."""


class TableScreen(TwilightScreen):
    def build(self) -> ft.Control:
        game, shell = self.game, self.shell
        # Each step of exploring scrolls back to the top, where its counter or its question is.
        step = entry.number if (entry := latest_step(self)) else 0
        step -= len(game.encounter.dice) if game.encounter else 0
        self.shape = step
        secrets = tuple(map(shell.may_peek, game.seats))
        now = self.region(
            f"now {step}", (self.table.revision, shell.viewer, secrets, shell.wide, len(shell.shown)), self._now
        )
        standing = None
        if shell.wide or not game.encounter:
            shown = (game.players, game.systems, game.planets, game.counters, game.options, game.winner)
            standing = self.region(f"standing {step}", shown, partial(standings, self))
        keys, pinned = self._thumb(), not shell.wide and shell.size[1] >= PINNED_FROM
        body = [now, None if pinned else keys]
        return self.tabbed(self._heading(), AnyGame.TABLE, body, keys if pinned else None, aside=standing, tag=step)

    def _heading(self) -> ft.Control:
        game, active = self.game, self.game.activation
        above, headline = "Twilight Imperium 3", "Exploration"
        if active:
            above, headline = f"{game.who(active.player)} at", game.system_name(active.system)
        words = kit.column(
            kit.text(above, t.TINY + 1, t.MUTED, lines=1),
            kit.text(headline, t.LARGE, bold=True, lines=1),
            gap=0,
            expand=True,
        )
        face = kit.row(kit.ship(active.player, 40) if active else None, words)
        return kit.spoken(f"{above} {headline}", ft.Container(face, padding=ft.Padding.only(left=t.TIGHT)), expand=True)

    def _now(self) -> ft.Control:
        game = self.game
        idle = not game.activation and (self.shell.wide or not self.table.moves)
        start = "When someone moves ships into an unexplored system, tap their name below."
        if game.options.artifacts and game.options.dealt and not self.table.moves:
            start += " First each player picks a planet for an Artifact token: name those in the Galaxy tab."
        # Each die changes the report, which must not move the keys for the next.
        rolling = game.encounter is not None and game.encounter.step == "dice"
        return kit.column(
            self._result(),
            None if rolling else report(self),
            *artifact_prompts(self),
            *(activation_parts(self) if game.activation else ()),
            report(self) if rolling else None,
            kit.item("Ready to explore", start, lead=ft.Icons.EXPLORE_OUTLINED) if idle else None,
        )

    def _result(self) -> ft.Control | None:
        summary = self.table.summary
        if summary.status == "playing" or self.mending:
            return None
        first = [player.name for player in summary.players if player.rank == 1]
        title = f"{listed(first)} {'wins' if len(first) == 1 else 'share the win'}" if first else "Game abandoned"
        play_on = kit.button("Play on", End(how=None)) if self.game.ended else None
        words = kit.text(title, t.TITLE, t.GOLD, bold=True, expand=True)
        trophy = kit.icon(ft.Icons.EMOJI_EVENTS if first else ft.Icons.BLOCK, 36, t.GOLD)
        correct = kit.button("Correct the result", self.open_details, "quiet")
        about = kit.row(kit.text(details.about(self), t.SMALL, t.MUTED, expand=True), correct)
        return kit.panel(kit.row(trophy, words, play_on, gap=t.PAD), about, backup_offer(self), color=t.GOLD_SOFT)

    def _thumb(self) -> ft.Control | None:
        game = self.game
        if game.activation:
            return None if game.encounter else kit.button("End activation", Deactivate())
        explorers = (
            kit.tile(
                player.name,
                kit.ship(seat, 26),
                partial(open_destinations, self, seat),
                name=f"{player.name} explores",
                size=t.SMALL,
                lines=1,
                color=t.tint(t.SEAT_COLORS[seat]),
                height=56,
            )
            for seat, player in enumerate(game.players)
        )
        return kit.section("Who explores?", [kit.grid(explorers, 3 if len(game.players) in (3, 5, 6) else 4, t.TIGHT)])
