"""The Clout bag and the Political Influence tile."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from companion.core.moves import Move
from companion.core.text import count as counted
from companion.oblivion.model.effects import Ability, ExtraDraw, Translate
from companion.oblivion.model.facts import Reshuffled, TileSet, TokensChanged, TokensDrawn
from companion.oblivion.model.state import Game, Planet, Token
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.play import in_force
from companion.oblivion.play.moves import Addition, ByPlayer, Correction, Play, add_chore, check_count, finish_chore

UPGRADE_COST = 3
"""In Research symbols, to improve the tile."""


def extra_draws(game: Game, player: int) -> int:
    return min(1, len(in_force.effects(game, player, ExtraDraw)))


def draw_size(count: int, extra: int) -> int:
    """Political Clout adds to a draw, not to each token, and nothing to a draw of none."""
    return count + extra if count else 0


def has_choice(tokens: Sequence[Token], count: int) -> bool:
    """Whether it matters which go. Never by comparing faces, because everyone sees the question."""
    return 0 < count < len(tokens) and any(token.recorded or token.place == "slot" for token in tokens)


def unaccounted(game: Game) -> dict[Face, int]:
    """The faces that could be in the bag. For a bag that the app has always drawn, those that are."""
    known = Counter(token.face for token in game.clout.tokens)
    return {face: max(0, copies - known[face]) for face, copies in zip(FACES, game.settings.clout_mix, strict=True)}


def token_ids(play: Play, count: int, planet: int | None = None) -> list[int]:
    """They do not depend on whose the draw is. A round that is played again comes upon ids that are still in use."""
    used, ids = {token.id for token in play.state.clout.tokens}, list[int]()
    while len(ids) < count:
        if (id := play.new_id("token", planet)) not in used:
            ids.append(id)
    return ids


def _from_bag(play: Play, player: int, count: int, planet: int | None) -> tuple[Token, ...]:
    """The bag must hold that many."""
    game, bag, tokens = play.state, unaccounted(play.state), []
    for id in token_ids(play, count, planet):
        token = Token(id=id, owner=player, shuffle=game.clout.shuffles)
        if game.tracking.app_bag:
            face = play.chance.draw("clout", id, bag)
            if bag[face]:
                bag[face] -= 1
            else:
                _from_discards(play, face)
            token = token.but(face=face, recorded=True)
        tokens.append(token if planet is None else token.but(place="slot", planet=planet))
    return tuple(tokens)


def _from_discards(play: Play, face: Face) -> None:
    """An edit has moved a reshuffle, so a token that was seen lies in the discards. An unseen one takes its place."""
    lying = [token for token in play.state.clout.discards if token.face == face]
    if not lying:
        play.chance.clashes.add(("clout", face))
        play.impossible("clout", "The token that was drawn is in someone's hand by then.")
    unseen = min(lying, key=lambda token: token.face_up).but(face=None, recorded=False, face_up=False)
    keep(play, unseen.owner, [unseen])


def keep(play: Play, player: int, tokens: Sequence[Token]) -> None:
    """A change to these tokens that the Log does not tell."""
    play.change(TokensChanged(player=player, tokens=tuple(tokens), how="kept"))


def take(play: Play, player: int, count: int, source: str = "", planet: int | None = None) -> None:
    """Exactly this many, reshuffling in mid-draw if need be. With bag and discards empty it comes up short."""
    while count and (play.state.bag or play.state.clout.discards):
        if not play.state.bag:
            play.record(Reshuffled())
        tokens = _from_bag(play, player, min(count, play.state.bag), planet)
        play.record(TokensDrawn(player=player, tokens=tokens, source=source))
        count -= len(tokens)


def draw(play: Play, player: int, count: int, source: str = "") -> None:
    """One draw by the rules, so Political Clout adds its token."""
    take(play, player, draw_size(count, extra_draws(play.state, player)), source)


def replenish(play: Play, player: int, planets: Sequence[Planet]) -> None:
    """One draw for these planets' empty slots. Political Clout's extra token goes to the hand."""
    filled = Counter(token.planet for token in play.state.clout.held(player) if token.place == "slot")
    empty = [planet for planet in planets if planet.clout_slots > filled[planet.id]]
    for planet in empty:
        take(play, player, planet.clout_slots - filled[planet.id], "slot", planet.id)
    if empty and (extras := in_force.effects(play.state, player, ExtraDraw)):
        take(play, player, 1, source=extras[0][0].key)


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
    going = {token.id for token in tokens}
    staying = [token.but(mixed=True) for token in own if mixed and not token.mixed and token.id not in going]
    play.record(
        TokensChanged(player=player, tokens=moved, how="played" if to == "play" else "discarded", source=source)
    )
    keep(play, player, staying)


def take_back(play: Play, player: int) -> None:
    """Return a player's tokens from play to where they were."""
    played = play.state.clout.played(player)
    keep(play, player, [token.but(place="hand" if token.planet is None else "slot") for token in played])


def pick(play: Play, player: int, count: int, ids: Sequence[int] = ()) -> list[Token]:
    """The tokens with these ids, or else any `count` that the player holds."""
    held = play.state.clout.held(player)
    chosen = [token for token in held if token.id in ids] if ids else held[:count]
    if len(chosen) < (len(ids) or count):
        play.impossible("clout", f"{play.state.name(player)} holds {counted(len(held), 'Clout token')}.")
    return chosen


def spent_as(game: Game, player: int) -> Face | None:
    """The face that a real token must show to be spent now, unless its Politics side would do as well."""
    role = game.turn.role
    if role is None or role == "politics" or game.tracking.app_bag or not game.tracking.turns:
        return None
    owed = any(each.player == player and each.task == "discard" for each in game.chores)
    translated = any(
        each.source == "politics" and role in each.into for _, each in in_force.effects(game, player, Translate)
    )
    traded = role == "trade" and any(
        step.do == "discard"
        for card in in_force.active_agendas(game)
        for use in card.having(Ability)
        for step in use.steps
    )
    return None if owed or translated or traded or _all_seen(game, role, None) else role


def _all_seen(game: Game, face: Face, viewer: int | None, but: Token | None = None) -> bool:
    """Judged only by what the viewer has seen, or the answer would tell of other hands."""
    seen = [each.face for each in game.clout.tokens if each is not but and (each.face_up or each.owner == viewer)]
    return seen.count(face) >= game.settings.clout_mix[FACES.index(face)]


def last_assumed(before: Game, after: Game) -> Token | None:
    """The token, if any, whose face the app took from the role in which it was just spent."""
    unknown = {token.id for token in before.clout.tokens if not token.recorded and token.place != "discards"}
    return next((token for token in after.clout.discards if token.id in unknown and token.face_up), None)


class DrawClout(Addition):
    """With `exactly`, the table is counting out tokens one by one, so no card adds any."""

    count: int = 1
    exactly: bool = False

    def play(self, play: Play) -> None:
        check_count(play, "A draw", self.count)
        if not play.state.bag and not play.state.clout.discards:
            play.impossible("reshuffle", "The bag and the discards are both empty.")
        (take if self.exactly else draw)(play, self.player, self.count)


class DiscardClout(Addition):
    """A token spent for its role goes face up; a physical one may be named as it goes."""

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
            add_chore(play, chore.but(count=chore.count - len(tokens)))


class SpendClout(Addition):
    """A token that nobody has named. The role tells its face, if there is such a token left to be it."""

    tokens: tuple[int, ...] = ()

    def play(self, play: Play) -> None:
        DiscardClout(player=self.player, tokens=self.tokens, face=spent_as(play.state, self.player)).play(play)


class NameToken(Correction):
    """Tell the app the face of a physical token in a hand or, for all to see, in the discards."""

    token: int
    face: Face | None

    def play(self, play: Play) -> None:
        game = play.state
        token = next((token for token in game.clout.tokens if token.id == self.token), None)
        if token is None:
            play.impossible("clout", "That token is back in the bag.")
        if self.face and _all_seen(game, self.face, token.owner, but=token):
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


class Recon(ByPlayer):
    """Search bag and discards for a token, then put all the discards in the bag. A physical one need not be named."""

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
            id=token_ids(play, 1)[0],
            owner=self.player,
            face=self.face,
            recorded=self.face is not None,
            shuffle=game.clout.shuffles,
            searched=True,
        )
        play.record(TokensDrawn(player=self.player, tokens=(token,), source="recon"))
        finish_chore(play, self.player, "recon")


class SetTile(ByPlayer):
    improved: bool

    def play(self, play: Play) -> None:
        play.change(TileSet(player=self.player, improved=self.improved))
