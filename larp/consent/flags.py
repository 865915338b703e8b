"""Flags between players: whose they are, ending them, and what casting, places and beds must respect."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp import audit
from larp.accounts.models import Actor
from larp.audit.models import AuditEntry
from larp.consent import alerts, flags_after_erasure, matching
from larp.consent.models import BINDING, SURE, Case, CaseNote, Decision, Flag, FlagKind, FlagMatch
from larp.consent.name_search import directory
from larp.consent.self_only_checks import require_own
from larp.consent.visibility import awaits_match, flags_at, is_seen_by_anyone
from larp.database import has_rows, lock, session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation.errors import NotFound
from larp.foundation.i18n import _
from larp.registration.models import Registration, Status

RAISED = "safety.flag-raised"
WITHDRAWN = "safety.flag-withdrawn"
HAS_A_PLACE = (Status.CONFIRMED, Status.OFFERED)
# The registrations of whoever raised a flag, and of whoever it names.
_AUTHOR, _NAMED = aliased(Registration), aliased(Registration)

Pair = tuple[int, int]


def own_flags(actor: Actor, registration: Registration) -> Sequence[Flag]:
    """A player's flags in this campaign. Show only their kind and the name as typed."""
    require_own(actor, registration)
    theirs = session.scalars(
        sa.select(Flag)
        .filter_by(campaign_id=registration.event.campaign_id, author_id=registration.account_id)
        .order_by(Flag.id)
    ).all()
    return [flag for flag in theirs if flag.event_id not in registration.account.closed_event_ids]


def list_unread(event: Event, own: Sequence[Flag]) -> list[Flag]:
    """Those of a player's flags that nobody on this event's desk can read. A wish needs no reader.

    The answer is shown to the player, so it never depends on whether a name matched another player's.
    """
    if not (ids := [flag.id for flag in own if flag.kind is not FlagKind.PLAY_WITH]):
        return []
    closed_to_all = sa.and_(
        sa.true(), *(matching.is_closed_to(each.id) for each in rights.accounts_with_role(event, *rights.DESK))
    )
    is_decided = sa.exists().where(Case.flag_id == Flag.id, Case.decision.is_not(None))
    unread = closed_to_all | ((Flag.kind != FlagKind.KEEP_APART) & ~is_seen_by_anyone(event))
    these = sa.select(Flag).where(Flag.id.in_(ids), flags_at(event), unread, ~is_decided)
    return list(session.scalars(these.order_by(Flag.id)))


def withdraw(actor: Actor, registration: Registration, key: str) -> None:
    """End a flag, which only its author may do. Its case stays with the safety team."""
    lock(registration.event)
    flag = next((each for each in own_flags(actor, registration) if each.key == key), None)
    if flag is None:
        raise NotFound(_("You have no such flag. It may have been withdrawn already."))
    audit.record(WITHDRAWN, actor.id, event_id=registration.event_id, flag=key)
    remove(flag, _("The player withdrew the flag."))


def remove(flag: Flag, why: str) -> None:
    """End a flag, and note why on its case. The caller has checked the right to."""
    if case := find_case(flag):
        session.add(CaseNote(case_id=case.id, text=f"{why} {_('It no longer keeps anyone apart.')}"))
        case.flag = None
    session.delete(flag)


def remove_imported(actor: Actor, event: Event, flag_ids: Collection[int]) -> None:
    """Undo ``raising_flags.add_imported``. A flag that its author has raised for themselves always stays."""
    rights.require(actor, event, Staff.ORGANISER)
    raised = sa.exists().where(AuditEntry.action == RAISED, AuditEntry.detail["flag"].as_string() == Flag.key)
    imported = (Flag.id.in_(flag_ids), Flag.event_id == event.id, ~raised.correlate(Flag))
    for flag in session.scalars(sa.select(Flag).join(Case, Case.flag_id == Flag.id).where(*imported)).all():
        remove(flag, _("The import that brought the flag was undone."))
    session.execute(sa.delete(Flag).where(*imported))


def match_newcomers(event: Event, registrations: Iterable[Registration]) -> None:
    """Check the flags again for people who have just got a place or a name. It tells the caller nothing."""
    if not has_rows(sa.select(Flag).filter_by(campaign_id=event.campaign_id)):
        return
    in_campaign = sa.select(Flag).filter_by(campaign_id=event.campaign_id)
    account_ids = {each.account_id for each in registrations}
    people = directory(event.campaign_id, account_ids)
    names = session.scalars(in_campaign.with_only_columns(Flag.folded_name)) if len(account_ids) > 1 else None
    wanted = people.accounts.keys() if names is None else people.accounts.keys() & set(names)
    matching.match_exact_names(session.scalars(in_campaign.where(Flag.folded_name.in_(wanted))).all(), people)
    flags_after_erasure.match_returning(event.campaign_id, account_ids)
    _note_clashes(event, account_ids)


def kept_apart(event: Event, *, as_of: datetime | None = None) -> set[Pair]:
    """Return the pairs of registration ids to keep apart, the lower first so that none says who asked.

    ``as_of`` leaves out the flags that were raised or matched later.
    """
    pairs = _pairs(event, apart=True, as_of=as_of)
    return {(min(pair), max(pair)) for pair in pairs}


def play_with(event: Event) -> set[Pair]:
    """Wishes, as the registration ids of who wishes and for whom."""
    return _pairs(event, apart=False)


def has_unseen(event: Event) -> bool:
    """Whether a flag that matches nobody still waits for a reader, which stops a cast being published.

    One that is closed to everyone on the desk stops nothing: its author has been told, and to wait would tell the
    member whom it names.
    """
    unseen = sa.select(Flag.id).where(awaits_match(event), ~matching.is_matched())
    if rights.accounts_with_role(event, *rights.DESK):
        unseen = unseen.where(is_seen_by_anyone(event))
    return session.scalar(unseen.limit(1)) is not None


def find_case(flag: Flag) -> Case | None:
    return session.scalar(sa.select(Case).filter_by(flag_id=flag.id))


def _pairs(event: Event, *, apart: bool, as_of: datetime | None = None) -> set[Pair]:
    which = (Flag.kind != FlagKind.PLAY_WITH) & ~Flag.lifted if apart else Flag.kind == FlagKind.PLAY_WITH
    flags = (
        sa.select(_AUTHOR.id, _NAMED.id)
        .select_from(Flag)
        .join(_AUTHOR, (_AUTHOR.account_id == Flag.author_id) & (_AUTHOR.event_id == event.id))
        .where(Flag.campaign_id == event.campaign_id, which, _NAMED.event_id == event.id, _NAMED.id != _AUTHOR.id)
    )
    matched = flags.join(FlagMatch, (FlagMatch.flag_id == Flag.id) & FlagMatch.basis.in_(BINDING if apart else SURE))
    # Names are compared here too, so that a flag and a sign-up at the same moment cannot miss each other.
    by_name = flags.join(_NAMED, _NAMED.folded_name == Flag.folded_name)
    if as_of:
        matched = matched.where(FlagMatch.created_at <= as_of)
        by_name = by_name.where(Flag.created_at <= as_of)
    pairs = sa.union(matched.join(_NAMED, _NAMED.account_id == FlagMatch.account_id), by_name)
    return {(one, other) for one, other in session.execute(pairs)}


def _note_clashes(event: Event, newcomers: Collection[int]) -> None:
    """Tell the team when both people of an undecided case, or two who may not attend together, have a place."""
    clashes = session.execute(_clashes(event))
    note, reopened = _("Both now have a place at %(event)s.", event=event.name), []
    for case in {case for case, first, second in clashes if first in newcomers or second in newcomers}:
        if case.closed_at or not session.scalar(sa.select(CaseNote.id).filter_by(case_id=case.id, text=note).limit(1)):
            matching.reopen(case, note)
            reopened.append(case)
    # Its readers may be on the desk of the event where it was raised, and not on this one's.
    for each in event.campaign.events if reopened else ():
        alerts.announce(each, [case for case in reopened if case.event_id == each.id != event.id])
    alerts.announce(event, reopened)


def _clashes(event: Event) -> sa.Select[Case, int | None, int | None]:
    return (
        sa.select(Case, _AUTHOR.account_id, _NAMED.account_id)
        .join(Flag, Case.flag_id == Flag.id)
        .join(FlagMatch, (FlagMatch.flag_id == Flag.id) & FlagMatch.basis.in_(BINDING))
        .join(_AUTHOR, (_AUTHOR.account_id == Flag.author_id) & (_AUTHOR.event_id == event.id))
        .join(_NAMED, (_NAMED.account_id == FlagMatch.account_id) & (_NAMED.event_id == event.id))
        .where(Case.campaign_id == event.campaign_id, _AUTHOR.status.in_(HAS_A_PLACE), _NAMED.status.in_(HAS_A_PLACE))
        .where(Case.decision.is_(None) | (Case.decision == Decision.NOT_TOGETHER))
    )
