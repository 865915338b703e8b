"""Starting a character in the builder: a player's own Lead, one of the staff's, or a companion."""

import sqlalchemy as sa

import rules
from larp.accounts.models import Account, Actor
from larp.characters import drafts, ledger, lifecycle
from larp.characters.access import DIRECTING, require_builder
from larp.characters.dependents import gives_companion
from larp.characters.models import LEAD, Character, Standing
from larp.characters.sheets import sheet_of
from larp.database import add, lock, session
from larp.events.models import Campaign, Event
from larp.events.rights import Scope, require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, _en


def lead_of(account: Account, campaign: Campaign) -> Character | None:
    """The player's active Lead: the approved one, if they have begun another too."""
    own = session.scalars(
        sa.select(Character)
        .filter_by(campaign_id=campaign.id, player_id=account.id, kind=LEAD, standing=Standing.ACTIVE)
        .order_by(Character.id)
    ).all()
    return max(own, key=lambda each: (each.creation is not None, each.id), default=None)


def start_lead(account: Account, event: Event) -> Character:
    """The player's Lead, begun now if they have none. The caller has checked and locked their registration."""
    return lead_of(account, event.campaign) or _begin(account, event, LEAD, player_id=account.id)


def unowned_kinds(genre: rules.Genre) -> list[rules.CharacterKind]:
    return [kind for kind in genre.character_kinds if not kind.owner_quality]


def start_for_staff(actor: Actor, scope: Scope, kind: str) -> Character:
    """Start a character that no player holds, such as a Supporting Character."""
    require(actor, scope, *DIRECTING)
    if all(each.id != kind for each in unowned_kinds(scope.genre)):
        raise Refused(_("Choose what kind of character it is."), field="kind")
    return _begin(actor, scope, kind)


def companions_of(owner: Character) -> list[Character]:
    return list(
        session.scalars(
            sa.select(Character).filter_by(owner_id=owner.id, standing=Standing.ACTIVE).order_by(Character.id)
        ).all()
    )


def companions_due(owner: Character) -> list[rules.CharacterKind]:
    """The kinds of companion that the owner's Qualities give, and that nobody has begun."""
    if not owner.playable or owner.owner_id:
        return []
    held, begun = sheet_of(owner).qualities, {each.kind for each in companions_of(owner)}
    return [kind for kind in owner.genre.character_kinds if kind.owner_quality in held and kind.id not in begun]


def start_companion(actor: Actor, owner: Character, kind: str) -> Character:
    require_builder(actor, lock(owner))
    if begun := next((each for each in companions_of(owner) if each.kind == kind), None):
        return begun
    if all(each.id != kind for each in companions_due(owner)):
        raise Conflict(_("%(name)s has no Quality that gives such a companion.", name=owner.name))
    return _begin(actor, owner.campaign, kind, player_id=owner.player_id, owner_id=owner.id)


def check_room_for(character: Character) -> None:
    """Refuse a first approval if the player has since been cast, or the companion's owner rebuilt without it."""
    kind = ledger.kind_of(character)
    if character.owner and not gives_companion(character.owner, character.kind):
        raise Conflict(_("%(name)s no longer has the Quality %(kind)s.", name=character.owner.name, kind=kind.name))
    other = character.player and character.kind == LEAD and lead_of(character.player, character.campaign)
    if other and other.creation is not None:
        raise Conflict(_("A player has one Lead at a time, and this one's player now has %(name)s.", name=other.name))


def _begin(actor: Actor, scope: Scope, kind: str, **owners: int | None) -> Character:
    campaign = scope.campaign if isinstance(scope, Event) else scope
    character = add(Character(campaign=campaign, name=_en("Unnamed"), archetype="", faction="", kind=kind, **owners))
    if isinstance(scope, Event):
        lifecycle.add_to_event([character], scope)
    drafts.open_draft(actor, character)
    return character
