import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.errors import BadInput
from companion.core.odds.exact import chance
from companion.core.odds.needs import Clause, Need, read_bag, read_need
from companion.oblivion.model.words import FACES

PIECES = [*FACES, "SURVEY", ">=", "<=", "=", "+", ",", " ", "-", "0", "2", "7", "²", "٣", "9" * 5000, "\n", "\0"]


@pytest.mark.parametrize(
    "text", ["survey+trade>=3,research=0", " Survey + TRADE >= 3 , Research == 0 ", "survey+trade\u00a0≥ 3,research=00"]
)
def test_roles_are_read_in_any_case_and_with_spaces(text):
    assert read_need(text, FACES, "--need") == Need((Clause((0, 4), ">=", 3), Clause((5,), "=", 0)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("politics>=1", 'unknown role "politics"'),
        ("survey+>=1", 'unknown role ""'),
        ("survey>=-1", "cannot be negative"),
        ("survey>=1.5", "not a whole number"),
        ("survey>1", "Use >=, <= or ="),
        ("survey!=1", "Use >=, <= or ="),
        ("survey", "not a term"),
        ("", "not a term"),
        ("survey+Survey>=1", "names survey twice"),
        (",".join(["survey>=1"] * 31), "30 terms at most"),
    ],
)
def test_a_bad_need_is_refused_with_the_reason(text, reason):
    with pytest.raises(BadInput, match=f"^--need: .*{reason}"):
        read_need(text, FACES, "--need")


def test_a_bag_may_have_spaces_zeros_and_a_thousand_tokens():
    assert read_bag(" 995, 0,0 ,0,0,5 ", FACES, "--bag") == (995, 0, 0, 0, 0, 5)


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_any_text_is_answered_or_refused_in_one_short_line(text):
    for ask in (
        lambda: chance((2,) * 6, 3, read_need(text, FACES, "--need")),
        lambda: chance(read_bag(text, FACES, "--bag"), 0, Need(())),
    ):
        try:
            assert 0 <= ask() <= 1
        except BadInput as error:
            assert "\n" not in str(error)
            assert len(str(error)) < 600
