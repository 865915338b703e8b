"""An upload at the two sizes that pages show, each within a budget of bytes."""

from typing import NamedTuple

from PIL import Image, ImageOps, ImageStat

from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.pictures import encode, flatten, read_picture

SMALL_SIDE, LARGE_SIDE = 800, 1600
SMALL_KB, LARGE_KB = 60, 200
SMALL_LOGO_SIDE, LOGO_SIDE = 96, 320
LOGO_MARGIN = 16
NARROWEST_COVER = 600
LIGHT_GROUND, DARK_GROUND = "#fffdf9", "#231f1a"
# Of 255. A logo that is paler than this was drawn for a dark ground.
PALE = 200


class Resized(NamedTuple):
    width: int
    height: int
    small: bytes
    large: bytes


def resize_cover(upload: bytes) -> Resized:
    image = read_picture(upload, LARGE_SIDE, field="picture")
    if image.width < NARROWEST_COVER:
        message = _(
            "This picture is %(width)s pixels wide, and would be blurred. A cover needs at least %(least)s.",
            width=image.width,
            least=NARROWEST_COVER,
        )
        raise Refused(message, field="picture")
    return _at_both_sizes(flatten(image), SMALL_SIDE, LARGE_SIDE)


def resize_illustration(upload: bytes) -> Resized:
    return _at_both_sizes(flatten(read_picture(upload, LARGE_SIDE, field="picture")), SMALL_SIDE, LARGE_SIDE)


def resize_logo(upload: bytes) -> Resized:
    """A transparent logo gets a ground that it shows on, so that it is seen on light pages and dark ones."""
    image = read_picture(upload, LOGO_SIDE, field="picture")
    image.thumbnail((LOGO_SIDE, LOGO_SIDE))
    drawn = image.getchannel("A")
    is_pale = bool(drawn.getbbox()) and ImageStat.Stat(image.convert("L"), drawn).mean[0] > PALE
    if drawn.histogram()[0]:
        image = ImageOps.expand(image.crop(drawn.getbbox()), LOGO_MARGIN, (0, 0, 0, 0))
    return _at_both_sizes(flatten(image, DARK_GROUND if is_pale else LIGHT_GROUND), SMALL_LOGO_SIDE, LOGO_SIDE)


def _at_both_sizes(image: Image.Image, small: int, large: int) -> Resized:
    # An upright picture keeps more of its height, since it is shown as wide as any other.
    image.thumbnail((large, large * 3 // 2))
    smaller = image.copy()
    smaller.thumbnail((small, small * 3 // 2))
    return Resized(*image.size, _within(smaller, SMALL_KB), _within(image, LARGE_KB))


def _within(image: Image.Image, kilobytes: int) -> bytes:
    """Give up quality first, and then pixels."""
    while True:
        for quality in (82, 60, 35):
            if len(written := encode(image, "WEBP", quality=quality, method=2)) <= kilobytes * 1000:
                return written
        image = image.resize((-(-image.width * 3 // 4), -(-image.height * 3 // 4)))
