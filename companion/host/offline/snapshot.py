"""What a snapshot of Python's memory holds, so that a later start need not import it.

Nothing here may load a compiled library, such as pydantic's or msgpack's: Pyodide cannot restore a memory that has one.
"""

from importlib import import_module

import flet as ft

from companion.core.datafiles import read_data

MODULES = """
    asyncio base64 calendar contextvars csv dataclasses datetime decimal fractions hashlib importlib.metadata
    importlib.resources inspect ipaddress json logging pathlib secrets statistics tomllib typing unicodedata
    bisect compileall importlib.readers pkgutil urllib.parse uuid zoneinfo annotated_types tinydb typing_extensions
    importlib.resources.readers typing_inspection.introspection repath
    flet.canvas flet.components.component flet.controls.material.icons flet.controls.object_patch
    flet.messaging.session_store flet.pubsub.pubsub_client
    companion.ui.kit.lean companion.ui.kit.theme
"""
CONTROLS = """
    GestureDetector HapticFeedback Page RotatedBox SafeArea Scrollbar SemanticsService SharedPreferences TextField Theme
    Wakelock
"""

for module in MODULES.split():
    import_module(module)
for control in CONTROLS.split():
    getattr(ft, control)
for cards in ("agendas", "planets", "setup", "technologies"):
    read_data(f"oblivion/{cards}")
