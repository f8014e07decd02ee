"""The one way in for `companion score`, `companion import` and the app. A file is known by what is in it."""

import re

from companion.core.errors import BadInput, DateOrder
from companion.core.files import as_json, is_json
from companion.importing.bg_stats import is_bg_stats, read_bg_stats
from companion.importing.log import Log
from companion.importing.sheets import read_sheet
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.past import UNKNOWN

_XML = re.compile(rb"(\xef\xbb\xbf)?\s*+<(\?xml|plays)")


def read_log(name: str, content: bytes, order: DateOrder | None = None, *, blank: ScoreLine = UNKNOWN) -> Log:
    """Raises BadInput, whose words follow the file's name. `read_sheet` explains `blank`."""
    if _XML.match(content):
        if b"<plays" in content[:1000]:
            raise BadInput("BoardGameGeek's XML of plays, which is not read. BG Stats can bring those plays in.")
        raise BadInput("an XML file, which is not read. Save it as CSV or .xlsx.")
    if not is_json(name, content):
        return read_sheet(content, order, blank=blank)
    if not is_bg_stats(found := as_json(content)):
        raise BadInput("not a backup from this app, nor a file from BG Stats.")
    return read_bg_stats(found)
