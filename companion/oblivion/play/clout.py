"""The Clout bag and the Political Influence tile."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from companion.core import bag
from companion.core.moves import Move
from companion.core.text import count as counted
from companion.oblivion.model.effects import ExtraDraw
from companion.oblivion.model.facts import ChoresSet, Reshuffled, TileSet, TokensChanged, TokensDrawn
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.play import in_force
from companion.oblivion.play.moves import Play, check_count, finish_chore

UPGRADE_COST = 3
"""In Research symbols, to improve the tile."""


def extra_draws(game: Game, player: int) -> int:
    return min(1, len(in_force.effects(game, player, ExtraDraw)))


def has_choice(tokens: Sequence[Token], count: int) -> bool:
    """Whether it matters which go. Never by comparing faces, because everyone sees the question."""
    return 0 < count < len(tokens) and any(token.recorded or token.place == "slot" for token in tokens)


def unaccounted(game: Game) -> dict[Face, int]:
    """The faces that could be in the bag. For a bag that the app has always drawn, those that are."""
    known = Counter(token.face for token in game.clout.tokens)
    return {face: max(0, copies - known[face]) for face, copies in zip(FACES, game.settings.clout_mix, strict=True)}


def new_tokens(play: Play, player: int, count: int, **more: Any) -> tuple[Token, ...]:
    """Tokens from the bag, which must hold that many."""
    game = play.state
    faces: Sequence[Face | None] = [None] * count
    if game.tracking.app_bag:
        faces = bag.draw(unaccounted(game), count, play.chance)
    return tuple(
        Token(id=id, owner=player, face=face, recorded=face is not None, shuffle=game.clout.shuffles, **more)
        for id, face in enumerate(faces, game.clout.next_id)
    )


def take(play: Play, player: int, count: int, source: str = "", planet: int | None = None) -> None:
    """Exactly this many, reshuffling in mid-draw if need be. With bag and discards empty it comes up short."""
    while count and (play.state.bag or play.state.clout.discards):
        if not play.state.bag:
            play.record(Reshuffled())
        now = min(count, play.state.bag)
        tokens = new_tokens(play, player, now, place="hand" if planet is None else "slot", planet=planet)
        play.record(TokensDrawn(player=player, tokens=tokens, source=source))
        count -= now


def draw(play: Play, player: int, count: int, source: str = "") -> None:
    """One draw by the rules, so Political Clout adds its token."""
    if count and play.state.tracking.clout:
        take(play, player, count + extra_draws(play.state, player), source)


def fill_slots(play: Play, player: int, empty: dict[int, int]) -> None:
    """One draw for these planets' empty slots. Political Clout's extra token goes to the hand."""
    if any(empty.values()) and play.state.tracking.clout:
        for planet, slots in empty.items():
            take(play, player, slots, "slot", planet)
        for card, _ in in_force.effects(play.state, player, ExtraDraw)[:1]:
            take(play, player, 1, card.key)


def replenish(play: Play, player: int) -> None:
    filled = Counter(token.planet for token in play.state.clout.held(player) if token.place == "slot")
    planets = in_force.face_up(play.state, player)
    fill_slots(play, player, {planet.id: max(0, planet.clout_slots - filled[planet.id]) for planet in planets})


def move_tokens(
    play: Play, player: int, tokens: Sequence[Token], to: Literal["play", "discards"], source: str = "", **more: Any
) -> None:
    if not tokens:
        return
    clout = play.state.clout
    own = (*clout.held(player), *clout.played(player))
    mixed = len({token.shuffle for token in own}) > 1 or any(token.mixed for token in own)
    moved = tuple(token.but(place=to, mixed=mixed, **more) for token in tokens)
    # What stays behind is now just as uncertain to everyone else.
    staying = tuple(token.but(mixed=True) for token in own if mixed and not token.mixed and token not in tokens)
    play.record(
        TokensChanged(player=player, tokens=moved, how="played" if to == "play" else "discarded", source=source)
    )
    if staying:
        play.record(TokensChanged(player=player, tokens=staying, how="kept"))


def take_back(play: Play, player: int) -> None:
    """Return a player's tokens from play to where they were."""
    if played := play.state.clout.played(player):
        kept = tuple(token.but(place="hand" if token.planet is None else "slot") for token in played)
        play.record(TokensChanged(player=player, tokens=kept, how="kept"))


def pick(play: Play, player: int, count: int, ids: Sequence[int] = ()) -> list[Token]:
    """The tokens with these ids, or else any `count` that the player holds."""
    held = play.state.clout.held(player)
    chosen = [token for token in held if token.id in ids] if ids else held[:count]
    if len(chosen) < (len(ids) or count):
        play.impossible("clout", f"{play.state.name(player)} holds {counted(len(held), 'Clout token')}.")
    return chosen


class DrawClout(Move):
    """With `exactly`, the table is counting out tokens one by one, so no card adds any."""

    relative = True
    player: int
    count: int = 1
    exactly: bool = False

    def play(self, play: Play) -> None:
        check_count(play, "A draw", self.count)
        if not play.state.bag and not play.state.clout.discards:
            play.impossible("reshuffle", "The bag and the discards are both empty.")
        (take if self.exactly else draw)(play, self.player, self.count)


class DiscardClout(Move):
    """A token spent for its role goes face up; a physical one may be named as it goes."""

    relative = True
    player: int
    tokens: tuple[int, ...] = ()
    face_up: bool = False
    face: Face | None = None

    def play(self, play: Play) -> None:
        tokens = pick(play, self.player, 1, self.tokens)
        if self.face is not None:
            tokens = [token if token.recorded else token.but(face=self.face, recorded=True) for token in tokens]
        shown = (self.face_up or self.face is not None) and all(token.recorded for token in tokens)
        move_tokens(play, self.player, tokens, "discards", face_up=shown)
        chore = finish_chore(play, self.player, "discard")
        if chore and chore.count > len(tokens):
            play.record(ChoresSet(chores=(*play.state.chores, chore.but(count=chore.count - len(tokens)))))


class NameToken(Move):
    """Tell the app the face of a physical token in a hand or, for all to see, in the discards."""

    token: int
    face: Face | None

    def play(self, play: Play) -> None:
        game = play.state
        token = next((token for token in game.clout.tokens if token.id == self.token), None)
        if token is None:
            play.impossible("clout", "That token is back in the bag.")
        # Judged only by what this player has seen, or the refusal would tell of other hands.
        seen = [
            each.face for each in game.clout.tokens if each is not token and (each.face_up or each.owner == token.owner)
        ]
        if self.face and seen.count(self.face) >= game.settings.clout_mix[FACES.index(self.face)]:
            play.refuse(
                "setting:clout_mix",
                f"Every {title(self.face)} token is already accounted for. Check the table setting.",
            )
        shown = token.place == "discards" and self.face is not None
        named = token.but(face=self.face, recorded=self.face is not None, face_up=shown)
        play.record(TokensChanged(player=token.owner, tokens=(named,), how="shown" if shown else "named"))


class Reshuffle(Move):
    def play(self, play: Play) -> None:
        if not play.state.clout.discards:
            play.impossible("reshuffle", "There are no discards to put back.")
        if play.state.bag:
            play.refuse("reshuffle", "The discards go back only when the bag runs out, or after a Recon.")
        play.record(Reshuffled())


class Recon(Move):
    """Search bag and discards for a token, then put all the discards in the bag. A physical one need not be named."""

    player: int
    face: Face | None = None

    def play(self, play: Play) -> None:
        if play.state.clout.discards:
            play.record(Reshuffled())
        game = play.state
        if not game.bag:
            play.impossible("recon", "The bag and the discards are both empty.")
        if game.tracking.app_bag and self.face is None:
            play.impossible("recon", "Choose the token to take.")
        if game.tracking.app_bag and self.face and not unaccounted(game)[self.face]:
            play.impossible("recon", f"No {title(self.face)} token is in the bag or the discards.")
        token = Token(
            id=game.clout.next_id,
            owner=self.player,
            face=self.face,
            recorded=self.face is not None,
            shuffle=game.clout.shuffles,
            searched=True,
        )
        play.record(TokensDrawn(player=self.player, tokens=(token,), source="recon"))
        finish_chore(play, self.player, "recon")


class SetTile(Move):
    player: int
    improved: bool

    def play(self, play: Play) -> None:
        if play.state.players[self.player].improved != self.improved:
            play.record(TileSet(player=self.player, improved=self.improved))
