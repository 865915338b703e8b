"""Mailing imported people the link by which they claim their place."""

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.links import mail_claim_link
from larp.accounts.models import Actor
from larp.accounts.writing_to import writing_to
from larp.database import lock, session
from larp.events.models import EventState, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict
from larp.foundation.i18n import _, _l
from larp.foundation.settings import settings
from larp.jobs import outbox
from larp.jobs.models import Lane
from larp.registration.models import Registration, Status
from larp.transfer.models import Import, ImportedPerson

INVITE = "transfer.invite"
# Few enough that the door never waits for the database.
AT_A_TIME = 100


def invite(actor: Actor, record: Import) -> None:
    """Have everyone whom this import added mailed, once."""
    require(actor, record.event, Staff.ORGANISER)
    if lock(record.event).state is not EventState.OPEN:
        raise Conflict(_("The links lead to the event, so they can be sent only while it is open."))
    record.invited_at = clock.now()
    outbox.enqueue(INVITE, Lane.MAIL, event_id=record.event_id, import_id=record.id)


def mail_some(import_id: int) -> None:
    """Write to the next few, and leave the rest to another job. Safe to call twice."""
    if (record := session.get(Import, import_id)) is None:
        return
    lock(record.event)
    waiting = sa.select(ImportedPerson).filter_by(import_id=import_id, added=True, invited=False).limit(AT_A_TIME)
    people = session.scalars(waiting.options(joinedload(ImportedPerson.registration, Registration.account))).all()
    for person in people:
        person.invited = True
        if person.registration.status is not Status.CANCELLED:
            _mail(person.registration)
    if len(people) == AT_A_TIME:
        outbox.enqueue(INVITE, Lane.MAIL, event_id=record.event_id, import_id=import_id)


def _mail(registration: Registration) -> None:
    event, account = registration.event, registration.account
    subject = _l("Your sign-up for %(event)s", event=event.name)
    why = _l(
        "The organisers of %(event)s have entered your sign-up. Its status: %(status)s.\n\n"
        "Follow this link to accept the agreement, and to check your answers and your limits.",
        event=event.name,
        status=registration.status.label,
    )
    path = f"/events/{event.slug}/me"
    if account.proven_at:
        with writing_to(account, event) as reader:
            reader.send(subject, why, settings().base_url + path)
    else:
        mail_claim_link(account, subject, why, path, event=event)
