"""Keeping anonymous answers so that nothing joins one to a person, or to that person's other answers.

No answer has a row, so it has no id, time, place on the disk or transaction of its own. A survey holds one *pool*: for
each question, its replies in sorted order. Replies enter the pool five people at a time, and those five are marked as
having answered in the same step, so two copies of the database never differ by one person. Until then, who has
answered and what they said are encrypted with the secret key, which is not in the database.
"""

import base64
import hmac
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken

from larp.consent.calibration_totals import FEWEST
from larp.database import Json, add, session
from larp.foundation.settings import settings
from larp.registration.answer_checks import Reply
from larp.registration.form_models import Question, Survey
from larp.surveys.models import SealedAnswers, SurveyRecipient


@dataclass
class _Waiting:
    recipient_ids: list[int] = field(default_factory=list)
    pool: Json = field(default_factory=dict)


def has_answered(recipient: SurveyRecipient) -> bool:
    """For the person's own pages only."""
    return recipient.answered or recipient.id in _unseal(recipient.survey).recipient_ids


def keep(recipient: SurveyRecipient, replies: Mapping[Question, Reply]) -> None:
    """Add one person's checked replies. The caller holds the event's lock."""
    survey, waiting = recipient.survey, _unseal(recipient.survey)
    waiting.recipient_ids = sorted([*waiting.recipient_ids, recipient.id])
    waiting.pool = _mixed(waiting.pool, {str(question.id): [reply] for question, reply in replies.items() if reply})
    if len(waiting.recipient_ids) >= FEWEST:
        theirs = SurveyRecipient.id.in_(waiting.recipient_ids)
        session.execute(sa.update(SurveyRecipient).where(theirs).values(answered=True))
        _pour(survey, waiting)
        waiting = _Waiting()
    _seal(survey, waiting)


def finish(survey: Survey) -> None:
    """Pool the last answers and forget who answered. With fewer than five in all, they stay sealed."""
    if survey.pooled >= FEWEST:
        _pour(survey, _unseal(survey))
        session.execute(sa.delete(SealedAnswers).filter_by(survey_id=survey.id))
        session.execute(sa.update(SurveyRecipient).filter_by(survey_id=survey.id).values(answered=False))


def is_revealed(survey: Survey) -> bool:
    """Whether its results are out. They come out once, so that there are never two to compare."""
    return survey.closed_at is not None and survey.pooled >= FEWEST


def _pour(survey: Survey, waiting: _Waiting) -> None:
    survey.pool, survey.pooled = _mixed(survey.pool or {}, waiting.pool), survey.pooled + len(waiting.recipient_ids)


def _mixed(one: Json, other: Json) -> Json:
    return {key: sorted([*one.get(key, ()), *other.get(key, ())]) for key in sorted({*one, *other})}


def _sealed(survey: Survey) -> SealedAnswers | None:
    query = sa.select(SealedAnswers).filter_by(survey_id=survey.id)
    return session.scalar(query.execution_options(populate_existing=True))


def _seal(survey: Survey, waiting: _Waiting) -> None:
    row = _sealed(survey) or add(SealedAnswers(survey_id=survey.id, content="", created_at=survey.created_at))
    # A token otherwise states, unencrypted, when it was made.
    row.content = _cipher().encrypt_at_time(json.dumps(asdict(waiting)).encode(), 0).decode()


def _unseal(survey: Survey) -> _Waiting:
    row = _sealed(survey)
    try:
        return _Waiting(**json.loads(_cipher().decrypt(row.content))) if row else _Waiting()
    except InvalidToken:
        # The secret key has changed. As after a restore, those few people are asked again.
        return _Waiting()


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hmac.digest(settings().secret_key().encode(), b"surveys", "sha256")))
