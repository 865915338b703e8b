"""Flags between players: raising them, and what casting, places and beds must respect."""

import functools
from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.accounts.addresses import LONGEST_NAME, normal_name
from larp.accounts.models import Account, Actor
from larp.consent import cases, matching, traces
from larp.consent.models import Basis, Case, CaseKind, CaseNote, Decision, Flag, FlagKind, FlagMatch
from larp.consent.names import directory
from larp.consent.ownership import is_claimed, require_own
from larp.consent.sight import awaits_team
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation import audit
from larp.foundation.database import add, lock, session
from larp.foundation.errors import NotFound, Refused
from larp.foundation.i18n import _
from larp.foundation.lookups import exists, find_all, rows
from larp.foundation.text import fold, one_line
from larp.registration.models import Registration, Status

MOST_FLAGS = 100
RAISED = "safety.flag-raised"
WITHDRAWN = "safety.flag-withdrawn"
HAS_A_PLACE = (Status.CONFIRMED, Status.OFFERED)

Pair = tuple[int, int]


def raise_flag(
    actor: Actor, registration: Registration, kind: FlagKind, name: str, text: str = "", keep_out: Collection[int] = ()
) -> Flag:
    """Nothing that comes back tells whether the name matched. The workflow also checks the published casts.

    ``text`` and ``keep_out``, the staff who must not see it, are for the kinds that open a case.
    """
    require_own(actor, registration)
    kind, name, event = FlagKind(kind), normal_name(name), lock(registration.event)
    if not fold(name):
        raise Refused(_("Type the person's name."), field="name")
    if (text or keep_out) and not kind.opens_case:
        raise Refused(
            _("This kind of flag carries only a name. To tell the safety team more, choose “Safety concern”."),
            field="kind",
        )
    own = own_flags(actor, registration)
    if same := next((each for each in own if (each.kind, each.folded_name) == (kind, fold(name))), None):
        if kind.opens_case and (text or keep_out):
            _add_to_case(event, same, text, keep_out)
        return same
    if len(own) >= MOST_FLAGS:
        raise Refused(_("You can have up to %(most)s flags. Withdraw one first.", most=MOST_FLAGS))
    flag = add(_new_flag(event, registration.account_id, kind, name))
    opened = [_open_case(event, flag, text, keep_out)] if kind.opens_case else []
    matching.bind_exact([flag], directory(event.campaign_id))
    matching.screen_team(event)
    audit.record(RAISED, actor.id, event_id=event.id, flag=flag.key)
    cases.announce(event, opened)
    return flag


def own_flags(actor: Actor, registration: Registration) -> Sequence[Flag]:
    """A player's flags in this campaign. Show only their kind and the name as typed."""
    require_own(actor, registration)
    return find_all(Flag, campaign_id=registration.event.campaign_id, author_id=registration.account_id)


def withdraw(actor: Actor, registration: Registration, key: str) -> None:
    """Only its author ends a flag. Its case stays with the safety team."""
    lock(registration.event)
    flag = next((each for each in own_flags(actor, registration) if each.key == key), None)
    if flag is None:
        raise NotFound(_("You have no such flag. It may have been withdrawn already."))
    audit.record(WITHDRAWN, actor.id, event_id=registration.event_id, flag=key)
    remove(flag, _("The player withdrew the flag."))


def remove(flag: Flag, why: str) -> None:
    """End a flag, and note why on its case. The caller has checked the right to."""
    if case := _case_of(flag):
        session.add(CaseNote(case_id=case.id, text=f"{why} {_('It no longer keeps anyone apart.')}"))
        case.flag = None
    session.delete(flag)


def add_imported(
    actor: Actor, event: Event, typed: Iterable[tuple[Registration, FlagKind, str]], *, new: Collection[int] = ()
) -> list[int]:
    """Add imported flags to those already there, and give the new ones' ids. Call it once everyone is registered.

    A claimed account's flags are left as they are, unless its registration is among the ``new`` that this import made.
    """
    rights.require(actor, event, Staff.ORGANISER)
    in_campaign = sa.select(Flag.author_id, Flag.kind, Flag.folded_name).filter_by(campaign_id=event.campaign_id)
    known = {tuple(row) for row in session.execute(in_campaign)}
    registered = sa.select(Registration.account_id).filter_by(event_id=event.id)
    claimed = set(session.scalars(sa.select(Account.id).where(Account.id.in_(registered), is_claimed())))
    added = []
    for registration, kind, name in typed:
        flag = _new_flag(event, registration.account_id, FlagKind(kind), one_line(name)[:LONGEST_NAME])
        identity = (flag.author_id, flag.kind, flag.folded_name)
        if flag.folded_name and identity not in known and (flag.author_id not in claimed or registration.id in new):
            known.add(identity)
            added.append(flag)
    if not added:
        return []
    session.add_all(added)
    session.flush()
    opened = [_open_case(event, flag, "", ()) for flag in added if flag.kind.opens_case]
    matching.bind_exact(added, directory(event.campaign_id))
    matching.screen_team(event)
    cases.announce(event, opened)
    return [flag.id for flag in added]


def remove_imported(actor: Actor, event: Event, flag_ids: Collection[int]) -> None:
    """Undo ``add_imported``, except for accounts that are claimed."""
    rights.require(actor, event, Staff.ORGANISER)
    unclaimed = Flag.author_id.in_(sa.select(Account.id).where(~is_claimed()))
    imported = (Flag.id.in_(flag_ids), Flag.event_id == event.id, unclaimed)
    for flag in session.scalars(sa.select(Flag).join(Case, Case.flag_id == Flag.id).where(*imported)).all():
        remove(flag, _("The import that brought the flag was undone."))
    session.execute(sa.delete(Flag).where(*imported))


def match_newcomers(event: Event, registrations: Iterable[Registration]) -> None:
    """Check the flags again for people who have just got a place or a name. It tells the caller nothing."""
    if not exists(Flag, campaign_id=event.campaign_id):
        return
    in_campaign = sa.select(Flag).filter_by(campaign_id=event.campaign_id)
    account_ids = {each.account_id for each in registrations}
    people = directory(event.campaign_id, account_ids)
    names = session.scalars(in_campaign.with_only_columns(Flag.folded_name)) if len(account_ids) > 1 else None
    wanted = people.accounts.keys() if names is None else people.accounts.keys() & set(names)
    matching.bind_exact(session.scalars(in_campaign.where(Flag.folded_name.in_(wanted))).all(), people)
    traces.bind_returning(event.campaign_id, account_ids)
    _note_clashes(event, account_ids)


def kept_apart(event: Event) -> set[Pair]:
    """Pairs of registration ids, the lower first, so that a pair does not say who asked."""
    pairs = _pairs(event, apart=True)
    return {(min(pair), max(pair)) for pair in pairs}


def play_with(event: Event) -> set[Pair]:
    """Wishes, as the registration ids of who wishes and for whom."""
    return _pairs(event, apart=False)


def has_unseen(event: Event) -> bool:
    """Whether a flag that matches nobody still waits for the safety team, which stops a cast being published."""
    matching.screen_team(event)
    # A guess binds already, and to wait for it would tell a member who is named that something is hidden from them.
    unseen = sa.select(Flag.id).where(awaits_team(event), ~matching.is_matched())
    if team := rights.holders(event, Staff.SAFETY):
        unseen = unseen.where(sa.or_(*(~matching.is_closed_to(member.id) for member in team)))
    return session.scalar(unseen.limit(1)) is not None


def _pairs(event: Event, *, apart: bool) -> set[Pair]:
    found = rows(_pairs_query(apart=apart), event=event.id, campaign=event.campaign_id)
    return {(first, second) for first, second in found}


# It runs in most scans at the door, and building it costs more than a third of one.
@functools.cache
def _pairs_query(*, apart: bool) -> sa.CompoundSelect[int, int]:
    which = (Flag.kind != FlagKind.PLAY_WITH) & ~Flag.lifted if apart else Flag.kind == FlagKind.PLAY_WITH
    guesses = [Basis.LIKELY] if apart else []
    event, campaign = (sa.bindparam(name, type_=sa.Integer) for name in ("event", "campaign"))
    author, named = aliased(Registration), aliased(Registration)
    flags = (
        sa.select(author.id, named.id)
        .select_from(Flag)
        .join(author, (author.account_id == Flag.author_id) & (author.event_id == event))
        .where(Flag.campaign_id == campaign, which, named.event_id == event, named.id != author.id)
    )
    counts = FlagMatch.basis.in_([Basis.EXACT, Basis.BY_TEAM, *guesses])
    matched = flags.join(FlagMatch, (FlagMatch.flag_id == Flag.id) & counts)
    # Names are compared here too, so that a flag and a sign-up at the same moment cannot miss each other.
    by_name = flags.join(named, named.folded_name == Flag.folded_name)
    return sa.union(matched.join(named, named.account_id == FlagMatch.account_id), by_name)


def _note_clashes(event: Event, newcomers: Collection[int]) -> None:
    """Tell the team when both people of an undecided case, or two who may not attend together, have a place."""
    clashes = session.execute(_clashes(), {"event": event.id, "campaign": event.campaign_id})
    note, reopened = _("Both now have a place at %(event)s.", event=event.name), []
    for case in {case for case, first, second in clashes if first in newcomers or second in newcomers}:
        if case.closed_at or not session.scalar(sa.select(CaseNote.id).filter_by(case_id=case.id, text=note).limit(1)):
            matching.reopen(case, note)
            reopened.append(case)
    cases.announce(event, reopened)


@functools.cache
def _clashes() -> sa.Select[Case, int | None, int | None]:
    author, named, event_id = aliased(Registration), aliased(Registration), sa.bindparam("event", type_=sa.Integer)
    return (
        sa.select(Case, author.account_id, named.account_id)
        .join(Flag, Case.flag_id == Flag.id)
        .join(FlagMatch, (FlagMatch.flag_id == Flag.id) & (FlagMatch.basis != Basis.DISMISSED))
        .join(author, (author.account_id == Flag.author_id) & (author.event_id == event_id))
        .join(named, (named.account_id == FlagMatch.account_id) & (named.event_id == event_id))
        .where(
            Case.campaign_id == sa.bindparam("campaign"), author.status.in_(HAS_A_PLACE), named.status.in_(HAS_A_PLACE)
        )
        .where(Case.decision.is_(None) | (Case.decision == Decision.NOT_TOGETHER))
    )


def _new_flag(event: Event, author_id: int, kind: FlagKind, name: str) -> Flag:
    where = {"campaign_id": event.campaign_id, "event_id": event.id}
    return Flag(**where, author_id=author_id, kind=kind, name=name, folded_name=fold(name))


def _open_case(event: Event, flag: Flag, text: str, keep_out: Collection[int]) -> Case:
    links = {"flag_id": flag.id, "reporter_id": flag.author_id}
    return cases.open_case(
        event, CaseKind(flag.kind), text, [flag.name], keep_out, _mentioned(event, flag, text), **links
    )


def _mentioned(event: Event, flag: Flag, text: str) -> set[int]:
    return directory(event.campaign_id).mentioned_in(text) - {flag.author_id} if text else set()


def _add_to_case(event: Event, flag: Flag, text: str, keep_out: Collection[int]) -> None:
    """The same flag again, with more to say: the team decides afresh, and until then the two are kept apart."""
    if case := _case_of(flag):
        whole = f"{case.text}\n\n{text}".strip()
        cases.check_statement(event, whole, keep_out)
        matching.exclude(case, {*keep_out, *_mentioned(event, flag, text)})
        if text not in case.text:
            case.text = whole
            flag.lifted, case.decision = False, None
            matching.reopen(case, _("The player added to what they wrote."))
            cases.announce(event, [case])


def _case_of(flag: Flag) -> Case | None:
    return session.scalar(sa.select(Case).filter_by(flag_id=flag.id))
