"""Oblivion's last setup and My box, whose figures are part of that setup, so every new game starts with them."""

from collections.abc import Callable

from companion.core.model import Frozen
from companion.oblivion.model.box import Box, printed_part
from companion.oblivion.model.settings import Settings
from companion.oblivion.model.state import Planet
from companion.oblivion.play.setup import Setup
from companion.store.preferences import Preferences


class _Planets(Frozen):
    planets: tuple[Planet, ...] = ()


async def last_setup(preferences: Preferences) -> Setup:
    return await preferences.get("oblivion", Setup) or Setup()


async def keep_setup(preferences: Preferences, setup: Setup) -> None:
    await preferences.set("oblivion", setup)


async def my_settings(preferences: Preferences) -> Settings:
    """For whatever works without a game."""
    return (await last_setup(preferences)).settings


async def my_box(preferences: Preferences) -> Box:
    kept = await preferences.get("planets", _Planets) or _Planets()
    return Box(planets=kept.planets).but(**printed_part(await my_settings(preferences)))


async def change_box(preferences: Preferences, how: Callable[[Box], Box]) -> Box:
    """Applied to the box as it is kept, which another screen may have changed."""
    was, setup = await my_box(preferences), await last_setup(preferences)
    box = how(was)
    if box.planets != was.planets:
        await preferences.set("planets", _Planets(planets=box.planets))
    if printed_part(box) != printed_part(was):
        await keep_setup(preferences, setup.but(settings=box.applied_to(setup.settings)))
    return box
