"""An event's roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import HOST, Actor
from larp.casting import content, content_requests
from larp.casting.content import Content
from larp.casting.models import Need, Placement, Role
from larp.casting.quotas import WRITERS, houses_of, mark_drafts_unproven
from larp.casting.suggested_characters import names_in_use
from larp.casting.written_characters import create_characters, lacks_groups, refuse_shared_names, suggest_sheet
from larp.characters import lifecycle
from larp.database import Base, Json, lock, session
from larp.events.campaigns import MOST_PLACES
from larp.events.game_words import kind_words
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _, ngettext
from larp.foundation.text import fold, one_line
from larp.ties.models import Tie

MOST_ROLES = 10_000
LONGEST_NAME = 100
LONGEST_TEASER = 2_000
LONGEST_STORY = 20_000
# In ``session.info``: the roles that a writer has saved. It tells their changes to a character from its player's.
EDITED_ROLES = "roles edited"


@dataclass(frozen=True)
class RoleDetails:
    faction: str
    archetype: str
    written: bool = False
    # A written role's is its character's, and is suggested if left empty.
    name: str = ""
    house: str = ""
    seats: int | None = None
    teaser: str = ""
    content: Content = field(default_factory=dict)
    backstory: str = ""
    secrets: str = ""
    # None is the usual: wanted for a written role, and optional for an open one.
    need: Need | None = None
    writer: str = ""
    status: str = ""
    # By the title of each of the event's ``RoleField``s. Empty ones are left out.
    fields: dict[str, str] = field(default_factory=dict)


def roles_of(event: Event) -> Sequence[Role]:
    query = sa.select(Role).filter_by(event_id=event.id).options(joinedload(Role.character), joinedload(Role.request))
    return session.scalars(query.order_by(Role.id)).all()


def details_of(role: Role) -> RoleDetails:
    """The role as its writers last saved it, with whatever waits for a caster."""
    own = columns_of(role, "event_id", "character_id")
    if character := role.character:
        own |= {"name": character.name, "backstory": character.backstory, "secrets": character.secrets}
    return RoleDetails(written=role.written, **own | (role.request.details if role.request else {}))


def sheet_choices(role: Role) -> Json | None:
    """The creation of its character, without the name. None where it has no sheet."""
    creation = role.character.creation if role.character else None
    return creation and {name: value for name, value in creation.items() if name != "name"}


def with_usual_content(event: Event, details: RoleDetails) -> RoleDetails:
    """Add the content of the role's faction and Archetype, so that a writer who forgets it endangers nobody."""
    usual, known = event.genre.seat_content(details.faction, details.archetype), content.topic_names(event)
    return replace(details, content={key: usual[key] for key in usual if key in known} | dict(details.content))


def add_open_seats(event: Event) -> int:
    """Give every pairing of faction and Archetype that lacks one an open role, with no limit on its seats."""
    genre = event.genre
    open_roles = sa.select(Role.faction, Role.archetype).filter_by(event_id=event.id, character_id=None)
    present = {(faction, archetype) for faction, archetype in session.execute(open_roles)}
    pairings = product([each.id for each in genre.factions] or [""], [each.id for each in genre.archetypes] or [""])
    missing = [
        Role(event_id=event.id, faction=faction, archetype=archetype, content=genre.seat_content(faction, archetype))
        for faction, archetype in pairings
        if (faction, archetype) not in present and genre.can_build(faction, archetype)
    ]
    session.add_all(missing)
    session.flush()
    return len(missing)


def restore_open_seats(actor: Actor, event: Event) -> int:
    require(actor, event, *WRITERS)
    return add_open_seats(lock(event))


def remove_open_seats(actor: Actor, event: Event) -> int:
    """Remove the open roles that are not in the published cast, and say how many."""
    require(actor, event, *WRITERS)
    unused = sa.select(Role.id).filter_by(event_id=lock(event).id, character_id=None).where(~_is_cast())
    ids = session.scalars(unused).all()
    session.execute(sa.delete(Role).where(Role.id.in_(ids)))
    mark_drafts_unproven(event)
    return len(ids)


def add_roles(actor: Actor, event: Event, wanted: Sequence[RoleDetails]) -> list[Role]:
    """Add roles. Each written one gets a character, with a legal sheet for a writer to rework in the builder."""
    require(actor, event, *WRITERS)
    count = session.scalars(sa.select(sa.func.count(Role.id)).filter_by(event_id=lock(event).id)).one()
    if count + len(wanted) > MOST_ROLES:
        raise Refused(_("An event has at most %(most)s roles.", most=MOST_ROLES))
    refuse_shared_names(event, [each.name for each in wanted if each.written])
    taken, roles, characters = names_in_use(event) | {each.name for each in wanted}, [], {}
    for number, details in enumerate(wanted, count):
        check_details(event, details)
        roles.append(role := Role(event_id=event.id))
        _fill(event, role, details)
        if details.written:
            seed, groups = f"{event.seed}:role:{number}", {"faction": role.faction, "house": role.house}
            taken.add(name := one_line(details.name) or event.genre.suggest_name(groups, seed, taken=taken))
            characters[role] = name, suggest_sheet(event, role, name, seed), details.backstory, details.secrets
    add_with_characters(event, roles, characters)
    return roles


def edit_role(actor: Actor, event: Event, role: Role, details: RoleDetails) -> None:
    """Save a role's details. A written role that changes faction or Archetype gets a newly suggested sheet.

    Where added content must wait for a caster, it is kept in ``role.request`` with the role's new words.
    """
    require(actor, event, *WRITERS)
    lock(event)
    session.refresh(role)
    check_edit(event, role, details)
    session.info.setdefault(EDITED_ROLES, set()).add(role.id)
    details = replace(details, content=content.check_content(event, details.content))
    story = {name: getattr(details, name) for name in content_requests.story_of(role)}
    details = replace(details, **content_requests.hold_role_story(actor, event, role, story))
    regrouped, rehoused = is_regrouped(role, details), role.house != details.house
    if regrouped or details.content != role.content:
        audit.record("safety.role_changed", actor.id, event_id=event.id, role=role.id)
    reseated = not role.written and role.seats != details.seats
    if regrouped or rehoused or reseated or role.content != details.content or details.need not in (None, role.need):
        mark_drafts_unproven(event)
    rebuilt = needs_new_sheet(event, role, details)
    _fill(event, role, details)
    if character := role.character:
        name = one_line(details.name) or character.name
        if rebuilt and (creation := suggest_sheet(event, role, name, f"{event.seed}:role:{role.id}")):
            lifecycle.install_creation(HOST, character, creation)
        elif not event.genre.has_sheets:
            character.faction, character.archetype = role.faction, role.archetype
            character.creation = suggest_sheet(event, role, name, "")
        elif character.creation is None:
            character.faction, character.archetype = role.faction, role.archetype
        else:
            character.creation = character.creation | {"name": name} | ({"house": role.house} if rehoused else {})
        character.name, character.backstory, character.secrets = name, details.backstory, details.secrets


def is_regrouped(role: Role, details: RoleDetails) -> bool:
    return (role.faction, role.archetype) != (details.faction, details.archetype)


def needs_new_sheet(event: Event, role: Role, details: RoleDetails) -> bool:
    """Whether these details call for a new sheet. One stays if it suits them, or was built by hand without any."""
    character, groups = role.character, (details.faction, details.archetype)
    if (
        not event.genre.has_sheets
        or character is None
        or not is_regrouped(role, details)
        or lacks_groups(event, *groups)
    ):
        return False
    by_hand = lacks_groups(event, role.faction, role.archetype)
    return character.creation is None or not (by_hand or (character.faction, character.archetype) == groups)


def check_edit(event: Event, role: Role, details: RoleDetails) -> None:
    """Raises what ``edit_role`` would, and changes nothing."""
    check_details(event, details)
    if details.written != role.written:
        raise Refused(_("An open role cannot become a written one, or the reverse. Add a new role instead."))
    if role.character and fold(details.name) != fold(role.character.name):
        refuse_shared_names(event, [details.name])
    players = session.scalars(sa.select(sa.func.count(Placement.id)).filter_by(role_id=role.id)).one()
    # What a writer left open may be filled in later.
    moved = [
        name
        for name in ("faction", "archetype", "house")
        if getattr(role, name) != getattr(details, name) and (getattr(role, name) or not role.written)
    ]
    if moved and (players or (role.character and role.character.has_played)):
        message = _("This role is cast or has been played, so this cannot change. Publish a cast without it first.")
        raise Conflict(message, field=moved[0])
    if moved and lacks_groups(event, details.faction, details.archetype) and role.character and role.character.creation:
        raise Refused(_("This role has a sheet, so this cannot be left open."), field=moved[0])
    if not role.written and details.seats is not None and details.seats < players:
        raise Conflict(
            ngettext(
                "The published cast has %(num)s player in this role.",
                "The published cast has %(num)s players in this role.",
                players,
            ),
            field="seats",
        )


def remove_role(actor: Actor, event: Event, role: Role) -> None:
    """Delete a role and its ties. Its character is shelved, unless a player or another event has it."""
    require(actor, event, *WRITERS)
    lock(event)
    if session.scalar(sa.select(Role.id).filter_by(id=role.id).where(_is_cast())):
        raise Conflict(_("This role is in the published cast. Publish a cast without it first."))
    shared = sa.select(Role.id).filter_by(character_id=role.character_id).where(Role.id != role.id)
    if role.character and role.character.player_id is None and not session.scalar(shared.limit(1)):
        lifecycle.shelve(role.character)
    tied = (Tie.character_id == role.character_id) | (Tie.other_character_id == role.character_id)
    session.execute(sa.delete(Tie).where(Tie.event_id == event.id, tied))
    session.delete(role)
    mark_drafts_unproven(event)


def check_details(event: Event, details: RoleDetails) -> None:
    genre = event.genre
    for group, options, names in (
        ("faction", genre.factions, _("factions")),
        ("archetype", genre.archetypes, kind_words(genre).many),
    ):
        may_lack = details.written or not options or group in genre.own_groups
        if getattr(details, group) not in [each.id for each in options] + [""] * may_lack:
            raise Refused(_("Choose one of the game's %(groups)s.", groups=names), field=group)
    if details.written and not genre.has_sheets and not fold(details.name):
        raise Refused(_("A written role needs a name."), field="name")
    groups = details.faction, details.archetype
    if not lacks_groups(event, *groups) and not genre.can_build(*groups):
        raise Refused(_("The Genre's rules let nobody of that Archetype start in this faction."), field="faction")
    if details.house and details.house not in houses_of(genre, details.faction):
        raise Refused(_("That house is not in this faction."), field="house")
    if not 0 <= (details.seats or 0) <= MOST_PLACES:
        raise Refused(_("A role has from 0 to %(most)s seats.", most=MOST_PLACES), field="seats")
    longest = {"name": LONGEST_NAME, "teaser": LONGEST_TEASER, "backstory": LONGEST_STORY, "secrets": LONGEST_STORY}
    for name, most in (longest | {"writer": LONGEST_NAME, "status": LONGEST_NAME}).items():
        if len(getattr(details, name)) > most:
            raise Refused(_("Use up to %(most)s characters.", most=most), field=name)
    for title, text in details.fields.items():
        if len(text) > LONGEST_STORY:
            raise Refused(_("Use up to %(most)s characters in %(title)s.", most=LONGEST_STORY, title=title))
    content.check_content(event, details.content)


def _fill(event: Event, role: Role, details: RoleDetails) -> None:
    role.faction, role.archetype, role.house = details.faction, details.archetype, details.house
    role.teaser, role.content = details.teaser, content.check_content(event, details.content)
    role.name, role.seats = ("", 1) if details.written else (one_line(details.name), details.seats)
    role.need = details.need or role.need or (Need.WANTED if details.written else Need.OPTIONAL)
    role.writer, role.status = one_line(details.writer), one_line(details.status)
    role.fields = {title: text for title, text in details.fields.items() if text.strip()}


def add_with_characters(
    event: Event, roles: Sequence[Role], wanted: Mapping[Role, tuple[str, Json | None, str, str]]
) -> None:
    create_characters(event, wanted)
    session.add_all(roles)
    session.flush()
    lifecycle.add_to_event([role.character for role in roles if role.character], event)
    mark_drafts_unproven(event)


def _is_cast() -> sa.ColumnElement[bool]:
    return sa.exists().where(Placement.role_id == Role.id)


def columns_of(row: Base, *but: str) -> Json:
    """The row's values by name, without its id, its time and these."""
    names = (column.key for column in row.__mapper__.column_attrs)
    return {name: getattr(row, name) for name in names if name not in ("id", "created_at", *but)}
