"""The one way in for `companion score`, `companion import` and the app. A file is known by what is in it."""

import re

from companion.core.errors import BadInput
from companion.core.files import UNSAID, Reading, as_json, is_json
from companion.importing.bg_stats import is_bg_stats, read_bg_stats
from companion.importing.log import Log
from companion.importing.sheets import read_sheet

_XML = re.compile(rb"(\xef\xbb\xbf)?\s*+<(\?xml|plays)")


def read_log(name: str, content: bytes, reading: Reading = UNSAID, *, to_score: bool = False) -> Log:
    """Raises BadInput, whose words follow the file's name. `read_sheet` explains `to_score`."""
    if _XML.match(content):
        if b"<plays" in content[:1000]:
            raise BadInput("BoardGameGeek's XML of plays, which is not read. BG Stats can bring those plays in.")
        raise BadInput("an XML file, which is not read. Save it as CSV or .xlsx.")
    if not is_json(name, content):
        return read_sheet(content, reading, to_score=to_score)
    if not is_bg_stats(found := as_json(content)):
        raise BadInput("not a backup from this app, nor a file from BG Stats.")
    return read_bg_stats(found)
