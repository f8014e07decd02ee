"""The games that the app knows, each imported when first needed."""

from importlib import import_module
from typing import Any

from companion.core.rules import Rules

KINDS = ("oblivion", "twilight")


def rules_for(kind: str) -> Rules[Any] | None:
    if kind not in KINDS:
        return None
    rules: Rules[Any] = import_module(f"companion.{kind}.rules").RULES
    return rules
