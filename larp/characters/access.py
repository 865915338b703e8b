"""Who may see a character, and who may direct it."""

from typing import NamedTuple

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import Account, Actor, Host
from larp.characters.models import Appearance, Character
from larp.database import LARGEST_ID, session
from larp.events.models import Event, Staff, StaffGrant
from larp.events.rights import IN_FORCE, READERS, NeedsSecondFactor, Privacy, Scope, needs_role
from larp.foundation.errors import Forbidden, NotFound
from larp.foundation.i18n import _

SEEING = READERS[Privacy.CHARACTER]
DIRECTING = (Staff.DIRECTOR, Staff.ORGANISER)


class CharacterGrant(NamedTuple):
    account_id: int
    role: Staff
    # None for the whole campaign.
    event_slug: str | None
    in_force: bool


def grants_over(character: Character) -> list[CharacterGrant]:
    appears_at = sa.select(Appearance.event_id).where(Appearance.character_id.in_([character.id, character.owner_id]))
    grants = (
        sa.select(StaffGrant.account_id, StaffGrant.role, Event.slug, IN_FORCE)
        .outerjoin(Event, Event.id == StaffGrant.event_id)
        .where(StaffGrant.campaign_id == character.campaign_id)
        .where(StaffGrant.event_id.is_(None) | StaffGrant.event_id.in_(appears_at))
        .order_by(Event.id)
    )
    return [CharacterGrant(*row) for row in session.execute(grants)]


def grants_of(actor: Actor, character: Character) -> list[tuple[Staff, str | None]]:
    """The actor's roles over the character, each with its event's slug."""
    theirs = (grant for grant in grants_over(character) if grant.account_id == actor.id)
    return [(grant.role, grant.event_slug) for grant in theirs if grant.in_force]


def roles_over(actor: Actor, character: Character) -> frozenset[Staff]:
    if isinstance(actor, Host):
        return frozenset(Staff)
    return frozenset(role for role, _event in grants_of(actor, character))


def is_in_scope(scope: Scope) -> sa.ColumnElement[bool]:
    """A condition for the characters of a campaign, or for those who appear in an event with their companions."""
    if not isinstance(scope, Event):
        return Character.campaign_id == scope.id
    appears = sa.exists().where(Appearance.event_id == scope.id).correlate(Character)
    return (Character.campaign_id == scope.campaign_id) & (
        appears.where(Appearance.character_id == Character.id)
        | appears.where(Appearance.character_id == Character.owner_id)
    )


def plays(actor: Actor, character: Character) -> bool:
    if isinstance(actor, Host) or actor.id != character.player_id:
        return False
    this_one = sa.select(Character.id).filter_by(id=character.id)
    return not actor.closed_event_ids or session.scalar(this_one.where(is_open_to(actor))) is not None


def is_open_to(player: Account) -> sa.ColumnElement[bool]:
    """Rules out a character that came with a sign-up which waits for its address to be proven, and its companions."""
    if not player.closed_event_ids:
        return sa.true()
    its_own = Appearance.character_id == sa.func.coalesce(Character.owner_id, Character.id)
    events = sa.select(Appearance.event_id).where(its_own).correlate(Character)
    is_closed = Appearance.event_id.in_(player.closed_event_ids)
    began_there = events.order_by(Appearance.id).limit(1).scalar_subquery().in_(player.closed_event_ids)
    return ~(events.where(is_closed).exists() & (Character.written | began_there))


def may_see(actor: Actor, character: Character) -> bool:
    """Whether the actor may read the sheet, its ledger and its secrets."""
    return plays(actor, character) or not roles_over(actor, character).isdisjoint(SEEING)


def may_direct(actor: Actor, character: Character) -> bool:
    return not roles_over(actor, character).isdisjoint(DIRECTING)


def may_write(actor: Actor, character: Character) -> bool:
    """Whether the actor may build it as staff. Casters write roles, so they may until it is played."""
    writers = SEEING if character.written and not character.has_played else DIRECTING
    return not roles_over(actor, character).isdisjoint(writers)


def require_builder(actor: Actor, character: Character) -> None:
    if not (plays(actor, character) or may_write(actor, character)):
        raise needs_role(DIRECTING)


def character_for(actor: Actor, character_id: int) -> Character:
    """A character that the actor may see. Any other is answered as one that does not exist."""
    character = (
        session.scalar(sa.select(Character).filter_by(id=character_id)) if 0 < character_id <= LARGEST_ID else None
    )
    if character and may_see(actor, character):
        return character
    if character and any(grant.account_id == actor.id and grant.role in SEEING for grant in grants_over(character)):
        raise NeedsSecondFactor
    raise NotFound(_("There is no character with the id %(id)s that is open to you.", id=character_id))


def require_director(actor: Actor, character: Character) -> None:
    if not may_direct(actor, character):
        raise needs_role(DIRECTING)


def require_player(actor: Actor, character: Character) -> None:
    """Refuse anyone but the character's player. For one with no player, refuse anyone but its Directors."""
    stands_in = character.player_id is None and may_direct(actor, character)
    if not (isinstance(actor, Host) or plays(actor, character) or stands_in):
        raise Forbidden(_("Only this character's player can do that."))


def log_permission(action: str, actor: Actor, character: Character, allowed: bool) -> None:
    """Log that the Director gave or took back a permission, such as a rebuild or a late spend."""
    player, campaign = character.player_id, character.campaign_id
    audit.record(action, actor.id, subject_id=player, campaign_id=campaign, id=character.id, allowed=allowed)
