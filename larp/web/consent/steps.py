"""The agreement, calibration and flags, each a step of signing up and a page of the player's own.

step = CalibrationStep(registration)
if step.form.validate_on_submit():
    with refusals_shown_on(step.form):
        step.save()

{% call forms.form(step.form, _("Next")) %}{{ step.fields() }}{% endcall %}
"""

from typing import Any, Protocol

from flask import request
from markupsafe import Markup

from larp.consent import agreements, calibration, flags
from larp.consent.limits import ANSWERS, CONTACTS, SIDES, answer_to
from larp.consent.models import FlagKind
from larp.events import rights
from larp.events.models import STRENGTHS, Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.registration.models import Registration
from larp.web.consent import forms
from larp.web.kit.fields import Form, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import fragment
from larp.workflows import consent

WORDS = {"strengths": STRENGTHS, "answers": ANSWERS, "sides": SIDES, "contacts": CONTACTS, "answer_to": answer_to}


class Step(Protocol):
    title: str

    @property
    def form(self) -> Form: ...

    def fields(self) -> Markup:
        """What goes inside the form element."""

    def save(self) -> None:
        """Call once the form is valid."""


class AgreementStep:
    title: str = _l("Agreement")

    def __init__(self, registration: Registration) -> None:
        self.registration = registration
        self.agreement = agreements.current(registration.event)
        self.earlier = agreements.latest_acceptance(registration)
        self.is_accepted = self.earlier is not None and self.earlier.agreement_id == self.agreement.id
        self.form = forms.AgreementForm(photos=agreements.has_photo_consent(registration))
        self._read_this_version = self.form.version.data == str(self.agreement.version)
        self.form.version.data = str(self.agreement.version)
        if self.is_accepted:
            del self.form.accepted

    def fields(self) -> Markup:
        if not self.is_accepted and not self._read_this_version:
            # A tick given to one text is never shown beside another.
            self.form.accepted.data = False
        return fragment("consent/_agreement_step.html", step=self, form=self.form, strengths=STRENGTHS)

    def save(self) -> None:
        if not self.is_accepted:
            agreements.accept(me(), self.registration, self.agreement.version if self._read_this_version else 0)
        agreements.set_photo_consent(me(), self.registration, self.form.photos.data)


class CalibrationStep:
    title: str = _l("Your limits")

    def __init__(self, registration: Registration) -> None:
        self.registration = registration
        self.saved = calibration.read(me(), registration)
        self.carried = calibration.carried_over(me(), registration)
        self.is_carrying = self.carried is not None and "carry" in request.args
        self.form = forms.calibration_form(registration.event, self._shown())

    def fields(self) -> Markup:
        return fragment("consent/_calibration_step.html", step=self, form=self.form, **WORDS)

    def save(self) -> None:
        consent.calibrate(me(), self.registration, self._given(forms.TOPIC), self._given(forms.CONTACT))
        wishes = {"card": self.form.card.data, "keep_for_next": self.form.keep_for_next.data}
        calibration.save_wishes(me(), self.registration, **wishes)

    def _shown(self) -> dict[str, Any]:
        answers, contact = self.saved.answers, self.saved.contact
        if self.carried and self.is_carrying:
            answers, contact = self.carried.answers | answers, self.carried.contact | contact
        return {
            **{forms.TOPIC + key: answer for key, answer in answers.items()},
            **{forms.CONTACT + kind: answer for kind, answer in contact.items()},
            "card": self.saved.wants_card,
            "keep_for_next": self.saved.keep_for_next,
        }

    def _given(self, prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): data for name, data in self.form.data.items() if name.startswith(prefix) and data
        }


class FlagsStep:
    title: str = _l("Other players")

    def __init__(self, registration: Registration) -> None:
        self.registration = registration
        self.team = rights.holders(registration.event, Staff.SAFETY)
        self.own = flags.own_flags(me(), registration)
        self.form = forms.FlagsForm()
        self.form.withdraw.choices = choices({each.key: f"{each.kind.label}: {each.name}" for each in self.own})
        self.form.keep_out.choices = forms.staff_choices(registration.event, me())

    def fields(self) -> Markup:
        return fragment("consent/_flags_step.html", step=self, form=self.form)

    def save(self) -> None:
        form, registration = self.form, self.registration
        for key in {each.key for each in self.own}.intersection(form.withdraw.data or ()):
            consent.withdraw_flag(me(), registration, key)
        for kind, field in ((FlagKind.PLAY_WITH, form.play_with), (FlagKind.KEEP_APART, form.keep_apart)):
            for name in forms.lines(field.data):
                try:
                    consent.raise_flag(me(), registration, kind, name)
                except Refused as refusal:
                    refusal.field = field.name
                    raise
        if form.name.data or form.text.data:
            if not form.kind.data:
                raise Refused(_("Choose which of the two this is."), field="kind")
            keep_out = form.keep_out.data or ()
            consent.raise_flag(me(), registration, FlagKind(form.kind.data), form.name.data, form.text.data, keep_out)


def limits_warning(registration: Registration) -> Markup:
    """Show it before a player asks for a place or pays. It is empty unless they cannot avoid what they rule out."""
    topics = calibration.unavoidable_above(registration.event, calibration.read(me(), registration).answers)
    return fragment("consent/_limits_warning.html", topics=topics, strengths=STRENGTHS) if topics else Markup()
