"""What the table and the Log need to know of each kind of move."""

from companion.oblivion.rules import MOVES

RELATIVE = """add_influence add_tech answer boost claim discard_clout draw_clout play_clout set_planet settle_chore
silence spend_clout trade"""
OUT_OF_TURN = """add_tech look name_token remove_planet remove_tech set_battlecruiser set_bottom set_first
set_logistics set_other_tile set_planet set_settings set_slot set_tracking set_trigger set_victory silence"""


def tags(holds):
    return sorted(tag for tag, move in MOVES.items() if ".score." not in move.__module__ and holds(move))


def test_counts_and_answers_are_right_whatever_another_phone_has_just_told():
    assert tags(lambda move: move.relative) == RELATIVE.split()


def test_names_settings_empires_and_looks_belong_to_no_turn():
    assert tags(lambda move: not move.in_turn) == OUT_OF_TURN.split()


def test_only_a_role_or_end_turn_passes_a_turn_when_it_is_told_twice():
    assert tags(lambda move: move.a_turn) == ["end_turn", "lead_role"]
