"""The Markdown of public pages: as everywhere else, and with the website's own pictures."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import nh3
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from larp.foundation.markdown import markdown_parser
from larp.foundation.text import one_line
from larp.website.models import Picture

LONGEST_SUMMARY = 200
_PICTURE = Markup(
    '<picture><source media="(max-width: 40rem)" srcset="{small}">'
    '<img src="{large}" alt="{alt}" width="{width}" height="{height}" loading="lazy"></picture>'
)
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"picture", "source"},
    attributes=nh3.ALLOWED_ATTRIBUTES
    | {"source": {"media", "srcset"}, "img": {"src", "alt", "width", "height", "loading"}},
)


def illustrated(
    text: str, pictures: Mapping[str, Picture], url_of: Callable[[str, str], str], words: Callable[[str], str]
) -> Markup:
    """Return safe HTML whose headings start below the page's own. A picture from elsewhere gives only its words."""
    tokens = _MARKDOWN.parse(text)
    headings = [each for each in tokens if each.type in ("heading_open", "heading_close")]
    levels = sorted({each.tag for each in headings})
    for heading in headings:
        heading.tag = f"h{min(levels.index(heading.tag) + 2, 6)}"
    html = _MARKDOWN.renderer.render(
        tokens, _MARKDOWN.options, {"pictures": pictures, "url_of": url_of, "words": words}
    )
    return Markup(_CLEANER.clean(html))


def summary(text: str) -> str:
    """Return the opening of some Markdown as plain words, for a link's preview."""
    tokens = _MARKDOWN.parse(text)
    paragraphs = (inline for before, inline in pairwise(tokens) if before.type == "paragraph_open")
    words = next(filter(None, map(_plain, paragraphs)), "")
    return words if len(words) <= LONGEST_SUMMARY else words[:LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"


def _plain(inline: Token) -> str:
    parts = (each for each in inline.children or () if each.type != "image")
    return one_line("".join(" " if each.type.endswith("break") else each.content for each in parts))


def _render_picture(_renderer: RendererHTML, tokens: Sequence[Token], index: int, _options: object, env: Any) -> str:
    token = tokens[index]
    picture = env["pictures"].get(str(token.attrs["src"]).removeprefix("picture-"))
    if picture is None:
        return str(escape(token.content))
    small, large = (env["url_of"](picture.key, size) for size in ("small", "large"))
    alt = token.content or env["words"](picture.description)
    return str(_PICTURE.format(small=small, large=large, alt=alt, width=picture.width, height=picture.height))


_MARKDOWN = markdown_parser().enable("image")
_MARKDOWN.add_render_rule("image", _render_picture)
