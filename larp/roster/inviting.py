"""Inviting the people of an earlier event, who may then sign up before everyone else."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import aliased, joinedload

from larp import audit
from larp.accounts.models import Actor
from larp.accounts.writing_to import writing_to
from larp.database import add, count_rows, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require, roles_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _l
from larp.foundation.languages import in_language
from larp.foundation.text import fingerprint
from larp.registration.lookup import confirmed, confirmed_players
from larp.registration.mails import format_moment
from larp.registration.models import SIGNED_UP, Registration, Status
from larp.registration.place_models import InvitedPlayer
from larp.registration.terms import takes_sign_ups, terms_of
from larp.roster.models import Letter, LetterCopy, Unsubscription
from larp.signup.early_access import invited_only_until


def earlier_events(actor: Actor, event: Event) -> list[Event]:
    """List the earlier events that the actor organises and that had anyone: this campaign's, the latest first."""
    require(actor, event, Staff.ORGANISER)
    had_people = sa.exists().where(Registration.event_id == Event.id, Registration.status == Status.CONFIRMED)
    earlier = sa.select(Event).where(Event.starts_at < event.starts_at, had_people)
    found = session.scalars(earlier.order_by(Event.campaign_id != event.campaign_id, Event.starts_at.desc()))
    return [each for each in found if Staff.ORGANISER in roles_of(actor, each)]


def not_yet_invited(actor: Actor, event: Event, earlier: Event, *, with_crew: bool) -> Sequence[Registration]:
    """List those who had a place at ``earlier``, and have neither an invitation to this event nor a sign-up for it."""
    for each in (event, earlier):
        require(actor, each, Staff.ORGANISER)
    here = aliased(Registration)
    known = sa.union(
        sa.select(InvitedPlayer.account_id).filter_by(event_id=event.id),
        sa.select(here.account_id).where(here.event_id == event.id),
    )
    people = (confirmed if with_crew else confirmed_players)(earlier).where(Registration.account_id.not_in(known))
    found = session.scalars(people.options(joinedload(Registration.account)).order_by(Registration.folded_name))
    # An account that has not proven the address may be a stranger's.
    return [each for each in found if earlier.id not in each.account.closed_event_ids]


def invite(actor: Actor, event: Event, earlier: Event, message: str, *, with_crew: bool = False) -> int:
    """Invite those who have not been yet, and return how many. One who stopped the earlier letters gets no mail."""
    people = not_yet_invited(actor, lock(event), earlier, with_crew=with_crew)
    if not takes_sign_ups(event):
        raise Conflict(_("An invitation leads to the sign-up form, so it can go only while the event is open."))
    if not people:
        raise Refused(_("Everyone from %(event)s is invited already, or has signed up.", event=earlier.name))
    subject = _l("You are invited to %(event)s", event=event.name)
    key = fingerprint(["invitation", [each.id for each in people]])
    with in_language(event.language):
        body = _body(event, earlier, message)
        letter = add(Letter(event_id=event.id, author_id=actor.id, key=key, subject=str(subject), body=body))
    stopped = set(session.scalars(sa.select(Unsubscription.account_id).filter_by(event_id=earlier.id)))
    for person in people:
        session.add(InvitedPlayer(event_id=event.id, account_id=person.account_id))
        if person.account_id not in stopped:
            with writing_to(person.account, event) as reader:
                copy = reader.send(subject, _body(event, earlier, message).replace("{name}", person.name))
            session.add(LetterCopy(letter_id=letter.id, mail_id=copy.id))
    audit.record("event.players-invited", actor.id, event_id=event.id, count=len(people))
    return len(people)


def count_invited(event: Event) -> tuple[int, int]:
    """How many are invited, and how many of them have signed up."""
    invited = sa.select(InvitedPlayer.account_id).filter_by(event_id=event.id)
    signed_up = sa.select(Registration).filter_by(event_id=event.id).where(Registration.status.in_(SIGNED_UP))
    return count_rows(invited), count_rows(signed_up.where(Registration.account_id.in_(invited)))


def _body(event: Event, earlier: Event, message: str) -> str:
    until = invited_only_until(terms_of(event))
    paragraphs = [
        message,
        _("You had a place at %(earlier)s, so you are invited to %(event)s.", earlier=earlier.name, event=event.name),
        _("You can sign up now. Everyone else can from %(time)s.", time=format_moment(event, until)) if until else "",
        _("Sign in with the address that this came to, and sign up here:"),
        event.url(),
    ]
    return "\n\n".join(filter(None, paragraphs))
