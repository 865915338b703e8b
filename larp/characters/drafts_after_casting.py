"""What becomes of a player's work in the builder when they are given a Lead."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager

from larp.characters import mails
from larp.characters.draft_models import DraftStage, SheetDraft
from larp.characters.models import LEAD, Character, Standing
from larp.database import session
from larp.events.models import Campaign
from larp.foundation.i18n import _en

SET_BY_ROLE = ("archetype", "faction")


def begun_leads(campaign: Campaign, player_ids: Collection[int]) -> sa.ColumnElement[bool]:
    """The Leads that these players have begun, and that have never been approved."""
    theirs = (Character.campaign_id == campaign.id) & Character.player_id.in_(player_ids) & (Character.kind == LEAD)
    return theirs & (Character.standing == Standing.ACTIVE) & Character.creation.is_(None)


def follow_players(given: Collection[Character]) -> None:
    """Move each newly cast player's draft to the Lead that they were given, or else return it to them."""
    leads = {(each.campaign_id, each.player_id): each for each in given if each.playable and each.kind == LEAD}
    theirs = sa.select(SheetDraft).join(Character).options(contains_eager(SheetDraft.character))
    theirs = theirs.where(SheetDraft.player_id.in_([player for _campaign, player in leads]), Character.kind == LEAD)
    drafts = session.scalars(theirs.order_by(SheetDraft.id.desc())).all()
    drafted = {(draft.character_id, draft.player_id) for draft in drafts}
    for draft in drafts:
        if (lead := leads.get((draft.character.campaign_id, draft.player_id))) is None:
            continue
        recast = draft.character.standing is Standing.SHELVED and lead.may_rebuild
        if recast and (lead.id, draft.player_id) not in drafted:
            draft.character = lead
            drafted.add((lead.id, draft.player_id))
        if draft.stage is DraftStage.SUBMITTED and (why := _obstacle(draft, lead)):
            draft.stage, draft.notes = DraftStage.RETURNED, why
            draft.character.rebuild_allowed |= draft.character is lead and not lead.may_rebuild
            mails.sheet_overtaken(draft.character, why)


def _obstacle(draft: SheetDraft, lead: Character) -> str:
    if draft.character is not lead:
        kept = _en(
            "You play %(name)s, and a player has one Lead at a time. This sheet is kept for later.", name=lead.name
        )
        return kept if draft.character.creation is None else ""
    if any((draft.creation.get(key) or "") != getattr(lead, key) for key in SET_BY_ROLE):
        return _en(
            "Your role has another Archetype or faction, and the sheet has taken them. Check it and submit again."
        )
    return ""
