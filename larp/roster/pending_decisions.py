"""What waits for one member of staff to decide, across features."""

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.casting.models import ContentRequest, Draft, Placement, Reply
from larp.characters import reviews, spends
from larp.characters.access import DIRECTING
from larp.characters.draft_models import Stage
from larp.checkin.review import count_troubles
from larp.consent import desk
from larp.consent.sight import sight_of
from larp.database import count_rows
from larp.events.models import Event, Staff
from larp.events.rights import DESK, roles_of
from larp.story import review
from larp.story.models import Missive, Pitch


def duties_of(account: Account, event: Event) -> dict[str, int]:
    """How many of each kind, leaving out the kinds with none."""
    held = roles_of(account, event)
    counts: dict[str, int] = {}
    if not held.isdisjoint(DESK):
        counts |= desk.waiting(sight_of(account, event))
    if not held.isdisjoint(DIRECTING):
        counts["sheets"] = count_rows(reviews.queue(account, event, Stage.SUBMITTED))
        counts["pitches"] = count_rows(sa.select(Pitch).filter_by(event_id=event.id, ruling=None))
        counts["missives"] = count_rows(sa.select(Missive).filter_by(event_id=event.id, answered_at=None))
        counts["spends"] = count_rows(spends.awaiting_approval(account, event))
    if Staff.ORGANISER in held:
        counts["troubles"] = count_troubles(event)
    if Staff.CASTER in held:
        withheld = len(review.list_withheld(account, event))
        counts["content"] = count_rows(sa.select(ContentRequest).filter_by(event_id=event.id, sent=True)) + withheld
        counts["recasts"] = count_rows(sa.select(Draft).filter_by(event_id=event.id, proposal=True))
        counts["refusals"] = count_rows(sa.select(Placement).filter_by(event_id=event.id, reply=Reply.WANTS_ANOTHER))
    return {kind: count for kind, count in counts.items() if count}
