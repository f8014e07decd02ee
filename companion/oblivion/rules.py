"""Oblivion, as the store and the live table take it."""

from companion.core.moves import Fact, Move
from companion.core.rules import Rules
from companion.oblivion import older
from companion.oblivion.looking import figures
from companion.oblivion.mending import comparing, phones, placing, turn_edits
from companion.oblivion.model.facts import FACTS, RoleLed, TurnBegan
from companion.oblivion.model.possible import check
from companion.oblivion.model.state import Game
from companion.oblivion.model.view import view
from companion.oblivion.narration import narrate
from companion.oblivion.play import (
    abilities,
    agendas,
    clout,
    corrections,
    empires,
    influence,
    politics,
    purchases,
    questions,
    raids,
    turns,
)
from companion.oblivion.score import filling
from companion.oblivion.summary import summarize

MOVES: dict[str, type[Move]] = {
    "lead_role": turns.LeadRole,
    "end_turn": turns.EndTurn,
    "skip_to": turns.SkipTo,
    "move_cards": turns.MoveCards,
    "set_leader": politics.SetLeader,
    "declare": politics.Declare,
    "boost": politics.Boost,
    "answer": politics.Answer,
    "plan": politics.PlanAhead,
    "play_clout": politics.PlayClout,
    "choose_played": politics.ChoosePlayed,
    "carry_out": politics.CarryOut,
    "finish_politics": politics.FinishPolitics,
    "set_slot": agendas.SetSlot,
    "deal_slot": agendas.DealSlot,
    "set_resource": agendas.SetResource,
    "draw_clout": clout.DrawClout,
    "discard_clout": clout.DiscardClout,
    "spend_clout": clout.SpendClout,
    "name_token": clout.NameToken,
    "reshuffle": clout.Reshuffle,
    "recon": clout.Recon,
    "set_tile": clout.SetTile,
    "add_influence": influence.AddInfluence,
    "trade": influence.Trade,
    "silence": questions.Silence,
    "doubt_the_turn": questions.DoubtTheTurn,
    "set_planet": empires.SetPlanet,
    "remove_planet": empires.RemovePlanet,
    "add_tech": empires.AddTech,
    "buy": purchases.Buy,
    "remove_tech": empires.RemoveTech,
    "set_other_tile": empires.SetOtherTile,
    "raid": raids.Raid,
    "set_battlecruiser": empires.SetBattlecruiser,
    "use_ability": abilities.UseAbility,
    "claim": abilities.Claim,
    "settle_chore": abilities.SettleChore,
    "order_agenda": abilities.OrderAgenda,
    "campaign": abilities.Campaign,
    "look": figures.Look,
    "set_first": corrections.SetFirst,
    "set_trigger": corrections.SetTrigger,
    "set_logistics": corrections.SetLogistics,
    "set_victory": corrections.SetVictory,
    "set_bottom": corrections.SetBottom,
    "set_tracking": corrections.SetTracking,
    "set_settings": corrections.SetSettings,
    **filling.MOVES,
}


def _begins_turn(game: Game, fact: Fact) -> bool:
    """Without turns, each role stands for one."""
    return isinstance(fact, TurnBegan) or (
        isinstance(fact, RoleLed) and not game.tracking.turns and bool(game.turn.roles)
    )


RULES = Rules(
    kind="oblivion",
    state=Game,
    facts=FACTS,
    moves=MOVES,
    view=view,
    narrate=narrate,
    summarize=summarize,
    check=check,
    ending={empires.SetPlanet, empires.AddTech, corrections.SetTrigger, *filling.MOVES.values()},
    begins_turn=_begins_turn,
    opens_in_turn=True,
    place=placing.place,
    from_phone=phones.place,
    conclude=filling.follow_the_score,
    translate=older.translate,
    compare=comparing.compare,
    variants=turn_edits.variants,
)
