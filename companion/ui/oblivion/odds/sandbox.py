"""The simulator with no game: a bag set up by hand."""

import contextlib
from functools import partial

import flet as ft

from companion import remembered
from companion.core.errors import BadInput
from companion.core.model import put
from companion.core.odds.belief import Counts
from companion.core.odds.needs import MOST_TOKENS, read_bag
from companion.oblivion.model.settings import Settings
from companion.oblivion.model.words import FACES, title
from companion.oblivion.odds import tryout
from companion.oblivion.odds.knowledge import NONE, faces, unseen
from companion.oblivion.play.clout import unaccounted
from companion.ui.app.routes import HOME
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import looks
from companion.ui.oblivion.odds.parts import too_large
from companion.ui.oblivion.odds.simulator import Simulator

PLACES = ("Bag", "In hand", "Discards")
REMEMBERED = "odds-bag"


class Sandbox(Simulator):
    """What is set here is what Reset goes back to."""

    mix: Counts
    place = PLACES[0]

    async def load(self) -> None:
        self.mix = (await remembered.my_settings(self.shell.lobby.preferences)).clout_mix
        self.bench.start(tryout.by_hand(self.mix))
        # What the browser kept may be anything. If it is no bag, the full one stays.
        *piles, others = str(await self.shell.device.recall(self._key)).split(";")
        with contextlib.suppress(BadInput, ValueError):
            bag, hand, discards = (read_bag(pile, FACES, "The remembered bag") for pile in piles)
            if 0 <= int(others) <= sum(bag):
                self.bench.start(tryout.by_hand(bag, hand, discards, int(others)))

    def build(self) -> ft.Control:
        if (refusal := too_large(self.mix)) is not None:
            return kit.frame(kit.top_bar("Clout odds", HOME), [refusal])
        button = kit.button("Set up", partial(self.shell.sheet, "Set up the bag", self._body), symbol=ft.Icons.TUNE)
        return self.lay_out("Clout odds", HOME, [kit.row(kit.text(self.summary(), bold=True, expand=True), button)])

    @property
    def _key(self) -> str:
        """A bag that was set for one split of the tokens is not brought back for another."""
        return REMEMBERED if self.mix == Settings().clout_mix else f"{REMEMBERED}-{'-'.join(map(str, self.mix))}"

    def _set(self, piles: tuple[Counts, ...], others: int) -> None:
        bag, hand, discards = piles
        others = min(others, sum(bag))
        self.bench.start(tryout.by_hand(bag, hand, discards, others))
        written = ";".join((*(",".join(map(str, pile)) for pile in piles), str(others)))
        self.shell.spawn(self.shell.device.remember(self._key, written))

    def _body(self) -> list[ft.Control | None]:
        # The bag as it was set, without the practice draws.
        game, at = self.bench.steps[0].game, PLACES.index(self.place)
        piles = (tuple(unaccounted(game).values()), faces(game.clout.held(tryout.ME)), faces(game.clout.discards))
        others, bag = len(unseen(game.clout.tokens)), piles[0]

        def change(kind: int, copies: int) -> kit.Action:
            changed = put(piles, at, put(piles[at], kind, copies))
            if at:
                # A token in hand or in the discards has come out of the bag.
                changed = put(changed, 0, put(bag, kind, bag[kind] + piles[at][kind] - copies))
            return partial(self._set, changed, others)

        room = MOST_TOKENS - sum(map(sum, piles))
        steppers = (
            kit.stepper(
                title(face),
                copies,
                partial(change, kind),
                most=copies + (bag[kind] if at else room),
                lead=looks.token(face, 28),
            )
            for kind, (face, copies) in enumerate(zip(FACES, piles[at], strict=True))
        )
        hidden = kit.stepper(
            "Opponents hold",
            others,
            partial(self._set, piles),
            most=sum(bag),
            detail="Of those above, unseen",
            lead=looks.token(None, 28),
        )
        return [
            kit.even(kit.chips(PLACES, self.place, partial(setattr, self, "place")), t.TIGHT),
            kit.column(*steppers, None if at else hidden, gap=t.TIGHT),
            kit.note("These are taken out of the bag.") if at else None,
            kit.even(
                (
                    kit.button("Full bag", partial(self._set, (self.mix, NONE, NONE), 0)),
                    kit.button("Done", self.shell.close_sheet, "primary"),
                )
            ),
        ]
