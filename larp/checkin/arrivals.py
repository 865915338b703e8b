"""Recording arrivals and departures, and taking back a mistake."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta

import sqlalchemy as sa

from larp import audit
from larp.accounts.models import HOST, Account, Actor
from larp.casting.models import Placement
from larp.characters import lifecycle
from larp.characters.models import Character
from larp.checkin import acts, holds, who_is_on_site
from larp.checkin.acts import ActOrigin
from larp.checkin.models import ActKind, Admission, DoorAct, DoorTrouble, Movement, ScanResult
from larp.database import Json, add, fetch, insert, lock, session
from larp.events import rights
from larp.events.models import Event, StaffGrant
from larp.foundation import clock
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.registration.history import log_act
from larp.registration.lookup import confirmed
from larp.registration.models import Registration

# People stay to clear up, and few check out at the end.
AFTER_THE_END = timedelta(days=1)
_NEW_CHARACTERS = sa.select(Placement.registration_id, Character.id).join(Placement.character).where(~Character.in_play)


def arrive(actor: Actor, act: DoorAct, registration: Registration, others: Sequence[DoorAct]) -> None:
    """Record a scan that ``scans.decide`` has judged an arrival. ``others`` are the person's movements."""
    act.movement = Movement.ARRIVED
    if not any(each.kind is ActKind.SCAN for each in others) and _admission_of(registration) is None:
        new = session.execute(_NEW_CHARACTERS.where(Placement.registration_id == registration.id))
        _admit(actor, [registration], dict(new.all()))
    elif act.came_back:
        log_act("door.came-back", actor, registration)
    _mark_clashes(actor, [*others, act])


def admit_many(actor: Actor, event: Event, registration_ids: Collection[int] | None = None) -> int:
    """Check in these people, or everyone with a place, as from a paper list. Those held stay out. Gives how many."""
    acts.lock_door(actor, event)
    held = holds.reasons_for(event)
    expected = confirmed(event).where(~sa.exists().where(Admission.registration_id == Registration.id))
    if registration_ids is not None:
        expected = expected.where(Registration.id.in_(registration_ids))
    characters = dict(session.execute(_NEW_CHARACTERS.where(Placement.event_id == event.id)).all())
    arrivals = [each for each in session.scalars(expected) if each.id not in held]
    _admit(actor, arrivals, characters)
    shared: Json = {"event_id": event.id, "by_id": actor.id, "happened_at": clock.now(), "brought_in": True}
    shared |= {"kind": ActKind.SCAN, "result": ScanResult.ADMITTED, "movement": Movement.ARRIVED}
    each_own = ({"nonce": new_nonce(), "registration_id": each.id, "account_id": each.account_id} for each in arrivals)
    insert(DoorAct, [shared | own for own in each_own])
    return len(arrivals)


def check_out(actor: Actor, act: DoorAct, registration: Registration) -> None:
    """Record a departure, even before the arrival is known: another phone may still hold that."""
    act.movement = Movement.LEFT
    log_act("door.checked-out", actor, registration)
    _mark_clashes(actor, [*who_is_on_site.movements_of(act.event_id, registration.account_id), act])


def undo(actor: Actor, act: DoorAct, registration: Registration, scan: DoorAct | None = None) -> None:
    """Take back one scan or, without one, that the person ever came. A scan that the undoer cannot have known stays."""
    standing = who_is_on_site.movements_of(act.event_id, registration.account_id)
    if scan is None:
        known = (each for each in standing if each.created_at <= act.happened_at or each.phone == act.phone)
        mistaken = [each for each in known if each.registration_id and each.happened_at <= act.happened_at]
    elif scan in standing and scan.kind is ActKind.SCAN:
        # The scan of their packet, which followed on the same phone, goes with it.
        followed = (
            each for each in who_is_on_site.stay_of(scan, standing) if each.id > scan.id and not each.brought_in
        )
        mistaken = [scan, *(each for each in followed if each.phone == scan.phone)]
    else:
        return
    for each in mistaken:
        each.undone, each.trouble = True, None
    left = [each for each in standing if each not in mistaken]
    if not any(each.kind is ActKind.SCAN for each in left) and (admission := _admission_of(registration)):
        _leave_play(admission)
        session.delete(admission)
    _mark_clashes(actor, left)
    log_act("door.undone", actor, registration)


def mark_staff(actor: Actor, event: Event, member_id: int, stamp: ActOrigin, *, on_site: bool) -> DoorAct:
    """Record that a ``StaffMember``, who needs no ticket, has come or left, for the evacuation list."""
    acts.lock_door(actor, event)
    kind = ActKind.STAFF_IN if on_site else ActKind.STAFF_OUT
    if member_id < 0:
        if (nameless := fetch(DoorAct, -member_id, event_id=event.id)).kind is ActKind.ERASED:
            nameless.undone = not on_site
        return add(acts.new_act(actor, event, kind, stamp))
    theirs = who_is_on_site.movements_of(event.id, member_id)
    grant = sa.select(StaffGrant.id).where(rights.grants_over(event), StaffGrant.account_id == member_id)
    # Someone who has lost their role meanwhile is on site all the same.
    if not any(each.registration_id is None for each in theirs) and session.scalar(grant.limit(1)) is None:
        raise NotFound(_("That person is not on this event's staff."))
    act = acts.new_act(actor, event, kind, stamp, member_id)
    act.movement = Movement.ARRIVED if on_site else Movement.LEFT
    _mark_clashes(actor, [*theirs, act])
    return add(act)


def keep_without_person(account: Account) -> None:
    """Keep someone who erases their account while on site in the evacuation list's count, with no name."""
    seen_at = sa.select(DoorAct.event_id).filter_by(account_id=account.id)
    running = sa.select(Event).where(Event.id.in_(seen_at), Event.ends_at > clock.now() - AFTER_THE_END)
    for event in session.scalars(running).all():
        if who_is_on_site.whereabouts(event, [account.id])[account.id].on_site:
            add(acts.new_act(HOST, event, ActKind.ERASED, ActOrigin(new_nonce())))


def new_nonce() -> str:
    return secrets.token_hex(16)


def _admission_of(registration: Registration) -> Admission | None:
    return session.scalar(sa.select(Admission).filter_by(registration_id=registration.id))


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
        lock(session.get_one(Character, admission.began_character_id)).in_play = False


def _mark_clashes(actor: Actor, standing: Sequence[DoorAct]) -> None:
    """Flag each admission that follows another phone's in one stay. A departure that comes between ends the clash."""
    for stay in who_is_on_site.split_into_stays(standing):
        admissions = [each for each in stay if each.brought_in]
        for act in admissions:
            clashes = act is not admissions[0] and not (act.phone and act.phone == admissions[0].phone)
            if clashes and act.trouble is None:
                act.trouble = DoorTrouble.CLASH
                audit.record(
                    "door.flagged", actor.id, subject_id=act.account_id, event_id=act.event_id, trouble=act.trouble
                )
            elif not clashes and act.trouble is DoorTrouble.CLASH:
                act.trouble = None
