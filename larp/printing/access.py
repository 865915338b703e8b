"""Who may print what."""

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.accounts.unproven_addresses import require_proof_for
from larp.casting.models import Placement
from larp.consent.models import Calibration
from larp.database import has_rows, session
from larp.events import rights
from larp.events.features import require_turned_on
from larp.events.models import Event, EventFeature, Staff
from larp.events.rights import READERS, Privacy
from larp.foundation.errors import Forbidden, NotFound
from larp.foundation.i18n import _
from larp.printing.models import Product
from larp.printing.setup import setup_of
from larp.registration.models import Registration, Status
from rules import Feature

PACKET_STAFF = READERS[Privacy.CHARACTER]
PRINTERS: dict[Product, tuple[Staff, ...]] = {
    Product.PACKETS: PACKET_STAFF,
    Product.BADGES: (*PACKET_STAFF, Staff.DOOR),
    Product.LABELS: (*PACKET_STAFF, Staff.DOOR),
    Product.ITEM_CARDS: PACKET_STAFF,
    Product.BLANK_SHEET: PACKET_STAFF,
    Product.CALIBRATION_CARDS: READERS[Privacy.CALIBRATION],
    Product.DOOR_LIST: (Staff.ORGANISER, Staff.DOOR),
    Product.KITCHEN_LIST: READERS[Privacy.DIET],
    Product.MEDIC_LIST: READERS[Privacy.HEALTH],
    Product.PACKING_LIST: PACKET_STAFF,
    Product.PROP_LABELS: PACKET_STAFF,
}
OF_PROPS = (Product.PACKING_LIST, Product.PROP_LABELS)
# These are printed only in a game that has the feature.
NEEDS = {Product.ITEM_CARDS: Feature.EQUIPMENT}
# Downloading one of these is logged as a reading.
RESTRICTED = {Product.CALIBRATION_CARDS: Privacy.CALIBRATION, Product.MEDIC_LIST: Privacy.HEALTH}


def staff_products(actor: Actor, event: Event) -> list[Product]:
    held = rights.roles_of(actor, event)
    allowed = (product for product, roles in PRINTERS.items() if not held.isdisjoint(roles))
    return [product for product in allowed if _game_has(event, product)]


def _game_has(event: Event, product: Product) -> bool:
    if product in OF_PROPS:
        return event.uses(EventFeature.PROPS)
    if product is Product.BLANK_SHEET:
        return event.genre.has_sheets
    return product not in NEEDS or event.genre.has(NEEDS[product])


def own_products(registration: Registration) -> list[Product]:
    """What a player may print for themselves."""
    products = []
    is_cast = has_rows(sa.select(Placement).filter_by(registration_id=registration.id))
    wants_card = has_rows(sa.select(Calibration).filter_by(registration_id=registration.id, wants_card=True))
    if is_cast and setup_of(registration.event).released:
        products.append(Product.OWN_PACKET)
    if wants_card and registration.status is Status.CONFIRMED:
        products.append(Product.OWN_CARD)
    return products


def require_printer(actor: Actor, event: Event, product: Product) -> Registration | None:
    """Refuse an actor who may not have this. For a player's own, give their registration."""
    if product in PRINTERS:
        rights.require(actor, event, *PRINTERS[product])
        if product in OF_PROPS:
            require_turned_on(event, EventFeature.PROPS)
        if not _game_has(event, product):
            raise NotFound(_("This game has no such thing to print."))
        return None
    require_proof_for(actor, event.id)
    registration = session.scalar(sa.select(Registration).filter_by(account_id=actor.id, event_id=event.id))
    if registration and product in own_products(registration):
        return registration
    if product is Product.OWN_PACKET:
        raise Forbidden(_("You can download your packet once you are cast and the organisers have released it."))
    raise Forbidden(_("A card is for someone with a place who has asked for one, on the page with their limits."))
