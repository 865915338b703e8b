"""An organiser's corrections to someone's ordinary answers, or to an address that nobody has claimed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import mail
from larp.accounts.addresses import find_account, normalise_address
from larp.accounts.links import mail_claim_link
from larp.accounts.models import Account, Actor, MailedLink
from larp.accounts.writing_to import writing_to
from larp.characters.models import Character
from larp.consent import flags
from larp.database import has_rows, lock, session
from larp.events import rights
from larp.events.models import Campaign, Event, Staff, StaffGrant
from larp.events.rights import READERS, RESTRICTED, Privacy
from larp.foundation.errors import Conflict, Forbidden
from larp.foundation.i18n import _, _l
from larp.mail.models import Mail
from larp.registration import answers, codes, standard_answers
from larp.registration.answer_checks import Reply
from larp.registration.form_models import Question
from larp.registration.history import log_act
from larp.registration.models import CheckinCode, CodeKind, Registration
from larp.registration.note_models import Correction
from larp.registration.questions import questions_of
from larp.registration.standard_form import StandardQuestion, standard_questions
from larp.registration.terms import is_upcoming

ADDRESS = "email"
ORDINARY = frozenset(kind for kind, readers in READERS.items() if Staff.ORGANISER in readers) - RESTRICTED


@dataclass(frozen=True)
class ShownCorrection:
    at: datetime
    by: str | None
    title: str
    before: str
    after: str


def correctable(registration: Registration) -> tuple[list[StandardQuestion], list[Question]]:
    """The standard questions, and the organiser's own, whose answers an organiser may correct.

    A date of birth is recorded with the place that it decides. Only the player takes back a refusal of a role.
    """
    event = registration.event
    standard = [
        each
        for each in standard_questions(event).values()
        if each.asked and each.privacy in ORDINARY and each.key != "born" and not each.key.startswith("refused_")
    ]
    shown = answers.shown_questions(questions_of(event, retired=False), answers.own_answers(registration))
    return standard, [each for each in shown if each.privacy in ORDINARY]


def correct_answers(
    actor: Actor, registration: Registration, values: Mapping[str, Any], replies: Mapping[Question, Reply]
) -> int:
    """Change standard answers, by column, and replies to the organiser's questions. Return how many changed.

    Each change is kept, and someone who has claimed their account is told which answers to look at.
    """
    event = lock(registration.event)
    rights.require(actor, event, Staff.ORGANISER)
    standard, own = correctable(lock(registration))
    if not ({each.key for each in standard} >= values.keys() and set(own) >= replies.keys()):
        raise Forbidden(_("Only they can change that answer."))
    before = _ordinary_answers(registration, standard)
    hidden = _restricted_answers(registration)
    if "name" in standard_answers.save_standard_answers(registration, values, unfinished=True):
        if not registration.account.claimed and registration.account.name == before["name"]:
            registration.account.name = registration.name
        flags.match_newcomers(event, [registration])
    answers.save_answers(actor, registration, replies, unfinished=True)
    if _restricted_answers(registration) != hidden:
        raise Conflict(_("Other questions follow from that choice, and you may not read them. Ask them to change it."))
    after = _ordinary_answers(registration, standard)
    changed = [each for each in before if before[each] != after[each]]
    for each in changed:
        key, question = (each, None) if isinstance(each, str) else ("", each)
        _keep(actor, registration, key, before[each], after[each], question)
    if changed:
        log_act("registration.corrected", actor, registration)
        titles = {each.key: str(each.title) for each in standard}
        _tell_person(registration, [titles[each] if isinstance(each, str) else each.title for each in changed])
    return len(changed)


def correct_address(actor: Actor, registration: Registration, typed: str) -> None:
    """Change the address of someone who has not claimed their account. What went to the old one stops working."""
    event = lock(registration.event)
    rights.require(actor, event, Staff.ORGANISER)
    account, address = lock(lock(registration).account), normalise_address(typed)
    if address == account.email:
        return
    _check_may_readdress(actor, account)
    if find_account(address):
        message = _(
            "That address cannot be given to them. If they already use it here, ask them to sign up with it, "
            "and cancel this sign-up."
        )
        raise Conflict(message, field="email")
    _keep(actor, registration, ADDRESS, account.email, address)
    log_act("registration.address-corrected", actor, registration)
    account.email = address
    had_link = session.scalars(sa.delete(MailedLink).filter_by(account_id=account.id).returning(MailedLink.id)).all()
    unsent = Mail.account_id == account.id, Mail.state.in_(mail.UNSENT)
    session.execute(sa.delete(Mail).where(*unsent, Mail.secret | (Mail.qr_text != "")))
    session.execute(sa.update(Mail).where(*unsent).values(address=address))
    _replace_mailed_tickets(account)
    if had_link and is_upcoming(event):
        why = _l("The organisers of %(event)s have your sign-up. Follow this link to check it.", event=event.name)
        subject = _l("Your sign-up for %(event)s", event=event.name)
        mail_claim_link(account, subject, why, f"/events/{event.slug}/me", event=event)
    _tell_safety_team(actor, registration)


def corrections_of(actor: Actor, registration: Registration) -> list[ShownCorrection]:
    """List the corrections to answers that the actor may read, the latest first."""
    event = registration.event
    readable = rights.readable_kinds(actor, event) & ORDINARY
    known = {key: (str(each.title), each.privacy) for key, each in standard_questions(event).items()}
    known[ADDRESS] = _("Mail address"), Privacy.CONTACT
    query = sa.select(Correction).filter_by(registration_id=registration.id).order_by(Correction.id.desc())
    shown = []
    for each in session.scalars(query.options(joinedload(Correction.author), joinedload(Correction.question))):
        title, kind = (each.question.title, each.question.privacy) if each.question else known.get(each.key, ("", None))
        if kind in readable:
            by = each.author.name if each.author else None
            shown.append(ShownCorrection(each.created_at, by, title, each.before, each.after))
    return shown


def corrected_addresses(event: Event) -> dict[str, str]:
    """Map each address that was corrected here, and is nobody's at this event now, to its person's present one."""
    here = sa.select(Account.email).join(Registration, Registration.account_id == Account.id)
    here = here.where(Registration.event_id == event.id)
    corrected = here.add_columns(Correction.before).join(Correction, Correction.registration_id == Registration.id)
    rows = session.execute(corrected.where(Correction.key == ADDRESS, Correction.before.not_in(here.correlate(None))))
    return {old: present for present, old in rows}


def _ordinary_answers(registration: Registration, standard: list[StandardQuestion]) -> dict[str | Question, str]:
    texts: dict[str | Question, str] = {}
    for question in standard:
        value = getattr(registration, question.key)
        if isinstance(value, list):
            names = {each.id: each.name for each in getattr(registration.event.genre, question.key.partition("_")[2])}
            ids = value if question.key == "wished_archetypes" else sorted(value)
            value = ", ".join(str(names.get(each, each)) for each in ids)
        texts[question.key] = value
    given = answers.own_answers(registration)
    own = [each for each in questions_of(registration.event) if each.privacy in ORDINARY]
    return texts | {each: given[each.id].text if each.id in given else "" for each in own}


def _restricted_answers(registration: Registration) -> set[int]:
    return {key for key, each in answers.own_answers(registration).items() if each.question.privacy not in ORDINARY}


def _keep(
    actor: Actor, registration: Registration, key: str, before: str, after: str, question: Question | None = None
) -> None:
    whose = {"registration_id": registration.id, "author_id": actor.id}
    session.add(Correction(**whose, key=key, question=question, before=before, after=after))


def _tell_person(registration: Registration, titles: list[str]) -> None:
    event = registration.event
    if registration.account.claimed:
        with writing_to(registration.account, event) as reader:
            news = _(
                "An organiser has corrected these answers of yours: %(titles)s", titles="; ".join(map(str, titles))
            )
            subject = _("%(event)s: your answers were corrected", event=event.name)
            reader.send(subject, news, event.url("/sign-up/review"))


def _check_may_readdress(actor: Actor, account: Account) -> None:
    """Whoever has the new address gets the whole account, so all that it holds must be the actor's to give."""
    if account.claimed:
        raise Conflict(_("They have claimed their account, so only they can change its address."), field="email")
    events = sa.select(Event).join(Registration).where(Registration.account_id == account.id)
    campaigns = sa.select(Campaign).join(Character).where(Character.player_id == account.id)
    scopes: list[rights.Scope] = list(session.scalars(events))
    attended = {event.campaign_id for event in scopes if isinstance(event, Event)}
    scopes += [each for each in session.scalars(campaigns) if each.id not in attended]
    is_staff = has_rows(sa.select(StaffGrant).filter_by(account_id=account.id))
    if (
        is_staff
        or account.may_start_campaigns
        or any(Staff.ORGANISER not in rights.roles_of(actor, each) for each in scopes)
    ):
        message = _(
            "This address is also in use beyond the events that you organise, or for a staff role, so it stays. "
            "Sign them up with the right one, and cancel this sign-up."
        )
        raise Conflict(message, field="email")


def _replace_mailed_tickets(account: Account) -> None:
    theirs = sa.select(CheckinCode.registration_id).join(Registration).where(Registration.account_id == account.id)
    mailed = CheckinCode.kind == CodeKind.TICKET, CheckinCode.revoked_at.is_(None), CheckinCode.mailed_at.is_not(None)
    if ids := session.scalars(theirs.where(*mailed)).all():
        codes.revoke(ids, CodeKind.TICKET)
        codes.issue(ids, CodeKind.TICKET)


def _tell_safety_team(actor: Actor, registration: Registration) -> None:
    event = registration.event
    body = _l(
        "An organiser has changed the address of %(name)s, who has not claimed their account yet. Whoever has the new "
        "address can claim it, and read all that was filed for them. Their page shows the change, and who made it.",
        name=registration.name,
    )
    subject = _l("%(event)s: an address was corrected", event=event.name)
    for member in rights.accounts_with_role(event, Staff.SAFETY):
        if member.id != actor.id:
            with writing_to(member, event) as reader:
                sent = reader.send(subject, body, event.url(f"/roster/{registration.id}"))
            mail.mention(sent, registration.account_id)
