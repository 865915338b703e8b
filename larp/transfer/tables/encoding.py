"""Bytes to text, for files that do not say how they were saved."""

import chardet

from larp.foundation.i18n import _
from larp.transfer.tables.table import UnreadableFile


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the encoding in which it was read: the one given, else the one detected."""
    name = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"] or "utf-8"
    try:
        return data.decode(name).lstrip("\ufeff"), name
    except LookupError:
        raise UnreadableFile(_("“%(name)s” is not an encoding. Examples are utf-8 and cp1250.", name=name)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UnreadableFile(
            _("Line %(line)s is not %(name)s text. Save the table as “CSV UTF-8” or XLSX.", line=line, name=name)
        ) from None
