"""Alerting the safety team from a phone, with the words that stop a scene."""

from larp.accounts.models import Actor
from larp.consent.alerts import list_readers
from larp.consent.cases import tell_safety_team
from larp.consent.self_only_checks import require_own
from larp.database import lock
from larp.events.safety_words import safety_words_of
from larp.foundation import clock
from larp.foundation.languages import ENGLISH, in_language
from larp.registration.models import Registration


def call_safety_team(actor: Actor, registration: Registration) -> bool:
    """Alert the safety team, and say whether there is anyone on it to hear. Taps within one minute make one notice."""
    require_own(actor, registration)
    event = lock(registration.event)
    with in_language(ENGLISH):
        words, time = safety_words_of(event)[0].name, f"{event.local(clock.now()):%Y-%m-%d %H:%M}"
    text = f"{registration.name} tapped “{words}” at {time}. Find them and check in, without asking why."
    return bool(list_readers(event, [tell_safety_team(event, text)]))
