"""The agreement, calibration and flags, each a step of signing up and a page of the player's own.

step = CalibrationStep(registration)
if step.form.validate_on_submit():
    with refusals_shown_on(step.form):
        step.save()

{% call forms.form(step.form, _("Next")) %}{{ step.fields() }}{% endcall %}
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from flask import flash, request
from markupsafe import Markup

from larp.consent import agreements, calibration, flags, raising_flags
from larp.consent.limits import ANSWERS, CONTACTS, SIDES, answer_to
from larp.consent.models import Flag, FlagKind
from larp.consent.report_readers import say_whom_to_turn_to
from larp.events.models import STRENGTHS
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _l
from larp.foundation.languages import (
    current_language,
)
from larp.foundation.rule_words import colon
from larp.recasting import consent_changes
from larp.registration.models import Registration
from larp.web.consent import forms
from larp.web.kit.fields import Form, choices
from larp.web.kit.identity import me
from larp.web.kit.pages import fragment

WORDS = {"strengths": STRENGTHS, "answers": ANSWERS, "sides": SIDES, "contacts": CONTACTS, "answer_to": answer_to}


class StepPage(Protocol):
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
        self.agreement = agreements.current_agreement(registration.event)
        is_stored = registration.id is not None
        self.earlier = agreements.latest_acceptance(registration) if is_stored else None
        self.is_accepted = self.earlier is not None and self.earlier.agreement_id == self.agreement.id
        self._allows_photos = is_stored and agreements.has_photo_consent(registration)
        self.form = forms.AgreementForm(photos=self._allows_photos)
        self._read_this_version = self.form.version.data == str(self.agreement.version)
        self.form.version.data = str(self.agreement.version)
        if self.is_accepted:
            del self.form.accepted

    def fields(self) -> Markup:
        wording = agreements.wording_digest(self.agreement)
        is_reworded = self.form.wording.data not in (None, "", wording)
        self.form.wording.data = wording
        if not self.is_accepted and (is_reworded or not self._read_this_version):
            # A tick given to one text is never shown beside another.
            self.form.accepted.data = False
        self.form.shown_in.data = current_language()
        changes = agreements.changes_in(self.registration.event, self.agreement) if self.earlier else ""
        return fragment("consent/_agreement_step.html", step=self, changes=changes, form=self.form, strengths=STRENGTHS)

    def save(self) -> None:
        if not self.is_accepted:
            version = self.agreement.version if self._read_this_version else 0
            language, wording = self.form.shown_in.data, self.form.wording.data
            agreements.accept(me(), self.registration, version, shown_in=language, wording=wording)
        if self.form.photos.data != self._allows_photos:
            agreements.set_photo_consent(me(), self.registration, self.form.photos.data)


class CalibrationStep:
    title: str = _l("Your limits")

    def __init__(self, registration: Registration) -> None:
        self.registration = registration
        self.saved = calibration.read(me(), registration)
        self.is_carrying = "carry" in request.args and self.carried is not None
        self.form = forms.calibration_form(registration.event, self._shown())
        self._drawn_from = self.form.limits_version.data or ""
        # A page that comes back with a question shows the newer answers, so it is no longer stale.
        self.form.limits_version.data = calibration.version_of(self.saved)

    @cached_property
    def carried(self) -> calibration.CarriedOver | None:
        return calibration.carried_over(me(), self.registration)

    def fields(self) -> Markup:
        return fragment("consent/_calibration_step.html", step=self, form=self.form, **WORDS)

    def save(self) -> None:
        given = self._given(forms.TOPIC), self._given(forms.CONTACT)
        if not consent_changes.calibrate(me(), self.registration, *given, drawn_from=self._drawn_from):
            news = _(
                "Your limits had changed since you opened that page, so wherever the two differ the stricter answer "
                "stands. To loosen one, open your limits and save them again."
            )
            flash(news, "warning")
        card, keep = self.form.card.data, self.form.keep_for_next.data
        if (card, keep) != (self.saved.wants_card, self.saved.keep_for_next):
            calibration.save_wishes(me(), self.registration, card=card, keep_for_next=keep)

    def _shown(self) -> dict[str, Any]:
        answers, contact = self.saved.answers, self.saved.contact
        if self.is_carrying and self.carried:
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
        self.own = flags.own_flags(me(), registration)
        typed = (request.form.get(name, "")[: forms.LONGEST_LIST] for name in ("play_with", "keep_apart", "name"))
        self.doubts = raising_flags.list_doubts(registration, [line for text in typed for line in forms.lines(text)])
        self.form = forms.flags_form(self.doubts)
        self.form.withdraw.choices = choices({each.key: f"{each.kind.label}{colon()}{each.name}" for each in self.own})
        self.form.offer_readers(registration.event, me())

    def fields(self) -> Markup:
        event = self.registration.event
        unread = flags.list_unread(event, self.own)
        return fragment(
            "consent/_flags_step.html",
            step=self,
            form=self.form,
            questions=[self.form[forms.doubt_key(*doubt)] for doubt in self.doubts],
            unread=[(flag, flags.find_case(flag) if flag.kind.opens_case else None) for flag in unread],
            advice=self._advise(unread) if unread else "",
        )

    def save(self) -> None:
        form, registration = self.form, self.registration
        for key in {each.key for each in self.own}.intersection(form.withdraw.data or ()):
            flags.withdraw(me(), registration, key)
        meanings = {(name, each.id): form[forms.doubt_key(name, each)].data == "yes" for name, each in self.doubts}
        raised: list[Flag] = []
        for kind, field in ((FlagKind.PLAY_WITH, form.play_with), (FlagKind.KEEP_APART, form.keep_apart)):
            for line in forms.lines(field.data):
                try:
                    raised += consent_changes.raise_flags(me(), registration, kind, line, meanings=meanings)
                except Refused as refusal:
                    refusal.field = field.name
                    raise
        if form.kind.data or form.name.data or form.text.data or form.readers.data:
            if not form.kind.data:
                raise Refused(_("Choose which of the two this is."), field="kind")
            concern = FlagKind(form.kind.data), form.name.data, form.text.data, form.chosen_readers()
            with form.asking_about_mentions():
                raised += consent_changes.raise_flags(me(), registration, *concern, meanings)
        if unread := flags.list_unread(registration.event, raised):
            # The message travels in a cookie, so it names no flag.
            news = _(
                "Nobody can read one of your flags yet. It applies only if the name is exact, or you confirmed it."
            )
            flash(f"{news} {self._advise(unread)}", "warning")

    def _advise(self, unread: Sequence[Flag]) -> str:
        text = "\n".join(case.text for flag in unread if flag.kind.opens_case and (case := flags.find_case(flag)))
        return say_whom_to_turn_to(self.registration.event, me(), [flag.name for flag in unread], text)


def limits_warning(registration: Registration) -> Markup:
    """Show it before a player asks for a place or pays. It is empty unless they cannot avoid what they rule out."""
    topics = calibration.unavoidable_above(registration.event, calibration.read(me(), registration).answers)
    return fragment("consent/_limits_warning.html", topics=topics, strengths=STRENGTHS) if topics else Markup()
