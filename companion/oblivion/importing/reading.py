"""The one way in for `companion score`, `companion import` and the app. A file is known by what is in it."""

import re

from companion.core.errors import BadInput
from companion.core.files import UNSAID, Reading, as_json, is_json
from companion.oblivion.importing.bg_stats import read_bg_stats
from companion.oblivion.importing.log import PlayLog
from companion.oblivion.importing.sheets import read_sheet

_XML = re.compile(rb"(\xef\xbb\xbf)?\s*+<(\?xml|plays)")


def read_log(name: str, content: bytes, reading: Reading = UNSAID, *, to_score: bool = False) -> PlayLog:
    """Raises BadInput, whose words follow the file's name. `read_sheet` explains `to_score`."""
    if _XML.match(content):
        of_plays = "BoardGameGeek's XML of plays, which is not read. BG Stats can bring those plays in."
        raise BadInput(of_plays if b"<plays" in content[:1000] else "XML, which is not read. Save it as CSV or .xlsx.")
    if is_json(name, content):
        return read_bg_stats(as_json(content))
    return read_sheet(content, reading, to_score=to_score)
