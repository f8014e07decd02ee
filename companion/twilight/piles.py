"""The piles that counters come from: what an unseen counter may be, and dealing."""

from collections import Counter as Tally
from fractions import Fraction
from itertools import count

from companion.core.moves import Viewer
from companion.twilight.counters import FACES, Box, Face
from companion.twilight.facts import Placed, Redealt
from companion.twilight.moves import Play
from companion.twilight.state import Counter, Game, Pile
from companion.twilight.view import view

Chances = dict[Face, Fraction]


def _drawn(game: Game, box: Box) -> list[Counter]:
    """The Custodians are tokens of their own, and no part of the mix."""
    return [each for each in game.counters if each.box == box and each.pile != "custodian"]


def unseen(game: Game, box: Box) -> dict[Face, int]:
    """The copies of each face that have not turned up, as far as this view of the game knows."""
    seen = Tally(each.face for each in _drawn(game, box))
    return {face: max(0, copies - seen[face.id]) for face, copies in game.options.copies_in(box).items()}


def chances(game: Game, counter: Counter) -> Chances:
    """What a counter may be, likeliest first. Empty if more have turned up than the mix holds."""
    if counter.known:
        return {counter.known: Fraction(1)}
    pile = _pile(game, counter)
    # Counters that a probe left in place are not Lazax Survivors, which makes the others likelier to be.
    ruled_out = sum(
        each.not_lazax and not each.face and each.pile == counter.pile for each in _drawn(game, counter.box)
    )
    lazax = sum(copies for face, copies in pile.items() if face.is_lazax)
    others = sum(pile.values()) - lazax
    if not others:
        return _shares(pile)
    share = Fraction(0) if counter.not_lazax else lazax / Fraction(lazax + max(0, others - ruled_out) or 1)
    return _shares({face: share if face.is_lazax else (1 - share) * copies / others for face, copies in pile.items()})


def rests_on_outer_count(game: Game, counter: Counter) -> bool:
    """Whether its chances change with the number of outer planets, which only the table can count."""
    return game.options.territorial and counter.pile == "domain" and not counter.known


def _pile(game: Game, counter: Counter) -> Chances:
    """How many of each face to expect among the unseen counters that this one was dealt from."""
    left = unseen(game, counter.box)
    low_risk = sum(copies for face, copies in left.items() if face.low_risk)
    if counter.pile == "low-risk" and low_risk:
        return {face: Fraction(copies) for face, copies in left.items() if face.low_risk}
    outer = [each for each in game.counters if each.pile == "low-risk"]
    planned = game.options.outer_planets if game.options.territorial else 0
    reserved = min(low_risk, max(planned, len(outer)) - sum(each.face is not None for each in outer))
    spare = Fraction(low_risk - reserved, low_risk or 1)
    pile = {face: copies * spare if face.low_risk else Fraction(copies) for face, copies in left.items()}
    return pile if any(pile.values()) else {face: Fraction(copies) for face, copies in left.items()}


def _shares(weights: Chances) -> Chances:
    total = sum(weights.values())
    return {face: weight / total for face, weight in sorted(weights.items(), key=lambda each: -each[1]) if weight}


def _deal(play: Play, counter: Counter) -> str | None:
    """From the copies themselves, so that one put in by an edit leaves the later counters theirs."""
    shares, left = chances(play.state, counter), unseen(play.state, counter.box)
    faces = list(shares)
    if rests_on_outer_count(play.state, counter):
        low = sum((share for face, share in shares.items() if face.low_risk), Fraction(0))
        low_risk = play.chance.below(low.denominator) < low.numerator
        faces = [face for face in faces if face.low_risk == low_risk]
    return play.chance.draw("counters", counter.id, {face.id: left[face] for face in faces}) if faces else None


def new_id(play: Play, sort: str, name: str) -> int:
    """From its name, so that a place which is removed and entered anew is the one that later entries speak of."""
    taken = {each.id for each in (*play.state.systems, *play.state.planets, *play.state.counters)}
    with play.anchored(""):
        return next(each for _ in count() if (each := play.new_id(sort, name.casefold())) not in taken)


def place(play: Play, pile: Pile, system: int, planet: int | None) -> bool:
    """Put a counter face down, unless its box has run out."""
    game = play.state
    low_risk = sum(copies for face, copies in game.options.mix.items() if FACES[face].low_risk)
    if pile == "low-risk" and sum(each.pile == pile for each in game.counters) >= low_risk:
        pile = "domain"
    counter = Counter(pile=pile, system=system, planet=planet)
    if len(_drawn(game, counter.box)) >= sum(game.options.copies_in(counter.box).values()):
        return False
    counter = counter.but(id=new_id(play, counter.box, game.name_at(system, planet)))
    play.record(Placed(counter=counter.but(face=_deal(play, counter)) if game.options.dealt else counter))
    return True


def see(play: Play, counter: int) -> str | None:
    """The face, if the app can show it by itself. A private note is not enough: the table is the truth.

    A dealt face is pinned as it is seen, so whatever an edit does to the deal, it is seen the same again.
    """
    found = play.state.counters[counter]
    if found.face_up or found.face is None or not play.state.options.dealt:
        return found.face if found.face_up else None
    face = play.chance.draw("seen", play.state.ids("counter")[counter], {found.face: 1})
    if face != found.face:
        _make_room(play, counter, face)
        play.record(Redealt(counter=counter, face=face))
    return face


def claim(play: Play, counter: int, face: str, viewer: Viewer = None) -> None:
    """Check a face that a player names, by what they may know, so that a refusal gives nothing away."""
    named, found = FACES[face], play.state.counters[counter]
    if named.box != found.box:
        play.impossible("mix", f"{named.name} is not among the {found.box} counters.")
    if found.pile == "custodian":
        return
    others = play.state.with_one("counter", counter, face=None)
    if not unseen(view(others, viewer), found.box)[named]:
        play.refuse("mix", f"Every {named.name} in the mix has already turned up.")
    elif found.pile == "low-risk" and not named.low_risk:
        play.refuse("territorial", f"{named.name} is not in the low-risk pile, and this is an outer planet.")
    if play.state.options.dealt:
        _make_room(play, counter, face)


def _make_room(play: Play, counter: int, face: str) -> None:
    """If no copy is left for this counter, swap with one that nobody has seen, so that the mix stays whole."""
    others = play.state.with_one("counter", counter, face=None)
    twins = [at for at, each in enumerate(others.counters) if each.face == face and not (each.face_up or each.seen_by)]
    if twins and not unseen(others, FACES[face].box)[FACES[face]]:
        play.record(Redealt(counter=twins[0], face=play.state.counters[counter].face))
