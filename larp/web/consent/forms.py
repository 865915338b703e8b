"""The forms that players fill in. None has an answer chosen for them."""

import functools
from typing import Any

from flask_babel import get_locale
from wtforms import BooleanField, HiddenField, RadioField
from wtforms.validators import DataRequired, Optional

from larp.accounts.models import Account
from larp.consent.limits import ANSWERS, CONTACT_ANSWERS, CONTACTS, SIDES
from larp.consent.models import FlagKind
from larp.events.models import Event
from larp.events.rights import grants_at
from larp.foundation.i18n import _, _l
from larp.web.kit.fields import CheckboxesField, Form, ParagraphField, TextField, choices

TOPIC, CONTACT = "topic-", "contact-"
_KEEP_OUT = _l("Staff who must not see this")


class AgreementForm(Form):
    version = HiddenField(_l("Version"))
    accepted = BooleanField(
        _l("I have read this agreement, and I accept it"), [DataRequired(_l("Tick the box to accept the agreement."))]
    )
    photos = BooleanField(
        _l("I may be photographed, and the pictures published"),
        description=_l("Optional. It has no bearing on your place, and you can change it at any time."),
    )


class CalibrationForm(Form):
    card = BooleanField(
        _l("Make me a calibration card"),
        description=_l("A page of your own to show to scene partners. It is never on your badge or in your packet."),
    )
    keep_for_next = BooleanField(
        _l("Keep my answers for the next event"),
        description=_l("Otherwise they are erased after this one. Next time they count only once you confirm them."),
    )


def calibration_form(event: Event, data: dict[str, Any] | None) -> CalibrationForm:
    """A question for each of the event's topics, each side of a topic, and each kind of touch."""
    return _calibration_form(tuple((each.topic, each.name) for each in event.ingredients), str(get_locale()))(data=data)


@functools.lru_cache(maxsize=32)
def _calibration_form(topics: tuple[tuple[str, str], ...], _language: str) -> type[CalibrationForm]:
    # Translated once, and not again for each of some 170 options.
    for_touch, for_topic, for_side = (
        {value: str(label) for value, label in answers.items()}
        for answers in (CONTACT_ANSWERS, ANSWERS, ANSWERS | {"": _("As above")})
    )

    def choice(label: str, answers: dict[str, str]) -> RadioField:
        return RadioField(str(label), [Optional()], choices=choices(answers))

    fields = {CONTACT + kind: choice(label, for_touch) for kind, label in CONTACTS.items()}
    for topic, name in topics:
        fields[TOPIC + topic] = choice(name, for_topic)
        for side, label in SIDES.items():
            fields[f"{TOPIC}{topic}:{side}"] = choice(label, for_side)
    return type("EventCalibrationForm", (CalibrationForm,), fields)


class FlagsForm(Form):
    withdraw = CheckboxesField(_l("Your flags"), description=_l("Tick one to withdraw it."), validate_choice=False)
    play_with = ParagraphField(
        _l("I would like to play with"), longest=2000, description=_l("A wish. One full name on each line.")
    )
    keep_apart = ParagraphField(
        _l("Keep me apart from"),
        longest=2000,
        description=_l("A rule that no staff member can override. You need no reason. One full name on each line."),
    )
    kind = RadioField(
        _l("What kind of thing is it?"),
        [Optional()],
        choices=choices(
            {
                FlagKind.CANNOT_ATTEND.value: _l("I cannot attend the same event as this person"),
                FlagKind.CONCERN.value: _l("I have a safety concern about this person"),
            }
        ),
    )
    name = TextField(_l("Their full name"))
    text = ParagraphField(_l("What the safety team should know"), description=_l("Optional."))
    keep_out = CheckboxesField(_KEEP_OUT, coerce=int)


class ReportForm(Form):
    text = ParagraphField(_l("What happened?"), required=True)
    names = ParagraphField(
        _l("Who is it about?"),
        longest=2000,
        description=_l("Optional. One full name on each line. Nobody you name can see it, whatever their role."),
    )
    keep_out = CheckboxesField(_KEEP_OUT, coerce=int)
    anonymous = BooleanField(
        _l("Send it anonymously"),
        description=_l(
            "Nothing that is stored ties it to you, so the team cannot answer you and you cannot open it again. "
            "They hear of it within the hour."
        ),
    )


def staff_choices(event: Event, but: Account) -> list[Any]:
    """Those who can be kept out: all the staff, since any of them might join the safety team later."""
    roles: dict[Account, list[str]] = {}
    for grant in grants_at(event):
        if grant.account_id != but.id:
            roles.setdefault(grant.account, []).append(str(grant.role.label))
    return choices({str(each.id): f"{each.name} ({', '.join(dict.fromkeys(held))})" for each, held in roles.items()})


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
