"""Everything that can happen in a game of Oblivion.

Saved games are made of these, so a kind or a field is never removed or given a new meaning.
A `source` is the key of the card that caused the fact, or a word such as "correction".
"""

from collections.abc import Mapping
from typing import Any, Literal

from companion.core.details import Amended
from companion.core.model import put
from companion.core.moves import Fact, Setter
from companion.oblivion.model.by_value import Owned, with_line
from companion.oblivion.model.cards import TRADITIONAL_VICTORY, OtherTile
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.sheet import Conclusion, Result, ScoreLine
from companion.oblivion.model.state import (
    Agenda,
    Board,
    Chore,
    Game,
    Planet,
    Player,
    Politics,
    Row,
    Sighting,
    Tech,
    Token,
    Trigger,
    Turn,
)
from companion.oblivion.model.words import STACKS, Role, RowName, Stack

CORRECTION = "correction"
PoliticsStep = Literal["began", "leader", "declared", "planned", "boosted", "answered", "closed", "paid", "finished"]


class OfPlayer(Fact):
    player: int

    def own(self, game: Game) -> Player:
        return game.players[self.player]

    def changed(self, game: Game, **changes: Any) -> Game:
        return game.but(players=put(game.players, self.player, self.own(game).but(**changes)))


def _turn(game: Game, **changes: Any) -> Game:
    return game.but(turn=game.turn.but(**changes))


def _ending(game: Game, **changes: Any) -> Game:
    return game.but(ending=game.ending.but(**changes))


def _board(game: Game, **changes: Any) -> Game:
    return game.but(board=game.board.but(**changes))


def _clout(game: Game, **changes: Any) -> Game:
    return game.but(clout=game.clout.but(**changes))


def _seen(game: Game, figures: Mapping[str, int]) -> Game:
    when = {"played": game.played, "trades": game.trades, "politics": game.politics.key if game.politics else ""}
    return game.but(seen=game.seen | {name: Sighting(value=value, **when) for name, value in figures.items()})


def _under(game: Game, card: Agenda | None) -> tuple[Agenda, ...]:
    return game.board.bottom if card is None else (*game.board.bottom, card.but(resource=None))


def _set(items: tuple[Owned, ...], id: int, item: Owned | None) -> tuple[Owned, ...]:
    by_id = {each.id: each for each in items} | {id: item}
    return tuple(each for each in by_id.values() if each is not None)


# Turns and the end


class TurnBegan(OfPlayer):
    round: int
    how: Literal["ended", "implied", "skipped", "corrected"]
    extra: bool = False

    def apply(self, game: Game) -> Game:
        turn = Turn(
            round=self.round,
            player=self.player,
            extra=self.extra,
            implied=self.how == "implied",
            ends=game.turn.ends + 1 if self.how == "ended" else 0,
        )
        began = game.round_began if turn.round == game.turn.round else (*game.stacks, game.supply)
        return game.but(turn=turn, round_began=began)


class TurnCorrected(OfPlayer):
    """The turn under way is another round's or another player's. What was done in it stands."""

    round: int

    def apply(self, game: Game) -> Game:
        return _turn(game, round=self.round, player=self.player, extra=False)


class RoleLed(OfPlayer):
    role: Role
    owed: bool = False
    """It was a further role that a card had granted."""

    def apply(self, game: Game) -> Game:
        game = game.but(trades=game.trades + 1) if self.role == "trade" else game
        game = self.changed(game, led=(*self.own(game).led, self.role))
        return _turn(
            game, roles=(*game.turn.roles, self.role), roles_owed=game.turn.roles_owed - self.owed, traded=None
        )


class RoleGranted(Fact):
    source: str

    def apply(self, game: Game) -> Game:
        return _turn(game, roles_owed=game.turn.roles_owed + 1)


class StackChanged(Fact):
    stack: Stack
    by: int
    source: str

    def apply(self, game: Game) -> Game:
        game = game.but(stacks=put(game.stacks, STACKS.index(self.stack), game.left(self.stack) + self.by))
        return _turn(game, acted=True) if self.source == "action" else game


class TriggerSet(Fact):
    trigger: Trigger | None

    def apply(self, game: Game) -> Game:
        return _ending(game, trigger=self.trigger)


class OverSet(Fact):
    over: bool

    def apply(self, game: Game) -> Game:
        return _turn(_ending(game, over=self.over), traded=None)


class LogisticsSet(Fact):
    player: int | None

    def apply(self, game: Game) -> Game:
        return _ending(game, logistics=self.player)


# Influence


class InfluenceChanged(OfPlayer):
    """Between the supply and a player."""

    by: int
    source: str = ""

    def apply(self, game: Game) -> Game:
        game = self.changed(game, influence=max(0, self.own(game).influence + self.by))
        return game.but(supply=game.supply - self.by)


class SupplySet(Setter):
    supply: int


class TradedSet(Fact):
    traded: tuple[int, ...] | None

    def apply(self, game: Game) -> Game:
        return _turn(game, traded=self.traded)


# Agendas


class Activated(OfPlayer):
    slot: int
    active: Row
    bumped: Agenda | None
    source: str = ""

    def apply(self, game: Game) -> Game:
        upcoming = put(game.board.upcoming, self.slot, None)
        game = _board(game, upcoming=upcoming, active=self.active, bottom=_under(game, self.bumped))
        card = self.active[0]
        return game.but(activated=(*game.activated, card.number)) if card and card.number else game


class Dismissed(OfPlayer):
    slot: int

    def apply(self, game: Game) -> Game:
        active = game.board.active
        return _board(game, active=put(active, self.slot, None), bottom=_under(game, active[self.slot]))


class VictoryMoved(OfPlayer):
    to: RowName

    def apply(self, game: Game) -> Game:
        game = _board(game, victory=self.to)
        return game.but(activated=(*game.activated, TRADITIONAL_VICTORY)) if self.to == "active" else game


class Slid(Fact):
    dropped: Agenda | None
    upcoming: Row
    dealt: int
    from_bottom: int = 0

    def apply(self, game: Game) -> Game:
        return _board(game, upcoming=self.upcoming, bottom=_under(game, self.dropped)[self.from_bottom :])


class SlotSet(Fact):
    """A card was named, corrected or given its Resource."""

    row: RowName
    slot: int
    card: Agenda | None

    def apply(self, game: Game) -> Game:
        was = game.board.row(self.row)[self.slot]
        game = _board(game, **{self.row: put(game.board.row(self.row), self.slot, self.card)})
        if self.row == "active" and was and self.card and self.card.number:
            # The activation belongs to the card that is really there.
            activated = list(game.activated)
            if was.number in activated:
                activated.remove(was.number)
            game = game.but(activated=(*activated, self.card.number))
        return game


class BoardSet(Setter):
    board: Board


# Clout


class TokensDrawn(OfPlayer):
    tokens: tuple[Token, ...]
    source: str = ""

    def apply(self, game: Game) -> Game:
        game = _clout(game, told=game.turn.round) if self.source.partition(":")[0] in ("", "tile") else game
        return _clout(game, tokens=game.clout.tokens + self.tokens, next_id=game.clout.next_id + len(self.tokens))


class TokensChanged(OfPlayer):
    tokens: tuple[Token, ...]
    """As they are afterwards."""
    how: Literal["played", "kept", "discarded", "named", "shown"]
    source: str = ""

    def apply(self, game: Game) -> Game:
        changed = {token.id: token for token in self.tokens}
        return _clout(game, tokens=tuple(changed.get(token.id, token) for token in game.clout.tokens))


class TokensReturned(Fact):
    """A correction: they never left the bag."""

    ids: tuple[int, ...]

    def apply(self, game: Game) -> Game:
        return _clout(game, tokens=tuple(token for token in game.clout.tokens if token.id not in self.ids))


class Reshuffled(Fact):
    def apply(self, game: Game) -> Game:
        clout = game.clout
        outside = tuple(token for token in clout.tokens if token.place != "discards")
        return _clout(
            game, tokens=outside, refill=tuple(clout.discards), leftover=game.bag, shuffles=clout.shuffles + 1
        )


class TileSet(OfPlayer):
    improved: bool
    source: str = ""

    def apply(self, game: Game) -> Game:
        return self.changed(game, improved=self.improved)


# Empires


class PlanetSet(OfPlayer):
    id: int
    planet: Planet | None
    annexed: bool = False

    def apply(self, game: Game) -> Game:
        if self.planet and self.planet.up and self.planet.influence is not None:
            game = _seen(game, {f"empire {self.player}": 0})
        return self.changed(game, planets=_set(self.own(game).planets, self.id, self.planet))


class TechSet(OfPlayer):
    id: int
    tech: Tech | None
    destroyed: bool = False

    def apply(self, game: Game) -> Game:
        if self.tech and self.tech.permanent and self.tech.key is None:  # It may be Logistics.
            game = game.but(seen={figure: seen for figure, seen in game.seen.items() if figure != "logistics"})
        if self.destroyed:
            gone = (tech for tech in self.own(game).techs if tech.id == self.id)
            game = game.but(destroyed=(*game.destroyed, *gone))
        return self.changed(game, techs=_set(self.own(game).techs, self.id, self.tech))


class OtherTileSet(OfPlayer):
    tile: OtherTile
    held: bool

    def apply(self, game: Game) -> Game:
        others = tuple(tile for tile in self.own(game).tiles if tile != self.tile)
        return self.changed(game, tiles=(*others, self.tile) if self.held else others)


class BattlecruiserSet(OfPlayer):
    held: bool

    def apply(self, game: Game) -> Game:
        return self.changed(game, battlecruiser=self.held)


# The Politics role and what cards leave to do


class PoliticsSet(Fact):
    step: PoliticsStep
    politics: Politics | None
    player: int | None = None
    """Who answered."""

    def apply(self, game: Game) -> Game:
        role = game.politics
        if self.politics is None and role and any(symbols is not None for symbols in role.support):
            given = tuple(None if seat == role.leader else role.support[seat] or 0 for seat in game.seats)
            game = game.but(supports=(*game.supports, given))
        return game.but(politics=self.politics)


class QuestionSet(Fact):
    source: str
    asked: bool

    def apply(self, game: Game) -> Game:
        return game.but(questions={**game.questions, self.source: self.asked})


class Used(OfPlayer):
    source: str
    mark: str

    def apply(self, game: Game) -> Game:
        return _turn(game, used=(*game.turn.used, self.mark)) if self.mark else _turn(game, acted=True)


class Campaigned(OfPlayer):
    planet: int
    cost: int

    def apply(self, game: Game) -> Game:
        return _turn(game, campaign=(*game.turn.campaign, (self.planet, self.cost)))


class ChoresSet(Setter):
    chores: tuple[Chore, ...]


# The score


class SheetSet(Setter):
    sheet: Conclusion | None


class PartEntered(OfPlayer):
    part: str
    """Empty for the whole line."""
    line: ScoreLine
    """As it is afterwards."""

    def apply(self, game: Game) -> Game:
        own, usual = self.own(game), game.settings.usual_influence
        if self.part in ("", "techs"):
            valued = (each.but(influence=usual(each.cost)) if each.influence is None else each for each in own.techs)
            own = own.but(techs=tuple(valued))
        return game.but(players=put(game.players, self.player, with_line(own, self.line, self.part)))


class ResultSet(Fact):
    """A recorded result follows a correction of the score."""

    result: Result
    named: tuple[int, ...] | None = None

    def apply(self, game: Game) -> Game:
        assert game.sheet is not None
        return game.but(sheet=game.sheet.but(result=self.result, named=self.named))


# The table's own choices


class Seen(Fact):
    """A look at the table."""

    figures: dict[str, int]
    wrong: bool = False

    def apply(self, game: Game) -> Game:
        return _seen(game, self.figures).but(slips=game.slips + self.wrong)


class Noted(Fact):
    """A line of the Log, and no more."""

    says: str


class FirstSet(OfPlayer):
    def apply(self, game: Game) -> Game:
        return game.but(first=self.player)


class TrackingSet(Setter):
    tracking: Tracking


class SettingsSet(Setter):
    settings: Settings
    options: Options


FACTS: dict[str, type[Fact]] = {
    "turn_began": TurnBegan,
    "turn_corrected": TurnCorrected,
    "role_led": RoleLed,
    "role_granted": RoleGranted,
    "stack_changed": StackChanged,
    "trigger_set": TriggerSet,
    "over_set": OverSet,
    "logistics_set": LogisticsSet,
    "influence_changed": InfluenceChanged,
    "supply_set": SupplySet,
    "traded_set": TradedSet,
    "activated": Activated,
    "dismissed": Dismissed,
    "victory_moved": VictoryMoved,
    "slid": Slid,
    "slot_set": SlotSet,
    "board_set": BoardSet,
    "tokens_drawn": TokensDrawn,
    "tokens_changed": TokensChanged,
    "tokens_returned": TokensReturned,
    "reshuffled": Reshuffled,
    "tile_set": TileSet,
    "planet_set": PlanetSet,
    "tech_set": TechSet,
    "other_tile_set": OtherTileSet,
    "battlecruiser_set": BattlecruiserSet,
    "politics_set": PoliticsSet,
    "question_set": QuestionSet,
    "used": Used,
    "campaigned": Campaigned,
    "chores_set": ChoresSet,
    "seen": Seen,
    "noted": Noted,
    "first_set": FirstSet,
    "tracking_set": TrackingSet,
    "settings_set": SettingsSet,
    "amended": Amended,
    "sheet_set": SheetSet,
    "part_entered": PartEntered,
    "result_set": ResultSet,
}
