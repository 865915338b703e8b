"""Reading an uploaded picture. Only pixels are kept, so nothing says where, when or with what it was taken."""

from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps

from larp.foundation.errors import Refused
from larp.foundation.i18n import _

LARGEST_FILE = 10 * 1024 * 1024
MOST_MEGAPIXELS = 25
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def read_picture(upload: bytes, needed: int, *, field: str | None = None) -> Image.Image:
    """Return it upright, as RGBA in sRGB. A large JPEG comes smaller, but with ``needed`` pixels on each side."""
    if len(upload) > LARGEST_FILE:
        raise Refused(_("A picture can be up to 10 MB."), field=field)
    message = _("A picture can have up to %(most)s megapixels. Make it smaller.", most=MOST_MEGAPIXELS)
    too_large = Refused(message, field=field)
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as image:
            # A JPEG is then decoded at a fraction of its size, so a phone's largest photo passes.
            image.draft("RGB", (needed, needed))
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            pixels = _in_screen_colours(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(_("That is not a picture that can be read. Use a JPEG, PNG, WebP or GIF."), field=field) from None
    pixels.info.clear()
    return pixels


def flatten(image: Image.Image, ground: str = "white") -> Image.Image:
    """Return an RGBA picture as RGB, with this colour behind what was transparent."""
    canvas = Image.new("RGB", image.size, ground)
    canvas.paste(image, mask=image)
    return canvas


def encode(image: Image.Image, file_format: str, **options: object) -> bytes:
    written = BytesIO()
    image.save(written, file_format, **options)
    return written.getvalue()


def _in_screen_colours(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Sixteen bits of grey, which a plain conversion would clip to white.
        return image.point(lambda value: value / 256).convert("RGBA")
    if image.mode in ("RGB", "RGBA", "CMYK") and (profile := image.info.get("icc_profile")):
        # The profile is dropped with the rest, and a phone's photo would then look washed out.
        with suppress(ImageCms.PyCMSError):
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode) or image
    return image.convert("RGBA")
