"""A player starts a character of their own, instead of waiting to be given one."""

from larp.accounts.models import Account
from larp.characters import beginnings
from larp.characters.models import Character
from larp.characters.windows import TO_COME
from larp.events.models import Event
from larp.foundation.database import lock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _
from larp.registration.lookup import own_registration
from larp.registration.models import SIGNED_UP, Registration


def may_start(registration: Registration) -> bool:
    return registration.status in SIGNED_UP and registration.ticket_type.plays and registration.event.state in TO_COME


def start(account: Account, event: Event) -> Character:
    if not may_start(lock(own_registration(account, event))):
        raise Conflict(_("To start a character, be signed up as a player for an event that is still to come."))
    return beginnings.start_lead(account, event)
