"""Pictures and pages for a website."""

import random
from io import BytesIO

from PIL import Image

from larp.accounts.models import HOST
from larp.website import pages, pictures, websites


def upload(size=(900, 400), file_format="JPEG", mode="RGB", colour="teal", **options):
    written = BytesIO()
    Image.new(mode, size, colour).save(written, file_format, **options)
    return written.getvalue()


def noise(size):
    """The picture that compresses worst."""
    written = BytesIO()
    Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1])).save(written, "JPEG", quality=90)
    return written.getvalue()


def furnish(event):
    """Give an event's website, or with None the club's, a cover and an illustrated page. Returns that picture."""
    details = websites.WebsiteDetails(tagline="Keep the fire lit", pitch="Come.", accent="#ffee00", shows_teasers=True)
    websites.save_website(HOST, event, details)
    pictures.place_picture(HOST, event, pictures.Place.COVER, upload(), "A round temple")
    picture = pictures.add_illustration(HOST, event, upload((40, 30)), "A map of the villa")
    pages.save_page(HOST, event, None, title="Setting", text=f"# The villa\nBy the sea.\n\n{picture.line}")
    return picture
