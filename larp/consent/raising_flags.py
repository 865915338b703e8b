"""Raising flags: a player's own, and those in an imported sheet. Pages go through ``recasting.consent_changes``."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import sqlalchemy as sa

from larp import audit
from larp.accounts.addresses import LONGEST_NAME, normalise_name
from larp.accounts.models import Account, Actor
from larp.consent import alerts, cases, matching
from larp.consent.flags import RAISED, find_case, own_flags
from larp.consent.models import Case, CaseKind, Flag, FlagKind, MatchBasis
from larp.consent.name_search import Directory, directory, may_be_several, split_names
from larp.consent.report_readers import Readers, check_readers, store_readers
from larp.consent.self_only_checks import is_claimed, require_own
from larp.database import add, lock, session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _, _en
from larp.foundation.text import fold, one_line
from larp.registration.models import Registration

MOST_FLAGS = 100

Meanings = Mapping[tuple[str, int], bool]
"""An author's answers to ``list_doubts``: whether a name, as typed, means that account."""


def list_doubts(registration: Registration, lines: Iterable[str]) -> list[tuple[str, Account]]:
    """The names that look like that of someone on the desk, each with that person, for the author to be asked.

    Only the staff's names are looked at, which players know, so the question tells nothing of who is coming.
    """
    names, event = list(dict.fromkeys(name for line in lines for name in split_names(line))), registration.event
    if not names:
        return []
    on_desk = [each for each in rights.accounts_with_role(event, *rights.DESK) if each.id != registration.account_id]
    people = Directory((each.id, fold(each.name)) for each in on_desk)
    doubted = {name: people.resembling(fold(name)) - people.exactly(fold(name)) for name in names[:MOST_FLAGS]}
    return [(name, each) for name, account_ids in doubted.items() for each in on_desk if each.id in account_ids]


def raise_flags(
    actor: Actor,
    registration: Registration,
    kind: FlagKind,
    line: str,
    text: str = "",
    readers: Readers | None = None,
    meanings: Meanings | None = None,
) -> list[Flag]:
    """Raise a flag for each name on the line. Nothing that comes back tells whether one matched.

    ``text`` and ``readers`` are for the kinds that open a case.
    """
    require_own(actor, registration)
    kind, event, names = FlagKind(kind), lock(registration.event), list(map(normalise_name, split_names(line)))
    if not names:
        raise Refused(_("Type the person's name."), field="name")
    meant = {doubt: answer for doubt, answer in (meanings or {}).items() if doubt[0] in names}
    readers = _checked_readers(event, kind, [line, *names], text, readers, meant)
    own = {each.folded_name: each for each in own_flags(actor, registration) if each.kind is kind}
    if len(own_flags(actor, registration)) + len({*map(fold, names)} - own.keys()) > MOST_FLAGS:
        raise Refused(_("You can have up to %(most)s flags. Withdraw one first.", most=MOST_FLAGS))
    people, flags, news = directory(event.campaign_id), [], []
    for folded_name, name in {fold(name): name for name in names}.items():
        if (flag := own.get(folded_name)) is None:
            flag = add(_new_flag(event, registration.account_id, kind, name))
        audit.record(RAISED, actor.id, event_id=event.id, flag=flag.key)
        flags.append(flag)
        if readers and (case := _write_case(event, flag, names, text, readers)):
            news.append(case)
    matching.match_exact_names(flags, people)
    # Someone's own name may hold a comma or an "and".
    matching.match_flags(((flags[0], each) for each in people.exactly(fold(line))), MatchBasis.EXACT)
    for (name, account_id), answer in meant.items():
        # Like the team's own match, a yes leaves a name that may be several people's on the desk.
        yes = MatchBasis.BY_TEAM if may_be_several(name) else MatchBasis.EXACT
        asked_about = ((flag, account_id) for flag in flags if flag.folded_name == fold(name))
        matching.match_flags(asked_about, yes if answer else MatchBasis.NOT_MEANT)
    for case in news:
        matching.exclude(case, _named_in(case, people, meant))
    matching.hide_from_named_staff(event)
    alerts.announce(event, news)
    return flags


def add_imported(
    actor: Actor, event: Event, typed: Iterable[tuple[Registration, FlagKind, str]], *, new: Collection[int] = ()
) -> list[Flag]:
    """Add imported flags to those already there, and give the new ones. Call it once everyone is registered.

    A claimed account's flags are left as they are, unless its registration is among the ``new`` that this import made.
    """
    rights.require(actor, event, Staff.ORGANISER)
    in_campaign = sa.select(Flag.author_id, Flag.kind, Flag.folded_name).filter_by(campaign_id=event.campaign_id)
    known = {tuple(row) for row in session.execute(in_campaign)}
    registered = sa.select(Registration.account_id).filter_by(event_id=event.id)
    claimed = set(session.scalars(sa.select(Account.id).where(Account.id.in_(registered), is_claimed())))
    people, added = directory(event.campaign_id), []
    for registration, kind, line in typed:
        for name in [one_line(line)] if people.exactly(fold(line)) else split_names(line):
            flag = _new_flag(event, registration.account_id, FlagKind(kind), name[:LONGEST_NAME])
            identity = (flag.author_id, flag.kind, flag.folded_name)
            if flag.folded_name and identity not in known and (flag.author_id not in claimed or registration.id in new):
                known.add(identity)
                added.append(flag)
    if added:
        session.add_all(added)
        session.flush()
        opened = [_open_case(event, flag, [flag.name], "") for flag in added if flag.kind.opens_case]
        matching.match_exact_names(added, people)
        matching.hide_from_named_staff(event)
        alerts.announce(event, opened)
    return added


def _checked_readers(
    event: Event, kind: FlagKind, names: Sequence[str], text: str, readers: Readers | None, meant: Meanings
) -> Readers | None:
    """The readers of a kind that opens a case. None for any other kind."""
    if not kind.opens_case:
        if text or readers:
            message = _("This kind of flag carries only a name. To tell the safety team more, choose “Safety concern”.")
            raise Refused(message, field="kind")
        return None
    cases.check_length(text)
    readers = readers or Readers()
    check_readers(
        event, readers, text, names, said={account_id: answer for (_name, account_id), answer in meant.items()}
    )
    return readers


def _named_in(case: Case, people: Directory, meant: Meanings) -> set[int]:
    """Everyone on the line, since the cases of one line share their text."""
    named = {account_id for (_name, account_id), answer in meant.items() if answer}
    return named.union(*(people.exactly(fold(name)) for name in case.names)) - {case.reporter_id}


def _write_case(event: Event, flag: Flag, names: list[str], text: str, readers: Readers) -> Case | None:
    """The flag's case, if it is news. With more to say, it is decided afresh, and until then the two are kept apart."""
    if (case := find_case(flag)) is None:
        case = _open_case(event, flag, [flag.name, *(name for name in names if name != flag.name)], text)
        store_readers(event, case, readers)
        return case
    check_readers(event, readers, case.text, ())
    before = set(alerts.cases_by_reader(event, [case]))
    store_readers(event, case, readers)
    if text in case.text:
        return case if alerts.cases_by_reader(event, [case]).keys() - before else None
    case.text = f"{case.text}\n\n{text}".strip()
    cases.check_length(case.text)
    flag.lifted, case.decision = False, None
    matching.reopen(case, _en("The player added to what they wrote."))
    return case


def _new_flag(event: Event, author_id: int, kind: FlagKind, name: str) -> Flag:
    where = {"campaign_id": event.campaign_id, "event_id": event.id}
    return Flag(**where, author_id=author_id, kind=kind, name=name, folded_name=fold(name))


def _open_case(event: Event, flag: Flag, names: list[str], text: str) -> Case:
    links = {"flag_id": flag.id, "reporter_id": flag.author_id}
    return cases.add_case(event, CaseKind(flag.kind), (), text=text, names=names, **links)
