"""Changes of consent, and what they mean for a published cast and for beds."""

from collections.abc import Collection, Iterable

from larp.accounts.models import Actor
from larp.casting.changes import is_over
from larp.casting.fit import is_published
from larp.casting.refitting import refit_characters
from larp.consent import agreements, alerts, calibration, casework, desk, flags, raising
from larp.consent.limits import Answers
from larp.consent.models import Agreement, Decision, Flag, FlagKind
from larp.consent.readers import Readers
from larp.events.models import Event, EventState
from larp.foundation.database import lock
from larp.lodging.beds import report_clashes
from larp.registration.models import Registration, Status
from larp.story.review import report_withheld
from larp.workflows.recast import recheck


def calibrate(
    actor: Actor,
    registration: Registration,
    answers: Answers,
    contact: Answers | None = None,
    *,
    drawn_from: str | None = None,
) -> bool:
    """Save a player's answers, by "topic" or "topic:side". It is allowed at any time, and needs no reason.

    False if they came from a stale page and some would have loosened a limit. The others are saved.
    """
    event = lock(registration.event)
    published = is_published(event)
    before = calibration.limits_of(event, [registration.id])[registration.id] if published else {}
    is_whole = calibration.save_answers(actor, registration, answers, contact, drawn_from=drawn_from)
    if published:
        refit_characters(event, [registration.id], before)
    if registration.status is Status.CONFIRMED and event.state is EventState.OPEN and is_published(event):
        report_withheld(event)
    # A looser limit matters too: it can make a proposed recast needless.
    recheck(event)
    return is_whole


def raise_flags(
    actor: Actor,
    registration: Registration,
    kind: FlagKind,
    line: str,
    text: str = "",
    readers: Readers | None = None,
    meanings: raising.Meanings | None = None,
) -> list[Flag]:
    """Raise a flag for each name on the line."""
    earlier = flags.own_flags(actor, registration)
    raised = raising.raise_flags(actor, registration, kind, line, text, readers, meanings)
    _flags_arrived(registration.event, [flag for flag in raised if flag not in earlier])
    return raised


def import_flags(
    actor: Actor, event: Event, typed: Iterable[tuple[Registration, FlagKind, str]], *, new: Collection[int] = ()
) -> list[int]:
    """``raising.add_imported``, giving the new flags' ids."""
    if added := raising.add_imported(actor, event, typed, new=new):
        _flags_arrived(event, added)
    return [flag.id for flag in added]


def withdraw_flag(actor: Actor, registration: Registration, key: str) -> None:
    flags.withdraw(actor, registration, key)
    _recheck_campaign(registration.event)


def match_flag(actor: Actor, event: Event, key: str, account_id: int) -> Flag:
    flag = desk.match(actor, lock(event), key, account_id)
    _recheck_campaign(event)
    return flag


def dismiss_guess(actor: Actor, event: Event, key: str, account_id: int) -> None:
    desk.dismiss_guess(actor, lock(event), key, account_id)
    _recheck_campaign(event)


def decide_case(actor: Actor, event: Event, key: str, decision: Decision) -> None:
    casework.decide(actor, lock(event), key, decision)
    _recheck_campaign(event)


def topics_changed(actor: Actor, event: Event) -> Agreement:
    """Call after editing an event's ingredients or rating. If they differ, players are asked again."""
    agreement = agreements.ingredients_changed(actor, event)
    recheck(event)
    return agreement


def _flags_arrived(event: Event, new: Collection[Flag]) -> None:
    for each in event.campaign.events if new else ():
        if not is_over(each) and is_published(each):
            alerts.announce_late_flags(each, new)
    _recheck_campaign(event)


def _recheck_campaign(event: Event) -> None:
    """A flag holds at every event of the campaign."""
    for each in event.campaign.events:
        recheck(each)
        if each.state is EventState.OPEN:
            report_clashes(each)
            if is_published(each):
                report_withheld(each)
