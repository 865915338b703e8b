"""Where a mail's replies go, and who has asked not to be mailed an event's letters."""

import sqlalchemy as sa
from itsdangerous import BadSignature, URLSafeSerializer

from larp import mail
from larp.accounts.models import Account
from larp.database import add, lock, session
from larp.events.models import Event, Staff, StaffGrant
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.foundation.settings import settings
from larp.mail.compose import ReplyAddresses
from larp.mail.models import Mail, MailState
from larp.roster.models import Letter, LetterCopy, Unsubscription


def reply_address(event: Event, author_id: int | None = None) -> str:
    """The event's own address for replies; else the letter's author's; else its first organiser's."""
    if event.reply_to:
        return event.reply_to
    if author_id is not None:
        return session.get_one(Account, author_id).email
    ours = (StaffGrant.campaign_id == event.campaign_id) & (
        StaffGrant.event_id.is_(None) | (StaffGrant.event_id == event.id)
    )
    organisers = sa.select(Account.email).join(StaffGrant, StaffGrant.account_id == Account.id)
    first = organisers.where(ours, StaffGrant.role == Staff.ORGANISER).order_by(StaffGrant.id).limit(1)
    return session.scalar(first) or ""


def prepare_replies(message: Mail) -> ReplyAddresses:
    """Just before a mail goes: where its reader can answer. A letter that they have asked to stop is held back."""
    # A reply would quote the link that signs its writer in.
    if message.event_id is None or message.secret:
        return ReplyAddresses()
    event = session.get_one(Event, message.event_id)
    letter = session.scalar(sa.select(Letter).join(LetterCopy).where(LetterCopy.mail_id == message.id))
    if letter is None:
        return ReplyAddresses(reply_address(event))
    if message.state in mail.UNSENT and is_unsubscribed(message.account_id, event):
        message.state, message.trouble = MailState.UNSUBSCRIBED, None
    url = f"{settings().base_url}/unsubscribe/{token_for(message.account_id, event)}"
    return ReplyAddresses(reply_address(event, letter.author_id), url)


def token_for(account_id: int, event: Event) -> str:
    """Return a token that lets its holder stop and restart these letters, and nothing else."""
    return _signer().dumps([account_id, event.id])


def read_token(token: str) -> tuple[Account, Event]:
    try:
        account_id, event_id = _signer().loads(token)
    except BadSignature:
        raise NotFound(_("This link is not whole. Copy all of it from the mail.")) from None
    account, event = session.get(Account, account_id), session.get(Event, event_id)
    if account is None or event is None:
        raise NotFound(_("The event or the account is gone, so no more announcements will come."))
    return account, event


def is_unsubscribed(account_id: int, event: Event) -> bool:
    return session.scalar(sa.select(Unsubscription.id).filter_by(account_id=account_id, event_id=event.id)) is not None


def set_unsubscribed(account: Account, event: Event, unsubscribed: bool) -> None:
    session.execute(sa.delete(Unsubscription).filter_by(account_id=lock(account).id, event_id=event.id))
    if unsubscribed:
        add(Unsubscription(account_id=account.id, event_id=event.id))


def events_unsubscribed(account: Account) -> dict[Event, str]:
    """The events whose letters are not mailed to someone, each with the token that restarts them."""
    events = sa.select(Event).join(Unsubscription).where(Unsubscription.account_id == account.id).order_by(Event.id)
    return {event: token_for(account.id, event) for event in session.scalars(events)}


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(settings().secret_key(), salt="unsubscribe")
