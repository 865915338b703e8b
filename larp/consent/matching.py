"""Tying flags and cases to the accounts they name, which keeps the two apart and the named from reading them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.consent.models import (
    BINDING,
    SURE,
    Case,
    CaseKind,
    CaseNote,
    Exclusion,
    Flag,
    FlagMatch,
    MatchBasis,
    ReaderChoice,
)
from larp.consent.name_search import Directory, directory, split_names
from larp.database import session
from larp.events import rights
from larp.events.models import Event
from larp.foundation import clock
from larp.foundation.i18n import _en
from larp.foundation.text import fold

# Notices say exactly whom they are about, so their text need not be searched.
WRITTEN_BY_PEOPLE = (CaseKind.CANNOT_ATTEND, CaseKind.CONCERN, CaseKind.REPORT)
# A longer line is taken for a sentence, in which a word may be a name by chance.
WORDS_IN_A_LIST = 8


def is_matched() -> sa.ColumnElement[bool]:
    return sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.basis.in_(BINDING)).correlate(Flag)


def is_chosen_for(account_id: int, case: type[Case] = Case) -> sa.ColumnElement[bool]:
    """Holds for a case whose reporter chose this person to read it."""
    return _has_choice(account_id, case).where(ReaderChoice.chosen)


def is_case_closed_to(account_id: int, case: type[Case] = Case) -> sa.ColumnElement[bool]:
    """Holds for a case that names this person or keeps them out, or whose reporter did not choose them."""
    excluded = sa.exists().where(Exclusion.case_id == case.id, Exclusion.account_id == account_id).correlate(case)
    return excluded | ((case.chosen_only | _has_choice(account_id, case)) & ~is_chosen_for(account_id, case))


def is_closed_to(account_id: int) -> sa.ColumnElement[bool]:
    """Holds for a flag that names this person or keeps them out, and for their own: no author sees what matched."""
    names_them = sa.exists().where(
        FlagMatch.flag_id == Flag.id, FlagMatch.account_id == account_id, FlagMatch.basis != MatchBasis.NOT_MEANT
    )
    its_case = aliased(Case)
    kept_out = sa.exists().where(its_case.flag_id == Flag.id, is_case_closed_to(account_id, its_case))
    return (Flag.author_id == account_id) | names_them.correlate(Flag) | kept_out.correlate(Flag)


def match_flags(pairs: Iterable[tuple[Flag, int]], basis: MatchBasis) -> None:
    """Tie each flag to an account. A sure match replaces any other, and nothing replaces a sure match."""
    wanted = {(flag.id, account_id): flag for flag, account_id in pairs if account_id != flag.author_id}
    if not wanted:
        return
    flag_ids, changed = {flag_id for flag_id, _account_id in wanted}, {}
    for match in session.scalars(sa.select(FlagMatch).where(FlagMatch.flag_id.in_(flag_ids))):
        flag = wanted.pop((match.flag_id, match.account_id), None)
        if flag and basis in SURE and match.basis not in SURE:
            if match.basis not in BINDING:
                match.created_at, changed[match.flag_id, match.account_id] = clock.now(), flag
            match.basis = basis
    if wanted:
        session.execute(sa.insert(FlagMatch), [{"flag_id": f, "account_id": a, "basis": basis} for f, a in wanted])
    if basis is MatchBasis.NOT_MEANT:
        return
    changed |= wanted
    with_cases = {flag.id for flag in changed.values() if flag.kind.opens_case}
    for case in session.scalars(sa.select(Case).where(Case.flag_id.in_(with_cases))).all() if with_cases else ():
        exclude(case, [account_id for flag_id, account_id in changed if flag_id == case.flag_id])
        if basis in SURE and case.flag and case.flag.lifted:
            case.flag.lifted, case.decision = False, None
            reopen(case, _en("The flag now matches someone whom the last decision did not cover."))


def match_exact_names(flags: Iterable[Flag], people: Directory) -> None:
    match_flags(
        ((flag, account_id) for flag in flags for account_id in people.exactly(flag.folded_name)), MatchBasis.EXACT
    )


def exclude(case: Case, account_ids: Iterable[int]) -> None:
    if wanted := set(account_ids):
        already = session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=case.id))
        # It takes the case's time, or it would tell when an anonymous report was sent.
        same = {"case_id": case.id, "created_at": case.created_at}
        session.add_all(Exclusion(account_id=each, **same) for each in sorted(wanted.difference(already)))


def reopen(case: Case, why: str) -> None:
    case.closed_at, case.unannounced = None, True
    session.add(CaseNote(case_id=case.id, text=why))


def hide_from_named_staff(event: Event) -> None:
    """Hide from those who work the desk whatever may name them, where its author was not asked. Safe to call twice.

    It runs before any of them reads or is told anything, so it covers imports, and those who joined or were renamed
    later. A likeness only hides: another reader decides whom the flag binds.
    """
    if account_ids := {each.id for each in rights.accounts_with_role(event, *rights.DESK)}:
        lookalikes = _Lookalikes(event.campaign_id, account_ids)
        flags = sa.select(Flag).filter_by(campaign_id=event.campaign_id)
        exact = session.scalars(flags.where(Flag.folded_name.in_(lookalikes.people.accounts))).all()
        match_exact_names(exact, lookalikes.people)
        unmatched = session.scalars(flags.where(~is_matched())).all()
        match_flags(
            [(flag, each) for flag in unmatched for each in lookalikes.meant_by(flag.name)], MatchBasis.RESEMBLES
        )
        _screen_cases(event, lookalikes)


def texts_naming(campaign_id: int, account_ids: Collection[int], texts: Mapping[int, str]) -> set[int]:
    """The keys of the texts that hold the whole name of one of these accounts, or a short line that may mean it."""
    lookalikes = _Lookalikes(campaign_id, account_ids)
    return {
        key
        for key, text in texts.items()
        if lookalikes.people.mentioned_in(text)
        or any(lookalikes.meant_by(line) for line in text.splitlines() if len(line.split()) <= WORDS_IN_A_LIST)
    }


class _Lookalikes:
    """Tells which of a few people a typed name may mean."""

    def __init__(self, campaign_id: int, account_ids: Collection[int]) -> None:
        self.account_ids, self.people, self._campaign_id = account_ids, directory(campaign_id, account_ids), campaign_id

    def meant_by(self, line: str) -> set[int]:
        """Those whom a name on the line resembles, unless someone else in the campaign has a closer one."""
        found: set[int] = set()
        for name in map(fold, [line, *split_names(line)]):
            if resembling := self.people.resembling(name):
                found |= resembling & set[int]().union(*map(self._everyone.closest, {name, *name.split(",")}))
        return found

    @cached_property
    def _everyone(self) -> Directory:
        return directory(self._campaign_id)


def _screen_cases(event: Event, lookalikes: _Lookalikes) -> None:
    """A reporter's own choice of readers is left as it is.

    A newcomer whom a text may mention counts as not chosen, since the reporter could not be asked about them.
    """
    joined: dict[int, datetime] = {}
    for grant in sorted(rights.grants_at(event), key=lambda each: each.created_at):
        if grant.role in rights.DESK:
            joined.setdefault(grant.account_id, grant.created_at)
    written = (Case.campaign_id == event.campaign_id) & Case.kind.in_(WRITTEN_BY_PEOPLE) & ~Case.chosen_only
    settled = sa.union(
        sa.select(Case.id, Exclusion.account_id).join(Exclusion).where(written),
        sa.select(Case.id, ReaderChoice.account_id).join(ReaderChoice).where(written),
    )
    known = {(case_id, account_id) for case_id, account_id in session.execute(settled)}
    for case in session.scalars(sa.select(Case).where(written)).all():
        if unsettled := {each for each in lookalikes.account_ids if (case.id, each) not in known} - {case.reporter_id}:
            named = lookalikes.people.mentioned_in(case.text).union(*map(lookalikes.meant_by, case.names))
            exclude(case, named & unsettled)
            if newcomers := {each for each in unsettled - named if each and joined[each] > case.created_at}:
                same = {"case_id": case.id, "created_at": case.created_at, "chosen": False}
                doubted = newcomers & lookalikes.people.alluded_to_in(case.text)
                session.add_all(ReaderChoice(account_id=each, **same) for each in doubted)


def _has_choice(account_id: int, case: type[Case]) -> sa.Exists:
    return sa.exists().where(ReaderChoice.case_id == case.id, ReaderChoice.account_id == account_id).correlate(case)
