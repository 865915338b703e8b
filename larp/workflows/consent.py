"""Changes of consent, and what they mean for a published cast and for beds."""

from collections.abc import Collection

from larp.accounts.models import Actor
from larp.consent import agreements, calibration, casework, desk, flags
from larp.consent.limits import Answers
from larp.consent.models import Agreement, Decision, Flag, FlagKind
from larp.events.models import Event, EventState
from larp.foundation.database import lock
from larp.lodging.beds import report_clashes
from larp.registration.models import Registration
from larp.workflows.recast import recheck


def calibrate(actor: Actor, registration: Registration, answers: Answers, contact: Answers | None = None) -> None:
    """Save a player's answers, by "topic" or "topic:side". It is allowed at any time, and needs no reason."""
    event = lock(registration.event)
    calibration.save_answers(actor, registration, answers, contact)
    # A looser limit matters too: it can make a proposed recast needless.
    recheck(event)


def raise_flag(
    actor: Actor, registration: Registration, kind: FlagKind, name: str, text: str = "", keep_out: Collection[int] = ()
) -> Flag:
    flag = flags.raise_flag(actor, registration, kind, name, text, keep_out)
    _recheck_campaign(registration.event)
    return flag


def withdraw_flag(actor: Actor, registration: Registration, key: str) -> None:
    flags.withdraw(actor, registration, key)
    _recheck_campaign(registration.event)


def match_flag(actor: Actor, event: Event, key: str, account_id: int) -> None:
    desk.match(actor, lock(event), key, account_id)
    _recheck_campaign(event)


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


def _recheck_campaign(event: Event) -> None:
    """A flag holds at every event of the campaign."""
    for each in event.campaign.events:
        recheck(each)
        if each.state is EventState.OPEN:
            report_clashes(each)
