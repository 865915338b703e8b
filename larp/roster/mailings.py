"""Writing to part of the roster, and following what became of an event's mail."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import mail
from larp.accounts.models import Account, Actor
from larp.accounts.writing_to import writing_to
from larp.database import add, lock, session
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation import clock
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint
from larp.jobs.models import Job, JobState
from larp.mail.models import Mail, MailState, MailTrouble
from larp.registration.models import Registration
from larp.roster.filters import RosterFilter
from larp.roster.listing import Roster
from larp.roster.models import Letter, LetterCopy

WRITERS = (Staff.ORGANISER, Staff.DIRECTOR)


@dataclass(frozen=True)
class MailFailure:
    address: str
    state: MailState
    # None where only the server's own words are known.
    trouble: MailTrouble | None
    reply: str
    count: int


def recipients(actor: Actor, event: Event, view: RosterFilter) -> Sequence[Registration]:
    """List those whom the filter chooses. Cancelled people are included only by status or one by one."""
    require(actor, event, *WRITERS)
    query = sa.select(Registration).where(*Roster(actor, event).conditions(view))
    if not (view.status or view.id or view.need):
        query = query.where(Registration.status.not_in(["cancelled", "too-young"]))
    query = query.options(joinedload(Registration.account))
    return session.scalars(query.order_by(Registration.folded_name, Registration.id)).all()


def digest_of_recipients(people: Sequence[Registration]) -> str:
    """Return a digest of these recipients, so that a letter goes only to those whom its preview named."""
    return fingerprint([each.id for each in people])


def personalise(text: str, registration: Registration) -> str:
    event = registration.event
    page = event.url("/me")
    # The name goes in last, so that nothing in it is read as a placeholder.
    return text.replace("{page}", page).replace("{name}", registration.name)


def send(
    actor: Actor, event: Event, view: RosterFilter, subject: str, body: str, *, key: str, preview_digest: str
) -> Letter:
    people = recipients(actor, lock(event), view)
    if earlier := session.scalar(sa.select(Letter).filter_by(event_id=event.id, key=key)):
        if (earlier.subject, earlier.body) != (subject, body):
            raise Conflict(_("This message has gone already, with other words. Copy your text into a new one."))
        return earlier
    if not people:
        raise Refused(_("Nobody matches, so there is nobody to write to."))
    if preview_digest != digest_of_recipients(people):
        raise Conflict(_("The list of recipients has changed since the preview. Check it, and send again."))
    letter = add(Letter(event_id=event.id, author_id=actor.id, key=key, subject=subject, body=body))
    for each in people:
        with writing_to(each.account, event) as reader:
            copy = reader.send(personalise(subject, each), personalise(body, each))
        session.add(LetterCopy(letter_id=letter.id, mail_id=copy.id))
    return letter


def letters_of(actor: Actor, event: Event) -> sa.Select[Letter]:
    require(actor, event, *WRITERS)
    return sa.select(Letter).filter_by(event_id=event.id).order_by(Letter.id.desc())


def deliveries(letters: Sequence[Letter]) -> dict[int, Counter[MailState]]:
    query = sa.select(LetterCopy.letter_id, Mail.state, sa.func.count()).join(Mail)
    query = query.where(LetterCopy.letter_id.in_([letter.id for letter in letters]))
    counts: dict[int, Counter[MailState]] = defaultdict(Counter)
    for letter_id, state, count in session.execute(query.group_by(LetterCopy.letter_id, Mail.state)):
        counts[letter_id][state] = count
    return counts


def failures(actor: Actor, event: Event) -> list[MailFailure]:
    """List failed mail by address, without subjects: organisers may not read all of the event's mail."""
    require(actor, event, Staff.ORGANISER)
    alike = Mail.address, Mail.state, Mail.trouble
    query = sa.select(*alike, sa.func.max(Mail.failure), sa.func.count()).where(_failed(event))
    return [MailFailure(*row) for row in session.execute(query.group_by(*alike).order_by(*alike))]


def retry_failures(actor: Actor, event: Event) -> int:
    """Try each failed or held-up mail again now, to its owner's present address."""
    require(actor, lock(event), Staff.ORGANISER)
    failed = session.execute(sa.select(Mail, Account.email).join(Account).where(_failed(event))).all()
    for message, address in failed:
        message.address, message.state, message.trouble, message.tries = address, MailState.WAITING, None, 0
    theirs = Job.arguments["mail_id"].as_integer().in_([message.id for message, _address in failed])
    held_back = (Job.event_id == event.id) & (Job.state == JobState.RUNNING)
    again = sa.update(Job).where(Job.task == mail.DELIVER, Job.open_runs == 0, theirs | held_back)
    session.execute(again.values(state=JobState.QUEUED, attempts=0, due_at=clock.now()))
    return len(failed)


def _written_to(account_id: int) -> sa.Select[Mail]:
    return sa.select(Mail).filter_by(account_id=account_id, secret=False).order_by(Mail.id.desc())


def inbox(account: Account) -> sa.Select[Mail]:
    """What has been written to someone, but for sign-in links."""
    return _written_to(account.id).where(Mail.event_id.is_(None) | Mail.event_id.not_in(account.closed_event_ids))


def latest_about(event: Event, account: Account) -> Sequence[Mail]:
    return session.scalars(_written_to(account.id).filter_by(event_id=event.id).limit(3)).all()


def _failed(event: Event) -> sa.ColumnElement[bool]:
    return (Mail.event_id == event.id) & ((Mail.state == MailState.FAILED) | Mail.trouble.is_not(None))
