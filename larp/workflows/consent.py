"""Changes of consent, and what they mean for a cast that is already published."""

from collections.abc import Collection

from larp.accounts.models import Actor
from larp.consent import agreements, calibration, flags
from larp.consent.limits import Answers
from larp.consent.models import Agreement, Flag, FlagKind
from larp.events.models import Event
from larp.foundation.database import lock
from larp.registration.models import Registration
from larp.workflows.recast import recheck


def calibrate(actor: Actor, registration: Registration, answers: Answers, contact: Answers | None = None) -> None:
    """Save a player's answers, by "topic" or "topic:side". It is allowed at any time, and needs no reason."""
    lock(registration.event)
    calibration.save_answers(actor, registration, answers, contact)
    recheck(registration.event)


def raise_flag(
    actor: Actor, registration: Registration, kind: FlagKind, name: str, text: str = "", keep_out: Collection[int] = ()
) -> Flag:
    flag = flags.raise_flag(actor, registration, kind, name, text, keep_out)
    recheck(registration.event)
    return flag


def withdraw_flag(actor: Actor, registration: Registration, key: str) -> None:
    flags.withdraw(actor, registration, key)
    recheck(registration.event)


def topics_changed(actor: Actor, event: Event) -> Agreement:
    """Call after editing an event's ingredients or rating. If they differ, players are asked again."""
    return agreements.ingredients_changed(actor, event)
