"""A player's own consent: the agreement, their limits and card, and their flags."""

from markupsafe import Markup

from larp.consent import agreements, calibration
from larp.events.models import Event
from larp.foundation.i18n import _
from larp.registration.lookup import own_registration
from larp.registration.models import Registration, Status
from larp.web.consent.steps import WORDS, AgreementStep, CalibrationStep, FlagsStep, StepPage, limits_warning
from larp.web.kit.access import signed_in
from larp.web.kit.guards import limiter
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, refusals_shown_on

blueprint = pages("consent", "/events/<slug:event>/me")
# One counter for all these forms and for reports, so that it does not record who sent an anonymous one.
sending_limit = limiter.shared_limit("60/10 minutes", "consent", key_func=lambda: str(me().id), methods=["POST"])


@blueprint.route("/agreement", methods=["GET", "POST"])
@signed_in
@sending_limit
def agreement(event: Event) -> Response:
    return _on_its_own(event, AgreementStep(own_registration(me(), event)), _("Saved."), "me.show")


@blueprint.route("/limits", methods=["GET", "POST"])
@signed_in
@sending_limit
def limits(event: Event) -> Response:
    step = CalibrationStep(own_registration(me(), event))
    warning = limits_warning(step.registration) if step.saved.answers else ""
    return _on_its_own(event, step, _("Your limits are saved, and apply from now."), "me.show", warning)


@blueprint.route("/flags", methods=["GET", "POST"])
@signed_in
@sending_limit
def flags(event: Event) -> Response:
    return _on_its_own(event, FlagsStep(own_registration(me(), event)), _("Your flags are saved."), "consent.flags")


@blueprint.get("/card")
@signed_in
def card(event: Event) -> Response:
    registration = own_registration(me(), event)
    saved = calibration.read(me(), registration)
    return page("consent/card.html", event=event, registration=registration, saved=saved, **WORDS)


def consent_card(registration: Registration) -> Markup:
    event, saved = registration.event, calibration.read(me(), registration)
    accepted = agreements.has_accepted(registration)
    is_coming = registration.status not in (Status.DRAFT, Status.CANCELLED, Status.TOO_YOUNG)
    return fragment(
        "consent/_me.html",
        event=event,
        is_coming=is_coming,
        saved=saved,
        unanswered=calibration.unanswered(event, saved.answers),
        goes_past=bool(calibration.unavoidable_above(event, saved.answers)),
        accepted=accepted,
        accepted_before=accepted or agreements.latest_acceptance(registration) is not None,
        photos=agreements.has_photo_consent(registration),
    )


def _on_its_own(event: Event, step: StepPage, message: str, then: str, warning: str = "") -> Response:
    if step.form.validate_on_submit():
        with refusals_shown_on(step.form):
            step.save()
            return done(message, then, event=event)
    return page("consent/step.html", event=event, step=step, form=step.form, warning=warning)
