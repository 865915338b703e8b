"""Tying flags and cases to the accounts they name, which keeps the two apart and the named from reading them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from larp.consent.models import Basis, Case, CaseKind, CaseNote, Exclusion, Flag, FlagMatch
from larp.consent.names import Directory, directory
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation.database import session
from larp.foundation.i18n import _
from larp.foundation.text import fold

# Notices say exactly whom they are about, so their text need not be searched.
WRITTEN_BY_PEOPLE = (CaseKind.CANNOT_ATTEND, CaseKind.CONCERN, CaseKind.REPORT)
# A longer line is taken for a sentence, in which a word may be a name by chance.
WORDS_IN_A_LIST = 8


def is_matched() -> sa.ColumnElement[bool]:
    return sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.basis != Basis.DISMISSED).correlate(Flag)


def is_closed_to(account_id: int) -> sa.ColumnElement[bool]:
    """Holds for a flag that names this person or keeps them out, and for their own: no author sees what matched."""
    names_them = sa.exists().where(FlagMatch.flag_id == Flag.id, FlagMatch.account_id == account_id)
    its_case = aliased(Case)
    kept_out = sa.exists().where(
        its_case.flag_id == Flag.id, Exclusion.case_id == its_case.id, Exclusion.account_id == account_id
    )
    return (Flag.author_id == account_id) | names_them.correlate(Flag) | kept_out.correlate(Flag)


def bind(pairs: Iterable[tuple[Flag, int]], basis: Basis) -> None:
    """Tie each flag to an account. A sure match replaces a guess, and nothing replaces a sure match."""
    wanted = {(flag.id, account_id): flag for flag, account_id in pairs if account_id != flag.author_id}
    if not wanted:
        return
    flag_ids = {flag_id for flag_id, _account_id in wanted}
    for match in session.scalars(sa.select(FlagMatch).where(FlagMatch.flag_id.in_(flag_ids))):
        is_guess = match.basis in (Basis.LIKELY, Basis.DISMISSED)
        if wanted.pop((match.flag_id, match.account_id), None) and is_guess and basis is not Basis.LIKELY:
            match.basis = basis
    if not wanted:
        return
    session.execute(sa.insert(FlagMatch), [{"flag_id": f, "account_id": a, "basis": basis} for f, a in wanted])
    with_cases = {flag.id: flag for flag in wanted.values() if flag.kind.opens_case}
    for case in session.scalars(sa.select(Case).where(Case.flag_id.in_(with_cases))).all() if with_cases else ():
        exclude(case, [account_id for flag_id, account_id in wanted if flag_id == case.flag_id])
        if case.flag and case.flag.lifted:
            case.flag.lifted, case.decision = False, None
            reopen(case, _("The flag now matches someone whom the last decision did not cover."))


def bind_exact(flags: Iterable[Flag], people: Directory) -> None:
    bind(((flag, account_id) for flag in flags for account_id in people.exactly(flag.folded_name)), Basis.EXACT)


def exclude(case: Case, account_ids: Iterable[int]) -> None:
    if wanted := set(account_ids):
        already = session.scalars(sa.select(Exclusion.account_id).filter_by(case_id=case.id))
        # It takes the case's time, or it would tell when an anonymous report was sent.
        same = {"case_id": case.id, "created_at": case.created_at}
        session.add_all(Exclusion(account_id=each, **same) for each in sorted(wanted.difference(already)))


def reopen(case: Case, why: str) -> None:
    case.closed_at, case.unannounced = None, True
    session.add(CaseNote(case_id=case.id, text=why))


def screen_team(event: Event) -> None:
    """Hide from each member of the safety team whatever names them, or probably does. Safe to call twice.

    It runs before any of them reads or is told anything, so it also covers those who joined or were renamed later.
    """
    if team_ids := {member.id for member in rights.holders(event, Staff.SAFETY)}:
        team = directory(event.campaign_id, team_ids)
        guesses = _Guesses(event.campaign_id, team, team_ids)
        flags = sa.select(Flag).filter_by(campaign_id=event.campaign_id)
        bind_exact(session.scalars(flags.where(Flag.folded_name.in_(team.accounts))).all(), team)
        unmatched = session.scalars(flags.where(~is_matched())).all()
        bind([(flag, each) for flag in unmatched for each in guesses.touching_team(flag.folded_name)], Basis.LIKELY)
        _screen_cases(event, team, guesses)
        # Where no member may look, a slip in the name must not leave two people together.
        unjudged = session.scalars(flags.where(~is_matched(), *map(is_closed_to, team_ids))).all()
        bind([(flag, each) for flag in unjudged for each in guesses.closest(flag.folded_name)], Basis.LIKELY)


def texts_naming(campaign_id: int, account_id: int, texts: Mapping[int, str]) -> set[int]:
    """The keys of the texts that hold an account's whole name, or have a short line that probably means it."""
    member = directory(campaign_id, [account_id])
    guesses = _Guesses(campaign_id, member, {account_id})
    return {
        key
        for key, text in texts.items()
        if member.mentioned_in(text)
        or any(guesses.touching_team(fold(line)) for line in text.splitlines() if len(line.split()) <= WORDS_IN_A_LIST)
    }


class _Guesses:
    def __init__(self, campaign_id: int, team: Directory, team_ids: Collection[int]) -> None:
        self._campaign_id, self._team, self._team_ids = campaign_id, team, team_ids
        self._everyone: Directory | None = None

    def touching_team(self, typed: str) -> set[int]:
        """Everyone whom a name most probably means, if a member of the team is among them."""
        if not self._team.closest(typed):
            return set()
        closest = self.closest(typed)
        return set() if closest.isdisjoint(self._team_ids) else closest

    def closest(self, typed: str) -> set[int]:
        self._everyone = self._everyone or directory(self._campaign_id)
        return self._everyone.exactly(typed) or self._everyone.closest(typed)


def _screen_cases(event: Event, team: Directory, guesses: _Guesses) -> None:
    written = (Case.campaign_id == event.campaign_id) & Case.kind.in_(WRITTEN_BY_PEOPLE)
    excluded: dict[int, set[int]] = defaultdict(set)
    for case_id, account_id in session.execute(sa.select(Case.id, Exclusion.account_id).join(Exclusion).where(written)):
        excluded[case_id].add(account_id)
    for case in session.scalars(sa.select(Case).where(written)).all():
        named = team.mentioned_in(case.text).union(*(guesses.touching_team(fold(name)) for name in case.names))
        exclude(case, (each for each in named - excluded[case.id] if each != case.reporter_id))
