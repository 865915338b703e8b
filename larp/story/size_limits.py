"""How long a text may be, and how many pieces."""

from larp.foundation.errors import Refused
from larp.foundation.i18n import _

LONGEST_TITLE = 200
LONGEST_NOTE = 5_000
LONGEST_PAGE = 50_000
MOST_PIECES = 5_000


def check_text(field: str, text: str, most: int, *, required: bool = False) -> None:
    if required and not text.strip():
        raise Refused(_("Write something here."), field=field)
    if len(text) > most:
        raise Refused(_("Use up to %(most)s characters.", most=most), field=field)
