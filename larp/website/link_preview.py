"""The picture that a chat or a social site shows beside a shared link. They print its title themselves."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from larp.foundation.pictures import encode
from larp.website.colours import on_light
from larp.website.models import Focus, Website
from larp.website.pictures import pictures_of

WIDTH, HEIGHT = 1200, 630
ARCHES = 8
_DOWN = {Focus.TOP: 0.1, Focus.MIDDLE: 0.5, Focus.BOTTOM: 0.9}


def preview_picture(website: Website, accent: str) -> bytes:
    """Return a JPEG of the cover, or without one, of an arcade in the accent colour under the logo."""
    pictures = pictures_of(website)
    if cover := pictures.get(website.cover):
        card = ImageOps.fit(Image.open(BytesIO(cover.large)), (WIDTH, HEIGHT), centering=(0.5, _DOWN[website.focus]))
    else:
        card = _arcade(on_light(accent))
        if logo := pictures.get(website.logo):
            plate = ImageOps.expand(Image.open(BytesIO(logo.large)), 6, "#fffdf9")
            card.paste(plate, ((WIDTH - plate.width) // 2, (HEIGHT - plate.height) // 2))
    return encode(card, "JPEG", quality=75, optimize=True)


def _arcade(colour: str) -> Image.Image:
    # At twice the size, for smooth curves.
    width, height, bay = 2 * WIDTH, 2 * HEIGHT, 2 * WIDTH // ARCHES
    card = Image.new("RGB", (width, height), colour)
    pen = ImageDraw.Draw(card, "RGBA")
    pen.rectangle((0, height * 0.42, width, height), "#ffffff26")
    for left in range(0, width, bay):
        pen.rounded_rectangle((left + bay * 0.14, height * 0.52, left + bay * 0.86, 2 * height), bay * 0.36, colour)
    return card.reduce(2)
