"""Options with limited places. A pick counts once its owner is confirmed; until then it is only a wish."""

from collections import Counter
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager

from larp.database import session
from larp.events.models import Event
from larp.registration.form_models import Answer, Option, Pick, Question
from larp.registration.models import Registration, Status
from larp.registration.replies import SEPARATOR


def taken(options: Iterable[Option]) -> Counter[int]:
    """How many people with a place hold each option."""
    if not (ids := [option.id for option in options]):
        return Counter()
    held = sa.select(Pick.option_id, sa.func.count()).join(Answer).join(Registration).group_by(Pick.option_id)
    rows = session.execute(held.where(Pick.option_id.in_(ids), Registration.status == Status.CONFIRMED))
    return Counter(dict(iter(rows)))


def stock(event: Event) -> dict[int, int]:
    """The places left in each limited option. Whoever acts on this locks the event first."""
    limited = sa.select(Option).where(Option.places.is_not(None)).join(Question).filter_by(event_id=event.id)
    options = session.scalars(limited.execution_options(populate_existing=True)).all()
    held = taken(options)
    return {option.id: max(0, (option.places or 0) - held[option.id]) for option in options}


def settle(event: Event, newcomers: Sequence[Registration]) -> list[Registration]:
    """Just before these people are confirmed, drop the picks that there is no room for. Gives those who lost one."""
    if not (left := stock(event)):
        return []
    order = {registration.id: number for number, registration in enumerate(newcomers)}
    wished = sa.select(Pick).join(Answer).where(Pick.option_id.in_(left), Answer.registration_id.in_(order))
    picks = session.scalars(wished.options(contains_eager(Pick.answer)))
    unlucky = set()
    for pick in sorted(picks, key=lambda each: order[each.answer.registration_id]):
        left[pick.option_id] -= 1
        if left[pick.option_id] < 0:
            unlucky.add(pick.answer.registration_id)
            drop(pick)
    return [registration for registration in newcomers if registration.id in unlucky]


def drop(pick: Pick) -> None:
    """Take it out of its answer, which goes with its last pick."""
    answer = pick.answer
    answer.picks.remove(pick)
    answer.text = SEPARATOR.join(each.label for each in answer.picks)
    if not answer.picks:
        session.delete(answer)
