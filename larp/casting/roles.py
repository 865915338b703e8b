"""An event's roles. Changes go through ``workflows.writing``."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp.accounts.models import HOST, Actor
from larp.casting import content
from larp.casting.changes import is_over
from larp.casting.content import Content
from larp.casting.models import Need, Placement, Quota, Role, RoleField, Tie
from larp.casting.quotas import WRITERS, forget_proofs, houses_of
from larp.casting.suggestions import names_in_use, suggested
from larp.characters import lifecycle
from larp.characters.models import Character
from larp.events.campaigns import MOST_PLACES
from larp.events.models import Event
from larp.events.rights import require
from larp.foundation import audit
from larp.foundation.database import Base, Json, lock, session
from larp.foundation.errors import Conflict, Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold, one_line

MOST_ROLES = 10_000
LONGEST_NAME = 100
LONGEST_TEASER = 2_000
LONGEST_STORY = 20_000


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
    query = sa.select(Role).filter_by(event_id=event.id).options(joinedload(Role.character))
    return session.scalars(query.order_by(Role.id)).all()


def details_of(role: Role) -> RoleDetails:
    own = _columns(role, "event_id", "character_id")
    if character := role.character:
        own |= {"name": character.name, "backstory": character.backstory, "secrets": character.secrets}
    return RoleDetails(written=role.written, **own)


def with_usual_content(event: Event, details: RoleDetails) -> RoleDetails:
    """A new role starts with what its faction and Archetype bring, so that forgetting it never endangers anyone."""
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
    """For an event of written roles. Open roles that are in the published cast stay."""
    require(actor, event, *WRITERS)
    unused = sa.select(Role.id).filter_by(event_id=lock(event).id, character_id=None).where(~_is_cast())
    ids = session.scalars(unused).all()
    session.execute(sa.delete(Role).where(Role.id.in_(ids)))
    forget_proofs(event)
    return len(ids)


def add_roles(actor: Actor, event: Event, wanted: Sequence[RoleDetails]) -> list[Role]:
    """Each written role gets a legal, complete character, for a writer to rework in the builder."""
    require(actor, event, *WRITERS)
    count = session.scalars(sa.select(sa.func.count(Role.id)).filter_by(event_id=lock(event).id)).one()
    if count + len(wanted) > MOST_ROLES:
        raise Refused(_("An event has at most %(most)s roles.", most=MOST_ROLES))
    taken, roles, characters = names_in_use(event), [], {}
    _refuse_shared_names(event, [each.name for each in wanted if each.written])
    for number, details in enumerate(wanted, count):
        check(event, details)
        roles.append(role := Role(event_id=event.id))
        _fill(event, role, details)
        if details.written:
            creation = _creation(event, details, f"{event.seed}:role:{number}", taken)
            characters[role] = lifecycle.NewCharacter(creation, None, details.backstory, details.secrets, written=True)
    _add_with_characters(event, roles, characters)
    return roles


def edit_role(actor: Actor, event: Event, role: Role, details: RoleDetails) -> None:
    """A written role that changes faction, house or Archetype gets a newly suggested sheet."""
    require(actor, event, *WRITERS)
    lock(event)
    session.refresh(role)
    check(event, details)
    if details.written != role.written:
        raise Refused(_("An open role cannot become a written one, or the reverse. Add a new role instead."))
    if role.character and fold(details.name) != fold(role.character.name):
        _refuse_shared_names(event, [details.name])
    players = session.scalars(sa.select(sa.func.count(Placement.id)).filter_by(role_id=role.id)).one()
    regrouped = (role.faction, role.archetype, role.house) != (details.faction, details.archetype, details.house)
    if regrouped and (players or (role.character and role.character.in_play)):
        raise Conflict(_("This role is cast or has been played, so it keeps its faction, house and Archetype."))
    if not role.written and details.seats is not None and details.seats < players:
        raise Conflict(_("The published cast has %(players)s in this role.", players=players), field="seats")
    if regrouped or content.checked(event, details.content) != role.content:
        audit.record("safety.role_changed", actor.id, event_id=event.id, role=role.id)
    if regrouped or role.content != details.content or (not role.written and role.seats != details.seats):
        forget_proofs(event)
    if details.need not in (None, role.need):
        forget_proofs(event)
    _fill(event, role, details)
    if character := role.character:
        if regrouped:
            creation = _creation(event, details, f"{event.seed}:role:{role.id}", names_in_use(event))
            lifecycle.install_creation(HOST, character, creation)
        elif name := one_line(details.name):
            character.name, character.creation = name, (character.creation or {}) | {"name": name}
        character.backstory, character.secrets = details.backstory, details.secrets


def remove_role(actor: Actor, event: Event, role: Role) -> None:
    """Its character is shelved, unless someone has it or another event has a role for it."""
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
    forget_proofs(event)


def copy_roles(source: Event, target: Event) -> dict[int, int]:
    """Replace a new event's roles and quotas with another's of the same Genre.

    After a played event of the same campaign, written characters carry on. Otherwise they are copied.
    Gives the id that each character has from now on, by its old one.
    """
    session.execute(sa.delete(Role).filter_by(event_id=target.id))
    sequel = source.campaign_id == target.campaign_id and is_over(source)
    copies, characters = {}, {}
    originals = roles_of(source)
    for role in originals:
        copies[role.id] = copy = Role(event_id=target.id, **_columns(role, "event_id", "character_id"))
        if (original := role.character) and sequel:
            copy.character = original
        elif original:
            story = original.backstory, original.secrets
            characters[copy] = lifecycle.NewCharacter(original.creation or {}, None, *story, written=True)
    _add_with_characters(target, list(copies.values()), characters)
    for model in (Quota, RoleField):
        for row in session.scalars(sa.select(model).filter_by(event_id=source.id).order_by(model.id)).all():
            session.add(model(event_id=target.id, **_columns(row, "event_id")))
    played = session.scalars(sa.select(Placement.character_id).filter_by(event_id=source.id)).all() if sequel else []
    written = {
        role.character_id: new for role in originals if role.character_id and (new := copies[role.id].character_id)
    }
    return {each: each for each in played} | written


def check(event: Event, details: RoleDetails) -> None:
    genre = event.genre
    if details.faction not in ([each.id for each in genre.factions] or [""]):
        raise Refused(_("Choose one of the Genre's factions."), field="faction")
    if details.archetype not in ([each.id for each in genre.archetypes] or [""]):
        raise Refused(_("Choose one of the Genre's Archetypes."), field="archetype")
    if not genre.can_build(details.faction, details.archetype):
        raise Refused(_("The Genre's rules let nobody of that Archetype start in this faction."), field="faction")
    if details.house and details.house not in houses_of(genre, details.faction):
        raise Refused(_("That house is not in this faction."), field="house")
    if not 0 <= (details.seats or 0) <= MOST_PLACES:
        raise Refused(_("A role has from 0 to %(most)s seats.", most=MOST_PLACES), field="seats")
    longest = {"name": LONGEST_NAME, "teaser": LONGEST_TEASER, "backstory": LONGEST_STORY, "secrets": LONGEST_STORY}
    for name, most in (longest | {"writer": LONGEST_NAME, "status": LONGEST_NAME}).items():
        if len(getattr(details, name)) > most:
            raise Refused(_("Use up to %(most)s characters.", most=most), field=name)
    content.checked(event, details.content)


def _refuse_shared_names(event: Event, names: Sequence[str]) -> None:
    stored = sa.select(Character.name).join(Role).where(Role.event_id == event.id)
    taken = {fold(name) for name in session.scalars(stored)}
    for name in filter(fold, names):
        if fold(name) in taken:
            raise Conflict(_("Another role is called %(name)s. Give this one another name.", name=name), field="name")
        taken.add(fold(name))


def _fill(event: Event, role: Role, details: RoleDetails) -> None:
    role.faction, role.archetype, role.house = details.faction, details.archetype, details.house
    role.teaser, role.content = details.teaser, content.checked(event, details.content)
    role.name, role.seats = ("", 1) if details.written else (one_line(details.name), details.seats)
    role.need = details.need or role.need or (Need.WANTED if details.written else Need.OPTIONAL)
    role.writer, role.status = one_line(details.writer), one_line(details.status)
    role.fields = {title: text for title, text in details.fields.items() if text.strip()}


def _creation(event: Event, details: RoleDetails, seed: str, taken: set[str]) -> Json:
    creation = suggested(event.genre, details.faction, details.archetype, details.house, seed)
    creation["name"] = one_line(details.name) or event.genre.suggest_name(creation, seed, taken=taken)
    taken.add(creation["name"])
    return creation


def _add_with_characters(event: Event, roles: Sequence[Role], wanted: dict[Role, lifecycle.NewCharacter]) -> None:
    for role, character in zip(wanted, lifecycle.create_characters(event.campaign, list(wanted.values())), strict=True):
        role.character = character
    session.add_all(roles)
    session.flush()
    lifecycle.appear([role.character for role in roles if role.character], event)
    forget_proofs(event)


def _is_cast() -> sa.ColumnElement[bool]:
    return sa.exists().where(Placement.role_id == Role.id)


def _columns(row: Base, *but: str) -> Json:
    names = (column.key for column in row.__mapper__.column_attrs)
    return {name: getattr(row, name) for name in names if name not in ("id", "created_at", *but)}
