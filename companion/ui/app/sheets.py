"""A sheet written as one function."""

from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec, cast

from companion.ui.app.stage import Stage
from companion.ui.kit.overlay import Titled

__all__ = ["Titled", "sheet"]

P = ParamSpec("P")


def sheet(*, stay: bool = False, form: bool = False) -> Callable[[Callable[P, Titled]], Callable[P, None]]:
    """For a function that returns a sheet's title and parts. A call opens the sheet, and it is run at every draw.

    Its first argument is the shell, or has one. The others are all that the sheet remembers: called again while it is
    open, it stays in place and is drawn from the new ones.
    """

    def opener(build: Callable[P, Titled]) -> Callable[P, None]:
        @wraps(build)
        def show(*args: P.args, **kwargs: P.kwargs) -> None:
            stage = cast(Stage, getattr(args[0], "shell", args[0]))
            stage.show(build, partial(build, *args, **kwargs), stay=stay, form=form)

        return show

    return opener
