"""Answers to the organiser's own questions of the flags' kind. Like flags, they are hidden from whom they name."""

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.consent.matching import texts_naming
from larp.consent.visibility import desk_view_for
from larp.database import session
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.registration.form_models import Answer, Question
from larp.registration.models import Registration


def hidden_from(actor: Actor, event: Event) -> set[int]:
    """The ids of the answers that this member of the safety team, or second contact, must not see."""
    query = sa.select(Answer).join(Question).filter_by(event_id=event.id, privacy=Privacy.FLAGS)
    own = sa.select(Registration.id).filter_by(account_id=actor.id)
    if actor.id is None or not (answers := session.scalars(query.where(Answer.registration_id.not_in(own))).all()):
        return set()
    desk_view, texts = desk_view_for(actor, event), {answer.id: answer.text for answer in answers}
    hidden = {answer.id for answer in answers if desk_view.since and answer.created_at < desk_view.since}
    if desk_view.team:
        hidden |= texts.keys() - texts_naming(
            event.campaign_id, [each.account_id or 0 for each in desk_view.team], texts
        )
    return hidden | texts_naming(event.campaign_id, [actor.id], texts)
