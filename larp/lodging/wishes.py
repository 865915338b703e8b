"""Where, and with whom, a person would like to sleep."""

from collections.abc import Iterable

import sqlalchemy as sa

from larp.accounts.addresses import LONGEST_NAME
from larp.accounts.models import Actor
from larp.database import add, lock, session
from larp.events.models import Staff
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import one_line
from larp.lodging.models import BedWish, RoomKind
from larp.registration.models import Registration

MOST_NAMES = 10


def wish_of(registration: Registration) -> BedWish | None:
    return session.scalar(sa.select(BedWish).filter_by(registration_id=registration.id))


def save_wish(
    actor: Actor,
    registration: Registration,
    *,
    needs_bed: bool = True,
    kind: RoomKind | None = None,
    step_free: bool = False,
    quiet: bool = False,
    share_with: Iterable[str] = (),
) -> None:
    """Save where and with whom someone would like to sleep. For them, or an organiser on their word."""
    if actor.id != registration.account_id:
        require(actor, registration.event, Staff.ORGANISER)
    names = list(dict.fromkeys(filter(None, map(one_line, share_with))))
    if len(names) > MOST_NAMES or any(len(name) > LONGEST_NAME for name in names):
        raise Refused(_("Give up to %(most)s names, one on each line.", most=MOST_NAMES), field="share_with")
    wish = wish_of(lock(registration)) or add(BedWish(registration_id=registration.id))
    wish.needs_bed, wish.kind, wish.step_free, wish.quiet, wish.share_with = needs_bed, kind, step_free, quiet, names
