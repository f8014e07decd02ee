import flet as ft

from companion.ui.kit import kit
from companion.ui.kit.regions import Regions, fill, tagged


def test_only_the_control_that_differs_is_sent_and_the_rest_keep_their_identity():
    holder = ft.Container(kit.row(kit.text("Ann"), kit.text("1")))
    name, number = holder.content.controls
    changed = fill(holder, kit.row(kit.text("Ann"), kit.text("2")))
    assert (len(changed), changed[0] is number, number.value) == (1, True, "2")
    assert holder.content.controls[0] is name


def test_what_is_being_typed_is_left_alone_until_the_tag_changes():
    holder = ft.Container(tagged(ft.TextField(value="Zo"), 1))
    assert fill(holder, tagged(ft.TextField(value="Z"), 1)) == []
    assert holder.content.value == "Zo"
    fill(holder, tagged(ft.TextField(value=""), 2))
    assert holder.content.value == ""


def test_a_region_is_built_only_when_its_slice_changes():
    region, built = Regions(), []
    for shown in (1, 1, 2):
        region("supply", shown, lambda shown=shown: built.append(shown) or kit.text(str(shown)))
    assert built == [1, 2]


def test_a_region_inside_another_is_kept_while_the_outer_one_is_not_rebuilt():
    region, built = Regions(), []

    def row(turn):
        return kit.row(kit.text(turn), region("name", "Ann", lambda: built.append("name") or kit.text("Ann")))

    for turn in ("1", "1", "2"):
        holder = region("row", turn, lambda turn=turn: row(turn))
        changed = region.changed()
    assert built == ["name"]
    assert changed == [holder.content.controls[0]]
