"""What one viewer knows of the Clout bag. It reads a view, and of a token never its id, its order or `recorded`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.core.moves import Viewer
from companion.core.odds.belief import Belief, Counts
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES

ASSUMPTION = "The odds assume that what opponents choose to spend tells you nothing about what they keep."
SEARCHED = "a Recon chose a token, so not every token left the bag by chance"
MIXED = "a token left a hand that held tokens from both before and after a reshuffle"
LONG_AGO = "some unseen tokens were drawn before the last two reshuffles"
CORRECTED = "the counts were corrected, so the last reshuffle no longer adds up"
NONE: Counts = (0,) * len(FACES)


@dataclass(frozen=True)
class Knowledge:
    belief: Belief
    bag_doubt: str = ""
    """Why odds from the bag are an estimate, if they are."""
    discards_doubt: str = ""
    """The same for a draw that goes on into the discards."""

    def doubt(self, draws: int) -> str:
        if draws > self.belief.size:
            return self.bag_doubt or self.discards_doubt
        return self.bag_doubt if draws else ""


def faces(tokens: Iterable[Token]) -> Counts:
    counts = Counter(token.face for token in tokens)
    return tuple(counts[face] for face in FACES)


def unseen(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.face is None]


def _without(mix: Counts, tokens: Iterable[Token]) -> Counts:
    return tuple(copies - gone for copies, gone in zip(mix, faces(tokens), strict=True))


def knowledge(game: Game, viewer: Viewer) -> Knowledge:
    """`game` is the view of this viewer."""
    clout = game.clout
    if min(_without(game.settings.clout_mix, clout.tokens)) < 0:
        return Knowledge(_forgetful(game), "more tokens of a role were named than the game has")
    if not unseen(clout.tokens):
        return Knowledge(_forgetful(game))
    known = _after_reshuffle(game, viewer) if clout.shuffles else Knowledge(_forgetful(game))
    recent = (token for token in (*clout.tokens, *clout.refill) if token.searched)
    if any(token.shuffle is None or token.shuffle >= clout.shuffles - 1 for token in recent):
        belief = known.belief
        certain = not belief.hidden and belief.rest(range(len(FACES))) == belief.size
        return replace(known, bag_doubt=known.bag_doubt or ("" if certain else SEARCHED), discards_doubt=SEARCHED)
    return known


def _forgetful(game: Game) -> Belief:
    """Every unseen token is as likely as any other to be anywhere, which is so until the first reshuffle."""
    left = tuple(max(0, copies) for copies in _without(game.settings.clout_mix, game.clout.tokens))
    discards = game.clout.discards
    return Belief(game.bag, left, NONE, 0, NONE, NONE, faces(discards), len(unseen(discards)))


def _filling(game: Game, token: Token) -> int | None:
    # With a physical bag, not even its owner's record says which token of a mixed hand really went.
    return None if token.mixed and not game.tracking.app_bag else token.shuffle


def _after_reshuffle(game: Game, viewer: Viewer) -> Knowledge:
    clout, now = game.clout, game.clout.shuffles
    new = [token for token in clout.tokens if _filling(game, token) == now]
    old = [token for token in clout.tokens if _filling(game, token) not in (now, None)]
    mixed = [token for token in clout.tokens if _filling(game, token) is None]
    drawn = len(clout.refill) + clout.leftover - game.bag
    owed = max(0, min(len(mixed), drawn - len(new)))
    doubt = CORRECTED if len(new) + owed != drawn else ""
    unsure = mixed if 0 < owed < len(mixed) else []
    if len(unseen(unsure)) < len(unsure):
        doubt = doubt or MIXED
    guessed = _likeliest_new(game, mixed)
    new, old = new + guessed[:owed], old + guessed[owed:]

    pool = _without(game.settings.clout_mix, (*clout.refill, *old))
    refill = faces(clout.refill)
    hidden = game.bag + len(new) - sum(refill)
    chosen = faces(token for token in new if token.searched and token.owner == viewer)
    belief = Belief(
        size=game.bag,
        refill=refill,
        pool=pool,
        hidden=hidden,
        seen=tuple(count - picked for count, picked in zip(faces(new), chosen, strict=True)),
        chosen=chosen,
        discards=faces(clout.discards),
        new_discards=sum(token.place == "discards" for token in unseen(new)),
        old_discards=sum(token.place == "discards" for token in unseen(old)),
    )
    if min(pool) < 0 or hidden < 0 or not belief.evidence:
        return Knowledge(_forgetful(game), doubt or CORRECTED)
    if not unseen(old):
        return Knowledge(_forgetful(game), doubt)
    # The pool's tokens are interchangeable only if they all came from the same filling.
    alike = now == 1 or all(_filling(game, token) == now - 1 for token in unseen((*clout.refill, *old)))
    stale = "" if alike else LONG_AGO
    in_pile = MIXED if any(token.place == "discards" for token in unsure) else ""
    return Knowledge(belief, doubt or (stale if hidden else ""), in_pile or (stale if belief.old_discards else ""))


def _likeliest_new(game: Game, mixed: list[Token]) -> list[Token]:
    """Tokens of unknown age, with the best guesses at those from this filling first.

    The seen, the discarded and the held each get their share. Faces that the refill was rich in are taken as new.
    """
    refill = dict(zip(FACES, faces(game.clout.refill), strict=True))
    shown = sorted((token for token in mixed if token.face), key=lambda t: (-refill[t.face or FACES[0]], t.face))
    piled = [token for token in unseen(mixed) if token.place == "discards"]
    held = [token for token in unseen(mixed) if token.place != "discards"]
    ranked = [((at + 0.5) / len(part), token) for part in (shown, piled, held) for at, token in enumerate(part)]
    return [token for _, token in sorted(ranked, key=lambda each: each[0])]
