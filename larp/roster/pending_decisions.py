"""What waits for one member of staff to decide, across features."""

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.casting.models import ContentRequest, Draft, Placement, RoleReply
from larp.characters import reviews, spends
from larp.characters.access import DIRECTING
from larp.characters.draft_models import DraftStage
from larp.checkin.door_log import count_troubles
from larp.consent import flag_review
from larp.consent.visibility import desk_view_for
from larp.database import count_rows
from larp.events.models import Event, Staff
from larp.events.rights import DESK, roles_of
from larp.story import caster_review
from larp.story.models import DowntimeMessage, Pitch


def count_pending_decisions(account: Account, event: Event) -> dict[str, int]:
    """Count what waits for this member of staff, by kind, leaving out the kinds with none."""
    held = roles_of(account, event)
    counts: dict[str, int] = {}
    if not held.isdisjoint(DESK):
        counts |= flag_review.count_waiting(desk_view_for(account, event))
    if not held.isdisjoint(DIRECTING):
        counts["sheets"] = count_rows(reviews.list_drafts(account, event, DraftStage.SUBMITTED))
        counts["pitches"] = count_rows(sa.select(Pitch).filter_by(event_id=event.id, ruling=None))
        counts["downtime"] = count_rows(sa.select(DowntimeMessage).filter_by(event_id=event.id, answered_at=None))
        counts["spends"] = count_rows(spends.awaiting_approval(account, event))
    if Staff.ORGANISER in held:
        counts["troubles"] = count_troubles(event)
    if Staff.CASTER in held:
        withheld = len(caster_review.list_withheld(account, event))
        counts["content"] = count_rows(sa.select(ContentRequest).filter_by(event_id=event.id, sent=True)) + withheld
        counts["recasts"] = count_rows(sa.select(Draft).filter_by(event_id=event.id, proposal=True))
        counts["refusals"] = count_rows(
            sa.select(Placement).filter_by(event_id=event.id, reply=RoleReply.WANTS_ANOTHER)
        )
    return {kind: count for kind, count in counts.items() if count}
