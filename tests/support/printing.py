"""A published cast made directly, and ways to read what was printed."""

import pypdfium2
import sqlalchemy as sa
import zxingcpp

from larp import print_runs
from larp.accounts.models import HOST
from larp.casting.models import Placement, Role
from larp.characters import lifecycle, portraits
from larp.database import add, session
from larp.jobs.progress import ignore_progress
from larp.printing import files
from larp.printing.models import Product
from larp.printing.selection import Selection
from tests.support import make


def placed(event, name=None, *, choices=None, backstory="", secrets="", written=False, **columns):
    """A player in the published cast, with a suggested character."""
    registration = make.registration(event, name, **columns)
    creation = event.genre.new_creation(choices or {}, seed=name or registration.id)
    new = lifecycle.NewCharacter(creation, registration.account_id, backstory, secrets, written)
    [character] = lifecycle.create_characters(event.campaign, [new])
    lifecycle.add_to_event([character], event)
    if written:
        where = {"faction": character.faction, "archetype": character.archetype}
        role = add(Role(event_id=event.id, seats=1, character=character, **where))
    else:
        role = session.scalar(sa.select(Role).filter_by(event_id=event.id, character_id=None).limit(1))
    return add(Placement(event_id=event.id, registration=registration, role=role, character=character))


def printed(event, product=Product.PACKETS, *, by=HOST, paper=None, **selection):
    """A finished run."""
    run = print_runs.new_run(by, event, product, paper, Selection(**selection))
    print_runs.make_pdf(run, ignore_progress)
    return run


def text_of(run):
    return " ".join(texts_of(pdf_of(run)))


def pdf_of(run):
    return pypdfium2.PdfDocument(files.path_of(run).read_bytes())


def texts_of(pdf):
    """Each page's text, on one line."""
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def picture_of(page, dpi=100):
    return page.render(scale=dpi / 72, grayscale=True).to_pil()


def codes_in(picture):
    return [found.text for found in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]


def damage_portrait(character):
    path = portraits._path(character)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"not a picture")
