"""For a process that only plays evenings: the same controls are built, without Flet's record of what to send."""

import gc
from itertools import count

import flet as ft
from flet.controls.value_types import Prop

from companion.ui.kit import lean

_IDS = count(10**9)


def _numbered(control, *_):
    control._i = next(_IDS)


def hurry():
    """There is no way back, and no browser can be served afterwards."""
    common = (ft.Container, ft.Row, ft.Column, ft.Stack, ft.Text, ft.Icon, ft.Image, ft.Semantics)
    controls = {*common, *(each for each in vars(lean).values() if isinstance(each, type) and issubclass(each, common))}
    values = (ft.Padding, ft.Margin, ft.Alignment, ft.Border, ft.BorderSide, ft.BoxDecoration)
    for kind in (*controls, *values):
        for name, field in kind.__dataclass_fields__.items():
            if isinstance(next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None), Prop):
                setattr(kind, name, field.default)
    for kind in controls:
        kind.__post_init__, kind.__hash__ = _numbered, object.__hash__
    gc.freeze()
    gc.set_threshold(100_000)
