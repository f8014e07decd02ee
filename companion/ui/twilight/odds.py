"""The Odds tab: what the next counter may be."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from companion.core.text import count
from companion.twilight import piles
from companion.twilight.state import PLACEHOLDER_OUTER, Counter, Game, Options, Pile
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.pages import InGame
from companion.ui.twilight.pieces import chance_row, face_disc
from companion.ui.twilight.private import private_sheet
from companion.ui.twilight.tabs import TwilightScreen


def may_be(game: Game, counter: Counter) -> ft.Control:
    shares, left = piles.chances(game, counter), piles.unseen(game, counter.box)
    if not shares:
        return kit.empty(ft.Icons.TOLL, "None is left", "Every counter in the mix has turned up. Check it in Settings.")
    rows = (
        chance_row(face.name, share, face_disc(face, 28), "" if counter.known else f"{left[face]} unseen")
        for face, share in shares.items()
    )
    return kit.panel(*rows, gap=t.PAD)


def outer_count(screen: TwilightScreen, game: Game, counters: Iterable[Counter]) -> ft.Control | None:
    """Goes with every figure that rests on the number of outer planets."""
    if not any(piles.rests_on_outer_count(game, counter) for counter in counters):
        return None
    planets, is_host = game.options.outer_planets, screen.shell.visitor.is_host
    placeholder = planets == PLACEHOLDER_OUTER
    source = "That is only a placeholder: count them on your map" if placeholder else "That is your own count"
    return kit.item(
        f"These odds assume {count(planets, 'outer planet')}",
        f"{source}. {'Tap to change it' if is_host else 'The host can change it'} in Settings.",
        screen.at(AnyGame.SETTINGS) if is_host else None,
        lead=ft.Icons.TUNE,
        color=t.GOLD_SOFT if placeholder else t.PANEL,
    )


def whose_eyes(screen: TwilightScreen) -> str:
    player = screen.explorer
    if player is None:
        return "everyone has"
    return "you have" if player == screen.shell.viewer else f"{screen.game.who(player)} has"


def _offers_private_odds(screen: TwilightScreen, player: int) -> bool:
    """If they could differ from the screen's own, and nobody is exploring on it."""
    game, may_peek = screen.game, screen.shell.may_peek
    looked = any(player in each.seen_by and not each.face_up for each in game.counters)
    in_use = game.activation is not None and may_peek(game.active.player)
    return looked and not in_use and player != screen.reader and may_peek(player)


def _piles_in_play(options: Options) -> dict[Pile, str]:
    territorial = options.has_low_risk_pile
    titles: dict[Pile, str] = {
        "domain": ("Inner planet" if territorial else "Planet") if options.distant_suns else "",
        "low-risk": "Outer planet" if territorial else "",
        "space": "Space" if options.final_frontier else "",
        "artifact": "Artifact" if options.artifacts else "",
    }
    return {pile: title for pile, title in titles.items() if title}


class OddsScreen(TwilightScreen):
    pile: Pile = "domain"

    def build(self) -> ft.Control:
        game, titles = self.as_explorer, _piles_in_play(self.game.options)
        if not titles:
            advice = "Switch on Distant Suns, Final Frontier or Artifacts in Settings."
            return self.tabbed(
                "The next counter", InGame.ODDS, [kit.empty(ft.Icons.TOLL, "No counters in play", advice)]
            )
        pile = self.pile if self.pile in titles else next(iter(titles))
        counter = Counter(pile=pile, system=0)
        private = [
            kit.button(
                f"Private odds: {game.who(seat)}",
                partial(
                    private_sheet, self, seat, lambda view: [outer_count(self, view, [counter]), may_be(view, counter)]
                ),
                symbol=ft.Icons.VISIBILITY,
            )
            for seat in game.seats
            if _offers_private_odds(self, seat)
        ]
        body = [
            kit.even(kit.chips(titles, pile, partial(setattr, self, "pile"), titles.__getitem__), t.TIGHT),
            kit.note(f"From the mix and what {whose_eyes(self)} seen."),
            outer_count(self, game, [counter]),
            kit.wrap(private) if private else None,
            self.region("faces", (pile, game.counters, game.options), lambda: may_be(game, counter)),
        ]
        return self.tabbed("The next counter", InGame.ODDS, body)
