import pytest

from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import PLANET_COLORS, ROLE_COLORS
from companion.ui.oblivion.score.charts import PART_MARKS

LEAST = 4.5
SURFACES = (t.BACKGROUND, t.PANEL, t.RAISED, t.ACCENT_SOFT, t.GOLD_SOFT, t.GOOD_SOFT, t.BAD_SOFT)
INKS = (t.TEXT, t.MUTED, t.ACCENT, t.GOLD, t.GOOD, t.BAD)
BRIGHT = [*t.SEAT_COLORS, *ROLE_COLORS.values(), *PLANET_COLORS.values(), *(color for color, _ in PART_MARKS.values())]
themes = pytest.mark.parametrize("theme", [t.DARK, t.LIGHT], ids=["dark", "light"])


def rgb(color):
    return [channel / 255 for channel in bytes.fromhex(color.removeprefix("#"))]


def shade(theme, slot):
    return rgb(theme[slot.name.lower()])


def contrast(one, other):
    """As WCAG 2 defines it."""

    def luminance(color):
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_gives_the_known_figures():
    assert contrast(rgb("#000000"), rgb("#ffffff")) == pytest.approx(21)
    assert contrast(rgb("#767676"), rgb("#ffffff")) == pytest.approx(4.54, abs=0.01)


@themes
def test_every_ink_can_be_read_on_every_surface(theme):
    pairs = [(ink, surface) for ink in INKS for surface in SURFACES] + [(t.ON_ACCENT, t.ACCENT)]
    assert [pair for pair in pairs if contrast(*(shade(theme, slot) for slot in pair)) < LEAST] == []
    assert contrast(rgb(theme["on_inverse_surface"]), rgb(theme["inverse_surface"])) >= LEAST


@themes
@pytest.mark.parametrize(("ink", "strength"), [(t.TEXT, 0.2), (t.GOLD, 0.16)])
def test_text_can_be_read_on_a_wash_of_any_bright_colour(theme, ink, strength):
    for color in BRIGHT:
        for surface in (t.BACKGROUND, t.PANEL):
            layers = zip(rgb(color), shade(theme, surface), strict=True)
            wash = [strength * over + (1 - strength) * under for over, under in layers]
            assert contrast(shade(theme, ink), wash) >= LEAST, (color, surface)


def test_a_number_can_be_read_on_every_disc():
    assert [color for color in BRIGHT if contrast(rgb(t.INK), rgb(color)) < LEAST] == []


def test_a_card_can_be_read():
    pairs = ((t.ON_CARD, t.CARD), (t.CARD_GOLD, t.CARD_FOOT), (t.INK, t.CHOSEN))
    assert min(contrast(rgb(ink), rgb(ground)) for ink, ground in pairs) >= LEAST
