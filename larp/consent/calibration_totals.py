"""What an organiser may know of calibration: roughly how many gave each answer, and nothing of any one person."""

from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.consent.limits import Answers, answer_to
from larp.consent.models import Calibration, CalibrationTotals
from larp.database import add, lock, session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation import clock
from larp.registration.models import Registration, Status

FEWEST = 5


def totals(actor: Actor, event: Event) -> CalibrationTotals | None:
    """Return the rounded totals, or None until five confirmed people have answered.

    The figures move only once five people have changed, or comparing two looks would give one person's answers away.
    """
    rights.require(actor, event, Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER, Staff.SAFETY)
    query = sa.select(Calibration.registration_id, Calibration.answers, Calibration.checked_at).join(Registration)
    rows = session.execute(query.where(Registration.event_id == event.id, Registration.status == Status.CONFIRMED))
    answered = {registration_id: (answers, at) for registration_id, answers, at in rows if answers}
    of_event = sa.select(CalibrationTotals).filter_by(event_id=event.id)
    tally = session.scalar(of_event)
    changed = answered.keys() ^ set(tally.registration_ids if tally else ())
    changed |= {each for each, (_answers, at) in answered.items() if tally and at and at > tally.created_at}
    if len(changed) < FEWEST:
        return tally
    lock(event)
    tally = session.scalar(of_event) or add(CalibrationTotals(event_id=event.id, registration_ids=[], at_least={}))
    everyone = [answers for answers, _at in answered.values()]
    tally.at_least = {each.topic: rounded_counts(everyone, each.topic) for each in event.ingredients}
    tally.registration_ids, tally.created_at = sorted(answered), clock.now()
    return tally


def rounded_counts(everyone: Iterable[Answers], topic: str) -> dict[str, int]:
    """Counts rounded down to fives. Five people or more are always left out, so subtraction finds no small group."""
    counts = Counter(answer for answers in everyone if (answer := answer_to(answers, topic)))
    shown = {answer: count // FEWEST * FEWEST for answer, count in sorted(counts.items())}
    if shown and counts.total() - sum(shown.values()) < FEWEST:
        shown[max(shown, key=shown.__getitem__)] -= FEWEST
    return {answer: count for answer, count in shown.items() if count > 0}
