"""A Director gives a character to a player, or takes it back."""

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Actor
from larp.casting import cast_changes, publishing
from larp.casting.models import Placement
from larp.characters import ledger, lifecycle, mails
from larp.characters.access import DIRECTING, require_director
from larp.characters.draft_models import SheetDraft
from larp.characters.ledger import NewEntry
from larp.characters.models import LEAD, Character, Milestone
from larp.characters.rule_refusals import checked_reason, require_playable, require_sheet
from larp.database import lock, session
from larp.events.models import Event
from larp.events.rights import roles_of
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en
from larp.registration.models import SIGNED_UP, Registration


def candidates(actor: Actor, events: list[Event]) -> dict[int, Registration]:
    """By account, the latest sign-up of everyone at those of these events that the actor directs."""
    directed = [each.id for each in events if not roles_of(actor, each).isdisjoint(DIRECTING)]
    query = sa.select(Registration).join(Event, Event.id == Registration.event_id)
    query = query.where(Event.id.in_(directed), Registration.status.in_(SIGNED_UP)).order_by(Event.starts_at)
    latest = {each.account_id: each for each in session.scalars(query)}
    return dict(sorted(latest.items(), key=lambda item: item[1].folded_name))


def give(actor: Actor, character: Character, account_id: int, reason: str, *, swap: bool = False) -> list[Event]:
    """Make it this player's, with its ledger and companions. Gives the events whose published cast lost a role by it.

    A player has one Lead at a time: with ``swap``, the one that they have is taken back.
    """
    reason = _begin(actor, character, reason)
    require_playable(character)
    if account_id == character.player_id:
        return []
    if (registration := candidates(actor, character.campaign.events).get(account_id)) is None:
        raise Refused(_("Choose someone who has signed up."), field="player")
    touched = []
    other = lifecycle.active_characters(character.campaign, [account_id]).get(account_id)
    if other and character.kind == LEAD:
        if not swap:
            message = _("A player has one Lead at a time, and this one has another. Say that it is taken back.")
            raise Conflict(message, field="swap")
        touched += take_back(actor, other, reason)
    touched += _change_hands(actor, character, account_id, _en("Given to a player"), reason)
    lifecycle.add_to_event([character], registration.event)
    mails.given(character, reason)
    return list(dict.fromkeys(touched))


def take_back(actor: Actor, character: Character, reason: str) -> list[Event]:
    """Leave it with no player. Gives what ``give`` does."""
    reason = _begin(actor, character, reason)
    return (
        _change_hands(actor, character, None, _en("Taken back from its player"), reason) if character.player_id else []
    )


def _begin(actor: Actor, character: Character, reason: str) -> str:
    require_director(actor, character)
    for event in sorted(character.campaign.events, key=lambda each: each.id):
        lock(event)
    require_sheet(lock(character))
    if character.owner:
        raise Conflict(_("A companion goes with its owner. Give %(name)s instead.", name=character.owner.name))
    return checked_reason(reason)


def _change_hands(actor: Actor, character: Character, account_id: int | None, summary: str, reason: str) -> list[Event]:
    former, touched = character.player_id, []
    if former:
        mails.taken_back(character, reason)
    for placement in session.scalars(sa.select(Placement).filter_by(character_id=character.id)).all():
        if not cast_changes.is_over(event := placement.registration.event):
            # As one that was brought, it is not shelved with the role.
            placement.returning = True
            publishing.remove_placements(event, [placement])
            touched.append(event)
    lifecycle.hand_over({character.id: None})
    for event in touched:
        lifecycle.add_to_event([character], event)
    lifecycle.hand_over({character.id: account_id})
    character.rebuild_allowed = character.late_spend_allowed = False
    session.execute(sa.delete(SheetDraft).filter_by(character_id=character.id).where(SheetDraft.player_id.is_not(None)))
    # The ledger outlives its players, so it names none.
    ledger.append(actor.id, [NewEntry(character, Milestone.PLAYER, summary, reason=reason)])
    for action, subject in (("character.taken-back", former), ("character.given", account_id)):
        if subject:
            audit.record(action, actor.id, subject_id=subject, campaign_id=character.campaign_id, id=character.id)
    return touched
