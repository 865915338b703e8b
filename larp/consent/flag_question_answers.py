"""Answers to the organiser's own questions of the flags' kind. Like flags, they are hidden from whom they name."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.consent.matching import texts_naming
from larp.consent.report_readers import say_whom_to_turn_to
from larp.consent.visibility import DeskView, all_desk_views, desk_view_for
from larp.database import session
from larp.events.models import Event
from larp.events.rights import Privacy
from larp.foundation.i18n import _
from larp.registration.form_models import Answer, Question
from larp.registration.models import Registration


def hidden_from(actor: Actor, event: Event) -> set[int]:
    """The ids of the answers that this member of the safety team, or second contact, must not see."""
    own = sa.select(Registration.id).filter_by(account_id=actor.id)
    if actor.id is None or not (answers := _list_answers(event, Answer.registration_id.not_in(own))):
        return set()
    return _hidden_among(answers, desk_view_for(actor, event))


def warn_of_unread(registration: Registration, questions: Collection[Question]) -> str:
    """Return what to tell someone if nobody else can read their answer to one of these questions, or else nothing."""
    event, asked = registration.event, [each.id for each in questions if each.privacy is Privacy.FLAGS]
    theirs = (Answer.registration_id == registration.id) & Answer.question_id.in_(asked)
    unread = _list_answers(event, theirs) if asked else []
    for account_id, desk_view in all_desk_views(event).items() if unread else ():
        if account_id != registration.account_id:
            hidden = _hidden_among(unread, desk_view)
            unread = [answer for answer in unread if answer.id in hidden]
    if not unread:
        return ""
    text = "\n".join(each.text for each in unread)
    news = _("One of your answers for the safety team is kept, but nobody can read it yet.")
    return f"{news} {say_whom_to_turn_to(event, registration.account, text.splitlines(), text)}"


def _list_answers(event: Event, condition: sa.ColumnElement[bool]) -> Sequence[Answer]:
    query = sa.select(Answer).join(Question).filter_by(event_id=event.id, privacy=Privacy.FLAGS)
    return session.scalars(query.where(condition)).all()


def _hidden_among(answers: Sequence[Answer], desk_view: DeskView) -> set[int]:
    campaign_id, texts = desk_view.event.campaign_id, {answer.id: answer.text for answer in answers}
    hidden = {answer.id for answer in answers if desk_view.since and answer.created_at < desk_view.since}
    if desk_view.team:
        hidden |= texts.keys() - texts_naming(campaign_id, [each.account_id or 0 for each in desk_view.team], texts)
    return hidden | texts_naming(campaign_id, [desk_view.account_id or 0], texts)
