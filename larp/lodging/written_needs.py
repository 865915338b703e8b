"""Access needs in people's own words, which an organiser reads before beds are chosen for them."""

import enum

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.database import session
from larp.events.models import Event, Staff
from larp.events.rights import Privacy, require
from larp.registration.answers import answers_of
from larp.registration.form_models import QuestionKind
from larp.registration.models import Registration
from larp.registration.questions import questions_of

_WRITTEN = (QuestionKind.SHORT_TEXT, QuestionKind.LONG_TEXT)


class BedNeed(enum.Flag):
    """What an organiser takes someone's words to ask of a bed."""

    NOTHING = 0
    STEP_FREE = enum.auto()
    QUIET = enum.auto()


def list_written_needs(actor: Actor, event: Event, condition: sa.ColumnElement[bool]) -> dict[Registration, str]:
    """Those who wrote of access needs, under the standard question or one of the organiser's, with what they wrote."""
    require(actor, event, Staff.ORGANISER)
    asked = [each for each in questions_of(event) if each.privacy is Privacy.ACCESS and each.kind in _WRITTEN]
    answers = answers_of(actor, event, questions=asked)
    wrote = (Registration.access_needs != "") | Registration.id.in_(list(answers))
    people = sa.select(Registration).filter_by(event_id=event.id).where(condition, wrote)
    return {
        each: " · ".join(filter(None, [each.access_needs, *answers.get(each.id, {}).values()]))
        for each in session.scalars(people.order_by(Registration.folded_name, Registration.id))
    }
