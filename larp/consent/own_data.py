"""A person's consent data: giving it to them, erasing it, and forgetting it after an event."""

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent import flags, flags_after_erasure, mentions
from larp.consent.matching import WRITTEN_BY_PEOPLE
from larp.consent.models import Acceptance, Calibration, CalibrationTotals, Case, CaseKind, Flag, PhotoConsent
from larp.database import Json, session
from larp.events.models import Campaign, Event
from larp.foundation.i18n import _
from larp.registration.models import Registration


def export(account: Account) -> Json:
    """All that they told us, ready for JSON. Nothing that others said of them is here, nor what their flags matched."""
    registrations = session.scalars(sa.select(Registration).filter_by(account_id=account.id).order_by(Registration.id))
    raised = sa.select(Flag, Campaign.slug).join(Campaign).where(Flag.author_id == account.id).order_by(Flag.id)
    written = sa.select(Case).where(Case.reporter_id == account.id, Case.kind.in_(WRITTEN_BY_PEOPLE)).order_by(Case.id)
    return {
        "events": [_at_one_event(each) for each in registrations.all()],
        "flags": [
            {"campaign": slug, "kind": flag.kind.value, "name": flag.name, "raised": flag.created_at.isoformat()}
            for flag, slug in session.execute(raised)
        ],
        "told_to_the_safety_team": [
            {"kind": case.kind.value, "names": case.names, "text": case.text, "sent": case.created_at.isoformat()}
            for case in session.scalars(written)
            if case.text or case.kind is CaseKind.REPORT
        ],
    }


def erase(account: Account) -> None:
    """Delete an account's consent data. What it told the safety team stays, no longer tied to it."""
    for flag in session.scalars(sa.select(Flag).filter_by(author_id=account.id)).all():
        flags.remove(flag, _("The player erased their account, and the flag with it."))
    flags_after_erasure.leave_traces(account)
    mentions.erase_name(account)
    session.execute(sa.update(Case).filter_by(reporter_id=account.id).values(reporter_id=None))
    theirs = sa.select(Registration.id).filter_by(account_id=account.id)
    for model in (Calibration, Acceptance, PhotoConsent):
        session.execute(sa.delete(model).where(model.registration_id.in_(theirs)))


def forget_calibration(event: Event) -> int:
    """Erase the limits that have expired, and say how many people's."""
    session.execute(sa.delete(CalibrationTotals).filter_by(event_id=event.id))
    return len(session.scalars(sa.delete(Calibration).where(_expires(event)).returning(Calibration.id)).all())


def list_expiring(event: Event) -> list[int]:
    """The registrations that have answers which ``forget_calibration`` would erase."""
    found = session.execute(sa.select(Calibration.registration_id, Calibration.answers).where(_expires(event)))
    return [registration_id for registration_id, answers in found if answers]


def _expires(event: Event) -> sa.ColumnElement[bool]:
    """Limits that are kept for the next event stay until it has been answered."""
    answered_later = (
        sa.select(Registration.account_id)
        .join(Calibration)
        .join(Registration.event)
        .where(Event.campaign_id == event.campaign_id, Event.starts_at > event.starts_at)
        .where(Calibration.checked_at.is_not(None))
    )
    here = sa.select(Registration.id).filter_by(event_id=event.id)
    superseded = here.where(Registration.account_id.in_(answered_later.correlate(None)))
    goes = ~Calibration.keep_for_next | Calibration.registration_id.in_(superseded)
    return Calibration.registration_id.in_(here) & goes


def _at_one_event(registration: Registration) -> Json:
    mine = {"registration_id": registration.id}
    row = session.scalar(sa.select(Calibration).filter_by(**mine))
    columns = ["answers", "contact", "wants_card", "keep_for_next"]
    # What an import offered is for the address's proven owner.
    if registration.account.proven_at:
        columns.append("offered")
    return {
        "event": registration.event.slug,
        "calibration": row and {column: getattr(row, column) for column in columns},
        "agreements": [
            {"version": each.agreement.version, "accepted": each.created_at.isoformat(), "on_paper": each.on_paper}
            for each in session.scalars(sa.select(Acceptance).filter_by(**mine).order_by(Acceptance.id)).all()
        ],
        "photo_consent": session.scalar(sa.select(PhotoConsent.id).filter_by(**mine)) is not None,
    }
