"""Bytes to text, for files that do not say how they were saved."""

import codecs
import re

from charset_normalizer import from_bytes

from larp.foundation.i18n import _
from larp.transfer.tables.table import UnreadableFile

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel saves as plain "CSV" in each part of the world, with the letters beyond ASCII of each language there.
# A detector has too little to go on in a few accented names, so these are tried first, the commonest foremost.
_ALPHABETS = {
    "cp1252": ("äöüßé", "àâæçéèêëîïôœùûüÿ", "áéíñóúü", "áàâãçéêíóôõú", "àèéìíòóù", "åäæéöø", "áæéðíóöúýþ", "äöõšüž"),
    "cp1250": ("ąćęłńóśźż", "áäčďéěíĺľňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "cp1254": ("âçğıİöşü",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "mac_roman": ("äöüßé", "àâçéèêëîïôùû", "áéíñóúü", "åäæéöø"),
    "cp850": ("äöüßé", "àâçéèêëîïôùû", "áéíñóúü", "åäæéöø"),
}
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gb18030", "cp949", "big5", "koi8_r"]
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_CELL = re.compile(rb'[^,;"\t\r\n]+')
_PUNCTUATION = re.compile(r"[’\xa0]|^[‘“„«¿¡–—€£•]+|[”“»…€°–—]+$|(?<=[a-z]{2})[–—](?=[A-Za-z]{2})")
_PREFIX = re.compile(r"^(Ma?c|[A-Za-z](?=[A-Z][a-z]{2}))")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding had to be guessed."""
    if known := encoding or _evident_unicode(data):
        return _decoded(data, known), ()
    text = data.decode("utf-8", "surrogateescape").lstrip("\ufeff")
    strays = len(_STRAY_BYTE.findall(text))
    if not strays:
        return text, ()
    if len(text) - len(text.encode("ascii", "ignore")) > 3 * strays and _has_utf8_line(text):
        mended = _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)
        return mended, (_("The file mixes UTF-8 with another encoding. Check the accented letters."),)
    guess = _legacy_encoding(data)
    note = _(
        "The file is not UTF-8 and was read as %(guess)s. If names look wrong, save it as “CSV UTF-8” or .xlsx.",
        guess=guess,
    )
    return data.decode(guess, "replace"), (note,)


def _evident_unicode(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(start) / 4 > start.count(0) - zeros.count(0):
            return encoding
    return None


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except LookupError:
        raise UnreadableFile(
            _("“%(name)s” is not an encoding. Examples are utf-8 and cp1250.", name=encoding)
        ) from None
    except UnicodeError:
        raise UnreadableFile(_("The file is not valid %(name)s text. Save it as “CSV UTF-8”.", name=encoding)) from None


def _has_utf8_line(text: str) -> bool:
    return any(not line.isascii() and not _STRAY_BYTE.search(line) for line in text.splitlines())


def _legacy_encoding(data: bytes) -> str:
    words = [word for word in dict.fromkeys(_WORD.findall(data[:500_000])) if not word.isascii()][:300]
    spelled = {
        encoding: sum(_is_spelled(word.decode(encoding, "replace"), alphabets) for word in words)
        for encoding, alphabets in _ALPHABETS.items()
    }
    latin = max(spelled, key=spelled.__getitem__)
    if spelled[latin] >= 0.6 * len(words):
        return latin
    cells = [cell for cell in _CELL.findall(data[:500_000]) if not cell.isascii()]
    hint = from_bytes(b" ".join(cells), cp_isolation=_OTHER_SCRIPTS).best()
    return hint.encoding if hint else latin


def _is_spelled(word: str, alphabets: tuple[str, ...]) -> bool:
    """Whether one of these languages could write this word."""
    letters = _PUNCTUATION.sub("", word)
    foreign = [letter for letter in letters if not letter.isascii()]
    stem = _PREFIX.sub("", letters)
    if len(foreign) == len(letters) > 1 or (foreign and stem not in (stem.lower(), stem.upper(), stem.capitalize())):
        return False
    return any(all(c in alphabet or c.lower() in alphabet for c in foreign) for alphabet in alphabets)
