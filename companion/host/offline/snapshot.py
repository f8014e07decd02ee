"""What a snapshot of Python's memory holds, so that a later start need not import it.

Nothing here may load a compiled library, such as pydantic's or msgpack's: Pyodide cannot restore a memory that has one.
"""

from importlib import import_module

import flet as ft

MODULES = """
    asyncio base64 calendar contextvars csv dataclasses datetime decimal fractions hashlib importlib.metadata
    importlib.resources inspect ipaddress json logging pathlib secrets statistics tomllib typing unicodedata
    urllib.parse uuid zoneinfo annotated_types tinydb typing_extensions
    companion.ui.kit.lean companion.ui.kit.theme
"""
CONTROLS = """
    GestureDetector HapticFeedback Page RotatedBox SafeArea Scrollbar SharedPreferences TextField Theme Wakelock
"""

for module in MODULES.split():
    import_module(module)
for control in CONTROLS.split():
    getattr(ft, control)
