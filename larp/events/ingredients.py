"""An event's ingredients: the topics that players are asked about."""

from dataclasses import asdict, dataclass

from larp.accounts.models import Actor
from larp.database import lock, session
from larp.events.models import STRENGTHS, Event, Ingredient, Staff
from larp.events.rights import require
from larp.foundation.errors import Refused
from larp.foundation.i18n import _
from larp.foundation.text import fingerprint, fold, slugify

MOST_INGREDIENTS = 60


@dataclass(frozen=True, kw_only=True)
class IngredientDetails:
    summary: str
    strength: int
    avoidable: bool


def add_ingredient(actor: Actor, event: Event, name: str, details: IngredientDetails) -> Ingredient:
    require(actor, event, Staff.ORGANISER)
    _check(details)
    topic = slugify(name) if name.isascii() and slugify(name) else f"topic-{fingerprint(fold(name))[:8]}"
    if any(each.topic == topic or fold(each.name) == fold(name) for each in lock(event).ingredients):
        raise Refused(_("“%(name)s” is already on the list.", name=name), field="name")
    if len(event.ingredients) >= MOST_INGREDIENTS:
        raise Refused(_("The list holds up to %(most)s topics.", most=MOST_INGREDIENTS))
    event.ingredients.append(Ingredient(topic=topic, name=name, **asdict(details)))
    session.flush()
    return event.ingredients[-1]


def change_ingredient(actor: Actor, event: Event, ingredient: Ingredient, details: IngredientDetails) -> None:
    """Change a topic's details, but never its name: people's answers would then be to another question."""
    require(actor, event, Staff.ORGANISER)
    _check(details)
    for column, value in asdict(details).items():
        setattr(ingredient, column, value)


def _check(details: IngredientDetails) -> None:
    if details.strength not in STRENGTHS:
        raise Refused(_("Choose how strong it gets."), field="strength")
