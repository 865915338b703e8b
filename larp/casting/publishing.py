"""Making a cast the published one: placements, characters and packet codes."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager, joinedload

from larp import audit, mail
from larp.accounts.models import Actor
from larp.casting import mails
from larp.casting.cast_changes import CastChange
from larp.casting.models import Draft, Placement, Publication, RoleReply
from larp.casting.snapshot import Snapshot
from larp.characters import lifecycle
from larp.characters.models import Appearance, Character
from larp.database import Json, add, session
from larp.events.models import Event
from larp.registration import codes
from larp.registration.history import log_act
from larp.registration.models import CodeKind, Registration


def placements_of(event: Event) -> sa.Select[Placement]:
    """Select the published placements by player's name, each with its registration and character."""
    query = sa.select(Placement).filter_by(event_id=event.id).join(Placement.registration)
    loaded = contains_eager(Placement.registration), joinedload(Placement.character, innerjoin=True)
    return (
        query.where(Registration.event_id == event.id)
        .options(*loaded)
        .order_by(Registration.folded_name, Registration.id)
    )


def placement_of(registration: Registration) -> Placement | None:
    return session.scalar(
        sa.select(Placement).filter_by(registration_id=registration.id).execution_options(populate_existing=True)
    )


def latest_publication(event: Event) -> Publication | None:
    return session.scalar(sa.select(Publication).filter_by(event_id=event.id).order_by(Publication.id.desc()).limit(1))


def reply_counts(event: Event) -> dict[RoleReply, int]:
    query = sa.select(Placement.reply, sa.func.count()).filter_by(event_id=event.id).group_by(Placement.reply)
    return dict.fromkeys(RoleReply, 0) | dict(session.execute(query).all())


def apply_changes(
    actor: Actor,
    event: Event,
    draft: Draft,
    snapshot: Snapshot,
    changes: Sequence[CastChange],
    creations: Mapping[int, Json],
) -> Publication:
    """Carry out checked changes under the event's lock, and tell only the people whom they touch."""
    held = {each.registration_id: each for each in session.scalars(placements_of(event))}
    movers = [change for change in changes if change.moves]
    remove_placements(event, [held[change.player] for change in movers if change.old_role])
    held |= _place(event, snapshot, [change for change in movers if change.new_role], creations)
    everyone = sa.select(Registration).filter_by(event_id=event.id).options(joinedload(Registration.account))
    registrations = {each.id: each for each in session.scalars(everyone)}
    for change in changes:
        registration = registrations[change.player]
        if change.new_role:
            held[change.player].told_ties = change.ties
        if change.moves:
            action = "cast.placed" if change.new_role else "cast.unplaced"
            title = snapshot.parts[change.new_role or change.old_role or 0].title
            log_act(action, actor, registration, role=title)
    session.flush()
    mail.queue_all(
        [mails.mail_about(registrations[each.player], snapshot, each, held.get(each.player)) for each in changes]
    )
    audit.record("cast.published", actor.id, event_id=event.id, draft=draft.name)
    return add(Publication(event_id=event.id, draft_name=draft.name, told=len(changes)))


def remove_placements(event: Event, placements: Sequence[Placement]) -> None:
    """Take published roles away, with their packets.

    A suggested character is shelved with its ledger, a written one stays with its role, and a brought one goes home.
    """
    if not placements:
        return
    codes.revoke([each.registration_id for each in placements], CodeKind.PACKET)
    elsewhere = sa.select(Placement.character_id).where(
        Placement.character_id.in_([each.character_id for each in placements]), Placement.event_id != event.id
    )
    cast_elsewhere = set(session.scalars(elsewhere))
    lent = [each for each in placements if not each.returning and each.character_id not in cast_elsewhere]
    lifecycle.shelve(*(each.character for each in lent if not each.role.written))
    lifecycle.hand_over({each.character_id: None for each in lent if each.role.written})
    gone_home = [each.character_id for each in placements if each.returning and not each.role.written]
    session.execute(
        sa.delete(Appearance).where(Appearance.event_id == event.id, Appearance.character_id.in_(gone_home))
    )
    for placement in placements:
        session.delete(placement)
    session.flush()


def _place(
    event: Event, snapshot: Snapshot, changes: Sequence[CastChange], creations: Mapping[int, Json]
) -> dict[int, Placement]:
    seated = [(snapshot.entrants[change.player], snapshot.parts[change.new_role or 0]) for change in changes]
    wanted = [lifecycle.NewCharacter(each, snapshot.entrants[player].account_id) for player, each in creations.items()]
    made = dict(zip(creations, lifecycle.create_characters(event.campaign, wanted), strict=True))
    lifecycle.hand_over({part.character_id: entrant.account_id for entrant, part in seated if part.character_id})
    placements = {}
    for entrant, part in seated:
        character_id = part.character_id or (entrant.brought or made[entrant.id]).id
        placements[entrant.id] = Placement(
            event_id=event.id,
            registration_id=entrant.id,
            role_id=part.id,
            character_id=character_id,
            returning=entrant.brought is not None,
            regret=snapshot.regret(entrant.id, part.id),
        )
    ids = [each.character_id for each in placements.values()]
    characters = {each.id: each for each in session.scalars(sa.select(Character).where(Character.id.in_(ids)))}
    for placement in placements.values():
        placement.character = characters[placement.character_id]
    session.add_all(placements.values())
    lifecycle.add_to_event(characters.values(), event)
    return placements
