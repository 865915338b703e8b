"""Options with limited places. A pick counts once its owner is confirmed; until then it is only a wish."""

from collections import Counter
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager

from larp.database import session
from larp.events.models import Event
from larp.registration.answer_checks import SEPARATOR
from larp.registration.form_models import Answer, PickedOption, Question, QuestionOption
from larp.registration.models import Registration, Status


def count_taken(options: Iterable[QuestionOption]) -> Counter[int]:
    """How many people with a place hold each option."""
    if not (ids := [option.id for option in options]):
        return Counter()
    held = (
        sa.select(PickedOption.option_id, sa.func.count())
        .join(Answer)
        .join(Registration)
        .group_by(PickedOption.option_id)
    )
    rows = session.execute(held.where(PickedOption.option_id.in_(ids), Registration.status == Status.CONFIRMED))
    return Counter(dict(iter(rows)))


def places_left(event: Event) -> dict[int, int]:
    """The places left in each limited option. Whoever acts on this locks the event first."""
    limited = (
        sa.select(QuestionOption).where(QuestionOption.places.is_not(None)).join(Question).filter_by(event_id=event.id)
    )
    options = session.scalars(limited.execution_options(populate_existing=True)).all()
    held = count_taken(options)
    return {option.id: max(0, (option.places or 0) - held[option.id]) for option in options}


def drop_sold_out_picks(event: Event, newcomers: Sequence[Registration]) -> list[Registration]:
    """Just before these people are confirmed, drop the picks that there is no room for. Gives those who lost one."""
    if not (left := places_left(event)):
        return []
    order = {registration.id: number for number, registration in enumerate(newcomers)}
    wished = (
        sa.select(PickedOption).join(Answer).where(PickedOption.option_id.in_(left), Answer.registration_id.in_(order))
    )
    picks = session.scalars(wished.options(contains_eager(PickedOption.answer)))
    unlucky = set()
    for pick in sorted(picks, key=lambda each: order[each.answer.registration_id]):
        left[pick.option_id] -= 1
        if left[pick.option_id] < 0:
            unlucky.add(pick.answer.registration_id)
            drop_pick(pick)
    return [registration for registration in newcomers if registration.id in unlucky]


def drop_pick(pick: PickedOption) -> None:
    """Take it out of its answer, which goes with its last pick."""
    answer = pick.answer
    answer.picks.remove(pick)
    answer.text = SEPARATOR.join(each.label for each in answer.picks)
    if not answer.picks:
        session.delete(answer)
