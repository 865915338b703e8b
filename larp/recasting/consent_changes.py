"""Limits and flags that arrive after a cast is published: characters are refitted, and the safety team alerted."""

from collections.abc import Collection, Iterable

from larp.accounts.models import Actor
from larp.casting.cast_changes import is_over
from larp.casting.cast_check import is_published
from larp.casting.suggestion_limits import refit_characters
from larp.consent import alerts, calibration, flags, raising_flags
from larp.consent.limits import Answers
from larp.consent.models import Flag, FlagKind
from larp.consent.report_readers import Readers
from larp.database import lock
from larp.events.models import Event
from larp.registration.models import Registration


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
    return is_whole


def raise_flags(
    actor: Actor,
    registration: Registration,
    kind: FlagKind,
    line: str,
    text: str = "",
    readers: Readers | None = None,
    meanings: raising_flags.Meanings | None = None,
) -> list[Flag]:
    """Raise a flag for each name on the line."""
    earlier = flags.own_flags(actor, registration)
    raised = raising_flags.raise_flags(actor, registration, kind, line, text, readers, meanings)
    _flags_arrived(registration.event, [flag for flag in raised if flag not in earlier])
    return raised


def import_flags(
    actor: Actor, event: Event, typed: Iterable[tuple[Registration, FlagKind, str]], *, new: Collection[int] = ()
) -> list[int]:
    """``raising_flags.add_imported``, giving the new flags' ids."""
    if added := raising_flags.add_imported(actor, event, typed, new=new):
        _flags_arrived(event, added)
    return [flag.id for flag in added]


def _flags_arrived(event: Event, new: Collection[Flag]) -> None:
    for each in event.campaign.events if new else ():
        if not is_over(each) and is_published(each):
            alerts.announce_late_flags(each, new)
