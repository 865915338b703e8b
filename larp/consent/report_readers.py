"""A reporter's choice of who reads their report or concern, and whom to turn to when nobody can."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from larp.accounts.models import Account
from larp.consent.models import Case, ReaderChoice
from larp.consent.name_search import directory
from larp.database import session
from larp.events import rights
from larp.events.models import Event, Staff
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fold


@dataclass(frozen=True)
class Readers:
    """Whom a reporter chose, among the safety team and the second contacts."""

    account_ids: Collection[int] = ()
    # Whoever is given one of those roles later reads it too, unless it names them.
    later: bool = False
    # The chosen readers whom the reporter still wants, knowing that it mentions them.
    despite_mention: Collection[int] = ()


class MentionsReaders(Refused):
    """A question for the reporter. ``mentioned`` holds the readers to ask about."""

    def __init__(self, mentioned: list[Account]) -> None:
        message = _(
            "Nothing is sent yet: it seems to mention %(names)s, whom you chose to read it. "
            "Tick here if they may read it all the same, or choose someone else.",
            names=", ".join(each.name for each in mentioned),
        )
        super().__init__(message, field="despite_mention")
        self.mentioned = mentioned


def _list_mentioned(event: Event, account_ids: Collection[int], text: str, names: Iterable[str] = ()) -> list[Account]:
    """Those of these readers whom a text, or the names given with it, may mention."""
    chosen = [each for each in rights.accounts_with_role(event, *rights.DESK) if each.id in account_ids]
    people = directory(event.campaign_id, [each.id for each in chosen])
    mentioned = people.alluded_to_in(text).union(*(people.resembling(fold(name)) for name in names))
    return [each for each in chosen if each.id in mentioned]


def check_readers(
    event: Event, readers: Readers, text: str, names: Sequence[str], *, said: Mapping[int, bool] | None = None
) -> None:
    """Refuse a choice of nobody or of someone whom it is about, and ask about a reader whom it mentions.

    ``said`` holds what the reporter has answered already: whether one of the names means that account.
    """
    on_desk, said = {each.id: each for each in rights.accounts_with_role(event, *rights.DESK)}, said or {}
    chosen = set(readers.account_ids)
    if not chosen <= on_desk.keys():
        raise Refused(_("Someone whom you chose has left the safety team. Choose again."), field="readers")
    if not (chosen or readers.later):
        message = _("Choose who reads it. If nobody here will do, choose whoever is appointed later.")
        raise Refused(message, field="readers")
    people = directory(event.campaign_id, chosen)
    if named := {each for each in chosen if said.get(each)}.union(*(people.exactly(fold(name)) for name in names)):
        message = _("It is about %(name)s, so they cannot read it. Choose someone else.", name=on_desk[min(named)].name)
        raise Refused(message, field="readers")
    doubted = chosen.difference(readers.despite_mention)
    mentioned = [*_list_mentioned(event, doubted, text), *_list_mentioned(event, doubted - said.keys(), "", names)]
    if mentioned:
        raise MentionsReaders(list(dict.fromkeys(mentioned)))


def store_readers(event: Event, case: Case, readers: Readers) -> None:
    """Record a checked choice, in place of any earlier one at this event."""
    on_desk = [each.id for each in rights.accounts_with_role(event, *rights.DESK)]
    session.execute(sa.delete(ReaderChoice).filter_by(case_id=case.id).where(ReaderChoice.account_id.in_(on_desk)))
    case.chosen_only = not readers.later
    # The rows take the case's time, or they would tell when an anonymous report was sent.
    same = {"case_id": case.id, "created_at": case.created_at}
    session.add_all(ReaderChoice(account_id=each, chosen=each in readers.account_ids, **same) for each in on_desk)


def say_whom_to_turn_to(event: Event, author: Account, names: Iterable[str] = (), text: str = "") -> str:
    """Advice for the author of something that nobody can read. It passes over organisers whom it may be about."""
    organisers = [each for each in rights.accounts_with_role(event, Staff.ORGANISER) if each.id != author.id]
    people = directory(event.campaign_id, [each.id for each in organisers])
    named = people.alluded_to_in(text).union(*(people.resembling(fold(name)) for name in names))
    if others := [each.name for each in organisers if each.id not in named]:
        return _(
            "Turn to an organiser (%(names)s), and ask for a second contact whom you trust. You need give no reason.",
            names=", ".join(others),
        )
    return _(
        "There is no organiser to send you to. Turn to someone whom you trust on the staff, at the venue or in the "
        "group that runs the event, or to the police if anyone is in danger."
    )
