"""Who holds which staff role, and who sees what."""

import enum
from collections.abc import Iterable

import flask
import sqlalchemy as sa
from sqlalchemy.orm import joinedload

from larp import audit
from larp.accounts.models import Account, Actor, Host, SecondFactor
from larp.database import session
from larp.events.models import Campaign, Event, Staff, StaffGrant
from larp.foundation.errors import Forbidden
from larp.foundation.i18n import _

Scope = Event | Campaign


class Privacy(enum.StrEnum):
    """The kinds of thing that a person tells us. Every answer is of one kind."""

    BASICS = "basics"
    CONTACT = "contact"
    WISHES = "wishes"
    CALIBRATION = "calibration"
    FLAGS = "flags"
    HEALTH = "health"
    ACCESS = "access"
    DIET = "diet"
    CHARACTER = "character"


# Those who work the safety desk. A second contact sees only what is about the team, or is sent to them.
DESK = (Staff.SAFETY, Staff.SECOND_CONTACT)
# Those who keep the money.
BOOKKEEPERS = (Staff.ORGANISER, Staff.TREASURER)
# What is open to staff at large is not open to a treasurer, who sees names only beside money.
GENERAL_STAFF = tuple(role for role in Staff if role is not Staff.TREASURER)
READERS: dict[Privacy, tuple[Staff, ...]] = {
    Privacy.BASICS: GENERAL_STAFF,
    Privacy.CONTACT: (Staff.ORGANISER, Staff.SAFETY, Staff.MEDIC),
    Privacy.WISHES: (Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER),
    Privacy.CALIBRATION: (Staff.CASTER, Staff.SAFETY),
    Privacy.FLAGS: DESK,
    Privacy.HEALTH: (Staff.MEDIC,),
    Privacy.ACCESS: (Staff.ORGANISER, Staff.CASTER, Staff.MEDIC),
    Privacy.DIET: (Staff.ORGANISER, Staff.MEDIC, Staff.KITCHEN),
    Privacy.CHARACTER: (Staff.ORGANISER, Staff.DIRECTOR, Staff.CASTER),
}
# Reading these is logged, and they never go into a packet, a mail, a job or the door's copy.
RESTRICTED = frozenset({Privacy.CALIBRATION, Privacy.FLAGS, Privacy.HEALTH})


def grants_over(scope: Scope) -> sa.ColumnElement[bool]:
    """The grants that count here: a campaign's count at each of its events, and an event's at that event alone."""
    if isinstance(scope, Campaign):
        return (StaffGrant.campaign_id == scope.id) & StaffGrant.event_id.is_(None)
    return _counting(scope.campaign_id, scope.id)


def _counting(campaign: object, event: object) -> sa.ColumnElement[bool]:
    return (StaffGrant.campaign_id == campaign) & (StaffGrant.event_id.is_(None) | (StaffGrant.event_id == event))


class NeedsSecondFactor(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("This event's staff need a second factor. Set one up on your account's page."))


# A grant waits for its holder's second factor, where the campaign requires one.
IN_FORCE = ~sa.exists().where(
    Campaign.id == StaffGrant.campaign_id, Campaign.requires_second_factor
) | sa.exists().where(SecondFactor.account_id == StaffGrant.account_id)
# With no event, only the grants for the whole campaign count.
_ROLES_GIVEN = sa.select(StaffGrant.role, IN_FORCE).where(
    StaffGrant.account_id == sa.bindparam("account"), _counting(sa.bindparam("campaign"), sa.bindparam("event"))
)


def roles_of(actor: Actor, scope: Scope) -> frozenset[Staff]:
    """The roles that the actor may use now."""
    return frozenset(role for role, in_force in roles_given(actor, scope).items() if in_force)


def is_general_staff(actor: Actor, scope: Scope) -> bool:
    return not roles_of(actor, scope).isdisjoint(GENERAL_STAFF)


def roles_given(actor: Actor, scope: Scope) -> dict[Staff, bool]:
    """Each of the actor's roles, and whether it is in force."""
    if isinstance(actor, Host):
        return dict.fromkeys(Staff, True)
    # Each service that a page calls asks again. A request that writes may change the answer, so it is always asked.
    is_reading = flask.has_request_context() and flask.request.method == "GET"
    known: dict[tuple[Account, Scope], dict[Staff, bool]] = (
        flask.request.environ.setdefault("larp.roles", {}) if is_reading else {}
    )
    if (actor, scope) not in known:
        campaign, event = (scope.id, None) if isinstance(scope, Campaign) else (scope.campaign_id, scope.id)
        where = {"account": actor.id, "campaign": campaign, "event": event}
        known[actor, scope] = dict(session.execute(_ROLES_GIVEN, where).all())
    return known[actor, scope]


def events_staffed_by(account: Account, *roles: Staff) -> sa.Select[Event]:
    theirs = StaffGrant.account_id == account.id, StaffGrant.role.in_(roles)
    return sa.select(Event).where(sa.exists().where(*theirs, _counting(Event.campaign_id, Event.id)))


def grants_at(scope: Scope) -> list[StaffGrant]:
    """Who holds each role. Anyone who has signed up may know."""
    grants = sa.select(StaffGrant).where(grants_over(scope)).options(joinedload(StaffGrant.account))
    return sorted(session.scalars(grants), key=lambda grant: (list(Staff).index(grant.role), grant.id))


def accounts_with_role(scope: Scope, *roles: Staff) -> list[Account]:
    granted = sa.select(StaffGrant.account_id).where(grants_over(scope), StaffGrant.role.in_(roles))
    return list(session.scalars(sa.select(Account).where(Account.id.in_(granted)).order_by(Account.id)))


def require(actor: Actor, scope: Scope, *roles: Staff) -> None:
    """Refuse an actor who holds none of these roles."""
    given = roles_given(actor, scope)
    if given.keys().isdisjoint(roles):
        raise needs_role(roles)
    if not all(given.values()):
        raise NeedsSecondFactor


def needs_role(roles: Iterable[Staff]) -> Forbidden:
    names = ", ".join(str(role.label) for role in roles)
    return Forbidden(_("This needs one of these staff roles: %(roles)s. An organiser can give you one.", roles=names))


def readable_kinds(actor: Actor, scope: Scope) -> frozenset[Privacy]:
    """The kinds of other people's answers that the actor may read."""
    held = roles_of(actor, scope)
    return frozenset(kind for kind, readers in READERS.items() if not held.isdisjoint(readers))


def open_answers(actor: Actor, event: Event, kind: Privacy, *, subject_id: int | None = None) -> None:
    """Check the right to read one account's answers, or everyone's, and log it if they are restricted."""
    require(actor, event, *READERS[kind])
    if kind in RESTRICTED:
        audit.record(f"read.{kind}", actor.id, subject_id=subject_id, event_id=event.id)
