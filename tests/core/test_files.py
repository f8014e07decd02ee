import pytest

from companion.core.errors import BadInput
from companion.core.files import as_text

NAMES = ("Иван", "דוד", "Ann™", "Søren", "星野", "Łukasz", "🚀", "D’Arcy", "Ann\u202e")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_short_sheet_with_names_in_any_two_scripts_reads_as_it_was_written(encoding):
    sheets = [f"player,score\n{one},28\n{other},31\n" for one in NAMES for other in NAMES]
    assert [as_text(sheet.encode(encoding))[0] for sheet in sheets] == sheets


@pytest.mark.parametrize("sheet", ["Søren,Zoë\n28,31\n", "player;score\r\nD’Arcy™;28\r\n", "Émile,José\n1,2\n"])
def test_so_does_one_that_windows_saved(sheet):
    assert as_text(sheet.encode("cp1252")) == (sheet, "cp1252")


def test_a_western_sheet_is_never_taken_for_another_script():
    names = ["Zoë", "José", "Émile", "François", "Åsa", "D’Arcy", "Chloé", "Íñigo", "Þór", "Ann"]
    sheets = [f"Date;{one};{other}\r\n14.01.2025;28;31\r\n" for one in names for other in names]
    assert [as_text(sheet.encode("cp1252"))[0] for sheet in sheets] == sheets


@pytest.mark.parametrize(("names", "code_page"), [(("Иван", "Ольга"), "cp1251"), (("さくら", "ケン"), "cp932")])
def test_one_from_a_russian_or_japanese_windows_is_known(names, code_page):
    sheet = "player,score\r\n{},28\r\n{},31\r\n".format(*names)
    assert as_text(sheet.encode(code_page)) == (sheet, code_page)


def test_one_that_is_cut_short_in_a_letter_is_refused():
    with pytest.raises(BadInput, match="cut short"):
        as_text("player,score\nZoë".encode("utf-16")[:-1])
