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
from companion.oblivion.odds.bench import Bench
from companion.oblivion.odds.knowledge import NONE
from companion.oblivion.odds.tryout import by_hand
from companion.ui.app.routes import HOME
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import pieces
from companion.ui.oblivion.odds.simulator import Simulator

PLACES = ("Bag", "In hand", "Discards")
REMEMBERED = "odds-bag"


class Sandbox(Simulator):
    """What is set here is what Reset goes back to: a pile for each place, and how many of the bag opponents hold."""

    piles: tuple[Counts, Counts, Counts]

    async def load(self) -> None:
        self.mix = (await remembered.my_settings(self.shell.lobby.preferences)).clout_mix
        self.piles, self.others = (self.mix, NONE, NONE), 0
        # What the browser kept may be anything. If it is no bag, the full one stays.
        *piles, others = str(await self.shell.device.recall(self._key)).split(";")
        with contextlib.suppress(BadInput, ValueError):
            bag, hand, discards = (read_bag(pile, FACES, "The remembered bag") for pile in piles)
            if 0 <= int(others) <= sum(bag):
                self.piles, self.others = (bag, hand, discards), int(others)
        self.bench = Bench(by_hand(*self.piles, self.others))

    def build(self) -> ft.Control:
        return self.lay_out("Clout odds", HOME, kit.button("Set up", self._set_up, symbol=ft.Icons.TUNE))

    @property
    def _key(self) -> str:
        """A bag that was set for one split of the tokens is not brought back for another."""
        return REMEMBERED if self.mix == Settings().clout_mix else f"{REMEMBERED}-{'-'.join(map(str, self.mix))}"

    def _set(self, piles: tuple[Counts, ...], others: int) -> None:
        bag, hand, discards = piles
        self.piles, self.others = (bag, hand, discards), min(others, sum(bag))
        self.bench.start, self.bench.tries = by_hand(*self.piles, self.others), []
        written = ";".join((*(",".join(map(str, pile)) for pile in self.piles), str(self.others)))
        self.shell.spawn(self.shell.device.remember(self._key, written))

    @sheet()
    def _set_up(self, place: int = 0) -> Titled:
        piles, bag = self.piles, self.piles[0]

        def change(kind: int, copies: int) -> kit.Action:
            changed: tuple[Counts, ...] = put(piles, place, put(piles[place], kind, copies))
            if place:
                # A token in hand or in the discards has come out of the bag.
                changed = put(changed, 0, put(bag, kind, bag[kind] + piles[place][kind] - copies))
            return partial(self._set, changed, self.others)

        room = MOST_TOKENS - sum(map(sum, piles))
        steppers = (
            kit.stepper(
                title(face),
                copies,
                partial(change, kind),
                most=copies + (bag[kind] if place else room),
                lead=pieces.token(face, 28),
            )
            for kind, (face, copies) in enumerate(zip(FACES, piles[place], strict=True))
        )
        hidden = kit.stepper(
            "Opponents hold",
            self.others,
            partial(self._set, piles),
            most=sum(bag),
            detail="Of those above, unseen",
            lead=pieces.token(None, 28),
        )
        full = kit.button("Full bag", partial(self._set, (self.mix, NONE, NONE), 0))
        return "Set up the bag", [
            kit.even(kit.chips(range(len(PLACES)), place, self._set_up, PLACES.__getitem__), t.TIGHT),
            kit.column(*steppers, None if place else hidden, gap=t.TIGHT),
            kit.note("These are taken out of the bag.") if place else None,
            kit.even([full, kit.button("Done", self.shell.close_sheet, "primary")]),
        ]
