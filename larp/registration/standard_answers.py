"""A person's answers to the standard questions."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import sqlalchemy as sa

from larp.accounts.addresses import normalise_name
from larp.database import session
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.foundation import clock
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.registration.models import SIGNED_UP, Registration, SignupTerms
from larp.registration.standard_form import StandardQuestion, standard_questions

EARLIEST_BIRTH = date(1900, 1, 1)


def asked_at(event: Event, terms: SignupTerms | None = None) -> tuple[list[StandardQuestion], list[StandardQuestion]]:
    """The standard questions that the form asks: those about the person, and those about casting."""
    asked = [each for each in standard_questions(event, terms).values() if each.asked]
    about = [each for each in asked if each.privacy is not Privacy.WISHES]
    return about, [each for each in asked if each.privacy is Privacy.WISHES]


def check_birth_date(born: date) -> None:
    if not EARLIEST_BIRTH <= born < clock.now().date():
        raise Refused(_("A date of birth is in the past, and after 1900. Check the year."), field="born")


def may_give_birth_date(registration: Registration) -> bool:
    """Whether the person may still set their date of birth. Once age is judged, only an organiser may."""
    return registration.submitted_at is None or not registration.event.minimum_age


def save_standard_answers(
    registration: Registration, values: Mapping[str, Any], *, unfinished: bool = False
) -> set[str]:
    """Check and store answers, by column, and give the columns that changed. Those not asked are ignored.

    With ``unfinished``, someone who has yet to ask for a place may leave required questions for later.
    """
    changed, may_wait = set(), unfinished and registration.status not in SIGNED_UP
    for key, question in standard_questions(registration.event).items():
        if key not in values or not question.asked or (key == "born" and not may_give_birth_date(registration)):
            continue
        if may_wait and key == "name" and not values[key]:
            continue
        value, before = normalise_name(values[key]) if key == "name" else values[key], getattr(registration, key)
        # A question that became required after someone signed up does not keep them from their other answers.
        if question.required and not value and not may_wait and (before or registration.submitted_at is None):
            raise Refused(_("This question needs an answer."), field=key)
        if value != before:
            setattr(registration, key, value)
            changed.add(key)
    if "born" in changed:
        _check_age(registration)
    for kind in ("archetypes", "factions"):
        if any(key.endswith(kind) for key in changed):
            _check_wishes(registration, kind)
    return changed


def latest_other_registration(registration: Registration) -> Registration | None:
    """The person's latest other sign-up, whose details they are offered again."""
    latest = session.scalar(
        sa.select(Registration)
        .filter_by(account_id=registration.account_id)
        .where(Registration.id != registration.id, Registration.submitted_at.is_not(None))
        .order_by(Registration.submitted_at.desc())
        .limit(1)
    )
    return latest if latest and latest.event_id not in registration.account.closed_event_ids else None


def _check_age(registration: Registration) -> None:
    if registration.born is not None:
        check_birth_date(registration.born)
    # Stopped here, a child is never asked about an adult game's topics, and we keep no details of theirs.
    if registration.old_enough is False:
        age = registration.event.minimum_age
        raise Refused(_("Everyone must be %(age)s on the first day. Check the date.", age=age), field="born")


def _check_wishes(registration: Registration, kind: str) -> None:
    names = {each.id: each.name for each in getattr(registration.event.genre, kind)}
    wished, refused = f"wished_{kind}", f"refused_{kind}"
    for key in (wished, refused):
        chosen = getattr(registration, key)
        if not names.keys() >= set(chosen):
            raise Refused(_("That is not one of the options."), field=key)
        if len(set(chosen)) < len(chosen):
            raise Refused(_("Choose each option only once."), field=key)
    if both := set(getattr(registration, wished)) & set(getattr(registration, refused)):
        if standard_questions(registration.event)[wished].asked:
            message = _("You both wish for and refuse %(name)s. Take it off one list.", name=names[min(both)])
            raise Refused(message, field=refused)
        setattr(registration, wished, [each for each in getattr(registration, wished) if each not in both])
