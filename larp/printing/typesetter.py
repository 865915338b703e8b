"""The process that runs Typst and PDFium, so that their memory, and any crash, stay out of the server.

``typesetter.py set FOLDER FONTS LAYOUT`` reads a batch as JSON on standard input. ``try`` keeps no pages.
``typesetter.py bind FOLDER FONTS`` reads the letters used, and prints the page count and those with no font.
"""

import json
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
import typst
from fontTools.ttLib import TTFont, TTLibError


def set_batch(folder: Path, fonts: typst.Fonts, layout: str, data: str, *, keep: bool) -> None:
    """Add a numbered PDF to the folder, or without ``keep`` only see whether it can be made."""
    output = folder / (f"{len(list(folder.glob('*.pdf'))):05}.pdf" if keep else "trial")
    compiler = typst.Compiler(folder / f"{layout}.typ", root=folder, font_paths=fonts, sys_inputs={"data": data})
    compiler.compile(output=output, format="pdf", pdf_tags=False)


def bind(folder: Path) -> int:
    """Join the folder's PDFs as one file named ``bound``, and count its pages."""
    first, *others = sorted(folder.glob("*.pdf"))
    with pypdfium2.PdfDocument(first) as whole:
        for path in others:
            with pypdfium2.PdfDocument(path) as batch:
                whole.import_pages(batch)
        whole.save(folder / "bound")
        return len(whole)


def without_glyph(letters: str, shipped: Path) -> str:
    """The letters that no font has, as they are or as a base and its accents."""
    wanted = {letter for letter in letters if _needs_glyph(letter)}
    for path, index in _faces(shipped):
        try:
            with TTFont(path, fontNumber=index, lazy=True) as font:
                # Numbered glyphs spare it from reading every glyph's name.
                font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
                has = font.getBestCmap() or {}
        except (OSError, KeyError, TTLibError):
            continue
        wanted = {
            letter
            for letter in wanted
            if ord(letter) not in has and not all(ord(part) in has for part in unicodedata.normalize("NFD", letter))
        }
        if not wanted:
            break
    return "".join(sorted(wanted))


def _faces(shipped: Path) -> Iterator[tuple[Path, int]]:
    """One face of each family, the likeliest first."""
    yield from ((path, 0) for path in sorted(shipped.glob("Noto*-Regular.ttf")))
    installed = typst.Fonts(font_paths=[shipped]).fonts()
    # macOS's font of placeholders claims every letter.
    faces = {
        font.family: (Path(font.path), font.index)
        for font in installed
        if font.path and "LastResort" not in font.family
    }
    yield from sorted(faces.values(), key=lambda face: "CJK" not in face[0].name)


def _needs_glyph(letter: str) -> bool:
    invisible = letter.isspace() or unicodedata.category(letter) == "Cf"
    return not invisible and not unicodedata.name(letter, "").startswith("VARIATION SELECTOR")


def main(step: str, folder: str, shipped: str, *arguments: str) -> None:
    data = sys.stdin.buffer.read().decode()
    if step in ("set", "try"):
        set_batch(Path(folder), typst.Fonts(font_paths=[shipped]), arguments[0], data, keep=step == "set")
    else:
        print(json.dumps([bind(Path(folder)), without_glyph(data, Path(shipped))]))


if __name__ == "__main__":
    main(*sys.argv[1:])
