"""What a Director may offer for a good pitch. Each is a line in a ledger."""

from collections.abc import Collection

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.characters import ledger
from larp.characters.models import Character, Milestone
from larp.characters.rule_refusals import require_playable
from larp.characters.sheets import sheet_of
from larp.database import session
from larp.events.models import Event
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _en
from larp.registration.models import Registration
from larp.story.models import Comment, Incentive, Pitch


def eligible_characters(event: Event, pitch: Pitch) -> dict[Character, int]:
    """The characters of its author and of those who commented, each with its player's account id."""
    spoke = Registration.account_id.in_(sa.select(Comment.author_id).filter_by(pitch_id=pitch.id))
    query = sa.select(Character, Registration.account_id).select_from(Placement).join(Character).join(Registration)
    query = query.where(Placement.event_id == event.id, spoke | (Registration.account_id == pitch.author_id))
    return dict(session.execute(query.order_by(Character.id)).all())


def give_incentives(
    actor: Actor, event: Event, pitch: Pitch, offered: Collection[Incentive], character_ids: Collection[int]
) -> None:
    """Write incentives in the characters' ledgers. XP is paid at once; the Director keeps the rest in play."""
    chosen = [each for each in eligible_characters(event, pitch) if each.id in character_ids]
    if not chosen or len(chosen) < len(set(character_ids)):
        raise Refused(_("Choose who gets them, among the characters of those who took part."), field="character_ids")
    # The ledger outlives the player, and passes to the next one, so it does not quote the pitch.
    reason = _en("Agreed in the Writer's Room of %(event)s", event=event.name)
    for character in ledger.lock_all(Character.id.in_([each.id for each in chosen])):
        require_playable(character)
        if Incentive.AWARD in offered:
            amount = event.genre.episode_award_for(sheet_of(character))
            ledger.award(actor, character, amount, reason, key=f"pitch-{pitch.id}")
        promises = [str(each.label) for each in Incentive if each in offered and each is not Incentive.AWARD]
        ledger.append(
            actor.id, [ledger.NewEntry(character, Milestone.PROMISE, each, reason=reason) for each in promises]
        )
