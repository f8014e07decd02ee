"""The exploration rules of Twilight Imperium, third edition, as the store and the live table take them."""

from companion.core.moves import Move
from companion.core.rules import Rules
from companion.twilight import activation, corrections, edits, encounters, galaxy, victory
from companion.twilight.facts import FACTS, Activated
from companion.twilight.narration import narrate
from companion.twilight.state import Game
from companion.twilight.summary import summarize
from companion.twilight.view import view

MOVES: dict[str, type[Move]] = {
    "activate": activation.Activate,
    "deactivate": activation.Deactivate,
    "set_fleet": activation.SetFleet,
    "probe": activation.Probe,
    "note": activation.Note,
    "raze": activation.Raze,
    "land": activation.Land,
    "arrive": activation.Arrive,
    "cross_rift": activation.CrossRift,
    "name_face": encounters.NameFace,
    "roll": encounters.Roll,
    "pick_settler": encounters.PickSettler,
    "fight": encounters.Fight,
    "count_goods": encounters.CountGoods,
    "pay": encounters.Pay,
    "decline": encounters.Decline,
    "keep": encounters.Keep,
    "look": encounters.Look,
    "build": encounters.Build,
    "pass_over": encounters.PassOver,
    "chart": galaxy.Chart,
    "name_artifact": galaxy.NameArtifact,
    "hold_planet": galaxy.HoldPlanet,
    "hold_system": galaxy.HoldSystem,
    "score": victory.Score,
    "hold_vote": victory.HoldVote,
    "end": victory.End,
    "set_player": corrections.SetPlayer,
    "rename": corrections.Rename,
    "set_counter": corrections.SetCounter,
    "set_seen": corrections.SetSeen,
    "add_counter": corrections.AddCounter,
    "add_planet": corrections.AddPlanet,
    "set_options": corrections.SetOptions,
}

RULES = Rules(
    kind="twilight",
    state=Game,
    facts=FACTS,
    moves=MOVES,
    view=view,
    narrate=narrate,
    summarize=summarize,
    check=Game.checked,
    ending={victory.Score, victory.End},
    place=edits.place,
    compare=edits.compare,
    variants=edits.variants,
    begins_turn=lambda game, fact: isinstance(fact, Activated),
)
