"""Writing to a person's history."""

from typing import Any

from larp import audit
from larp.accounts.models import Actor
from larp.registration.models import Registration


def log_act(action: str, actor: Actor, registration: Registration, **detail: Any) -> None:
    """Log an act, named ``area.verb``, on this person at their event. ``detail`` never holds their answers."""
    audit.record(action, actor.id, subject_id=registration.account_id, event_id=registration.event_id, **detail)
