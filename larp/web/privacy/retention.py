"""How long an event keeps health answers and limits: the organiser's periods, and a player's wish to keep theirs."""

from markupsafe import Markup
from wtforms import BooleanField, IntegerField
from wtforms.validators import InputRequired, NumberRange

from larp.events.models import Event, Staff
from larp.foundation.i18n import _, _l
from larp.privacy import retention
from larp.registration.lookup import own_registration
from larp.registration.models import Registration
from larp.web.kit.access import signed_in, staff
from larp.web.kit.fields import Form
from larp.web.kit.identity import me
from larp.web.kit.pages import Response, done, fragment, page, pages, refusals_shown_on

blueprint = pages("retention", "/events/<slug:event>")


class PeriodsForm(Form):
    health_days = IntegerField(
        _l("Days to keep health answers"),
        [InputRequired(), NumberRange(1, retention.LONGEST_DAYS)],
        description=_l("Notes for the medic, emergency contacts, and your own questions that only the medic reads."),
    )
    calibration_days = IntegerField(
        _l("Days to keep limits"),
        [InputRequired(), NumberRange(1, retention.LONGEST_DAYS)],
        description=_l("Answers on topics and physical contact, and your own questions of that kind."),
    )


class KeepForm(Form):
    health = BooleanField(_l("Keep my health answers and emergency contact for the next event"))
    calibration = BooleanField(_l("Keep my limits for the next event"))


@blueprint.route("/set-up/keeping", methods=["GET", "POST"])
@staff(Staff.ORGANISER)
def periods(event: Event) -> Response:
    form = PeriodsForm(obj=event)
    if form.validate_on_submit():
        with refusals_shown_on(form):
            health, calibration = form.health_days.data or 0, form.calibration_days.data or 0
            retention.set_periods(me(), event, health_days=health, calibration_days=calibration)
            return done(_("Saved."), "retention.periods", event=event)
    return page("privacy/periods.html", event=event, form=form)


@blueprint.route("/me/keeping", methods=["GET", "POST"])
@signed_in
def own(event: Event) -> Response:
    registration = own_registration(me(), event)
    form = KeepForm(obj=retention.kept_by(me(), registration))
    if form.validate_on_submit():
        retention.set_kept_answers(me(), registration, retention.KeptAnswers(form.health.data, form.calibration.data))
        return done(_("Saved."), "retention.own", event=event)
    return page("privacy/keep.html", event=event, form=form, kept=retention.kept_by(me(), registration))


def card(registration: Registration) -> Markup:
    return fragment("privacy/_card.html", event=registration.event, kept=retention.kept_by(me(), registration))
