import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import BadInput
from companion.oblivion.score import scoring
from companion.oblivion.score.sheet_file import read_sheet

CLEAN = """player,tokens,planets,techs,battlecruiser,resources,fighters
Ann,9,2+3+4+5,2+5,no,1,2
Zoë,12,11,5,yes,0,1
"""


def result(content):
    sheet = read_sheet(content if isinstance(content, bytes) else content.encode())
    return list(zip(sheet.names, (line.total for line in sheet.lines), scoring.ranks(sheet.lines), strict=True))


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and a decimal comma": CLEAN.replace(",", ";").replace("9", "9,0"),
    "a separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without its mark": CLEAN.encode("utf-16-be"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252 with CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "a title with another separator": "Game night; 3 May,,\n\n" + CLEAN,
    "a title that is itself a header's word": "Players\n" + CLEAN,
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,\n\n"),
    "spaces": CLEAN.replace(",", " , ").replace("+", " + "),
    "quotes with spaces round them": CLEAN.replace("Ann", ' "Ann" '),
    "x and nothing": CLEAN.replace("yes", "X").replace("no", ""),
    "ones and decimals": CLEAN.replace("yes", "1.0").replace("no", "0").replace("9", "9.0"),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "a formula": CLEAN.replace("2+5", "=2+5"),
    "another order and case": "Fighters,TECHS,Player,Face-up planets,Tokens,BattleCruiser\n"
    "3,7,Ann,14,9\n1,5,Zoë,11,12,TRUE",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(way):
    content = SAVED[way]
    assert result(content) == [("Ann", 30, 1), ("Zoë", 30, 2)]
    assert read_sheet(content if isinstance(content, bytes) else content.encode()).warnings == []


def test_only_the_player_column_is_required():
    assert result("player\nAnn\nBen") == [("Ann", 0, 1), ("Ben", 0, 1)]


def test_a_quoted_name_may_hold_the_separator_and_other_may_be_negative():
    assert result('player,tokens,other\n"Lee, Ann",9,-2') == [("Lee, Ann", 7, 1)]


def test_what_is_not_counted_is_reported():
    warnings = read_sheet(b"player,tokens,clout,\nAnn,1,6,7\nThanks all").warnings
    assert [warning.partition(" and ")[0] for warning in warnings] == [
        'row 1: the column "clout" is unknown',
        "column 4 has no header",
        'row 3: "Thanks all" has no figures,',
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("tokens,planets\n1,2", 'no column is called "player"'),
        ("player,tokens\n\n", "no players under the header in row 1"),
        ("player,tokens,Tokens\nAnn,1,2", "row 1: there are two tokens columns"),
        ("Title\n\nplayer,tokens\nAnn,nine", 'row 4, tokens: "nine" is not a number'),
        ("player,tokens\nAnn,9.5", "row 2, tokens: .* not a whole number"),
        ("player,tokens\nAnn,1.000", "row 2, tokens: .* decimal or thousands"),
        ("player;planets\nAnn;2,3", "row 2, planets: .* such as 2\\+3"),
        ("player,planets\nAnn,2 3", "row 2, planets"),
        ("player,planets\nAnn,2+", "row 2, planets"),
        ("player,planets\nAnn,2,3", "row 2: it has more cells than the header"),
        ("player,tokens\nAnn,-1", "row 2, tokens: .* negative"),
        ("player,Ann,Ben\ntokens,9,3\nplanets,12,4", "row 2: .* on its side"),
        ("player,tokens\nAnn,1e99", "row 2, tokens: .* over 999"),
        ("player,battlecruiser\nAnn,2", "row 2, battlecruiser: .* neither yes nor no"),
        ("player,tokens\n,3", "row 2: the player has no name"),
        ("player,tokens\nAnn,3\nann,4", "row 3: ann is also in row 2"),
        ("player,tokens\nAnn,3\nTotal,3", "row 3: .* looks like a sum"),
        ("player,tokens\nAnn;3", "row 2: its cells are not separated like"),
        ('player,tokens\n"Ann,3\nBen,4', "row 2: a quotation mark is not closed"),
        ("PK\x03\x04", "Save it as CSV"),
        pytest.param("x" * 1_000_001, "too large", id="huge"),
    ],
)
def test_what_would_take_a_guess_is_refused_by_row_and_cause(content, message):
    with pytest.raises(BadInput, match=message):
        result(content)


@settings(max_examples=300)
@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 9),
    st.binary(max_size=6) | st.text('0123456789+-.,;"\n\te= ²٣', max_size=6).map(str.encode),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_a_mangled_sheet_is_read_or_clearly_refused(at, cut, junk, encoding):
    content = CLEAN.encode(encoding)
    with contextlib.suppress(BadInput):
        assert min(rank for _, _, rank in result(content[:at] + junk + content[at + cut :])) == 1
