"""What a player tells casting: wishes, their reply to a role, and what the cast list may show."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting import content
from larp.casting.models import Placement, Preference, Role, RoleReply
from larp.casting.publishing import placement_of
from larp.casting.role_summaries import RoleSummary, summarise_roles
from larp.characters.models import Character, Standing
from larp.consent.calibration import limits_of
from larp.consent.self_only_checks import require_own
from larp.database import add, has_rows, lock, session
from larp.events.game_words import group_labels, kind_words
from larp.events.models import Event, Staff
from larp.events.rights import require
from larp.foundation.errors import Conflict, Forbidden, Refused
from larp.foundation.i18n import _, _l
from larp.registration.history import log_act
from larp.registration.models import Registration
from larp.registration.terms import closed_error, is_upcoming, takes_sign_ups

NO_WISH = 0
REFUSED = -1
LOWEST_RANK = 5
HEAVIEST = 5
SHOWABLE = {
    "name": _l("My name"),
    "pronouns": _l("My pronouns"),
    "character": _l("My character's name"),
    "faction": _l("My faction"),
    "archetype": _l("My kind of role"),
}

Ranks = Mapping[str, int]
"""By id: a rank from 1, NO_WISH or REFUSED."""


def showable_at(event: Event) -> dict[str, str]:
    """What a player can show on this event's cast list, with each choice's label."""
    absent = {"faction", "archetype"} - group_labels(event.genre).keys()
    labels = SHOWABLE | {"archetype": _("My %(kind)s", kind=kind_words(event.genre).one)}
    return {key: label for key, label in labels.items() if key not in absent}


def has_roles(event: Event) -> bool:
    return has_rows(sa.select(Role).filter_by(event_id=event.id))


def preference_of(registration: Registration) -> Preference:
    """Return what the player has told casting, or a blank, unsaved row."""
    return session.scalar(
        sa.select(Preference).filter_by(registration_id=registration.id).execution_options(populate_existing=True)
    ) or Preference(
        registration_id=registration.id,
        role_ranks={},
        faction_ranks={},
        refused_roles=[],
        wants_new_character=False,
        shown=[],
    )


def roles_within_limits(actor: Actor, registration: Registration) -> tuple[list[RoleSummary], list[RoleSummary]]:
    """The roles on offer that the player's own limits allow, and those that they do not."""
    require_own(actor, registration)
    limits = limits_of(registration.event, [registration.id])[registration.id]
    parts = [part for part in summarise_roles(registration.event).values() if part.seats != 0]
    fitting = {part.id for part in parts if content.is_within_limits(part.content, limits)}
    return [part for part in parts if part.id in fitting], [part for part in parts if part.id not in fitting]


def has_roles_to_rank(event: Event) -> bool:
    """Whether any role on offer is ranked by itself, being written or having a teaser."""
    is_on_offer = (Character.standing == Standing.ACTIVE) | sa.exists().where(Placement.role_id == Role.id)
    is_ranked = ((Role.teaser != "") & Role.character_id.is_(None)) | (Role.character_id.is_not(None) & is_on_offer)
    roles = sa.select(Role.id).filter_by(event_id=event.id).outerjoin(Role.character)
    return session.scalar(roles.where(is_ranked, Role.seats.is_distinct_from(0)).limit(1)) is not None


def has_teasers(event: Event) -> bool:
    teased = sa.select(Role.id).filter_by(event_id=event.id).where(Role.teaser != "", Role.seats.is_distinct_from(0))
    return session.scalar(teased.limit(1)) is not None


def list_role_wishes(actor: Actor, registration: Registration) -> list[tuple[int, str]]:
    """The player's own ranks with each role's title: the best first, and the refused last."""
    require_own(actor, registration)
    ranks = ranks_of(registration)[0]
    parts = summarise_roles(registration.event) if ranks else {}
    wishes = [(rank, parts[int(key)].title) for key, rank in ranks.items() if int(key) in parts]
    return sorted(wishes, key=lambda wish: (wish[0] == REFUSED, wish))


def ranks_of(registration: Registration) -> tuple[Ranks, Ranks, Ranks]:
    """Return the player's ranks of roles, of Archetypes and of factions."""
    preference = preference_of(registration)
    archetypes = {key: rank for rank, key in enumerate(registration.wished_archetypes, 1)}
    factions = {key: preference.faction_ranks.get(key, 1) for key in registration.wished_factions}
    return (
        preference.role_ranks | dict.fromkeys(map(str, preference.refused_roles), REFUSED),
        archetypes | dict.fromkeys(registration.refused_archetypes, REFUSED),
        factions | dict.fromkeys(registration.refused_factions, REFUSED),
    )


def rank_roles(actor: Actor, registration: Registration, ranks: Ranks) -> None:
    """Change these roles' ranks, and leave the others'."""
    preference = _open(actor, registration)
    known = session.scalars(sa.select(Role.id).filter_by(event_id=registration.event_id))
    _check(ranks, set(map(str, known)), LOWEST_RANK)
    preference.role_ranks, refused = _split({**ranks_of(registration)[0], **ranks})
    preference.refused_roles = sorted(map(int, refused))


def rank_groups(
    actor: Actor, registration: Registration, archetypes: Ranks, factions: Ranks, *, new_character: bool
) -> None:
    preference, genre = _open(actor, registration), registration.event.genre
    _check(archetypes, {each.id for each in genre.archetypes}, len(genre.archetypes))
    _check(factions, {each.id for each in genre.factions}, len(genre.factions))
    wished, refused = _split(archetypes)
    if len(set(wished.values())) < len(wished):
        raise Refused(_("Give each %(kind)s a different place.", kind=kind_words(genre).one))
    registration.wished_archetypes, registration.refused_archetypes = sorted(wished, key=wished.__getitem__), refused
    preference.faction_ranks, registration.refused_factions = _split(factions)
    registration.wished_factions = sorted(preference.faction_ranks)
    preference.wants_new_character = new_character


def reply(actor: Actor, registration: Registration, role_id: int, answer: RoleReply) -> None:
    """Record a player's reply to ``role_id``, the role that they saw. One turned down is never offered again."""
    require_own(actor, registration)
    event = lock(registration.event)
    placement = placement_of(registration)
    if placement is None or placement.role_id != role_id:
        raise Conflict(_("Your role has just changed. Read the new one first."))
    if not is_upcoming(event):
        raise closed_error(event)
    preference, placement.reply = _stored(registration), answer
    others = [each for each in preference.refused_roles if each != role_id]
    preference.refused_roles = [*others, role_id] if answer is RoleReply.WANTS_ANOTHER else others
    if placement.returning:
        preference.wants_new_character = answer is RoleReply.WANTS_ANOTHER
    log_act(f"cast.{answer}", actor, registration)


def show_on_cast_list(actor: Actor, registration: Registration, shown: Collection[str]) -> None:
    require_own(actor, registration)
    _stored(registration).shown = [key for key in SHOWABLE if key in shown]


def set_weight(actor: Actor, registration: Registration, weight: int | None) -> None:
    """Set how much the solver minds this player's regret. None goes by how they fared last time."""
    require(actor, registration.event, Staff.CASTER)
    if actor.id == registration.account_id:
        raise Forbidden(_("Nobody sets their own weight. Ask another caster."))
    if weight is not None and not 1 <= weight <= HEAVIEST:
        raise Refused(_("A weight is from 1 to %(most)s.", most=HEAVIEST))
    _stored(registration).weight = weight
    log_act("cast.weighted", actor, registration)


def _open(actor: Actor, registration: Registration) -> Preference:
    require_own(actor, registration)
    if not takes_sign_ups(event := lock(registration.event)):
        raise closed_error(event)
    log_act("cast.wished", actor, registration)
    return _stored(registration)


def _stored(registration: Registration) -> Preference:
    return add(preference_of(lock(registration)))


def _check(ranks: Ranks, known: Collection[str], lowest: int) -> None:
    if not all(key in known and REFUSED <= rank <= lowest for key, rank in ranks.items()):
        raise Refused(_("One of those choices is no longer on offer. Reload the page."))


def _split(ranks: Ranks) -> tuple[dict[str, int], list[str]]:
    wished = {key: rank for key, rank in ranks.items() if rank > NO_WISH}
    return wished, sorted(key for key, rank in ranks.items() if rank == REFUSED)
