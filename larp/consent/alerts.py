"""Mail about the safety desk. It says only that there is something to read, and goes only to those who may read it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.accounts.writing_to import writing_to
from larp.consent.matching import WRITTEN_BY_PEOPLE
from larp.consent.models import Case, CaseKind, Flag
from larp.consent.visibility import all_desk_views, flags_at
from larp.database import fetch, session
from larp.events.models import Event
from larp.foundation.i18n import _, _l


def cases_by_reader(event: Event, cases: Iterable[Case]) -> dict[int, Sequence[int]]:
    """The ids of those of these cases that each person on the desk may see, by account id."""
    if not (case_ids := [case.id for case in cases]):
        return {}
    these = sa.select(Case.id).where(Case.id.in_(case_ids))
    seen = {
        each: session.scalars(these.where(desk_view.cases_allowed())).all()
        for each, desk_view in all_desk_views(event).items()
    }
    return {account_id: ids for account_id, ids in seen.items() if ids}


def list_readers(event: Event, cases: Iterable[Case]) -> list[Account]:
    """Those who may see any of these cases."""
    return [fetch(Account, account_id) for account_id in cases_by_reader(event, cases)]


def announce(event: Event, cases: Collection[Case]) -> None:
    """Tell the cases' readers. A case that has none is announced when it gets one."""
    by_reader = cases_by_reader(event, cases)
    told = {case_id for ids in by_reader.values() for case_id in ids}
    for case in cases:
        case.unannounced = case.id not in told
    _tell_readers(event, by_reader, "/safety")


def announce_late_flags(event: Event, flags: Collection[Flag]) -> None:
    """Put flags that came after this event's cast was published before its desk, whether or not they matched."""
    these = sa.select(Flag).where(Flag.id.in_([flag.id for flag in flags]), flags_at(event))
    # A case has been announced where it was raised.
    news = [flag for flag in session.scalars(these) if not (flag.kind.opens_case and flag.event_id == event.id)]
    for flag in news:
        flag.late = True
    desk_views = all_desk_views(event).items() if news else ()
    readers = [
        each
        for each, desk_view in desk_views
        if set(news).intersection(session.scalars(these.where(desk_view.flags())))
    ]
    _tell_readers(event, readers, "/safety/to-match")


def announce_waiting() -> None:
    """Tell readers of what they have not heard of, and authors whose last reader has left.

    Run on the hour, so that the time at which an anonymous report arrives says little of when it was sent.
    """
    by_event: dict[int, list[Case]] = defaultdict(list)
    watched = Case.unannounced | (Case.kind.in_(WRITTEN_BY_PEOPLE) & Case.closed_at.is_(None))
    for case in session.scalars(sa.select(Case).where(watched, Case.event_id.is_not(None))):
        by_event[case.event_id or 0].append(case)
    for event_id, cases in by_event.items():
        event = fetch(Event, event_id)
        readable = {case_id for ids in cases_by_reader(event, cases).values() for case_id in ids}
        announce(event, [case for case in cases if case.unannounced and case.id in readable])
        for case in cases:
            if case.id not in readable and not case.unannounced:
                case.unannounced = True
                _tell_author(event, case)


def _tell_readers(event: Event, account_ids: Iterable[int], path: str) -> None:
    body = _l(
        "There is something new on the safety desk of %(event)s:\n\n%(link)s\n\n"
        "Others on the team may not be allowed to see it. Check who can before you speak of it.",
        event=event.name,
        link=event.url(path),
    )
    for account_id in account_ids:
        # It names no event, or an organiser could tell from the event's mail log who was left out.
        with writing_to(fetch(Account, account_id)) as reader:
            reader.send(_("Something new on the safety desk"), body)


def _tell_author(event: Event, case: Case) -> None:
    if author := case.reporter:
        body = _l(
            "Something that you sent at %(event)s has nobody to read it. This page says what you can do:\n\n%(link)s",
            event=event.name,
            link=event.url("/report" if case.kind is CaseKind.REPORT else "/me/flags"),
        )
        with writing_to(author) as reader:
            reader.send(_("Something that you sent needs a look"), body)
