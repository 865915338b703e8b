"""The example game that comes with the product, loaded as an organiser would write and import it."""

import yaml

from larp.accounts.models import Actor
from larp.event_lifecycle.editing import add_topic
from larp.events.ingredients import IngredientDetails
from larp.events.models import Event
from larp.foundation.settings import RESOURCES
from larp.registration.standard_form import QuestionMode, change_standard
from larp.story.models import Audience, PageKind
from larp.story.pages import PageDetails, write_page
from larp.story.release import release
from larp.transfer.roles.importing import import_roles
from larp.transfer.roles.planning import plan_import
from larp.transfer.sheets import Corrections, File

ROLES = RESOURCES / "static" / "example" / "the-last-ferry.csv"


def load_example(actor: Actor, event: Event) -> None:
    """Give a new event with no rules the example's topics, roles, ties and briefing, and a place for each role."""
    game = yaml.safe_load(ROLES.with_suffix(".yaml").read_text("utf-8"))
    for topic in game["topics"]:
        name = topic.pop("name")
        add_topic(actor, event, name, IngredientDetails(**topic))
    plan = plan_import(actor, event, [File(ROLES.name, ROLES.read_bytes())], Corrections())
    import_roles(actor, plan)
    briefing = PageDetails(PageKind.BRIEFING, audience=Audience.EVERYONE, **game["briefing"])
    release(actor, event, [write_page(actor, event, briefing)])
    change_standard(actor, event, "roles", title="", hint="", mode=QuestionMode.OPTIONAL)
    event.description, event.capacity = game["description"], len(plan.roles)
