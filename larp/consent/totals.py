"""What an organiser may know of calibration: roughly how many gave each answer."""

from collections import Counter
from dataclasses import dataclass

from larp.accounts.models import Actor
from larp.consent.calibration import answers_of
from larp.consent.limits import ANSWERS, answer_to
from larp.events import rights
from larp.events.models import Event, Ingredient, Staff
from larp.foundation.database import session
from larp.registration.lookup import confirmed
from larp.registration.models import Registration

FEWEST = 5


@dataclass(frozen=True)
class TopicTotals:
    ingredient: Ingredient
    # By answer. None stands for fewer than five, nobody included.
    at_least: dict[str, int | None]


def totals(actor: Actor, event: Event) -> list[TopicTotals]:
    """Rounded down to fives, so that a hidden count cannot be had by subtracting the others from the roster."""
    rights.require(actor, event, Staff.ORGANISER, Staff.CASTER, Staff.SAFETY)
    everyone = answers_of(event, session.scalars(confirmed(event).with_only_columns(Registration.id)).all()).values()
    rows = []
    for ingredient in event.ingredients:
        counts = Counter(answer_to(answers, ingredient.topic) for answers in everyone)
        rows.append(TopicTotals(ingredient, {each: counts[each] // FEWEST * FEWEST or None for each in ANSWERS}))
    return rows
