"""Coming in, going out, and taking back a mistake."""

from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from larp.accounts.models import Actor
from larp.casting.models import Placement
from larp.characters import lifecycle
from larp.characters.models import Character, LedgerEntry
from larp.checkin import acts, holds
from larp.checkin.models import Act, ActKind, Admission, Result, StaffPresence
from larp.events import rights
from larp.events.models import Event, StaffGrant
from larp.foundation import audit
from larp.foundation.database import insert, lock, session
from larp.foundation.errors import Conflict, NotFound
from larp.foundation.i18n import _
from larp.foundation.lookups import find, rows
from larp.registration.history import log_act
from larp.registration.lookup import confirmed
from larp.registration.models import Registration
from rules import EntryKind

_NEW_CHARACTERS = sa.select(Placement.registration_id, Character.id).join(Placement.character).where(~Character.in_play)
_NEW_CHARACTER = _NEW_CHARACTERS.where(Placement.registration_id == sa.bindparam("person"))


def admission_of(registration: Registration) -> Admission | None:
    return find(Admission, registration_id=registration.id)


def bring_in(actor: Actor, act: Act, registration: Registration, admission: Admission | None) -> None:
    """For ``scans.decide``, which has judged it."""
    act.brought_in = True
    if admission:
        admission.on_site = act.came_back = True
        log_act("door.came-back", actor, registration)
    else:
        _admit(actor, [registration], dict(rows(_NEW_CHARACTER, person=registration.id)))


def admit_many(actor: Actor, event: Event, registration_ids: Collection[int] | None = None) -> int:
    """Check in these people, or everyone with a place, as from a paper list. Those held stay out. Gives how many."""
    acts.take_turn(actor, event)
    held = holds.reasons_for(event)
    expected = confirmed(event).where(~sa.exists().where(Admission.registration_id == Registration.id))
    if registration_ids is not None:
        expected = expected.where(Registration.id.in_(registration_ids))
    characters = dict(rows(_NEW_CHARACTERS.where(Placement.event_id == event.id)))
    arrivals = [each for each in session.scalars(expected) if each.id not in held]
    _admit(actor, arrivals, characters)
    return len(arrivals)


def check_out(actor: Actor, act: Act, registration: Registration) -> None:
    """Someone leaves the site. Scanning them again brings them back in."""
    admission = admission_of(registration)
    if admission is None:
        raise Conflict(_("They have not checked in, so they cannot check out."))
    if act.offline and _seen_elsewhere(act, registration, Act.happened_at > act.happened_at):
        raise Conflict(_("Another phone scanned them after this check-out, so they still count as on site."))
    if admission.on_site:
        admission.on_site = False
        log_act("door.checked-out", actor, registration)


def undo(actor: Actor, act: Act, registration: Registration, scan: Act | None = None) -> None:
    """Take back one scan's check-in or, without one, that the person ever came."""
    admission = admission_of(registration)
    if scan:
        if scan.undone or scan.registration_id != registration.id:
            return
        scan.undone, scan.trouble = True, None
    if admission is None or (scan and not scan.brought_in):
        return
    # Whoever undoes while online can see that others have scanned; nobody can see what a phone did offline.
    unseen = sa.true() if act.offline else Act.offline
    if _seen_elsewhere(act, registration, unseen & (Act.id > scan.id if scan else Act.happened_at > act.happened_at)):
        raise Conflict(_("Another phone has scanned them since, so they still count as on site."))
    if scan and scan.came_back:
        admission.on_site = False
    else:
        _leave_play(admission)
        session.delete(admission)
        session.execute(
            sa.update(Act).filter_by(registration_id=registration.id, kind=ActKind.SCAN).values(undone=True)
        )
    log_act("door.undone", actor, registration)


def mark_staff(actor: Actor, event: Event, account_id: int, *, on_site: bool) -> None:
    """Staff need no ticket, but an evacuation needs to know that they are here."""
    acts.take_turn(actor, event)
    which = {"event_id": event.id, "account_id": account_id}
    session.execute(sa.delete(StaffPresence).filter_by(**which))
    if on_site:
        grant = sa.select(StaffGrant.id).where(rights.grants_over(event), StaffGrant.account_id == account_id)
        if session.scalar(grant.limit(1)) is None:
            raise NotFound(_("That person is not on this event's staff."))
        session.add(StaffPresence(**which))


def _admit(actor: Actor, arrivals: Sequence[Registration], new_characters: Mapping[int, int]) -> None:
    """``new_characters`` holds, by registration id, those that are not in play yet."""
    if not arrivals:
        return
    event_id = arrivals[0].event_id
    lifecycle.enter_play([new_characters[each.id] for each in arrivals if each.id in new_characters])
    insert(
        Admission,
        [
            {"event_id": event_id, "registration_id": each.id, "began_character_id": new_characters.get(each.id)}
            for each in arrivals
        ],
    )
    audit.record_for_each("door.admitted", actor.id, [each.account_id for each in arrivals], event_id=event_id)


def _leave_play(admission: Admission) -> None:
    if admission.began_character_id:
        character = lock(session.get_one(Character, admission.began_character_id))
        spent = sa.select(LedgerEntry.id).filter_by(character_id=character.id, kind=EntryKind.SPEND)
        character.in_play = session.scalar(spent.limit(1)) is not None


def _seen_elsewhere(act: Act, registration: Registration, when: sa.ColumnElement[bool]) -> bool:
    sightings = sa.select(Act.id).where(
        Act.registration_id == registration.id,
        Act.result.in_([Result.ADMITTED, Result.ALREADY_IN]),
        Act.phone != act.phone,
        ~Act.undone,
        when,
    )
    return session.scalar(sightings.limit(1)) is not None
