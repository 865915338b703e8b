"""A Word document as Markdown."""

import io
import zipfile

import mammoth
from markdownify import markdownify

from larp.foundation.i18n import _
from larp.transfer.tables import UnreadableFile

MOST_XML_BYTES = 20 * 2**20
# Word's Title stands above its first level of headings.
_STYLES = "\n".join(
    [
        "p[style-name='Title'] => h1:fresh",
        *(f"p[style-name='Heading {level}'] => h{level + 1}:fresh" for level in range(1, 6)),
        *(f"p.Heading{level} => h{level + 1}:fresh" for level in range(1, 6)),
        *(f"p[style-name='toc {level}'] => !" for level in range(1, 4)),
        "strike => !",
    ]
)


def markdown_of(data: bytes) -> tuple[str, int]:
    """The text, without comments and struck-out words, and the number of pictures that were left out."""
    pictures: list[object] = []

    def leave_out(picture: object) -> list[object]:
        pictures.append(picture)
        return []

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts if "/media/" not in part.filename) > MOST_XML_BYTES:
            raise UnreadableFile(_("The document is too long. Split it."))
        styles = {"style_map": _STYLES, "include_embedded_style_map": False}
        html = mammoth.convert_to_html(io.BytesIO(data), convert_image=leave_out, **styles).value
        return markdownify(html, heading_style="atx", bullets="-", escape_underscores=False), len(pictures)
    except UnreadableFile:
        raise
    # A damaged file fails in whichever of the ZIP, XML and Word readers meets the damage.
    except Exception as error:
        raise UnreadableFile(_("The Word document is damaged. Open it, and save it again as .docx.")) from error
